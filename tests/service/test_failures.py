"""Nothing is lost or done twice when the chat, the database or the bot itself fails."""

import threading

import pytest

from bot.chat.types import ChatError, Finding, Order
from bot.feeds.csv_folder import CsvFeed
from bot.service import reading
from bot.service.clerk import Clerk
from relay.events import MessageUnanswered, RulesChanged, WaiversSettled
from storage import outbox
from storage.database import StorageError
from tests.support import tiny
from tests.support.table import COMMISSIONER, operator

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"


def failing(error):
    def fail(*_):
        raise error

    return fail


def break_channel(table, channel, error):
    send = table.chat.send

    async def flaky(post):
        if post.channel == channel:
            raise error
        return await send(post)

    table.chat.send = flaky
    return lambda: setattr(table.chat, "send", send)


async def test_a_restart_between_settling_and_posting_gives_one_charge_and_one_post(table):
    await table.say("otters", BID)
    await table.until("10-07 12:01")
    mend = break_channel(table, "team:otters", ChatError("down"))
    await table.decide("waivers")
    await table.down()
    mend()
    await table.up()
    assert (table.budget("otters"), len(table.events(WaiversSettled))) == (95, 1)
    assert len(table.posts("otters", "waivers")) == 1


async def test_a_post_whose_record_was_lost_is_sent_again_under_the_same_nonce(table, monkeypatch):
    attempts, send = [], table.chat.send

    async def watched(post):
        attempts.append((post.nonce, post.maybe_sent))
        return await send(post)

    table.chat.send = watched
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "mark_sent", failing(StorageError("the disk is full")))
        await table.say("otters", BID)
    await table.until("10-06 10:01")
    assert attempts == [(attempts[0][0], False), (attempts[0][0], True)]
    assert len(table.posts("otters", "receipt")) == 1


async def test_a_failing_channel_is_reported_holds_up_no_other_and_keeps_its_order(table):
    mend = break_channel(table, "team:otters", ChatError("Give the bot its permission back.", lasting=True))
    await table.say("otters", BID)
    await table.say("otters", "BIDS\nNo bids")
    assert await table.say("herons", "BIDS\nNo bids") == table.last("herons", "receipt")
    await table.until("10-06 10:05")
    [alert] = table.posts("queue", "alert")
    assert "Give the bot its permission back." in alert

    mend()
    await table.until("10-06 10:15")
    assert ["otters-1" in receipt for receipt in table.posts("otters", "receipt")] == [True, False]
    assert table.state.alerts == {}


async def test_a_failed_commit_changes_nothing_and_the_reply_is_handled_later(table, monkeypatch):
    await table.chat.say("team:otters", operator("otters"), BID)
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "add", failing(StorageError("the disk is full")))
        with pytest.raises(StorageError):
            await table.service.tick()
    assert table.bids("otters") is None
    await table.until("10-07 13:00")
    assert table.bids("otters") == [("tarrant", 5)]
    assert len(table.posts("otters", "receipt")) == 1


async def test_a_reply_that_breaks_the_bot_is_set_aside_aloud_and_stops_nothing(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reading.Reader, "read", failing(KeyError("a bug")))
        assert "The bot failed on it" in await table.say("otters", BID)
    assert "A reply of Otters" in table.last("queue", "alert")
    await table.say("otters", BID)
    assert table.bids("otters") == [("tarrant", 5)]


async def test_no_deadline_fires_until_the_chat_has_been_heard(table):
    async def unreachable():
        raise ChatError("no connection")

    await table.until("10-07 11:59")
    catch_up, table.chat.catch_up = table.chat.catch_up, unreachable
    await table.until("10-07 12:02")
    assert "bids" not in table.state.week.passed
    assert (await table.command("pause the chat is down")).refused
    table.chat.catch_up = catch_up
    await table.until("10-07 12:03")
    assert "bids" in table.state.week.passed


