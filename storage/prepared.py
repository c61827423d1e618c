"""The statements on the path of a reply or a replay, compiled once.

SQLAlchemy takes several times as long over one of these as SQLite does, so there they go straight to the
driver. On a server the round trip costs more, and SQLAlchemy must see a lost connection, so it runs them.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from sqlalchemy import ClauseElement, Connection, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

from storage.sqlite import execute, execute_many

Values: TypeAlias = Mapping[str, Any]
_Convert: TypeAlias = Callable[[Any], Any]

_DIALECT = sqlite.dialect(paramstyle="named")


class _Prepared:
    def __init__(self, statement: ClauseElement, columns: Collection[str] = ()) -> None:
        compiled = statement.compile(dialect=_DIALECT, column_keys=list(columns))
        assert isinstance(compiled, SQLCompiler)
        self._sql = compiled.string
        self._constants = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }
        self._writers = {
            name: write
            for bind, name in compiled.bind_names.items()
            if (write := bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
        }

    def _bound(self, values: Values) -> Values:
        bound = {**self._constants, **values}
        for name, write in self._writers.items():
            bound[name] = write(bound[name])
        return bound


class Query(_Prepared):
    def __init__(self, statement: "Select[*tuple[Any, ...]]") -> None:
        super().__init__(statement)
        self._statement = statement
        # Cached, since the rows of one step share a time.
        self._readers: dict[int, _Convert] = {
            place: lru_cache(maxsize=1)(read)
            for place, column in enumerate(statement.selected_columns)
            if (read := column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None))
        }

    def rows(self, connection: Connection, **values: object) -> Iterable[Sequence[Any]]:
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, values).all()
        rows = execute(connection, self._sql, self._bound(values))
        if not (rows and self._readers):
            return rows
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        for place, read in self._readers.items():
            columns[place] = map(read, columns[place])
        return zip(*columns, strict=True)


class Change(_Prepared):
    """`statement` may be given by the name of the dialect. `columns` are those that an insert is given."""

    def __init__(
        self, statement: Insert | Update | Mapping[str, Insert], columns: Collection[str] = ()
    ) -> None:
        super().__init__(statement["sqlite"] if isinstance(statement, Mapping) else statement, columns)
        self._statement = statement["postgresql"] if isinstance(statement, Mapping) else statement

    def run(self, connection: Connection, *rows: Values) -> int:
        """Once for each of `rows`. Returns how many rows of the table changed."""
        if not rows:
            return 0
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, rows).rowcount
        return execute_many(connection, self._sql, map(self._bound, rows))
