"""Blanks out what the model only quotes: the bot's posts, rivals' pitches and the blank form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parsers.replies.paste.clean import clean
from parsers.replies.paste.edited import EditedText
from relay.context import POST_CLOSES, POST_OPENS, ReplyContext

Range = tuple[int, int]

_WORD = re.compile(r"[^\W_]+")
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
_SOURCE_NOTE = re.compile(r" \[lines? \d{1,5}(?:-\d{1,5})?\]")
_OWN_PITCH = re.compile(r"(?i)\W{0,8}pitch\b")
_OPENERS, _CLOSERS = "\"“«‘'", "\"”»’'"

_BY_CHANCE = 3
"""So many words in a row may be shared by chance, even if they are a whole line."""
_SURELY_COPIED = 12
_MOST_PLACES = 8


def blank_echoes(paste: EditedText, context: ReplyContext) -> None:
    text = paste.text
    rivals = (offer.pitch for offer in context.offers if offer.pitch and offer.proposer != context.team)
    pitches = list(_quoted_pitches(text, list(dict.fromkeys((*context.pitches, *rivals)))))
    ranges = [*pitches, *_frames(text, pitches), *_quoted_posts(text, context)]
    if _PLACEHOLDER.search(text):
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
    found = list(_WORD.finditer(text))
    said, at = [word[0].lower() for word in found], 0
    while at < len(said):
        run = original.longest(said, at)
        if run and _is_quotation(text, found[at].start(), found[at + len(run) - 1].end(), run, original):
            yield found[at].start(), found[at + len(run) - 1].end()
            at += len(run)
        else:
            at += max(1, len(run) - _BY_CHANCE)


def _is_quotation(text: str, start: int, end: int, run: range, original: _Original) -> bool:
    """A short run is the rival's only where it is marked as quoted: `T1: accept` may be the team's own."""
    lead = text[max(0, start - 200) : start].rpartition("\n")[2]
    if _OWN_PITCH.match(lead):
        return False
    opened = lead.rstrip("*_$[")[-1:]
    marked = lead.lstrip().startswith(">") or (opened != "" and opened in _OPENERS)
    if marked and (lead.strip(" *_" + _OPENERS) or text[end : end + 40].strip(" \n.!*_" + _CLOSERS)[:1]):
        return True
    return len(run) >= _SURELY_COPIED or (len(run) > _BY_CHANCE and original.holds_a_whole(run))


@dataclass
class _Run:
    """Lines of the reply that repeat a post, one after another."""

    lines: list[re.Match[str]]
    words: range


def _quoted_posts(text: str, context: ReplyContext) -> Iterator[Range]:
    """Parts of posts that come back without their frame."""
    if not context.posts:
        return
    original, restatable = _Original(), set[int]()
    labels = tuple(f"- {team.name}:" for team in context.teams)
    for line in (line for post in context.posts for line in _SOURCE_NOTE.sub("", post).splitlines()):
        places = original.add(_words(line))
        # A receipt lists what stands as bare items, and a team may send any of those again as its own.
        if line.startswith("- ") and not line.endswith((".", "?")) and not line.startswith(labels):
            restatable.update(places)
    for run in _runs(text, original):
        voiced = [place for place in run.words if place not in restatable]
        whole = run.words.start in original.edges and original.holds_a_whole(run.words)
        copied = len(voiced) >= _SURELY_COPIED * 2 or (whole and len(voiced) > _BY_CHANCE)
        for echo in run.lines:
            if copied or echo[0].lstrip().startswith(">") or _SOURCE_NOTE.search(echo[0]):
                yield echo.span()


def _runs(text: str, original: _Original) -> Iterator[_Run]:
    run: _Run | None = None
    for line in _LINE.finditer(text):
        if not (said := _words(_SOURCE_NOTE.sub("", line[0]))):
            continue
        if run and original.words[run.words.stop : run.words.stop + len(said)] == said:
            run.lines.append(line)
            run.words = range(run.words.start, run.words.stop + len(said))
            continue
        if run:
            yield run
        found = original.longest(said, 0)
        run = _Run([line], found) if len(found) == len(said) else None
    if run:
        yield run
