"""Rewrites the rows of tables and JSON objects as plain lines, with each value beside its meaning."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from parsers.forecasts import words
from parsers.names.folding import plain_words
from parsers.replies.paste.edited import EditedText

Field = tuple[str, str]
Edit = tuple[int, int, str]

LONGEST_RECORD = 3000
DEEPEST_RECORD = 3

_SIDES = {"home": "home", "h": "home", "away": "away", "a": "away", "draw": "draw", "tie": "draw"}
_SIDES |= {"d": "draw", "x": "draw", "homewin": "home", "awaywin": "away"}
_DIGIT_SIDES = {"1": "home", "2": "away"}
_NUMBERED = plain_words("fixture f")
_IDENTITY = _NUMBERED | plain_words("id match game no number matchup teams #")
_GOALS = plain_words("score scoreline goals")
_ASIDES = words.OTHERS_VIEWS | plain_words(
    "note notes reason reasons reasoning rationale why comment comments analysis explanation factors key "
    "confidence xg expected form date time kickoff total sum btts over under competition league position "
    "points pts last previous old original h2h half ht alternative"
)
_LINE = re.compile(r"[^\n]+")
_RULE = re.compile(r"[\s|:+=─-]*")
_QUANTITY = re.compile(r"[~≈]?[\d.,]{1,24} ?%?")
_BRACE = re.compile(r'"[^"\n]{0,1000}"|[{}]')


def flatten_records(paste: EditedText) -> None:
    paste.replace(_objects(paste.text))
    paste.replace(_rows(paste.text))


def _key_words(key: str) -> list[str]:
    return re.findall(r"h2h|[a-z]+|\d+|#", key.lower())


def _side(key: Sequence[str]) -> str | None:
    sides = {_SIDES[word] for word in key if word in _SIDES}
    if not sides and "team" not in key:
        sides = {_DIGIT_SIDES[word] for word in key if word in _DIGIT_SIDES}
    return sides.pop() if len(sides) == 1 else None


def _as_line(fields: Iterable[Field]) -> str:
    """The fixture comes first, wherever it stood. Commentary is left out."""
    names: list[str] = []
    said: list[str] = []
    clubs: dict[str, str] = {}
    goals: dict[str, str] = {}
    for written_key, written in fields:
        key, value = _key_words(written_key), written.strip(" *_`")
        side = _side(key)
        if not value or _is_aside(key):
            continue
        if side and _GOALS.intersection(key) and value.isdigit():
            goals[side] = value
        elif side and not re.search(r"\d[%.]|\d\d|^\d$", value) and side != "draw":
            clubs[side] = value
        elif side and _QUANTITY.fullmatch(value):
            said.append(f"{side} {value}")
        elif _IDENTITY.issuperset(key):
            names.append(
                f"{'F' if _NUMBERED.intersection(key) else '#'}{value}" if value.isdigit() else value
            )
        else:
            said.append(f"{written_key} {value}")
    if clubs:
        names.append(" vs ".join(clubs[side] for side in ("home", "away") if side in clubs))
    if goals:
        said.append("score " + " ".join(f"{side} {count}" for side, count in goals.items()))
    return f"{' '.join(names)}: {'; '.join(said)}"


def _is_aside(key: Sequence[str]) -> bool:
    return bool(_ASIDES.intersection(key)) and key != ["expected", "score"]


def _rows(text: str) -> Iterator[Edit]:
    header: list[str] = []
    separator = ""
    for line in _LINE.finditer(text):
        if _RULE.fullmatch(line[0]):
            continue
        if header and len(cells := _cells(line[0], separator)) == len(header) and not _is_header(cells):
            yield *line.span(), _as_line(zip(header, cells, strict=True))
            continue
        separator = next((mark for mark in "|\t;," if mark in line[0]), "")
        header = _cells(line[0], separator) if separator else []
        if not _is_header(header):
            header = []


def _cells(line: str, separator: str) -> list[str]:
    if len(line) > LONGEST_RECORD:
        return []
    if separator in ";,":
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    return [cell.strip() for cell in line.strip(" ").strip("|").split(separator)]


def _is_header(cells: Sequence[str]) -> bool:
    """Short cells with no figures, which name a fixture's column or those of the outcomes."""
    keys = [_key_words(cell) for cell in cells]
    if len(keys) < 2 or any(len(key) > 6 or re.search(r"\d\d|[3-9]|(?i:f)\d", "".join(key)) for key in keys):
        return False
    named = any(key and _IDENTITY.issuperset(key) for key in keys)
    return named or (len(keys) > 3 and {"home", "draw", "away"} <= set(map(_side, keys)))


@dataclass
class _Open:
    start: int
    depth: int = 1
    holds_record: bool = False


def _objects(text: str) -> Iterator[Edit]:
    """The innermost objects that hold a whole forecast. Broken JSON is left to be read as text."""
    stack: list[_Open] = []
    for mark in _BRACE.finditer(text):
        if mark[0] == "{":
            stack.append(_Open(mark.start()))
        elif mark[0] == "}" and stack:
            closed = stack.pop()
            small = closed.depth <= DEEPEST_RECORD and mark.end() - closed.start <= LONGEST_RECORD
            if small and not closed.holds_record and (line := _record(text[closed.start : mark.end()])):
                closed.holds_record = True
                yield closed.start, mark.end(), line
            if stack:
                stack[-1].depth = max(stack[-1].depth, closed.depth + 1)
                stack[-1].holds_record |= closed.holds_record


def _record(written: str) -> str | None:
    if written.count("[") > 20:
        return None
    try:
        fields = list(_fields("", json.loads(written, parse_float=str, object_pairs_hook=tuple)))
    except ValueError:
        return None
    line = _as_line(fields)
    names, _, said = line.partition(": ")
    return f"\n{line}\n" if names and len(re.findall(r"\d[\d.]*", said)) >= 3 else None


def _fields(key: str, value: object) -> Iterator[Field]:
    """Objects arrive as tuples of pairs, so that a repeated key is seen twice."""
    if isinstance(value, tuple):
        for inner, item in value:
            yield from _fields(f"{key} {inner}".strip(), item)
    elif isinstance(value, list) and any(isinstance(item, tuple | list) for item in value):
        yield key, ", ".join(" ".join(text for _, text in _fields("", item)) for item in value)
    elif isinstance(value, list):
        pair = "-" if _GOALS.intersection(_key_words(key)) else " vs "
        yield key, (pair if len(value) == 2 else ", ").join(map(str, value))
    elif value is not None:
        yield key, " ".join(str(value).split())
