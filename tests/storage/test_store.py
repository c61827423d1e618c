"""What is stored, on both databases."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import StatementError

from relay import events, upgrades
from relay.errors import CommishError
from relay.fold.registry import APPLIERS
from relay.seats.events import Call
from storage import blobs, inbox, log, notes, outbox, schema
from storage.database import Database, StorageError
from storage.verify import verify
from tests.support import tiny
from tests.support.table import Table

NOON = tiny.at("10-06 12:00")


def test_the_migrations_build_exactly_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_an_instant_keeps_its_meaning_and_a_naive_one_is_refused(database):
    moment = tiny.at("10-06 09:00:59.999999")
    with database.writing() as connection:
        assert [inbox.add(connection, "pond", "key", moment, moment, "{}") for _ in range(2)] == [True, False]
        assert [row.at for row in inbox.waiting(connection, "pond")] == [moment]
        with pytest.raises((StatementError, ValueError), match="no time zone"):
            inbox.add(connection, "pond", "other", datetime.fromisoformat("2026-10-06"), moment, "{}")


def test_events_decided_on_a_stale_state_are_refused(database):
    new, moment = [events.TradingClosed()], tiny.at("10-06 09:00")
    with database.writing() as connection:
        head = log.append(connection, "pond", log.Head(), moment, new)
        log.append(connection, "pond", head, moment, new)
        with pytest.raises(StorageError, match="Another process"):
            log.append(connection, "pond", head, moment, new)


def test_any_text_comes_back_as_it_went_in(database):
    odd = ["", "\0", "a\0b\uffff0\uffff\0\uffff", "100% \\0 \U0001f3c8 e\u0301", "long" * 100]
    with database.writing() as connection:
        blobs.put(connection, {"name": b"\0\xff"})
        blobs.put(connection, {"name": b"\0\xff"})
        outbox.add(connection, "pond", NOON, [outbox.Outgoing(text, "answer", "name", text) for text in odd])
        for text in odd:
            notes.write(connection, "pond", text, text)
    with database.reading() as connection:
        assert notes.read(connection, "pond") == {text: text for text in odd}
        posts = [(post.channel, post.short, post.content) for post in outbox.unsent(connection, "pond")]
    assert posts == [(text, text, b"\0\xff") for text in odd]


def test_a_prepared_insert_stores_a_time_as_any_other_query_expects_it(database):
    with database.writing() as connection:
        log.append(connection, "pond", log.Head(), NOON, [events.TradingClosed()])
        assert [stored.at for stored in log.read(connection, "pond", until=NOON)] == [NOON]
        assert list(log.history(connection, "pond")) == [(NOON, events.TradingClosed())]
        assert log.last_time(connection, "pond") == NOON


def test_a_replay_gets_every_event_of_a_long_log_once_and_in_order(database):
    written = [events.AlertCleared(key=str(number)) for number in range(2 * log.EVENTS_AT_ONCE + 1)]
    with database.writing() as connection:
        log.append(connection, "pond", log.Head(), NOON, written)
        assert [event for _, event in log.history(connection, "pond")] == written


def test_a_replay_names_a_damaged_event(database):
    with database.writing() as connection:
        log.append(connection, "pond", log.Head(), NOON, [events.AlertCleared(key="feed")] * 2)
        connection.exec_driver_sql("UPDATE events SET data = '{}' WHERE seq = 2")
        with pytest.raises(StorageError, match="Event 2 of pond is damaged"):
            list(log.history(connection, "pond"))


def test_a_connection_that_is_used_again_keeps_no_old_snapshot(address, database):
    with closing(Database.open(address)) as other:
        for count in range(3):
            with database.reading() as connection:
                assert len(inbox.waiting(connection, "pond")) == count
            with other.writing() as connection:
                inbox.add(connection, "pond", str(count), NOON, NOON, "{}")


def test_notes_are_matched_and_ordered_by_their_exact_characters(database):
    with database.writing() as connection:
        for key in ("a_b", "a_B", "A_c", "axb", "a_ z", "a_é"):
            notes.write(connection, "pond", key, "")
        assert list(notes.read(connection, "pond", "a_")) == ["a_ z", "a_B", "a_b", "a_é"]


def test_a_transaction_that_fails_leaves_nothing_and_quotes_nothing(database):
    def write():
        with database.writing() as connection:
            notes.write(connection, "pond", "key", "value")
            outbox.add(connection, "pond", NOON, [outbox.Outgoing("league", "answer", "sealed", "sealed")])

    with pytest.raises(StorageError, match=r"(?i)foreign key") as raised:
        write()
    assert "sealed" not in "".join(traceback.format_exception(raised.value, limit=0))
    with database.reading() as connection:
        assert notes.read(connection, "pond") == {}


def test_a_reader_keeps_its_snapshot(database):
    with database.reading() as reader:
        assert log.head(reader, "pond").seq == 0
        with database.writing() as writer:
            log.append(writer, "pond", log.Head(), NOON, [events.TradingClosed()])
        assert list(log.read(reader, "pond")) == []


def test_writers_take_turns_so_no_update_is_lost_and_ids_rise_in_order_of_commit(address, database):
    def count(writer):
        for _ in range(10):
            with writer.writing() as connection:
                number = str(int(notes.read(connection, "pond").get("count", 0)) + 1)
                blobs.put(connection, {"name": b""})
                outbox.add(connection, "pond", NOON, [outbox.Outgoing("league", "answer", "name", number)])
                notes.write(connection, "pond", "count", number)

    with closing(Database.open(address)) as other, ThreadPoolExecutor() as threads:
        list(threads.map(count, [database, other, database, other]))
    with database.reading() as connection:
        assert [int(post.short) for post in outbox.unsent(connection, "pond")] == list(range(1, 41))


TAMPERINGS = {
    "UPDATE events SET data = replace(data, '\"amount\":5', '\"amount\":6')": "is not what event",
    "UPDATE events SET at = '2020-01-01 00:00:00.000000' WHERE seq = 3": "event 3 is not what",
    "DELETE FROM events WHERE seq = 4": "event 4 is missing",
    "DELETE FROM events WHERE seq = (SELECT max(seq) FROM events)": "does not end as recorded",
    "UPDATE blobs SET content = (SELECT content FROM blobs ORDER BY digest LIMIT 1)": "has been changed",
    "DELETE FROM blobs WHERE digest NOT IN (SELECT text FROM outbox)": "missing or damaged",
}


async def test_verify_finds_tampering(tmp_path, address):
    table = Table(tiny.write_config(tmp_path, {"pond": tiny.league_entry(tmp_path)}, database=str(address)))
    await table.up()
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin", "10-06 10:00")
    for tampering, fault in TAMPERINGS.items():
        with table.database.writing() as connection, connection.begin_nested() as undone:
            connection.exec_driver_sql(tampering)
            assert fault in verify(connection, "pond").faults[0], tampering
            undone.rollback()
    table.assert_sound()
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
    assert upgrades.decoder("AlertCleared", 1)('{"label": "feed"}') == events.AlertCleared(key="feed")
    with pytest.raises(CommishError, match="newer Commish"):
        upgrades.decoder("AlertCleared", 4)
