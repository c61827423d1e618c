"""Backups. One is a SQLite file whichever database it came from, and restores into either."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, func, insert, select

from storage import copying, formats, schema
from storage.address import Address
from storage.database import Database
from storage.errors import StorageError
from storage.statements import continue_ids, insert_unless_present
from storage.verify import Verdict, verify


def back_up(database: Database, path: Path) -> dict[str, Verdict]:
    """Of every league, at one instant. The file appears only once the copy has been verified."""
    with copying.new_file(path) as draft:
        with database.reading() as source:
            leagues = _leagues(source)
            copying.copy_out(source, formats.CURRENT, draft)
        with closing(Database.open(draft, create=False)) as copy, copy.reading() as connection:
            return _verified(connection, leagues, f"No backup was made: {database.name}")


def restore(path: Path, address: Address) -> dict[str, Verdict]:
    """Adds every league of the backup, in one transaction, or none."""
    with _scratch_copy(path) as backup, backup.reading() as source:
        leagues = _leagues(source)
        verdicts = _verified(source, leagues, f"Nothing was restored: {path}")
        database = Database.open(address, exclusive=True, leagues=leagues)
        with closing(database), database.writing() as target:
            _refuse_to_overwrite(target, leagues, database.name)
            _copy_in(source, target, leagues)
            if {league: verify(target, league) for league in leagues} != verdicts:
                raise StorageError(
                    f"Nothing was restored: {database.name} did not give back what was put in."
                )
    return verdicts


def _leagues(connection: Connection) -> list[str]:
    named = select(schema.leagues.c.id).union(select(schema.events.c.league))
    return sorted(connection.scalars(named))


def _verified(connection: Connection, leagues: list[str], refusal: str) -> dict[str, Verdict]:
    if not leagues:
        raise StorageError(f"{refusal} holds no league.")
    verdicts = {league: verify(connection, league) for league in leagues}
    for league, verdict in verdicts.items():
        if verdict.faults:
            raise StorageError(
                f"{refusal} is damaged. In {league}, {verdict.faults[0]}. Use an older backup."
            )
    return verdicts


@contextmanager
def _scratch_copy(path: Path) -> Iterator[Database]:
    """An old backup needs migrating, and the file itself must stay as it is."""
    with TemporaryDirectory() as folder:
        scratch = Path(folder, path.name or "backup")
        try:
            with (
                closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as original,
                closing(sqlite3.connect(scratch)) as copy,
            ):
                original.backup(copy)
            database = Database.open(scratch, create=False)
        except (sqlite3.Error, StorageError) as error:
            cause = str(error).replace(str(scratch), "it").rstrip(".")
            raise StorageError(f"{path} cannot be restored: {cause}.") from None
        with closing(database):
            yield database


def _refuse_to_overwrite(target: Connection, leagues: list[str], name: str) -> None:
    if present := [league for league in _leagues(target) if league in leagues]:
        raise StorageError(
            f"{name} has {', '.join(present)} already, and a restore overwrites nothing. "
            "Point `database` at a new one, and restore again."
        )


def _copy_in(source: Connection, target: Connection, leagues: list[str]) -> None:
    # Notes of no league hold the links. Those of a backup must not open leagues that were here before.
    is_first = not _leagues(target)
    for table in schema.metadata.sorted_tables:
        if table in (schema.inbox, schema.outbox):
            _copy_numbered(source, target, table)
            continue
        for rows in copying.batches(source, table):
            if wanted := [r for r in rows if table is not schema.notes or is_first or r["league"] in leagues]:
                target.execute(insert_unless_present(table)[target.dialect.name], wanted)


def _copy_numbered(source: Connection, target: Connection, table: Table) -> None:
    """Ids are kept if the table is empty. Otherwise they move, in order, past all that either side used."""
    highest = select(func.coalesce(func.max(table.c.id), 0))
    taken = target.execute(highest).scalar_one()
    shift = taken and max(taken, source.execute(highest).scalar_one())
    for rows in copying.batches(source, table):
        target.execute(insert(table), [{**row, "id": row["id"] + shift} for row in rows])
    continue_ids(target, table)
