"""What an exported table is made of: cells, and columns that carry their own meaning."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeAlias

from relay.study.across import Study
from relay.study.records import LeagueStudy

Cell: TypeAlias = str | int | float | bool | None


def cell(value: Cell | datetime | tuple[str, ...]) -> Cell:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, tuple):
        return ";".join(value)
    return round(value, 10) if isinstance(value, float) else value


@dataclass(frozen=True)
class Column:
    """`source` is a dotted path or a function. By default it is the column's name."""

    name: str
    meaning: str
    source: str | Callable[[Any], object] | None = None

    def of(self, row: Any) -> Cell:
        value: Any = row
        if callable(self.source):
            value = self.source(row)
        else:
            for step in (self.source or self.name).split("."):
                value = None if value is None else getattr(value, step)
        return cell(value)


@dataclass(frozen=True)
class Table:
    name: str
    meaning: str
    source: Callable[[Study, LeagueStudy], Iterable[Any]]
    columns: tuple[Column, ...]

    @property
    def header(self) -> list[str]:
        return ["league", *(column.name for column in self.columns)]

    def rows(self, study: Study) -> Iterator[list[Cell]]:
        for league in study.leagues:
            for row in self.source(study, league):
                yield [league.id, *(column.of(row) for column in self.columns)]
