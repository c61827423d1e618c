"""Opening a database, bringing it up to date, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from relay.errors import CommishError
from storage.lock import take_lock

SCHEMA_VERSION = "0001"


class StorageError(CommishError):
    """The database could not be read or written. The step that needed it has not happened."""


class Database:
    def __init__(self, engine: Engine, name: str) -> None:
        self.engine, self.name = engine, name
        # SQLite has one writer. Queueing here spares the threads its sleep-and-retry loop.
        self._writing = threading.Lock()
        self._claimed: sqlite3.Connection | None = None

    @classmethod
    def open(cls, path: Path, create: bool = True, exclusive: bool = False) -> Self:
        """With `exclusive`, no other process can open it that way until this one has closed it."""
        if not path.exists() and not create:
            raise StorageError(f"There is no database at {path}. `commish run` makes it.")
        if not path.parent.is_dir():
            raise StorageError(f"The database's folder {path.parent} does not exist. Make it first.")
        engine = create_engine(
            URL.create("sqlite", database=str(path)), hide_parameters=True, max_overflow=-1
        )
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        database = cls(engine, str(path))
        try:
            if exclusive:
                database._claim(path)
            database._migrate()
        except BaseException:
            database.close()
            raise
        return database

    def close(self) -> None:
        self.engine.dispose()
        if self._claimed:
            self._claimed.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, durable when the block ends. Never wait on the network inside it."""
        with self._writing, self.reading() as connection, connection.execution_options(writes=True).begin():
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise StorageError(
                f"The database {self.name} failed: {error.orig}. Check that it is a Commish database, that "
                "its disk has room and that it can be written."
            ) from error

    def _claim(self, path: Path) -> None:
        try:
            self._claimed = take_lock(path)
        except sqlite3.Error as error:
            raise StorageError(
                f"{path}.lock cannot be made: {error}. Let Commish write in that folder."
            ) from None
        if self._claimed is None:
            raise StorageError(f"Another Commish is running on {path}. Stop it first.")

    def _migrate(self) -> None:
        with self.reading() as connection:
            tables = inspect(connection).get_table_names()
            query = text("SELECT version_num FROM alembic_version")
            version = connection.scalar(query) if "alembic_version" in tables else None
        if version == SCHEMA_VERSION:
            return
        if tables and not (version and "leagues" in tables):
            raise StorageError(f"{self.name} is another program's database. Point `database` at a new file.")
        if version and version > SCHEMA_VERSION:
            raise StorageError(f"A newer Commish wrote {self.name} (format {version}). Upgrade Commish.")

        from alembic import command, config

        settings = config.Config()
        settings.set_main_option("script_location", "storage:migrations")
        with self.writing() as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, SCHEMA_VERSION)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # The driver would otherwise begin transactions late, or not at all.
    # FULL, as NORMAL can lose commits at a power cut. Secure delete, as thinking blocks must not linger.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that later writes fails at once if another has written since, whatever the timeout.
    connection.exec_driver_sql(
        "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
    )
