"""`GET /health`."""

import json

from bot.chat.browser import BrowserChat
from bot.chat.types import ChatError, Message
from tests.operations.week import BID, config_at
from tests.storage.places import drop_connections
from tests.support import tiny
from tests.support.rigs.browser import served
from tests.support.table import COMMISSIONER


async def problems(web):
    page = await web.get("/health", None)
    answer = json.loads(page.html)
    assert answer == {"healthy": not answer["problems"], "problems": answer["problems"]}
    assert page.status == (200 if answer["healthy"] else 503)
    return answer["problems"]


async def test_it_fails_while_a_league_is_stuck_and_passes_once_it_moves(tmp_path, address, monkeypatch):
    async def refuse(*_):
        raise ChatError("No access.")

    async with served(config_at(tmp_path, address)) as web:
        service = web.bot.leagues["pond"]
        assert await problems(web) == []
        await web.clock.advance(tiny.at("10-06 09:09"))
        await service.hear(Message("1", "team:otters", COMMISSIONER, BID, web.clock.now()))
        assert await problems(web) == []
        await web.clock.advance(tiny.at("10-06 09:20"))
        assert await problems(web) == ["deadline_overdue", "replies_unread"]

        with monkeypatch.context() as patch:
            patch.setattr(BrowserChat, "send", refuse)
            await service.settle()
            await web.clock.advance(tiny.at("10-06 09:31"))
            assert await problems(web) == ["posts_unsent"]
        await service.settle()
        assert await problems(web) == []

        service.fault, web.bot.faults["marsh"] = "a secret", "another"
        assert await problems(web) == ["league_failing", "league_not_running"]


async def test_it_fails_when_a_step_hangs(tmp_path, monkeypatch):
    async def hang(_):
        await web.site.closing.wait()

    monkeypatch.setattr("bot.web.health.ANSWER_WITHIN_SECONDS", 0.01)
    async with served(config_at(tmp_path, "commish.db")) as web:
        with monkeypatch.context() as patch:
            patch.setattr(web.bot.leagues["pond"].ledger, "look", hang)
            assert await problems(web) == ["unresponsive"]


async def test_it_fails_when_the_lock_is_lost(tmp_path, server):
    async with served(config_at(tmp_path, server)) as web:
        drop_connections(server)
        assert await problems(web) == ["database"]
