"""`commish backup` and `commish restore`."""

import asyncio
import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from bot.web.links import LinkBook
from storage import copying, notes, schema
from storage.backup import back_up, restore
from storage.database import Database, StorageError
from tests.operations.week import BID, config_at, finish_the_week, place_bids, table_at, verdict_of
from tests.storage.places import KINDS


@pytest.fixture(scope="module")
def midweek(tmp_path_factory):
    """A backup with sealed bids in it."""
    folder = tmp_path_factory.mktemp("midweek")

    async def play():
        async with table_at(folder, folder / "commish.db") as table:
            await place_bids(table)
            LinkBook(table.database).add("commissioner", "Casey")
            back_up(table.database, folder / "backup.db")

    asyncio.run(play())
    return folder / "backup.db"


def rows(address):
    with closing(Database.open(address)) as database, database.reading() as connection:
        tables = schema.metadata.sorted_tables
        return {table.name: sorted(connection.execute(select(table))) for table in tables}


@pytest.mark.parametrize(("source", "target"), list(itertools.product(KINDS, KINDS)))
def test_a_restore_gives_the_same_hashes_and_rows(commish, tmp_path, new_address, midweek, source, target):
    old, new = new_address(source), new_address(target)
    restore(midweek, old)
    config_at(tmp_path, old)
    before = commish("verify")[1]
    with closing(Database.open(old, exclusive=True, leagues=["pond"])):
        code, said = commish("backup")
    [backup] = tmp_path.glob("commish-*")
    assert (code, before in said, "state " in before, backup.stat().st_mode & 0o077) == (0, True, True, 0)

    config_at(tmp_path, new)
    as_made = backup.read_bytes()
    assert before in commish("restore", backup)[1]
    assert (rows(new), backup.read_bytes()) == (rows(old), as_made)


async def test_a_week_ends_the_same_on_a_server_and_after_a_move_there(tmp_path, new_address):
    server, moved = new_address("postgres"), new_address("postgres")
    ends = []
    for number, address in enumerate((new_address("sqlite"), server)):
        async with table_at(tmp_path, address) as table:
            await place_bids(table)
            back_up(table.database, tmp_path / f"{number}.db")
            await finish_the_week(table)
            table.assert_sound()
            ends.append((verdict_of(table.database), table.told("otters")))
    assert ends[0] == ends[1]
    assert (table.budget("otters"), table.statuses(), ends[0][0].checkpoints > 0) == (59, ["executed"], True)

    restore(tmp_path / "0.db", moved)
    async with table_at(tmp_path, moved, "10-06 10:01") as table:
        await finish_the_week(table)
        assert verdict_of(table.database).state == ends[0][0].state


def test_a_backup_is_of_one_instant_though_the_bot_writes_on(tmp_path, address, midweek, monkeypatch):
    restore(midweek, address)
    before, batches = rows(address), copying.batches

    def interrupted(source, table):
        with database.writing() as connection:
            notes.write(connection, "pond", f"during {table.name}", "")
        return batches(source, table)

    monkeypatch.setattr(copying, "batches", interrupted)
    with closing(Database.open(address, exclusive=True)) as database:
        back_up(database, tmp_path / "backup.db")
    assert rows(tmp_path / "backup.db") == before != rows(address)


def test_a_restore_overwrites_no_league_and_runs_under_no_bot(address, midweek):
    live = Database.open(address, exclusive=True, leagues=["pond"])
    with closing(live), pytest.raises(StorageError, match="Another Commish is running"):
        restore(midweek, address)
    restore(midweek, address)
    before = rows(address)
    with pytest.raises(StorageError, match="has pond already"):
        restore(midweek, address)
    assert rows(address) == before


async def test_a_league_joins_others_without_its_links_or_harm_to_them(tmp_path, address, midweek):
    async with table_at(tmp_path, address, "10-06 10:00", league="marsh") as marsh:
        before = verdict_of(marsh.database, "marsh")
        restore(midweek, address)
        assert (verdict_of(marsh.database, "marsh"), LinkBook(marsh.database).all()) == (before, [])
        assert "Tarrant" in await marsh.say("otters", BID)
        assert verdict_of(marsh.database).faults == []


def test_what_is_no_sound_backup_is_refused_before_anything_is_made(commish, tmp_path, midweek):
    config_at(tmp_path, "new.db")
    (tmp_path / "cut.db").write_bytes(midweek.read_bytes()[:20_000])
    (tmp_path / "empty.db").touch()
    for name, change in (
        ("edited.db", "DELETE FROM events WHERE seq = 4"),
        ("newer.db", "UPDATE alembic_version SET version_num = '9999'"),
    ):
        with closing(sqlite3.connect(shutil.copy(midweek, tmp_path / name), isolation_level=None)) as copy:
            copy.execute(change)
    for name, cause in (
        ("gone.db", "unable to open"),
        ("config.yaml", "not a database"),
        ("cut.db", "malformed"),
        ("empty.db", "empty"),
        ("edited.db", "event 4 is missing"),
        ("newer.db", "newer Commish"),
    ):
        code, said = commish("restore", name)
        assert (code, name in said, cause in said) == (1, True, True), said
    assert not (tmp_path / "new.db").exists()


def test_a_backup_overwrites_nothing_and_a_damaged_one_is_not_kept(commish, tmp_path, midweek):
    config_at(tmp_path, shutil.copy(midweek, tmp_path / "live.db"))
    (tmp_path / "old.db").write_text("last week's")
    assert "exists already" in commish("backup", "old.db")[1]
    assert "cannot be written" in commish("backup", "nowhere/new.db")[1]
    with closing(sqlite3.connect(tmp_path / "live.db", isolation_level=None)) as live:
        live.execute("DELETE FROM events WHERE seq = 4")
    assert "No backup was made" in commish("backup", "new.db")[1]
    assert (tmp_path / "old.db").read_text() == "last week's"
    assert [*tmp_path.glob("new*"), *tmp_path.glob(".unfinished*")] == []
