"""Puts back the markdown that a Telegram client turned into entities."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from telegram import MessageEntity

# Links, spoilers and underlining say nothing about a move, so their text stays bare.
_MARKS = {"strikethrough": "~~", "bold": "**", "italic": "*", "code": "`"}
_QUOTES = ("blockquote", "expandable_blockquote")
_OUTERMOST_FIRST = (*_QUOTES, "pre", *_MARKS)
_LINE_CONTENT = re.compile(r"\S(?:[^\n]*\S)?")


@dataclass(frozen=True)
class _Span:
    """In code points, with the marks that go around it."""

    kind: str
    start: int
    end: int
    opener: str = ""
    closer: str = ""


def restore(
    text: str,
    entities: Sequence[MessageEntity],
    *,
    plain_until: int = 0,
    cut_before: bool = False,
    cut_after: bool = False,
) -> str:
    """Code that touches a cut gets no mark there, as it might end up inside a name."""
    spans = []
    for whole in _spans(text, entities, plain_until):
        for span in _marked(text, whole):
            is_code = span.kind in ("pre", "code")
            opener = "" if is_code and cut_before and span.start == 0 else span.opener
            closer = "" if is_code and cut_after and span.end == len(text) else span.closer
            spans.append(replace(span, opener=opener, closer=closer))
    return _woven(text, spans)


def _spans(text: str, entities: Sequence[MessageEntity], plain_until: int) -> Iterator[_Span]:
    index_of_unit = [index for index, letter in enumerate(text) for _ in range(1 + (ord(letter) > 0xFFFF))]

    def index(unit: int) -> int:
        return index_of_unit[unit] if unit < len(index_of_unit) else len(text)

    for entity in entities:
        start, end = max(index(entity.offset), plain_until), index(entity.offset + entity.length)
        if entity.type in _OUTERMOST_FIRST and start < end:
            yield _Span(entity.type, start, end, opener=entity.language or "")


def _marked(text: str, span: _Span) -> Iterator[_Span]:
    """Markdown's inline marks and quotes hold for one line, so each line gets its own."""
    before = "\n" if text[: span.start].rpartition("\n")[2] else ""
    after = "\n" if text[span.end - 1] != "\n" and text[span.end :].partition("\n")[0] else ""
    if span.kind == "pre":
        yield replace(span, opener=f"{before}```{span.opener}\n", closer=f"\n```{after}")
    elif span.kind in _QUOTES:
        yield replace(span, opener=f"{before}> ", closer=after)
        for at in range(span.start + 1, span.end):
            if text[at - 1] == "\n":
                yield _Span(span.kind, at, span.end, opener="> ")
    else:
        for line in _LINE_CONTENT.finditer(text, span.start, span.end):
            yield _Span(span.kind, line.start(), line.end(), _MARKS[span.kind], _MARKS[span.kind])


def _woven(text: str, spans: list[_Span]) -> str:
    openers: defaultdict[int, str] = defaultdict(str)
    closers: defaultdict[int, str] = defaultdict(str)
    for span in sorted(spans, key=lambda span: (span.start, -span.end, _OUTERMOST_FIRST.index(span.kind))):
        openers[span.start] += span.opener
        closers[span.end] = span.closer + closers[span.end]
    return "".join(closers[at] + openers[at] + text[at : at + 1] for at in range(len(text) + 1))
