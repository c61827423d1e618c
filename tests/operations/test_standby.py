"""Taking a league over, and giving it up."""

import asyncio
import logging
import subprocess
import sys
from contextlib import asynccontextmanager, closing, suppress

import psycopg
import pytest

from bot import running, wiring
from bot.chat.browser import BrowserChat
from bot.chat.types import Message
from bot.service.clock import SimulatedClock
from bot.wiring import assemble
from relay.events import ReplyReceived
from storage import log
from storage.database import Database
from storage.errors import UnavailableError
from tests.cli.test_run import soon
from tests.operations.week import BID, config_at, verdict_of
from tests.storage.places import drop_connections
from tests.support import tiny
from tests.support.table import COMMISSIONER

HOLDER = """
import sys
from pathlib import Path
from storage.address import Server
from storage.database import Database

address = Server(sys.argv[1]) if "://" in sys.argv[1] else Path(sys.argv[1])
database = Database.open(address, exclusive=True, leagues=["pond"])
print("locked", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def run_bot(tmp_path, monkeypatch, caplog):
    """Yields a way to wait for the next line of the log that holds some words."""
    monkeypatch.setattr(running, "TRY_AGAIN_SECONDS", 0.02)
    monkeypatch.setattr(wiring, "CONFIRM_LOCK_EVERY_SECONDS", 0.02)
    caplog.set_level(logging.INFO, "bot")

    @asynccontextmanager
    async def run(address, standby):
        config = config_at(tmp_path, address, calendar=soon(600, 601, 602, 603, 604))
        bot = asyncio.create_task(running._run(config, False, standby))

        async def logged(words):
            while not (found := [n for n, line in enumerate(caplog.messages) if words in line]):
                assert not (await asyncio.wait([bot], timeout=0.01))[0], bot.exception()
            del caplog.records[: found[0] + 1]

        try:
            async with asyncio.timeout(120):
                yield logged
        finally:
            bot.cancel()
            with suppress(asyncio.CancelledError):
                await bot

    return run


@pytest.fixture
def holder(address):
    Database.open(address).close()
    command = [sys.executable, "-c", HOLDER, str(address)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "locked\n"
        yield process


async def test_a_standby_takes_over_when_the_holder_is_killed(address, holder, run_bot):
    with closing(Database.open(address)) as onlooker:
        async with run_bot(address, standby=True) as logged:
            await logged("standing by, to take over when it can: Another Commish is running")
            assert verdict_of(onlooker).events == 0
            holder.kill()
            await logged("running pond; stop")
        assert verdict_of(onlooker).events > 0


async def test_a_bot_that_loses_its_connection_stops_and_comes_back_by_itself(server, run_bot):
    async with run_bot(server, standby=False) as logged:
        await logged("running pond; stop")
        drop_connections(server)
        with closing(Database.open(server, exclusive=True, leagues=["pond"])):
            await logged("the lock is lost")
            await logged("standing by")
        await logged("running pond; stop")


async def test_nothing_is_sent_once_the_lock_is_lost_and_the_successor_sends_it(
    tmp_path, server, monkeypatch
):
    config, clock, sent = config_at(tmp_path, server), SimulatedClock(tiny.at("10-06 10:00")), []

    async def send(_, post):
        sent.append(post)
        return "ref"

    monkeypatch.setattr(BrowserChat, "send", send)
    async with assemble(config, clock.now) as bot:
        service = bot.leagues["pond"]
        await service.settle()
        sent.clear()
        with service.ledger.step() as step:
            step.answer("league", "waiting to go", "")
        drop_connections(server)
        await service.settle()
        assert sent == []
        async with assemble(config, clock.now) as successor:
            await successor.leagues["pond"].settle()
    assert [post.text for post in sent] == ["waiting to go"]


@pytest.mark.parametrize("did_commit", [False, True])
async def test_a_reply_counts_once_when_the_outcome_of_its_commit_is_unknown(
    tmp_path, server, monkeypatch, did_commit
):
    config, clock = config_at(tmp_path, server), SimulatedClock(tiny.at("10-06 10:00"))
    commit, append = psycopg.Connection.commit, log.append

    def unanswered(connection):
        monkeypatch.undo()
        if did_commit:
            commit(connection)
        drop_connections(server)
        connection.execute("SELECT 1")

    def append_and_lose_the_answer(*arguments):
        monkeypatch.setattr(psycopg.Connection, "commit", unanswered)
        return append(*arguments)

    async with assemble(config, clock.now) as bot:
        await (service := bot.leagues["pond"]).settle()
        await service.hear(Message("1", "team:otters", COMMISSIONER, BID, clock.now()))
        monkeypatch.setattr(log, "append", append_and_lose_the_answer)
        with pytest.raises(UnavailableError):
            await service.tick()
    async with assemble(config, clock.now) as bot:
        await bot.leagues["pond"].settle()
        with bot.database.reading() as connection:
            kinds = [event.type for event in log.read(connection, "pond")]
        assert (kinds.count(ReplyReceived.__name__), verdict_of(bot.database).faults) == (1, [])
