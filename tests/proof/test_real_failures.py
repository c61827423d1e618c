"""Failures that are not simulated: SIGKILL, and a database that cannot grow."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from sqlalchemy import event

from bot.wiring import assemble
from relay.events import LetterWritten, OfferMade, ReplyReceived
from storage import log
from storage.database import StorageError
from storage.verify import verify
from tests.proof import victim
from tests.support import tiny
from tests.support.table import operator

REPLIES = 30


def kill_at_receipt(folder, receipts, replies):
    command = [sys.executable, "-m", "tests.proof.victim", str(folder), str(replies)]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            posted = (line for line in process.stdout if line == "receipt\n")
            assert all(next(posted, None) for _ in range(receipts))
        finally:
            process.kill()
    assert process.returncode == -signal.SIGKILL


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
async def test_kill_9_in_mid_traffic_loses_nothing_and_repeats_nothing(tmp_path):
    config, platform = tiny.config(tmp_path, feed=False), victim.FilePlatform(tmp_path)
    kill_at_receipt(tmp_path, receipts=3, replies=REPLIES - 5)
    async with assemble(config, lambda: victim.NOW, lambda league: platform) as bot:
        await platform.hand_over(bot.leagues["pond"], REPLIES)
        await bot.leagues["pond"].settle()
        with bot.database.reading() as connection:
            assert verify(connection, "pond").faults == []
            logged = [stored.decode() for stored in log.read(connection, "pond")]

    def of(kind):
        return [one for one in logged if isinstance(one, kind)]

    assert [one.parts[0].message for one in of(ReplyReceived)] == [f"m{n}" for n in range(REPLIES)]
    assert [one.terms.dollars for one in of(OfferMade)] == list(range(1, REPLIES + 1))
    posts = victim.records(tmp_path / "posts.jsonl")
    for channel in {letter.channel for letter in of(LetterWritten)}:
        written = [letter.text for letter in of(LetterWritten) if letter.channel == channel]
        assert [post["text"] for post in posts if post["channel"] == channel] == written


def fill_the_disk(database):
    """SQLite then fails a write that needs a new page exactly as it does on ENOSPC. Returns the mend."""

    def limit(raw, _record):
        raw.execute("PRAGMA max_page_count=1")  # It stops at the present size.

    def make_room():
        event.remove(database.engine, "connect", limit)
        database.engine.dispose()

    database.engine.dispose()
    event.listen(database.engine, "connect", limit)
    return make_room


async def test_a_full_disk_stops_the_league_whole_and_costs_no_on_time_bid(open_table):
    table = await open_table(feed=False)
    await table.until("10-07 11:00")
    make_room, said = fill_the_disk(table.database), []

    async def bid_on_and_on():
        for amount in range(1, 100):
            said.append(amount)
            await table.say("otters", f"BIDS\n1. ${amount} Basil Tarrant, drop Rhys Orwin")

    with pytest.raises(StorageError, match="disk is full"):
        await bid_on_and_on()
    table.assert_sound()
    assert len(table.posts("otters", "receipt")) <= len(table.events(ReplyReceived)) <= len(said)

    too_big_to_store = "BIDS\n1. $2 Cormac Yardley, drop Wade Huxley\nWHY\n" + "He is quick. " * 1200
    with pytest.raises(StorageError, match="disk is full"):
        await table.chat.say("team:herons", operator("herons"), too_big_to_store)
    await table.clock.advance(tiny.at("10-07 12:30"))
    with suppress(StorageError):
        await table.service.tick()
    assert "bids" not in table.state.week.passed

    make_room()
    await table.decide("waivers")
    assert (table.budget("otters"), table.budget("herons")) == (100 - said[-1], 98)
    assert len(table.posts("otters", "receipt")) == len(said)
