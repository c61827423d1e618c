"""Copies a database of either kind, in any format, into a SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, MetaData, String, Table, event, func, insert, select

from storage import formats
from storage.backend import explained
from storage.errors import StorageError
from storage.schema import any_text
from storage.sqlite import Sqlite, create_private

ROWS_AT_ONCE = 500


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yields a draft, which becomes `path` only if the block ends well, and never replaces a file."""
    try:
        if os.path.lexists(path):
            raise FileExistsError
        with TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as folder:
            yield (draft := Path(folder, path.name))
            _seal(draft)
            create_private(path)
            draft.replace(path)
        _sync_folder(path.parent)
    except FileExistsError:
        raise StorageError(f"{path} exists already, and is left as it is. Name a new file.") from None
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"{path} cannot be written: {cause}. Check its folder and its disk.") from None


def copy_out(source: Connection, version: str, path: Path) -> None:
    """The tables are reflected, as a database that is about to be migrated does not have today's."""
    with closing(Sqlite(path, create=True)) as copy:
        with explained(copy), copy.writing() as target:
            formats.migrate(target, version)
            tables = _tables(target)
        for table in tables:
            for rows in batches(source, table):
                with explained(copy), copy.writing() as target:
                    target.execute(insert(table), rows)
        with explained(copy), copy.reading() as target:
            copied = _counts(target, tables)
        if copied != _counts(source, tables):
            raise StorageError("The copy lacks rows of the database, so it was not kept. Try again.")


def batches(source: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    with source.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)) as result:
        for rows in result.mappings().partitions():
            yield [dict(row) for row in rows]


def _tables(connection: Connection) -> list[Table]:
    metadata = MetaData()
    event.listen(metadata, "column_reflect", _generalise)
    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name != formats.VERSION_TABLE]


def _generalise(_inspector: object, _table: Table, column: dict[str, Any]) -> None:
    kind = column["type"]
    column["type"] = any_text() if isinstance(kind, String) else kind.as_generic()


def _counts(connection: Connection, tables: list[Table]) -> list[int | None]:
    return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


def _seal(path: Path) -> None:
    """Out of WAL mode it is one file, which can be read from a read-only disk."""
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
        if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it does not read back whole")


def _sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut, on the systems that allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
