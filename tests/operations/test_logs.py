"""The log says what failed and where, and never with what."""

import asyncio
import json
import logging
import warnings
from urllib.parse import quote

import pytest
from pydantic import TypeAdapter

from bot.logs import start_logging
from bot.service.reading import ReplyReader
from relay.errors import CommishError, RefusedError
from tests.operations.week import BID, config_at, finish_the_week, place_bids, table_at

TOKEN = "12345:made-up/token"
LINK = "0123456789" * 4
SEALED = ("Tarrant", "$41", "fading", "made-up", LINK)


def leaks(log):
    return [word for word in SEALED if word.lower() in log.lower()]


async def test_a_week_of_faults_leaves_no_bid_or_token_in_the_log(tmp_path, capsys, monkeypatch):
    def misread(_, parts):
        try:
            TypeAdapter(dict[int, int]).validate_python({parts[0].text: parts[0].text})
        except ValueError as error:
            raise KeyError(parts[0].text) from error

    async def misdeliver(post):
        raise RuntimeError(f"POST /bot{TOKEN}: {post.text}")

    def misfetch(*_):
        raise OSError(f"cookie {TOKEN}")

    start_logging([TOKEN], as_json=True, leagues=["pond"])
    async with table_at(tmp_path, "commish.db") as table:
        with monkeypatch.context() as patch:
            patch.setattr("bot.feeds.csv_folder.CsvFeed.fetch", misfetch)
            patch.setattr(ReplyReader, "command_for", misread)
            await table.say("otters", BID, "10-06 09:30")
        with monkeypatch.context() as patch:
            patch.setattr(table.chat, "send", misdeliver)
            await place_bids(table)
        await finish_the_week(table)
        assert table.budget("otters") == 59

    log = capsys.readouterr().err
    entries = [json.loads(line) for line in log.splitlines()]
    tracebacks = "\n".join(entry.get("traceback", "") for entry in entries)
    assert leaks(log) == []
    assert {entry["league"] for entry in entries} == {"pond"}
    for clue in ("in misread", "ValidationError", "int_parsing", "KeyError", "in misdeliver", "in misfetch"):
        assert clue in tracebacks


@pytest.mark.parametrize("as_json", [False, True])
async def test_no_way_into_the_log_carries_a_bid_or_a_secret(capsys, as_json):
    start_logging([TOKEN, ""], as_json)
    ours, theirs = logging.getLogger("bot.anything"), logging.getLogger("discord.http")
    ours.error("%s and %r", RefusedError(BID), ValueError(BID))
    ours.error(ValueError(BID))
    ours.error("%d bids", BID)
    ours.error("failed", exc_info=ExceptionGroup(BID, [KeyError(BID)]))
    ours.error("%s", CommishError(f"Refused: {TOKEN}, {quote(TOKEN, safe='')}, /enter#{LINK}\nforged\x1b[2J"))
    theirs.warning("Retrying %s in %.1f s", BID, 2)
    theirs.warning("Dropped %(what)s", {"what": BID})
    warnings.showwarning(UserWarning(f"Serializer warnings:\n{BID}"), UserWarning, "main.py", 1)
    asyncio.get_running_loop().call_soon(int, BID)
    await asyncio.sleep(0)

    log = capsys.readouterr().err
    assert (leaks(log), "\x1b" in log) == ([], False)
    assert len([line for line in log.splitlines() if not line.startswith(" ")]) == 9
    for kept in ("RefusedError", "KeyError", "Refused: [secret]", "in 2.0 s", "Exception in callback"):
        assert kept in log


def test_a_crash_is_logged_like_any_other_fault(commish, tmp_path, monkeypatch):
    def crash(_):
        raise ValueError(BID)

    config_at(tmp_path, "commish.db")
    monkeypatch.setattr("bot.running.assemble", crash)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    code, log = commish("run", "--log-format", "json")
    entry = json.loads(log)
    assert (code, entry["level"], "in crash" in entry["traceback"], leaks(log)) == (1, "critical", True, [])
