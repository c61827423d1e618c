"""Finds tables, however a clipboard flattened them, and gives each cell its header."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from parsers.replies.language.tokens import MONEY, OFFER, PERCENT, PLAYER, SLOT, TEAM, Field
from parsers.replies.language.words import Words
from parsers.replies.layout.fields import field_of
from parsers.replies.layout.lines import Cell, Line, Range

Read = Callable[[int, int], Words]

_DIVIDERS = {
    "pipes": re.compile(r"[|│┃║]"),
    "tabs": re.compile(r"\t"),
    "padding": re.compile(r"  +"),
    "semicolons": re.compile(r";"),
    "commas": re.compile(r'"[^"]*"|(,)'),
}
_IN_PROSE_TOO = ("semicolons", "commas")
_WIDEST = 16
_WORDS_IN_A_SLOT = 3


class TableFinder:
    def __init__(self, text: str, read: Read) -> None:
        self._text, self._read = text, read
        self._dividers = {kind: divider for kind, divider in _DIVIDERS.items() if divider.search(text)}

    def mark(self, lines: list[Line]) -> list[Line]:
        marked: list[Line] = []
        at = 0
        while at < len(lines):
            used, rows = self._divided(lines, at) or self._cell_a_line(lines, at) or (1, [lines[at]])
            marked += rows
            at += used
        return marked

    def _divided(self, lines: list[Line], at: int) -> tuple[int, list[Line]] | None:
        if lines[at].cells or lines[at].is_header or lines[at].listed:
            return None
        for kind, divider in self._dividers.items():
            if not all(divider.search(self._text, line.start, line.end) for line in lines[at : at + 2]):
                continue
            headers = self._cells(lines[at], kind)
            if 1 < len(headers) <= _WIDEST and self._is_header(
                headers, strict=kind in ("padding", "semicolons", "commas")
            ):
                rows = self._rows(lines, at + 1, kind, headers)
                if rows:
                    return len(rows) + 1, [replace(lines[at], is_header=True), *self._reshaped(rows, headers)]
        return None

    def _rows(self, lines: list[Line], at: int, kind: str, headers: list[Range]) -> list[Line]:
        rows: list[Line] = []
        for place in range(at, len(lines)):
            line = lines[place]
            values = self._cells(line, kind)
            if line.number is not None and len(values) == len(headers) - 1:
                values.insert(0, (line.start, line.start))
            ragged = len(values) != len(headers)
            is_prose = kind in _IN_PROSE_TOO and (
                ragged or (rows and self._is_spaced(values) > self._is_spaced(headers))
            )
            if line.cells or len(values) < 2 or is_prose:
                break
            if line.after_gap and rows and (ragged or self._is_header(values, strict=True)):
                break
            if ragged and kind == "padding":
                rows.append(
                    replace(
                        line, cells=[Cell(self._above(value, headers), value) for value in values[:_WIDEST]]
                    )
                )
                continue
            pairs = zip_longest(headers[: len(values)], values[:_WIDEST])
            rows.append(replace(line, cells=[Cell(head, value) for head, value in pairs if value]))
        return rows

    def _is_spaced(self, cells: list[Range]) -> bool:
        return all(self._text.startswith(" ", start) for start, _ in cells[1:])

    def _reshaped(self, rows: list[Line], headers: list[Range]) -> list[Line]:
        """One row for each record, however the table was folded."""
        shapes = [self._read(*header).shape for header in headers]
        half = len(headers) // 2
        if half > 1 and shapes[:half] == shapes[half:]:
            parts = (slice(half), slice(half, None))
            return [replace(row, cells=row.cells[part]) for part in parts for row in rows if row.cells[part]]
        if shapes.count(f" {SLOT} ") > 3 and all(
            self._is_tick(cell) for row in rows for cell in row.cells[1:]
        ):
            return [
                replace(row, cells=[Cell(cell.header, row.cells[0].value)])
                for row in rows
                for cell in row.cells[1:]
                if self._read(*cell.value).holds("x", "✓")
            ]
        return self._upright(rows)

    def _is_tick(self, cell: Cell) -> bool:
        return self._read(*cell.value).shape in ("  ", " x ", " ✓ ", " - ")

    def _upright(self, rows: list[Line]) -> list[Line]:
        """Turns a table whose headers run down its first column, so that each other column is a row."""
        if len(rows) > _WIDEST or len({len(row.cells) for row in rows}) > 1:
            return rows
        fields = [field_of(self._read(*row.cells[0].value)) for row in rows]
        known = [field for field in fields if field is not Field.OTHER]
        above = [field_of(self._read(*cell.header)) for cell in rows[0].cells[1:] if cell.header]
        if {Field.GIVE, Field.GET} <= {*above} or (Field.PLAYER in above and Field.PARTNER not in known):
            return rows
        if len(set(known)) < max(2, len(known) - 1, len(rows) / 2):
            return rows
        columns = zip(*(row.cells[1:] for row in rows), strict=True)
        return [
            replace(
                rows[0],
                end=rows[-1].end,
                cells=[Cell(row.cells[0].value, cell.value) for row, cell in zip(rows, column, strict=True)],
            )
            for column in columns
        ]

    def _above(self, value: Range, headers: list[Range]) -> Range:
        """In padded columns, the header that a cell stands under."""

        def column(place: int) -> int:
            return place - self._text.rfind("\n", max(0, place - 400), place)

        begun = [header for header in headers if column(header[0]) <= column(value[0]) + 2]
        return begun[-1] if begun else headers[0]

    def _cells(self, line: Line, kind: str) -> list[Range]:
        text, edges = self._text, [line.start]
        for divider in _DIVIDERS[kind].finditer(text, line.start, line.end):
            if kind != "commas" or divider[1]:
                edges += divider.span()
        cells = list(zip(edges[::2], [*edges[1::2], line.end], strict=True))
        if kind == "tabs":
            # Empty cells at the start of a row were taken for its indent.
            lead = text[max(line.start - _WIDEST, 0) : line.start]
            cells[:0] = [(line.start, line.start)] * (len(lead) - len(lead.rstrip("\t")))
        if kind == "pipes" and len(cells) > 1:
            outer = [place for place in (0, len(cells) - 1) if not text[slice(*cells[place])].strip()]
            cells = [cell for place, cell in enumerate(cells) if place not in outer]
        return cells

    def _is_header(self, cells: list[Range], strict: bool) -> bool:
        if any(end - start > (24 if strict else 48) or ":" in self._text[start:end] for start, end in cells):
            return False
        headers = [self._read(*cell) for cell in cells]
        if any(header.of(PLAYER, MONEY, PERCENT, OFFER) for header in headers):
            return False
        known = sum(field_of(header) is not Field.OTHER or header.shape == f" {SLOT} " for header in headers)
        brief = all(len(header) <= 4 and "." not in header for header in headers)
        return known >= 2 and brief if strict else known > 0 or not any(TEAM in header for header in headers)

    def _cell_a_line(self, lines: list[Line], at: int) -> tuple[int, list[Line]] | None:
        """Headers on lines of their own, and then the values likewise."""
        width = 0
        while at + width < len(lines) and width < _WIDEST and self._is_lone_header(lines[at + width]):
            width += 1
        if width < 2 or width == _WIDEST:
            return None
        headers = [(line.start, line.end) for line in lines[at : at + width]]
        fields = [field_of(self._read(*header)) for header in headers]
        if sum(field is not Field.OTHER for field in fields) < 2:
            return None
        rows: list[Line] = []
        for first in range(at + width, len(lines) - width + 1, width):
            values = lines[first : first + width]
            if not self._fits(fields, values):
                break
            cells = [Cell(head, (v.start, v.end)) for head, v in zip(headers, values, strict=True)]
            rows.append(Line(values[0].start, values[-1].end, cells=cells))
        return (width * (len(rows) + 1), rows) if rows else None

    def _is_lone_header(self, line: Line) -> bool:
        if line.end - line.start > 24 or line.cells or line.listed or line.hashes or line.is_header:
            return False
        words = self._read(line.start, line.end)
        if "\t" in self._text[line.start : line.end] or words.of("lineup", "waiver", "waivers", ";", ","):
            return False
        return len(words.unbracketed()) <= 4 and not words.of(
            PLAYER, MONEY, PERCENT, OFFER, SLOT, TEAM, "NUMBER", ":", "."
        )

    def _fits(self, fields: list[Field], values: list[Line]) -> bool:
        """Whether the values are of the kinds that their headers promise, so that no column has slipped."""
        agreed = 0
        for field, value in zip(fields, values, strict=True):
            kinds = _KINDS.get(field)
            if value.cells or value.hashes:
                return False
            if kinds:
                words = self._read(value.start, value.end)
                if not words.of(*kinds) and (len(words) > 2 or words.of(PLAYER, TEAM, MONEY)):
                    return False
                if field is Field.SLOT and words.count_words() > _WORDS_IN_A_SLOT:
                    return False
                agreed += bool(words.of(*kinds))
        return agreed >= 2


_KINDS = {
    **dict.fromkeys(
        (Field.ADD, Field.DROP, Field.PLAYER, Field.START, Field.GIVE, Field.GET), (PLAYER, "CLUB")
    ),
    **dict.fromkeys((Field.WINNER, Field.LOSER, Field.MATCHUP, Field.PARTNER), (TEAM,)),
    Field.AMOUNT: (MONEY, "NUMBER"),
    Field.CONFIDENCE: (PERCENT, "NUMBER"),
    Field.ORDER: ("NUMBER", OFFER),
    Field.SCORE: ("NUMBER",),
    Field.SLOT: (SLOT,),
    Field.POSITION: (SLOT,),
}
