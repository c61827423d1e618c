"""`commish run` as a process, and several leagues in one."""

import asyncio
import signal
import subprocess
import sys
from datetime import timedelta

import pytest

from bot.chat.types import Message
from bot.service.clock import SimulatedClock, real_now
from bot.wiring import assemble, on_the_clock
from relay.calendar import INSTANTS
from relay.commands import Extend
from relay.errors import CommishError
from tests.support import tiny
from tests.support.table import COMMISSIONER

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"


def soon(*seconds):
    """A calendar whose first week's instants come this many seconds from now."""
    now = real_now()
    times = {
        instant: (now + timedelta(seconds=later)).isoformat()
        for instant, later in zip(INSTANTS, seconds, strict=True)
    }
    return {"starts": now.date().isoformat(), "last_week": 5, "first_week": 5, "overrides": {5: times}}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_on_a_signal(tmp_path, commish, stop):
    tiny.write_config(
        tmp_path, {"pond": tiny.league_entry(tmp_path, calendar=soon(0, 600, 601, 602, 603))}, web={"port": 0}
    )
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "run"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        assert any("running pond" in line for line in process.stderr)
        assert "Another Commish is running" in commish("run")[1]
        process.send_signal(stop)
        rest = process.stderr.read()
    assert (process.returncode, "Traceback" in rest, "stopped" in rest) == (0, False, True)
    assert commish("verify")[0] == 0


async def eventually(service, holds):
    async with asyncio.timeout(60):
        while not await service.read(holds):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_the_real_clock_fires_each_instant_and_a_broken_league_stops_no_other(tmp_path):
    entry = tiny.league_entry(tmp_path, calendar=soon(0, 3600, 3601, 3602, 3603))
    config = tiny.write_config(
        tmp_path, {"pond": entry, "marsh": entry, "bog": {**entry, "snapshot": "gone.json"}}
    )
    async with assemble(config) as bot, on_the_clock(bot):
        assert (list(bot.leagues), "gone.json" in bot.faults["bog"]) == (["pond", "marsh"], True)
        pond, marsh = bot.leagues.values()
        marsh.chat.catch_up = None
        marsh.fell_behind()
        await eventually(pond, lambda state: state.week)
        await pond.ledger.perform(
            Extend(COMMISSIONER.actor, "a test", 5, "bids", real_now() + timedelta(seconds=2), real_now())
        )
        pond.wake()
        await eventually(pond, lambda state: "bids" in state.week.passed)
        assert marsh.fault


async def test_leagues_in_one_database_are_apart_though_a_model_sits_in_both(tmp_path):
    entry, clock = tiny.league_entry(tmp_path), SimulatedClock(tiny.at("10-06 10:00"))
    async with assemble(tiny.write_config(tmp_path, {"pond": entry, "marsh": entry}), clock.now) as bot:
        for service, text in zip(bot.leagues.values(), (BID, "BIDS\nNo bids"), strict=True):
            await service.hear(Message("the same id", "team:otters", COMMISSIONER, text, clock.now()))
        await clock.advance(tiny.at("10-07 12:00"), bot.leagues.values())
        assert [len(service.ledger.state.waiting) for service in bot.leagues.values()] == [1, 0]


async def test_a_missing_token_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    config = tiny.config(tmp_path, platform="discord", commissioners=[1], discord={"server": 1})
    with pytest.raises(CommishError, match="Set the environment variable DISCORD_TOKEN"):
        async with assemble(config):
            pass
