"""CSV files as people save them: any separator, encoding and letter case, a title, empty rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TypeVar

from parsers import cells
from parsers.text import decode
from relay.errors import CommishError

T = TypeVar("T")

SEPARATORS = ",;\t|"
HEADER_WITHIN = 20


@dataclass
class Table:
    """What a cell leaves open, such as 1,234 or 01/02, is settled by the rest of the file or not at all."""

    file: str
    separator: str
    columns: dict[str, int]
    records: list[tuple[int, list[str]]]
    numbers: dict[str, float | None] = field(default_factory=dict)  # a season repeats most of its numbers

    def __iter__(self) -> Iterator["Row"]:
        return (Row(self, line, written) for line, written in self.records)

    @cached_property
    def decimal_marks(self) -> set[str]:
        """Where commas part the cells, a point marks decimals unless the file shows otherwise."""
        return cells.decimal_marks(self._distinct) or ({"."} if self.separator == "," else set())

    @cached_property
    def date_orders(self) -> set[cells.DateOrder]:
        return cells.date_orders(self._distinct)

    @cached_property
    def _distinct(self) -> set[str]:
        return {cell for _, written in self.records for cell in written}


@dataclass(slots=True)
class Row:
    table: Table
    line: int
    written: list[str]

    def fault(self, cause: str) -> CommishError:
        return _fault(self.table.file, self.line, cause)

    def text(self, column: str) -> str:
        index = self.table.columns.get(column)
        return "" if index is None or index >= len(self.written) else self.written[index]

    def is_unknown(self, column: str) -> bool:
        return self.text(column).lower() in cells.UNKNOWN

    def required(self, column: str) -> str:
        if written := self.text(column):
            return written
        raise self.fault(f"`{column}` is empty; fill it in or remove the row")

    def identifier(self, column: str) -> str:
        written = self.required(column)
        self._read(column, cells.check_id)
        return written

    def number(self, column: str) -> float | None:
        """None for an empty cell, which is unknown and not zero."""
        written, table = self.text(column), self.table
        if written not in table.numbers:
            table.numbers[written] = self._read(
                column, lambda cell: cells.read_number(cell, table.decimal_marks)
            )
        return table.numbers[written]

    def whole(self, column: str) -> int | None:
        value = self.number(column)
        if value is not None and (value < 0 or not value.is_integer()):
            raise self.fault(f"`{column}` is {self.text(column)!r}; write a whole number")
        return None if value is None else int(value)

    def moment(self, column: str) -> datetime | None:
        return self._read(column, lambda cell: cells.read_moment(cell, self.table.date_orders))

    def _read(self, column: str, read: Callable[[str], T]) -> T | None:
        written = self.text(column)
        try:
            return None if self.is_unknown(column) else read(written)
        except ValueError as error:
            raise self.fault(f"`{column}` is {written[:60]!r}: {error}") from None


def read_table(file: str, raw: bytes, required: Sequence[str], optional: Sequence[str] = ()) -> Table:
    try:
        lines = decode(raw).split("\n")
    except CommishError as error:
        raise CommishError(f"{file}: {error}") from None
    start, separator, header = _find_header(file, lines, required)
    columns = {
        name: header.index(_column(name)) for name in (*required, *optional) if _column(name) in header
    }
    for name in columns:
        if header.count(_column(name)) > 1:
            raise _fault(file, start, f"the column `{name}` is there twice; keep one")
    return Table(file, separator, columns, list(_records(file, lines[start:], start, separator, header)))


def _records(
    file: str, lines: Sequence[str], start: int, separator: str, header: list[str]
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    width, line = max(index for index, name in enumerate(header, 1) if name), start + 1
    try:
        for record in reader:
            written = [cell.strip() for cell in record]
            if any(written[width:]):
                raise _fault(
                    file,
                    line,
                    f"it has more cells than the header; put quotes around any that holds {separator!r}",
                )
            if start + reader.line_num > line and any(cell.count(separator) >= width - 1 for cell in written):
                raise _fault(file, line, "a quote opens here and swallows the rows below; close it")
            if any(written) and not _repeats(written, header):
                yield line, written
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise _fault(file, line, f"{error}; check its quotes") from None


def _repeats(written: list[str], header: list[str]) -> bool:
    """Files that were joined keep the header of each."""
    return not written[0].isdigit() and all(
        _column(cell) == name for cell, name in zip(written, header, strict=False)
    )


def _column(cell: str) -> str:
    """Letters and digits alone, so that "Pro Team" and "proTeam" are both `pro_team`."""
    return re.sub(r"[\W_]+", "", cell.lower())


def _columns(line: str, separator: str) -> list[str]:
    written = next(csv.reader([line[:5000]], delimiter=separator, skipinitialspace=True), [])
    return [_column(cell) for cell in written]


def _find_header(file: str, lines: Sequence[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line from 1, the separator, and its cells."""
    candidates = [
        (number, separator, _columns(line, separator))
        for number, line in enumerate(lines[:HEADER_WITHIN], start=1)
        for separator in SEPARATORS
    ]
    best = max(candidates, key=lambda candidate: sum(_column(name) in candidate[2] for name in required))
    missing = [name for name in required if _column(name) not in best[2]]
    if len(missing) == len(required):
        raise CommishError(
            f"{file} has no header with the columns {', '.join(required)}. Add one at its top."
        )
    if missing:
        raise _fault(file, best[0], f"the header lacks the column `{missing[0]}`; add it")
    return best


def _fault(file: str, line: int, cause: str) -> CommishError:
    return CommishError(f"{file}, line {line}: {cause}.")
