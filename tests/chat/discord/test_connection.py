import asyncio
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.chat.discord import platform
from bot.chat.discord.errors import explained
from bot.chat.types import ChatError
from relay.errors import CommishError
from tests.support.rigs.discord import TOKEN

BID = "BIDS\n1. $4 Basil Tarrant, drop Rhys Orwin"


@pytest.fixture(autouse=True)
def _no_pause_between_attempts(monkeypatch):
    monkeypatch.setattr(platform, "FIRST_RETRY_SECONDS", 0)


@pytest.mark.parametrize(
    ("fault", "mend"),
    [
        (discord.LoginFailure(), "Reset Token"),
        (discord.ConnectionClosed(SimpleNamespace(close_code=4004), shard_id=None), "Reset Token"),
        (discord.PrivilegedIntentsRequired(None), "Message Content Intent"),
    ],
)
async def test_a_fault_that_will_not_pass_stops_the_start_and_names_the_mend(server, fault, mend):
    server.connection_faults = [fault]
    with pytest.raises(CommishError, match=mend):
        await server.start()


async def test_the_real_login_turns_a_refused_token_into_its_mend(monkeypatch):
    async def refuse(request):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    async with RawTestServer(refuse) as api:
        monkeypatch.setattr(discord.http.Route, "BASE", str(api.make_url("/api")))
        connection = platform.DiscordPlatform(TOKEN)
        with pytest.raises(ChatError, match="Reset Token") as refusal:
            await connection.start()
        await connection.stop()
    assert refusal.value.lasting
    assert TOKEN not in str(refusal.value)


async def test_a_gateway_that_fails_at_the_first_attempt_is_not_fatal(monkeypatch, caplog):
    async def login(client, token):
        await client._async_setup_hook()

    async def no_gateway(client, **options):
        raise ConnectionRefusedError

    monkeypatch.setattr(discord.Client, "login", login)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "from_client", no_gateway)
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda self: 0)
    connection = platform.DiscordPlatform(TOKEN)
    await connection.start()
    await connection.stop()
    assert "(ConnectionRefusedError). Trying again" in caplog.text


async def test_a_network_that_is_down_at_the_start_is_waited_for(server, caplog):
    server.connection_faults = [
        aiohttp.ClientConnectionError(f"https://example.invalid/{TOKEN}"),
        TimeoutError(),
    ]
    await server.start()
    await server.connected.wait()
    await server.settle()
    assert server.texts("otters")
    assert caplog.text.count("Trying again") == 2
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("comeback", ["ready", "resumed"])
async def test_no_deadline_fires_until_the_connection_is_back_and_caught_up(pond, comeback):
    await pond.until("10-07 11:59")
    await pond.gateway("disconnect")
    with pond.unheard():
        await pond.say("otters", BID)
    with pytest.raises(ChatError, match="not connected"):
        await pond.service.chat.catch_up()
    await pond.until("10-07 12:01")
    assert "bids" not in pond.state.week.passed

    await pond.gateway(comeback)
    assert pond.bids("otters") == [("tarrant", 4)]
    assert len(pond.cards("waivers")) == 1
    assert "For the commissioner" not in pond.told("queue")


async def test_a_gateway_that_died_unnoticed_costs_no_reply(pond):
    await pond.until("10-07 11:59")
    with pond.unheard():
        await pond.say("otters", BID)
    await pond.until("10-07 12:00")
    assert len(pond.cards("waivers")) == 1


async def test_a_catch_up_that_finds_nothing_asks_for_no_other(pond):
    wakes = []
    pond.service.wake = lambda: wakes.append(pond.clock.now())
    await pond.service.chat.catch_up()
    await pond.env.settle()
    assert wakes == []


async def test_a_client_that_gives_up_is_replaced(pond):
    first = pond.env.bot
    with pond.unheard():
        await pond.say("otters", BID)
    pond.connected.clear()
    pond.hang_up.set_exception(ConnectionResetError())
    await pond.connected.wait()
    await pond.settle()
    assert first.is_closed()
    assert pond.bids("otters") == [("tarrant", 4)]
    assert "week 5" in await pond.command("status")


async def test_a_server_that_the_bot_is_not_in_is_reported_with_the_invite(server):
    server.configure(discord={"server": 42})
    await server.up()
    assert "invite the bot with https://discord.com/oauth2/authorize" in server.state.alerts["chat"]


async def test_stopping_closes_the_client_and_leaves_no_task(pond):
    client = pond.env.bot
    await pond.down()
    assert client.is_closed()
    assert asyncio.all_tasks() == {asyncio.current_task()}


@pytest.mark.parametrize(
    ("status", "lasting"), [(400, True), (401, True), (403, True), (429, False), (503, False)]
)
def test_only_a_refusal_is_lasting(status, lasting):
    error = discord.HTTPException(SimpleNamespace(status=status, reason=""), "no")
    assert explained(error, "post").lasting is lasting
