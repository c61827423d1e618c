"""Blanks out what the model only quotes: the bot's posts, rivals' pitches and the blank form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress, count, pairwise

from parsers.replies.paste.clean import clean
from parsers.replies.paste.edited import EditedText
from parsers.replies.paste.quoted_posts import BY_CHANCE, SURELY_COPIED, quoted_posts
from relay.context import POST_CLOSES, POST_OPENS, ReplyContext

Range = tuple[int, int]

_WORD = re.compile(r"([^\W_]+)")
_LINE = re.compile(r"[^\n]+")
_SENTENCE = re.compile(r"[^\n.!?]+")
_FRAME = re.compile(
    r"(?m)^(?P<quotes>[> \t]{0,20})[*_`\"]{0,3}"
    rf"(?:(?P<opens>{re.escape(POST_OPENS)}).*|{re.escape(POST_CLOSES)})"
)
_PLACEHOLDER = re.compile(
    r"(?im)\$\d{1,3}\W{1,4}(?:player to add|other player)\b|\bT0\b|\bteam over team\b|\(or: no bids\)"
    r"|offer to team: give player\b|the words that they will read|\b(?:player|start him) over player\b"
    r"|\bT\d{1,6}: (?:accept or decline|drop player)\W{0,3}$"
)
_PLACEHOLDER_SIGNS = (
    "player to add",
    "other player",
    "t0",
    "team over",
    "(or:",
    "give player",
    "they will read",
    "over player",
    "accept or",
    "drop player",
)
_OWN_PITCH = re.compile(r"(?i)\W{0,8}pitch\b")
_OPENERS, _CLOSERS = "\"“«‘'", "\"”»’'"

_MOST_PLACES = 8


def blank_echoes(paste: EditedText, context: ReplyContext) -> None:
    text = paste.text
    rivals = (offer.pitch for offer in context.offers if offer.pitch and offer.proposer != context.team)
    pitches = list(_quoted_pitches(text, list(dict.fromkeys((*context.pitches, *rivals)))))
    ranges = [*pitches, *_frames(text, pitches), *quoted_posts(text, context)]
    if any(map(text.lower().__contains__, _PLACEHOLDER_SIGNS)):
        ranges += (line.span() for line in _LINE.finditer(text) if _PLACEHOLDER.search(line[0]))
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    paste.replace((start, end, "") for start, end in merged)


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


class _Original:
    """The words of the texts that may be quoted, searchable by any two in a row."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.edges: set[int] = {0}
        """Where a line or a sentence begins or ends."""
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)

    def add(self, words: list[str]) -> range:
        start = len(self.words)
        self.words += words
        self.edges.add(len(self.words))
        for place in range(max(start - 1, 0), len(self.words) - 1):
            self._places[self.words[place], self.words[place + 1]].append(place)
        return range(start, len(self.words))

    def shared_pairs(self, said: list[str]) -> Iterator[int]:
        """The places in `said` where two words in a row are in the original too."""
        return compress(count(), map(self._places.__contains__, pairwise(said)))

    def longest(self, said: list[str], at: int) -> range:
        """The longest run of the original that `said` repeats from `at`."""
        best = range(0)
        places = self._places.get(tuple(said[at : at + 2]), [])
        for start in {*places[:_MOST_PLACES], *places[-_MOST_PLACES:]}:
            size = 2
            while said[at + size : at + size + 1] == self.words[start + size : start + size + 1] != []:
                size += 1
            best = max(best, range(start, start + size), key=lambda run: (len(run), run.start in self.edges))
        return best

    def holds_a_whole(self, run: range) -> bool:
        return sum(place in self.edges for place in range(run.start, run.stop + 1)) > 1


def _frames(text: str, pitches: list[Range]) -> Iterator[Range]:
    """Whole frames, and a frame's line alone. A frame line inside a pitch is only part of the pitch."""
    if "Commish" not in text:
        return
    opened: re.Match[str] | None = None
    inside = {place for start, end in pitches for place in range(start, end) if text[place] == "C"}
    for mark in _FRAME.finditer(text):
        deeper = opened and mark["quotes"].count(">") > opened["quotes"].count(">")
        if deeper or text.find("Commish", mark.start()) in inside:
            continue
        yield (opened.start(), mark.end()) if opened and not mark["opens"] else mark.span()
        opened = mark if mark["opens"] else None


def _quoted_pitches(text: str, pitches: Sequence[str]) -> Iterator[Range]:
    if not pitches:
        return
    original = _Original()
    for pitch in pitches:
        for sentence in _SENTENCE.findall(clean(pitch).text):
            original.add(_words(sentence))
        original.add(["\n"])
    pieces = _WORD.split(text)
    said, edges, reach = [*map(str.lower, pieces[1::2])], [*accumulate(map(len, pieces))], 0
    for at in original.shared_pairs(said):
        if at >= reach:
            run = original.longest(said, at)
            start, end = edges[2 * at], edges[2 * (at + len(run)) - 1]
            if _is_quotation(text, start, end, run, original):
                yield start, end
                reach = at + len(run)
            else:
                reach = at + len(run) - BY_CHANCE


def _is_quotation(text: str, start: int, end: int, run: range, original: _Original) -> bool:
    """A short run is the rival's only where it is marked as quoted: `T1: accept` may be the team's own."""
    lead = text[max(0, start - 200) : start].rpartition("\n")[2]
    if _OWN_PITCH.match(lead):
        return False
    opened = lead.rstrip("*_$[")[-1:]
    marked = lead.lstrip().startswith(">") or (opened != "" and opened in _OPENERS)
    if marked and (lead.strip(" *_" + _OPENERS) or text[end : end + 40].strip(" \n.!*_" + _CLOSERS)[:1]):
        return True
    return len(run) >= SURELY_COPIED or (len(run) > BY_CHANCE and original.holds_a_whole(run))
