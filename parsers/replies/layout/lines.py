"""Splits text into lines, takes off their list marks, and mends hard wraps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from parsers.names import NameIndex, name_words

Range = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Cell:
    header: Range | None
    value: Range


@dataclass(slots=True)
class Line:
    """A line of prose, a row of a table or a record of an object. `start` is past any list mark."""

    start: int
    end: int
    indent: int = 0
    after_gap: bool = False
    quoted: bool = False
    hashes: int = 0
    bullet: str = ""
    number: int | None = None
    ticked: bool | None = None
    cells: list[Cell] = field(default_factory=list)
    is_header: bool = False
    """The first row of a table, or the key above an object's records."""
    cut_off: bool = False

    @property
    def listed(self) -> bool:
        return bool(self.bullet) or self.number is not None


_PREFIX = re.compile(
    r"""(?P<quote>(?:[ \t]{0,8}>){1,6}(?![=>]))?(?P<indent>[ \t]*)
    (?:(?!\#[ ]{3})(?P<hashes>\#{1,6})[ ]+(?![ ]))?
    (?:(?P<bullet>[-*+•◦▪●○·–—‣⁃:])[ \t]+|(?P<tight>•))?
    (?:[*_]{0,2}(?:\(?(?P<digits>\d{1,2})(?:\.(?!\d)|\)|,(?=[ ])|:(?=[ ]))
        | \[(?P<boxed>\d{1,2})\]|\#(?P<ranked>\d{1,2})\b:?
        | \((?P<letter>[a-h]|[ivx]{1,4})\)|(?P<bare>[a-hA-E])\))(?:[*_]{2}(?=[ ]))?[ \t]*)?
    (?:\[(?P<box>[ xX✓])\][ ]*)?""",
    re.VERBOSE,
)
_RULE = re.compile(r"[\s\-=_*~━─═┄+|:┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝╠╣╦╩╬]*")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_DANGLING = re.compile(
    r"(?:,|\b(?:over|for|and|or|of|to|the|a|an|my|their|with|on|at|drop|dropping|give|get|start|if|than|is|I))$"
)
_LOOSE_LABEL = re.compile(r"[/|] (?:[CFDGK]|[PS][GF]|[LR]W|QB|RB|WR|TE|FLEX|UTIL|DST):?$")
_LABELLED = re.compile(r"[^:\n]{1,32}:(?:\W|$)|[$|│]|\d{1,2} [A-Z]|[A-Z]{1,4}\d?\b[ \t]*[-–—=]?[ \t]*[A-Z]")


def is_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None


def split_lines(text: str, start: int, end: int) -> Iterator[Line]:
    after_gap = True
    for raw in text[start:end].split("\n"):
        if not raw:
            start, after_gap = start + 1, True
            continue
        prefix = _PREFIX.match(raw)
        assert prefix
        if is_rule(raw[prefix.end("quote") if prefix["quote"] else 0 :]):
            after_gap |= not any(mark in raw for mark in "|├+") and "  -" not in raw
        else:
            yield Line(
                start + prefix.end(),
                start + max(prefix.end(), len(raw.rstrip(" "))),
                indent=len(prefix["indent"].expandtabs(4)),
                after_gap=after_gap,
                quoted=bool(prefix["quote"]),
                hashes=len(prefix["hashes"] or ""),
                bullet=prefix["bullet"] or prefix["tight"] or "",
                number=_number(prefix),
                ticked=prefix["box"] != " " if prefix["box"] else None,
            )
            after_gap = False
        start += len(raw) + 1


def _number(prefix: re.Match[str]) -> int | None:
    if digits := prefix["digits"] or prefix["boxed"] or prefix["ranked"]:
        return int(digits)
    if letter := prefix["letter"] or prefix["bare"]:
        return _ROMAN.index(letter) + 1 if letter in _ROMAN else ord(letter[0].lower()) - ord("a") + 1
    return None


def mend_wraps(lines: list[Line], text: str, index: NameIndex) -> list[Line]:
    """Joins a line to the one before where a terminal, not the writer, broke them."""
    width = _wrap_width(lines, text)
    mended = lines[:1]
    for above, line in pairwise(lines):
        if _may_continue(above, line) and _continues(above, line, text, width, index):
            mended[-1] = replace(mended[-1], end=line.end)
        else:
            mended.append(line)
    return mended


def _columns(line: Line, text: str) -> int:
    return line.end - text.rfind("\n", max(0, line.start - 80), line.start) - 1


def _wrap_width(lines: list[Line], text: str) -> int | None:
    """The width that the text was wrapped at, if sentences are broken near the longest line's length."""
    prose = [
        line
        for line in lines
        if not (line.cells or line.is_header) and "  " not in text[line.start : line.end]
    ]
    width = max((_columns(line, text) for line in prose), default=0)
    broken = 40 <= width <= 120 and any(
        _columns(above, text) > width - 16
        and (text[line.start].islower() or _DANGLING.search(text[above.end - 10 : above.end]) is not None)
        for above, line in pairwise(prose)
        if line.start < line.end and _may_continue(above, line) and text[above.end - 1] not in ".!?"
    )
    return width if broken else None


def _may_continue(above: Line, line: Line) -> bool:
    if line.after_gap or line.listed or line.quoted > above.quoted:
        return False
    return not any(side.cells or side.hashes or side.is_header for side in (above, line))


def _continues(above: Line, line: Line, text: str, width: int | None, index: NameIndex) -> bool:
    before, after = text[above.start : above.end].rstrip(), text[line.start : line.end]
    if not before or not after or _is_one_name(before, after, index):
        return bool(before and after)
    if before.count("(") > before.count(")") and after.count(")") > after.count("("):
        return True
    if _LOOSE_LABEL.search(before[-8:]) and sum(map(before.count, "/|:")) > 1:
        return True
    is_labelled = _LABELLED.match(after.lstrip("*")) is not None
    if width and _columns(above, text) + len(after.split(" ", 1)[0]) >= width:
        return (
            not (is_labelled or after.isupper())
            or before.count('"') % 2 == 1
            or after[0].islower()
            or before.count(":") > 2
        )
    if is_labelled or before[-1] in '.!?:"”*':
        return False
    if len(before) > 20 and _DANGLING.search(before[-10:]):
        return True
    return after[0].islower() and len(before) > 30 and not before.islower()


def _is_one_name(before: str, after: str, index: NameIndex) -> bool:
    if not (before[-1].isalpha() and after[0].isalpha()) or " " not in before.strip():
        return False
    last, first = "".join(name_words(before.rsplit(None, 1)[-1])), name_words(after[:40])
    return any(last + "".join(first[:size]) in index.full for size in (1, 2))
