"""A database on a PostgreSQL server, with a lock for each league.

The locks belong to one connection, and their holder writes through that connection alone and never
reopens it. So it cannot write once it has lost them, and it cannot go on from a commit whose outcome it
never heard: it has to open the database anew, and read what is there.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from hashlib import sha256
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, text
from sqlalchemy.exc import DBAPIError

from storage.address import PASSWORD_VARIABLE, Server
from storage.errors import StorageError, UnavailableError

OLDEST_VERSION = 14  # the first with idle_session_timeout
# After this long a silence the server hangs up, which frees the locks of a frozen or cut-off process.
LONGEST_SILENCE = "30s"
# The client gives up on a dead network well before the server does. The URL can overrule these.
DEFAULTS = {
    "application_name": "commish",
    "connect_timeout": 10,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 4,
    "tcp_user_timeout": 15_000,
}

_DURABLE = (
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
)
_HANG_UP_ON_SILENCE = text(
    "SELECT set_config('idle_session_timeout', :silence, false),"
    " set_config('idle_in_transaction_session_timeout', :silence, false)"
)
_TAKE_TURN = text(
    "SELECT set_config('idle_in_transaction_session_timeout', :silence, true), pg_advisory_xact_lock(:key)"
)
_LOCK = text("SELECT pg_try_advisory_lock(:key)")
_SHARE = text("SELECT pg_try_advisory_lock_shared(:key)")


class Postgres:
    def __init__(self, server: Server) -> None:
        self.name, self.backup_stem = server.url, server.folder / "commish"
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: _connect(server.url),
            isolation_level="READ COMMITTED",  # A writer must see what was committed while it queued.
            hide_parameters=True,
            pool_pre_ping=True,
            max_overflow=-1,
        )
        self._turn = threading.Lock()
        self._holder: Connection | None = None

    def reading(self) -> AbstractContextManager[Connection]:
        return self.engine.connect().execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction() as connection:
            connection.execute(_TAKE_TURN, {"silence": LONGEST_SILENCE, "key": _key("writer")})
            yield connection

    def claim(self, leagues: Collection[str]) -> None:
        self._holder = self.engine.connect()
        try:
            with self._transaction() as connection:
                connection.execute(_HANG_UP_ON_SILENCE, {"silence": LONGEST_SILENCE})
                self._lock(connection, leagues)
        except BaseException:
            self.release()
            raise

    def confirm_claim(self) -> None:
        with self._transaction() as connection:
            connection.exec_driver_sql("SELECT 1")

    def release(self) -> None:
        self._hang_up()
        self._holder = None

    def close(self) -> None:
        self._hang_up()  # The closed holder stays, so that a thread that comes late cannot write.
        self.engine.dispose()

    def explain(self, error: DBAPIError) -> StorageError:
        # The lines after the first may quote the row.
        cause = str(error.orig).partition("\n")[0].rstrip(".")
        if error.connection_invalidated or (
            isinstance(error.orig, psycopg.OperationalError) and error.statement is None
        ):
            return UnavailableError(
                f"The database {self.name} cannot be reached: {cause}",
                f"Check the server, the URL, and the password in {PASSWORD_VARIABLE}.",
            )
        return StorageError(
            f"The database {self.name} failed: {cause}. Check the URL, that its user owns the database, "
            "and that the server's disk has room."
        )

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._turn, self._writer() as connection, connection.begin():
            yield connection

    def _writer(self) -> AbstractContextManager[Connection]:
        if self._holder is None:
            return self.engine.connect()
        if not _is_alive(self._holder):
            raise UnavailableError(f"The lock on {self.name} was lost with its connection")
        return nullcontext(self._holder)

    def _lock(self, connection: Connection, leagues: Collection[str]) -> None:
        if not connection.scalar(_SHARE if leagues else _LOCK, {"key": _key("database")}):
            raise UnavailableError(f"Another Commish is running on {self.name}", "Stop it first.")
        # In one order, so that of two processes that start together, one gets them all.
        for league in sorted(leagues):
            if not connection.scalar(_LOCK, {"key": _key(f"league {league}")}):
                raise UnavailableError(
                    f"Another Commish is running {league} on {self.name}", "Stop it first."
                )

    def _hang_up(self) -> None:
        with self._turn:
            if self._holder is None:
                return
            if _is_alive(self._holder):
                # The server would free the locks a moment after the close, too late for a prompt successor.
                with suppress(DBAPIError):
                    self._holder.exec_driver_sql("SELECT pg_advisory_unlock_all()")
                self._holder.invalidate()  # Its timeouts must not go back to the pool.
            self._holder.close()


def _is_alive(connection: Connection) -> bool:
    """SQLAlchemy would reopen an invalidated connection at its next use, without the locks."""
    return not (connection.closed or connection.invalidated)


def _key(name: str) -> int:
    """Every version of Commish must agree on these."""
    return int.from_bytes(sha256(f"commish {name}".encode()).digest()[:8], signed=True)


def _connect(url: str) -> psycopg.Connection[Any]:
    options: dict[str, Any] = {**DEFAULTS, **conninfo_to_dict(url), "client_encoding": "UTF8"}
    connection = psycopg.connect(**options)
    try:
        _check_server(url, connection.info)
        connection.execute(_DURABLE)
        connection.commit()
    except BaseException:
        connection.close()
        raise
    return connection


def _check_server(url: str, server: psycopg.ConnectionInfo) -> None:
    if server.server_version < OLDEST_VERSION * 10_000:
        raise StorageError(f"{url} is on too old a server. Use PostgreSQL {OLDEST_VERSION} or later.")
    if (encoding := server.parameter_status("server_encoding")) != "UTF8":
        raise StorageError(f"{url} is encoded in {encoding}, which cannot hold every reply. Make it in UTF8.")
