"""All that differs between SQLite and PostgreSQL."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from storage.errors import StorageError


class Backend(Protocol):
    name: str
    engine: Engine
    backup_stem: Path

    def reading(self) -> AbstractContextManager[Connection]:
        """Sees the database as it was at the first query, whatever is committed meanwhile."""

    def writing(self) -> AbstractContextManager[Connection]:
        """One transaction, with no other writer in any process. So ids rise in the order of commits."""

    def claim(self, leagues: Collection[str]) -> None:
        """Locks all of these leagues or none, or the whole database if none is named. It never waits."""

    def confirm_claim(self) -> None:
        """Raises `UnavailableError` if the lock has been lost."""

    def release(self) -> None: ...

    def close(self) -> None: ...

    def explain(self, error: DBAPIError) -> StorageError: ...


@contextmanager
def explained(backend: Backend) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        # Without its cause, in which a driver may quote the row.
        raise backend.explain(error) from None
