"""Blanks out what the model only quotes: the bot's posts, and rivals' pitches."""

import re
from collections.abc import Iterable, Iterator, Sequence

from parsers.replies.paste.clean import clean
from parsers.replies.paste.edited import EditedText
from relay.context import POST_CLOSES, POST_OPENS, ReplyContext

Range = tuple[int, int]

_WORD = re.compile(r"[^\W_]+")
_LINE = re.compile(r"[^\n]+")
_FRAME = re.compile(
    rf"(?m)^(?P<quotes>[> \t]{{0,20}})[*_`]{{0,3}}(?:(?P<opens>{re.escape(POST_OPENS)})|{re.escape(POST_CLOSES)})"
)
_PLACEHOLDER = re.compile(r"(?i)\$\d+\W{1,4}(?:player to add|other player)\b|\bT0\b|\bteam over team\b")
_RUN = 6
"""So many words in a row, shared with a pitch, are a quotation and not chance."""


def blank_echoes(paste: EditedText, context: ReplyContext) -> None:
    pitches = [*context.pitches, *(o.pitch for o in context.offers if o.pitch and o.proposer != context.team)]
    _blank(paste, _frames(paste.text))
    _blank(paste, _quoted_posts(paste.text, context.posts))
    _blank(paste, _quoted_pitches(paste.text, list(dict.fromkeys(pitches))))
    _blank(paste, (line.span() for line in _LINE.finditer(paste.text) if _PLACEHOLDER.search(line[0])))


def _blank(paste: EditedText, ranges: Iterable[Range]) -> None:
    merged: list[Range] = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    paste.replace((start, end, "") for start, end in merged)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))


def _frames(text: str) -> Iterator[Range]:
    """Whole frames. A frame line that is quoted more deeply than the opener belongs to a pitch."""
    opened: re.Match[str] | None = None
    for mark in _FRAME.finditer(text):
        if opened and mark["quotes"].count(">") > opened["quotes"].count(">"):
            continue
        if mark["opens"]:
            opened = mark
        elif opened:
            yield opened.start(), mark.end()
            opened = None


def _quoted_posts(text: str, posts: Sequence[str]) -> Iterator[Range]:
    """Runs of a post's lines that come back without their frame."""
    if posts:
        known = {_words(line) for post in posts for line in clean(post).text.splitlines()}
        run: list[re.Match[str]] = []
        for line in _LINE.finditer(text):
            if words := _words(line[0]):
                if words in known:
                    run.append(line)
                else:
                    yield from _echoed(run)
                    run = []
        yield from _echoed(run)


def _echoed(run: list[re.Match[str]]) -> Iterator[Range]:
    yield from (line.span() for line in run if line[0].lstrip().startswith(">"))


def _quoted_pitches(text: str, pitches: Sequence[str]) -> Iterator[Range]:
    if not pitches:
        return
    found = list(_WORD.finditer(text))
    said = [word[0].lower() for word in found]
    runs = {
        words[at : at + _RUN]
        for p in pitches
        for words in [_words(clean(p).text)]
        for at in range(len(words))
    }
    for at in range(len(said) - _RUN + 1):
        if tuple(said[at : at + _RUN]) in runs:
            yield found[at].start(), found[at + _RUN - 1].end()
