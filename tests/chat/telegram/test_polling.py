import asyncio
from datetime import timedelta

import pytest

from bot.chat.types import ChatError
from storage.database import StorageError
from tests.support.rigs.telegram import PEOPLE

BID = "BIDS\n1. $12 Basil Tarrant, drop Rhys Orwin"
TARRANT = [("tarrant", 12)]


def bid(pond, chat=None):
    return pond.fake.send(chat or pond.chats["otters"], PEOPLE["otters"], BID)


def chatter(pond, count):
    for _ in range(count):
        pond.fake.send(pond.chats["queue"], PEOPLE["commissioner"], "Hm.")


def break_store(service):
    async def hear(item):
        raise StorageError("The disk is full.")

    service.hear = hear


async def jump(pond, **length):
    """Time passes with no tick."""
    await pond.clock.advance(pond.clock.now() + timedelta(**length))


@pytest.fixture
async def lake(bench):
    """The chats of a second league on the same token. The bot is not running yet."""
    bench.configure(others={"lake": bench.entry(name="Lake League")})
    chats = bench.bind_beforehand("queue", "otters", "herons", league="lake")
    bench.bind_beforehand("queue", "otters", "herons")
    await bench.until("10-06 09:00")
    return chats


async def test_the_long_poll_hears_a_reply_unprompted_and_gives_way_to_a_catch_up(pond):
    woken = asyncio.Event()
    pond.service.wake = woken.set
    bid(pond)
    await woken.wait()
    await asyncio.gather(*(pond.service.chat.catch_up() for _ in range(3)), pond.service.settle())
    assert (pond.bids("otters"), pond.fake.updates, pond.state.alerts) == (TARRANT, [], {})


async def test_a_backlog_of_several_pages_is_drained_before_the_deadline_fires(pond):
    await pond.down()
    await pond.until("10-07 11:59")
    chatter(pond, 250)
    bid(pond)
    await pond.until("10-07 18:00")
    await pond.start()
    await pond.service.tick()
    assert pond.bids("otters") == TARRANT
    assert "bids" in pond.state.week.passed


async def test_an_update_is_confirmed_only_once_it_is_stored(pond):
    break_store(pond.service)
    for _ in range(3):
        bid(pond)
    with pytest.raises(ChatError, match="The disk is full"):
        await pond.service.chat.catch_up()
    assert len(pond.fake.updates) == 3

    await pond.restart()
    assert (len(pond.state.teams["otters"].replies), pond.fake.updates) == (3, [])


async def test_a_lost_page_loses_nothing_and_a_redelivered_one_repeats_nothing(pond):
    await pond.down()
    bid(pond)
    pond.fake.send(pond.chats["otters"], PEOPLE["otters"], "/roster")
    unconfirmed = list(pond.fake.updates)
    pond.fake.lose_response("getupdates")
    await pond.up()
    assert pond.bids("otters") == TARRANT

    told = pond.told("otters")
    await pond.down()
    pond.fake.updates = unconfirmed
    await pond.up()
    assert pond.told("otters") == told


async def test_a_league_that_cannot_store_loses_nothing_and_stops_no_other(bench, lake):
    await bench.up()
    break_store(bench.bot.leagues["lake"])
    bid(bench, lake["otters"])
    await bench.say("otters", BID)
    assert bench.bids("otters") == TARRANT
    assert "Receipt" not in bench.told(lake["otters"])

    await bench.restart()
    assert bench.told(lake["otters"]).count("Receipt") == bench.told("otters").count("Receipt") == 1


async def test_nothing_is_confirmed_until_every_league_has_opened(bench, lake):
    await bench.start()
    closed = bench.bot.leagues.pop("lake")
    await bench.service.settle()
    assert "user id" in await bench.type("otters", "otters", "/id")
    bid(bench)
    bid(bench, lake["otters"])
    await bench.settle()
    assert (bench.bids("otters"), len(bench.fake.updates)) == (TARRANT, 3)

    await jump(bench, minutes=6)
    await bench.settle()
    assert "also serves lake, which is not running" in bench.told("queue")
    chatter(bench, 100)
    with pytest.raises(ChatError, match="More updates wait"):
        await bench.service.chat.catch_up()

    await closed.settle()
    await bench.settle()
    assert "Basil Tarrant" in lake["otters"].posts[-1].text
    assert (bench.fake.updates, bench.state.alerts) == ([], {})


async def test_only_an_outage_of_over_a_day_is_reported(pond):
    await pond.down()
    await jump(pond, hours=23)
    await pond.up()
    assert "⚠️" not in pond.told("queue")

    await pond.down()
    bid(pond)
    await jump(pond, hours=26)
    await pond.up()
    assert "between Wed 7 Oct 08:00 EDT and Wed 7 Oct 10:00 EDT has been dropped" in pond.told("queue")
    assert not pond.bids("otters")


async def test_updates_are_heard_after_their_ids_start_afresh(pond):
    await pond.type("otters", "otters", "/roster")
    pond.fake.restart_update_ids(700_000)
    await pond.wait(seconds=1)
    assert "Standings" in await pond.type("otters", "otters", "/standings")


async def test_a_second_poller_is_reported_once(pond):
    pond.fake.fail("getupdates", 409, why="Conflict: terminated by other getUpdates request")
    await pond.settle()
    pond.fake.mend()
    await pond.wait(minutes=20)
    pond.fake.fail("getupdates", 409)
    await pond.settle()
    assert pond.told("queue").count("Another program is taking this bot's updates") == 1

    pond.fake.mend()
    await pond.settle()
    await pond.wait(hours=2)
    assert pond.state.alerts == {}


async def test_an_update_that_cannot_be_parsed_is_reported_and_blocks_nothing(pond):
    pond.fake.emit("message", {"text": "from a later Bot API"})
    await pond.say("otters", BID)
    assert pond.bids("otters") == TARRANT
    assert "could not parse" in pond.told("queue")


async def test_the_bot_starts_while_telegram_is_down_and_carries_on_when_it_is_back(bench):
    bench.bind_beforehand("queue", "otters", "herons")
    bench.fake.fail("getme")
    await bench.until("10-06 09:00")
    await bench.up()
    assert bench.state.week is None

    bench.fake.mend()
    await bench.settle()
    assert bench.state.week.number == 5
