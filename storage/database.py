"""Opening a database, bringing it up to date, and its transactions."""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from storage import copying, formats
from storage.address import Address
from storage.backend import Backend, explained
from storage.errors import NoDatabaseError, StorageError
from storage.sqlite import Sqlite

__all__ = ["Database", "StorageError"]

log = logging.getLogger(__name__)


class Database:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.engine, self.name = backend.engine, backend.name

    @classmethod
    def open(
        cls,
        address: Address,
        create: bool = True,
        exclusive: bool = False,
        leagues: Collection[str] = (),
        migrate: bool = True,
    ) -> Self:
        """With `exclusive`, no other process can open it that way until this one has closed it.

        On PostgreSQL, `leagues` narrows that lock, and leaves the other leagues to other processes.
        """
        database = cls(_backend_at(address, create))
        try:
            database._bring_up_to_date(create, migrate)
            if exclusive:
                database._claim(leagues)
        except BaseException:
            database.close()
            raise
        return database

    def close(self) -> None:
        self._backend.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot, whatever is committed meanwhile."""
        with explained(self._backend), self._backend.reading() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, durable when the block ends. Never wait on a chat or a feed inside it."""
        with explained(self._backend), self._backend.writing() as connection:
            yield connection

    def confirm_lock(self) -> None:
        """Raises `UnavailableError` if the lock is lost. A server frees a lock that goes unconfirmed."""
        with explained(self._backend):
            self._backend.confirm_claim()

    def _claim(self, leagues: Collection[str]) -> None:
        with explained(self._backend):
            self._backend.claim(leagues)
        self._format()  # A newer Commish may have migrated it before the lock was ours.

    def _format(self) -> str | None:
        with self.reading() as connection:
            return formats.of(connection, self.name)

    def _bring_up_to_date(self, create: bool, migrate: bool) -> None:
        version = self._format()
        if version == formats.CURRENT:
            return
        if version is None and not create:
            raise NoDatabaseError(f"The database {self.name} is empty. `commish run` fills it.")
        if version is None:
            with self.writing() as connection:
                formats.migrate(connection, formats.CURRENT)
        elif migrate:
            self._upgrade()
        else:
            raise StorageError(f"{self.name} is in an older format. `commish run` will migrate it.")

    def _upgrade(self) -> None:
        """Under the whole lock, as an older Commish may be running on it."""
        self._claim(())
        with self.writing() as connection:
            if (version := formats.of(connection, self.name)) and version != formats.CURRENT:
                backup = self._back_up(connection, version)
                log.warning("migrating %s to format %s; its backup is %s", self.name, formats.CURRENT, backup)
                formats.migrate(connection, formats.CURRENT)
        self._backend.release()

    def _back_up(self, connection: Connection, version: str) -> Path:
        path = Path(f"{self._backend.backup_stem}.format-{version}.{datetime.now(UTC):%Y%m%dT%H%M%S%f}.db")
        with copying.new_file(path) as draft:
            copying.copy_out(connection, version, draft)
        return path


def _backend_at(address: Address, create: bool) -> Backend:
    if isinstance(address, Path):
        return Sqlite(address, create)
    try:
        from storage.postgres import Postgres
    except ImportError:
        raise StorageError(
            "PostgreSQL needs its driver. Install Commish with the `postgres` extra: "
            "pip install '.[postgres]' in its folder."
        ) from None
    return Postgres(address)
