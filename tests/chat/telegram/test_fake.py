"""The other tests prove little unless the fake refuses what Telegram refuses."""

import asyncio

import pytest
from telegram import Bot, error

from tests.support.rigs.telegram import PEOPLE
from tests.support.telegram_fake.server import TOKEN

CASEY = PEOPLE["commissioner"]


@pytest.fixture
async def bot(bench):
    async with Bot(TOKEN, f"{bench.fake.url}/bot") as bot:
        yield bot


@pytest.mark.filterwarnings("ignore:.*`retry_after` will be")
async def test_it_limits_lengths_and_rates(bench, bot):
    chat, stopwatch = bench.group("queue").id, bench.fake.stopwatch
    with pytest.raises(error.BadRequest, match="too long"):
        await bot.send_message(chat, "x" * 4097)
    with pytest.raises(error.RetryAfter, match="1 seconds"):
        await bot.send_message(chat, "at once")
    for _ in range(19):
        await stopwatch.sleep(1)
        await bot.send_message(chat, "steadily")
    await stopwatch.sleep(1)
    with pytest.raises(error.RetryAfter, match="40 seconds"):
        await bot.send_message(chat, "one too many")
    bench.fake.api.floods = 0


async def test_it_keeps_updates_until_confirmed_and_allows_one_poller(bench, bot):
    fake = bench.fake
    fake.send(bench.group("otters", bot="member"), CASEY, "hidden by privacy mode")
    fake.react(fake.send(bench.group("queue"), CASEY, "seen"), CASEY, "👍")
    [update] = await bot.get_updates()
    assert await bot.get_updates() == (update,)

    first = asyncio.create_task(bot.get_updates(update.update_id + 1, timeout=30))
    await fake.api.has_long_polled.wait()
    assert await bot.do_api_request("getupdates") == []
    with pytest.raises(error.Conflict):
        await first
