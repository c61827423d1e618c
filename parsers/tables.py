"""CSV files as people save them: any separator, encoding and letter case, a title, empty rows."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parsers.text import decode
from relay.errors import CommishError

SEPARATORS = ",;\t|"
HEADER_WITHIN = 20
UNKNOWN = frozenset({"", "-", "--", "—", "na", "n/a", "#n/a", "nan", "null", "none"})


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def fault(self, cause: str) -> CommishError:
        return CommishError(f"{self.file}, line {self.line}: {cause}.")

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def required(self, column: str) -> str:
        if not self.text(column):
            raise self.fault(f"`{column}` is empty; fill it in or remove the row")
        return self.cells[column]

    def number(self, column: str) -> float | None:
        """None for an empty cell, which is unknown and not zero."""
        written = self.text(column)
        if written.lower() in UNKNOWN:
            return None
        plain = written.replace("−", "-").removesuffix("%").strip()
        if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", plain):
            raise self.fault(
                f"`{column}` is {written!r}, whose comma may mark decimals or thousands; use a point"
            )
        try:
            value = float(plain.replace(",", "."))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.fault(f"`{column}` is {written!r}; write a number, or leave the cell empty")
        return value

    def whole(self, column: str) -> int | None:
        value = self.number(column)
        if value is not None and not value.is_integer():
            raise self.fault(f"`{column}` is {self.text(column)!r}; write a whole number")
        return None if value is None else int(value)


def read_table(file: str, raw: bytes, required: Sequence[str]) -> Iterator[Row]:
    try:
        text = decode(raw)
    except CommishError as error:
        raise CommishError(f"{file}: {error}") from None
    lines = text.split("\n")
    start, separator, header = _find_header(file, lines, required)
    reader = csv.reader(
        io.StringIO("\n".join(lines[start + 1 :])), delimiter=separator, skipinitialspace=True
    )
    try:
        for written in reader:
            cells = [cell.strip() for cell in written]
            row = Row(file, start + 1 + reader.line_num, dict(zip(header, cells, strict=False)))
            if any(cells[len(header) :]):
                raise row.fault(
                    f"it has more cells than the header; put quotes around any that holds {separator!r}"
                )
            if any(cells) and list(map(_column, cells)) != header:
                yield row
    except csv.Error as error:
        raise CommishError(
            f"{file}, line {start + 1 + reader.line_num}: {error}. Check its quotes."
        ) from None


def _column(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


def _find_header(file: str, lines: Sequence[str], required: Sequence[str]) -> tuple[int, str, list[str]]:
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            header = [
                _column(cell)
                for cell in next(csv.reader([line[:5000]], delimiter=separator, skipinitialspace=True), [])
            ]
            if set(required) <= set(header):
                if twice := next((name for name in header if name and header.count(name) > 1), None):
                    raise CommishError(
                        f"{file}, line {index + 1}: the column `{twice}` is there twice. Keep one."
                    )
                return index, separator, header
    raise CommishError(f"{file} has no header with the columns {', '.join(required)}. Add one at its top.")