async def test_access_is_checked_before_each_packet_and_a_finding_is_told_once(table):
    async def inspect():
        return [Finding("fault", "Sam operates Herons and can see the channel of Otters.")]

    table.chat.inspect = inspect
    await table.until("10-20 10:00")
    assert table.told("queue").count("Sam operates Herons") == 1


async def test_a_reaction_during_an_outage_counts_from_when_it_is_seen(table):
    await table.trade("otters", "give Rhys Orwin; get Wade Huxley", "herons")
    await table.down()
    await table.decide("trade", by=COMMISSIONER)
    await table.until("10-08 13:00")
    await table.up()
    assert table.statuses() == ["approved"]


async def test_a_config_change_is_logged_and_bears_on_the_future_only(table):
    await table.down()
    await table.say("otters", BID, "10-07 13:00")
    table.config = tiny.config(table.folder, calendar={"bids": "Wed 18:00", "lineups": "Thu 15:00"})
    await table.up()
    assert table.bids("otters") is None
    assert table.state.times(5)["lineups"] == tiny.at("10-08 15:00")
    assert table.state.times(6)["bids"] == tiny.at("10-14 18:00")
    await table.down()
    await table.up()
    assert len(table.events(RulesChanged)) == 1


async def test_a_config_change_that_would_put_a_week_in_the_past_is_not_adopted(table):
    await table.down()
    table.config = tiny.config(table.folder, calendar={"starts": "2026-09-01"})
    await table.up()
    assert table.events(RulesChanged) == []
    assert "the old rules stand" in table.last("queue", "alert")


async def test_a_slow_feed_holds_up_no_reply(table, monkeypatch):
    release, fetch = threading.Event(), CsvFeed.fetch
    monkeypatch.setattr(CsvFeed, "fetch", lambda *arguments: release.wait(30) and fetch(*arguments))
    await table.service.ask(Order(verb="refresh", author=COMMISSIONER))
    await table.chat.say("team:otters", operator("otters"), BID)
    await table.service.tick()
    await table.service.tick()
    assert (table.bids("otters"), table.state.feed[5, "projections"].asked_at) == (
        [("tarrant", 5)],
        table.clock.now(),
    )
    release.set()
    await table.until()
    assert table.state.feed[5, "projections"].asked_at is None


async def test_a_feed_that_breaks_the_bot_is_an_alert_like_any_other(table, monkeypatch):
    monkeypatch.setattr(CsvFeed, "fetch", failing(KeyError("a bug")))
    await table.until("10-08 12:00")
    assert "the last snapshot stands" in table.last("queue", "alert")
    assert table.state.week.published_at


async def test_a_flood_is_limited_and_costs_no_on_time_reply(table):
    await table.until("10-07 11:59:30")
    for number in range(60):
        await table.chat.say("team:otters", operator("otters"), f"Are you there? ({number})")
    await table.say("otters", BID)
    await table.until("10-07 12:00")
    assert (len(table.posts("otters", "receipt")), table.bids("otters")) == (21, [("tarrant", 5)])
    assert (table.told("queue").count("over 20 messages"), len(table.events(MessageUnanswered))) == (1, 40)
    await table.say("otters", "Sorry about that.", "10-07 12:30")
    assert table.state.alerts == {}


async def test_a_failed_tick_does_not_cut_a_split_paste_short(table, monkeypatch):
    await table.chat.say("team:otters", operator("otters"), f"{BID}\n", may_continue=True)
    with monkeypatch.context() as patch:
        patch.setattr(Clerk, "work", failing(StorageError("the disk is full")))
        with pytest.raises(StorageError):
            await table.service.tick()
    table.chat.disconnect()
    await table.chat.say("team:otters", operator("otters"), "2. $3 Cormac Yardley, drop Pavel Ogden")
    await table.chat.open(table.service)
    await table.clock.advance(tiny.at("10-06 10:00:15"))
    await table.until()
    assert (table.bids("otters"), len(table.posts("otters", "receipt"))) == (
        [("tarrant", 5), ("yardley", 3)],
        1,
    )
