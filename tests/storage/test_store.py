import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import StatementError

from relay import events, upgrades
from relay.errors import CommishError
from relay.fold.registry import APPLIERS
from relay.seats.events import Call
from storage import inbox, log, schema
from storage.database import Database, StorageError
from storage.verify import verify
from tests.support import tiny
from tests.support.table import Table


@pytest.fixture
def database(tmp_path):
    with closing(Database.open(tmp_path / "test.db")) as opened:
        yield opened


def test_the_migrations_build_exactly_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_commits_are_durable(database):
    with database.reading() as connection:
        pragmas = [
            connection.scalar(text(f"PRAGMA {name}"))
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]


def test_an_instant_keeps_its_meaning_and_a_naive_one_is_refused(database):
    moment = tiny.at("10-06 09:00")
    with database.writing() as connection:
        assert [inbox.add(connection, "pond", "key", moment, moment, "{}") for _ in range(2)] == [True, False]
        assert [row.at for row in inbox.waiting(connection, "pond")] == [moment]
        with pytest.raises(StatementError, match="no time zone"):
            inbox.add(connection, "pond", "other", datetime.fromisoformat("2026-10-06"), moment, "{}")


def test_events_decided_on_a_stale_state_are_refused(database):
    new, moment = [events.TradingClosed()], tiny.at("10-06 09:00")
    with database.writing() as connection:
        head = log.append(connection, "pond", log.Head(), moment, new)
        log.append(connection, "pond", head, moment, new)
        with pytest.raises(StorageError, match="Another process"):
            log.append(connection, "pond", head, moment, new)


def test_a_second_bot_is_refused_until_the_first_has_stopped(tmp_path):
    with closing(Database.open(tmp_path / "test.db", exclusive=True)):
        Database.open(tmp_path / "test.db").close()
        with pytest.raises(StorageError, match="Another Commish is running"):
            Database.open(tmp_path / "test.db", exclusive=True)
    Database.open(tmp_path / "test.db", exclusive=True).close()


def test_files_that_are_not_ours_to_open_are_refused(tmp_path, database):
    (tmp_path / "notes.db").write_text("Dear diary, " * 20)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    for name, cause in (
        ("notes.db", "not a database"),
        ("other.db", "another program"),
        ("test.db", "newer Commish"),
    ):
        with pytest.raises(StorageError, match=cause):
            Database.open(tmp_path / name)


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE events SET data = replace(data, '\"amount\":5', '\"amount\":6')", "is not what event"),
        ("UPDATE events SET at = '2020-01-01 00:00:00.000000' WHERE seq = 3", "event 3 is not what"),
        ("DELETE FROM events WHERE seq = 4", "event 4 is missing"),
        ("DELETE FROM events WHERE seq = (SELECT max(seq) FROM events)", "does not end as recorded"),
        ("UPDATE blobs SET content = (SELECT min(content) FROM blobs)", "has been changed"),
        ("DELETE FROM blobs WHERE digest NOT IN (SELECT text FROM outbox)", "missing or damaged"),
    ],
)
async def test_verify_finds_tampering(tmp_path, tampering, fault):
    table = Table(tiny.config(tmp_path))
    await table.up()
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin", "10-06 10:00")
    with table.database.writing() as connection:
        assert verify(connection, "pond").faults == []
        connection.exec_driver_sql(tampering)
        assert fault in verify(connection, "pond").faults[0]
    await table.down()


async def test_verify_finds_a_replay_that_differs_from_the_live_league(table, monkeypatch):
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin")
    await table.decide("waivers", "10-07 12:01")
    await table.until("10-13 06:00")
    with monkeypatch.context() as patch, table.database.reading() as connection:
        patch.setitem(APPLIERS, events.WaiversSettled, lambda *_: None)
        assert "the replay differs" in verify(connection, "pond").faults[0]


def test_every_event_can_be_applied():
    abstract = {events.Event, events.ByHand, events.Sent, Call, events.Submission, events.LeagueStarted}
    assert set(APPLIERS) == set(upgrades.EVENT_TYPES.values()) - abstract


def test_an_old_event_is_upgraded_step_by_step_and_a_newer_one_is_refused(monkeypatch):
    monkeypatch.setattr(events.AlertCleared, "version", 3)
    monkeypatch.setitem(upgrades.UPGRADES, ("AlertCleared", 1), lambda old: {"name": old["label"]})
    monkeypatch.setitem(upgrades.UPGRADES, ("AlertCleared", 2), lambda old: {"key": old["name"]})
    assert upgrades.decode("AlertCleared", 1, '{"label": "feed"}') == events.AlertCleared(key="feed")
    with pytest.raises(CommishError, match="newer Commish"):
        upgrades.decode("AlertCleared", 4, "{}")
