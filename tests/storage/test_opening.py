"""Opening a database: whose it is, its format, and who may read it."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import inspect, text

import storage.migrations
from storage import formats, notes
from storage.address import Server
from storage.database import Database, StorageError
from storage.errors import NoDatabaseError

NEXT_REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9998", {current!r}

def upgrade():
    op.add_column("leagues", sa.Column("motto", sa.Text))
    op.execute("UPDATE notes SET value = 'migrated'")
    op.execute({last_step!r})
"""


@pytest.fixture
def next_version(monkeypatch, tmp_path, database):
    """Makes this a later Commish, with one more migration than `database` has had."""
    with database.writing() as connection:
        notes.write(connection, "pond", "key", "as it\0was")

    def install(last_step="SELECT 1"):
        scripts = shutil.copytree(Path(storage.migrations.__file__).parent, tmp_path / "migrations")
        script = NEXT_REVISION.format(current=formats.CURRENT, last_step=last_step)
        (scripts / "versions" / "v9998_made_up.py").write_text(script)
        monkeypatch.setattr(formats, "MIGRATIONS", str(scripts))
        monkeypatch.setattr(formats, "CURRENT", "9998")

    return install


def contents(database):
    with database.reading() as connection:
        columns = [column["name"] for column in inspect(connection).get_columns("leagues")]
        return notes.read(connection, "pond")["key"], "motto" in columns


def test_a_migration_makes_a_backup_that_the_older_version_opens(
    address, next_version, tmp_path, monkeypatch
):
    next_version()
    with closing(Database.open(address, exclusive=True)) as migrated:
        assert contents(migrated) == ("migrated", True)
    Database.open(address).close()
    monkeypatch.undo()
    [backup] = tmp_path.glob("*.format-*")
    with closing(Database.open(backup)) as copy:
        assert contents(copy) == ("as it\0was", False)
    with pytest.raises(StorageError, match="newer Commish"):
        Database.open(address)


def test_a_migration_that_fails_changes_nothing(address, database, next_version):
    next_version(last_step="SELECT 1 FROM nowhere")
    with pytest.raises(StorageError, match="nowhere"):
        Database.open(address)
    assert contents(database) == ("as it\0was", False)


def test_no_migration_runs_under_a_live_bot_unasked_or_without_a_backup(
    address, database, next_version, monkeypatch
):
    with closing(Database.open(address, exclusive=True, leagues=["pond"])):
        next_version()
        with pytest.raises(StorageError, match="Another Commish is running"):
            Database.open(address)
    with pytest.raises(StorageError, match="older format"):
        Database.open(address, migrate=False)
    monkeypatch.setattr("storage.copying.TemporaryDirectory", lambda **_: Path("/dev/null/none").mkdir())
    with pytest.raises(StorageError, match="cannot be written"):
        Database.open(address)
    assert contents(database) == ("as it\0was", False)


def test_a_reader_makes_no_database_and_another_programs_is_refused(address):
    with pytest.raises(NoDatabaseError, match="commish run"):
        Database.open(address, create=False)
    with closing(Database.open(address)) as database, database.writing() as connection:
        connection.execute(text("DROP TABLE alembic_version"))
    with pytest.raises(StorageError, match="another program"):
        Database.open(address)


def test_files_that_cannot_be_a_database_are_refused_and_left_alone(tmp_path):
    (tmp_path / "notes.db").write_text("Dear diary, " * 20)
    (tmp_path / "moved.db-wal").write_text("the last commits")
    for name, cause in (
        ("notes.db", "not a database"),
        ("moved.db", "holds the last commits"),
        ("nowhere/new.db", "does not exist"),
        ("long" * 100, "cannot be opened"),
    ):
        with pytest.raises(StorageError, match=cause):
            Database.open(tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["moved.db-wal", "notes.db"]


def test_commits_to_a_file_are_durable(tmp_path):
    with closing(Database.open(tmp_path / "test.db")) as database, database.reading() as connection:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.scalar(text(f"PRAGMA {name}")) for name in names] == ["wal", 2, 1]


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize("copied_into_place", [False, True])
def test_every_file_is_private_to_its_owner(tmp_path, copied_into_place):
    if copied_into_place:
        sqlite3.connect(tmp_path / "test.db").close()
        (tmp_path / "test.db").chmod(0o644)
    with closing(Database.open(tmp_path / "test.db", exclusive=copied_into_place)):
        modes = [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()]
    assert modes == [0o600] * (3 + copied_into_place)


def test_a_missing_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "storage.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StorageError, match="`postgres` extra"):
        Database.open(Server(f"postgresql:///commish?host={tmp_path}"))
