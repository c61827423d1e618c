"""A database in one file. One lock covers all its leagues."""

import sqlite3
import stat
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from storage.errors import NoDatabaseError, StorageError, UnavailableError

OWNER_ONLY = 0o600


class Sqlite:
    def __init__(self, path: Path, create: bool) -> None:
        try:
            if not path.exists():
                _create(path, create)
        except OSError as error:
            raise StorageError(
                f"The database {path} cannot be opened: {error.strerror}. Let Commish write in its folder."
            ) from None
        self.name, self.backup_stem = str(path), path
        self._path = path.resolve()  # so that two names for one file share one lock
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), hide_parameters=True, max_overflow=-1
        )
        # Kept out of the pool, as a trip through it takes longer than a small query. The one used last goes
        # first, since a write by any other empties its cache of pages.
        self._idle: list[Connection] = []
        event.listen(self.engine, "engine_disposed", self._close_idle)
        event.listen(self.engine, "connect", _prepare)
        # SQLite has one writer. Queueing here spares the threads its sleep-and-retry loop.
        self._turn = threading.Lock()
        self._holder: sqlite3.Connection | None = None

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        # A reader that later writes fails at once if another has written since, whatever the timeout.
        with self._turn, self._transaction("BEGIN IMMEDIATE") as connection, connection.begin():
            yield connection

    def claim(self, leagues: Collection[str]) -> None:
        lock = self._beside(".lock")
        try:
            self._holder = _take_lock(lock)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"{lock} cannot be made: {error}. Let Commish write in that folder.") from None
        if self._holder is None:
            raise UnavailableError(f"Another Commish is running on {self.name}", "Stop it first.")
        self._make_private()

    def confirm_claim(self) -> None:
        """The system keeps a file's lock for as long as the process lives."""

    def release(self) -> None:
        if self._holder:
            self._holder.close()
            self._holder = None

    def close(self) -> None:
        self.engine.dispose()
        self.release()

    def explain(self, error: DBAPIError) -> StorageError:
        return StorageError(
            f"The database {self.name} failed: {error.orig}. Check that it is a Commish database, that "
            "its disk has room and that it can be written."
        )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        """What has not been committed is rolled back. A connection that met an error is not kept."""
        connection = self._take_idle() or self.engine.connect()
        try:
            execute(connection, begin)
            yield connection
            connection.rollback()
            # SQLAlchemy knows only of a transaction that it has taken part in.
            _driver(connection).rollback()
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)

    def _take_idle(self) -> Connection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _close_idle(self, _engine: Engine) -> None:
        while connection := self._take_idle():
            connection.invalidate()
            connection.close()

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self._path}{suffix}")

    def _make_private(self) -> None:
        """For a file that was copied into place. Some disks have no modes, and only an owner can set them."""
        for file in map(self._beside, ("", "-wal", "-shm", ".lock")):
            with suppress(OSError):
                file.chmod(file.stat().st_mode & stat.S_IRWXU)


def execute(connection: Connection, sql: str, values: Mapping[str, Any] | None = None) -> list[Any]:
    """Straight on the driver, failing as SQLAlchemy would."""
    try:
        return _driver(connection).execute(sql, values or ()).fetchall()
    except sqlite3.Error as error:
        raise DBAPIError(sql, None, error) from None


def execute_many(connection: Connection, sql: str, rows: Iterable[Mapping[str, Any]]) -> int:
    try:
        return _driver(connection).executemany(sql, rows).rowcount
    except sqlite3.Error as error:
        raise DBAPIError(sql, None, error) from None


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def create_private(path: Path) -> None:
    """Never opens a file that exists, as closing it would drop the locks that this process has on it."""
    path.touch(OWNER_ONLY, exist_ok=False)


def _create(path: Path, wanted: bool) -> None:
    if not wanted:
        raise NoDatabaseError(f"There is no database at {path}. `commish run` makes it.")
    if not path.parent.is_dir():
        raise StorageError(f"The database's folder {path.parent} does not exist. Make it first.")
    if (journal := Path(f"{path}-wal")).exists() and journal.stat().st_size:
        raise StorageError(
            f"{journal} holds the last commits of a database that was moved or deleted, and a new "
            "database would erase them. Move it to where that database is, or delete it."
        )
    with suppress(FileExistsError):
        create_private(path.resolve())  # SQLite gives its side files the same mode.


def _take_lock(path: Path) -> sqlite3.Connection | None:
    """Held until the connection is closed or the process dies; None if another process has it.

    SQLite's own lock on a side file works on every system, and needs no clean-up after a crash.
    """
    with suppress(FileExistsError):
        create_private(path)
    connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return connection


def _prepare(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # The driver would otherwise begin transactions late, or not at all.
    # FULL, as NORMAL can lose commits at a power cut. Secure delete, as thinking blocks must not linger.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
