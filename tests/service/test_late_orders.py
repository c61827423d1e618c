"""Orders that bear on deadlines count from when they were sent. Bids close on 10-07 at 12:00."""

from datetime import timedelta

import pytest

from bot.chat.types import Order
from bot.chat.verbs import split_command
from bot.service.ledger import Ledger
from relay import fold, upgrades
from relay.channels import QUEUE
from relay.events import DutyMissed, WeekProvisional
from tests.support.table import COMMISSIONER
from tests.support.tiny import at

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"
RIVAL_BID = "BIDS\n1. $9 Cormac Yardley, drop Wade Huxley"


async def send(table, typed, when):
    await table.until(when)
    await table.chat.order(QUEUE, COMMISSIONER, typed)
    await table.until()


async def come_back(table, when):
    await table.until(when)
    await table.up()


async def deliver_late(table, typed, sent):
    """To a running bot, after whatever has overtaken it."""
    verb, line = split_command(typed)
    order = Order(id=typed, verb=verb, line=line, author=COMMISSIONER, channel=QUEUE, at=at(sent))
    await table.service.hear(order)
    await table.until()
    return table.last("queue", "answer")


async def test_a_pause_sent_in_an_outage_stops_the_deadline_and_keeps_the_time_that_was_left(table):
    await table.down()
    await send(table, "pause power cut", "10-07 11:00")
    await table.say("otters", BID, "10-07 13:00")
    await come_back(table, "10-07 14:00")
    assert "as of Wed 7 Oct 11:00" in table.last("queue", "answer")
    assert table.bids("otters")
    await table.command("resume back on", "10-07 15:00")
    assert (table.state.week.times["bids"], table.state.week.passed) == (at("10-07 16:00"), {"packet"})


@pytest.mark.parametrize(
    "orders",
    [
        {"10-07 11:00": "pause power cut", "10-07 12:30": "resume back on"},
        {"10-07 11:00": "extend bids +90m power cut"},
        {"10-07 11:00": "extend bids Wed 13:30 power cut"},
    ],
)
@pytest.mark.parametrize(("back", "is_over"), [("10-07 13:29:30", False), ("10-07 15:00", True)])
async def test_a_deadline_moved_in_an_outage_is_where_it_would_have_been(table, orders, back, is_over):
    await table.down()
    for when, typed in orders.items():
        await send(table, typed, when)
    await table.say("otters", BID, "10-07 13:29")
    if is_over:
        await table.say("herons", RIVAL_BID, "10-07 13:30")
    await come_back(table, back)
    week = table.state.week
    assert (week.times["bids"], "bids" in week.passed) == (at("10-07 13:30"), is_over)
    assert (table.bids("otters"), table.bids("herons")) == ([("tarrant", 5)], None)
    assert ("after the new time of `bids` of week 5" in table.last("queue", "answer")) == is_over


async def test_a_deadline_is_not_brought_forward_to_a_time_that_nobody_could_be_told(table):
    await table.down()
    await send(table, "extend bids 10:00 an early game", "10-07 09:00")
    await table.say("otters", BID, "10-07 10:30")
    await come_back(table, "10-07 11:00")
    assert "stays at Wed 7 Oct 12:00" in table.last("queue", "answer")
    assert table.bids("otters")


async def test_an_excuse_sent_in_an_outage_is_for_the_week_in_which_it_was_sent(table):
    await table.down()
    await send(table, "excuse otters bids its vendor was down", "10-07 11:00")
    await come_back(table, "10-14 13:00")
    missed = {e.team for e in table.events(DutyMissed) if (e.week, e.duty.kind) == (5, "bids")}
    assert missed == {"herons", "wrens", "foxes", "moles"}


async def test_a_pause_that_a_deadline_overtook_reopens_nothing_and_says_so(table):
    await table.until("10-07 12:05")
    answer = await deliver_late(table, "pause power cut", sent="10-07 11:59")
    assert "too late to stop `bids` of week 5" in answer
    assert "Too late" in await table.say("otters", BID)


async def test_a_pause_lasts_until_a_reply_that_overtook_its_resume(table):
    await table.command("pause power cut", "10-07 11:00")
    await table.say("otters", BID, "10-07 14:00")
    await table.until("10-07 14:30")
    await deliver_late(table, "resume back on", sent="10-07 12:30")
    assert table.state.week.times["bids"] == at("10-07 15:00")


async def test_an_overtaken_pause_or_resume_does_not_undo_the_later_word(table):
    await table.command("pause power cut", "10-07 10:00")
    assert "before the `pause`" in await deliver_late(table, "resume back on", sent="10-07 09:00")
    assert table.state.paused_since == at("10-07 10:00")
    await table.command("resume back on", "10-07 11:00")
    assert "before the `resume`" in await deliver_late(table, "pause again", sent="10-07 10:30")
    assert table.state.paused_since is None


async def test_the_chat_is_asked_before_a_deadline_that_a_late_resume_makes_overdue(table):
    await table.command("pause power cut", "10-07 11:00")
    table.chat.disconnect()
    await table.say("otters", BID, "10-07 13:00")
    await table.until("10-07 15:00")
    await table.chat.open(table.service)
    await deliver_late(table, "resume back on", sent="10-07 12:30")
    assert (table.bids("otters"), "bids" in table.state.week.passed) == ([("tarrant", 5)], True)


async def test_the_feed_is_read_before_a_weeks_end_that_a_late_resume_makes_overdue(table):
    await table.command("pause power cut", "10-13 05:00")
    await table.down()
    await send(table, "resume back on", "10-13 06:30")
    await come_back(table, "10-13 08:00")
    assert (table.state.week.scored_at, table.events(WeekProvisional)) == (at("10-13 08:00"), [])


async def test_a_platform_clock_that_runs_ahead_does_not_put_a_pause_in_the_future(table):
    await deliver_late(table, "pause power cut", sent="10-06 10:00:03")
    assert table.state.paused_since == at("10-06 10:00")


async def test_a_pause_logged_without_its_own_time_counts_as_logged(table):
    old = '{"by": {"id": "1", "name": "Casey"}, "reason": "power cut"}'
    state, logged = Ledger(table.database, table.league, table.clock.now).state, at("10-07 11:00")
    fold.apply(state, upgrades.decoder("CalendarPaused", 1)(old), logged)
    assert state.paused_since == logged
    fold.apply(state, upgrades.decoder("CalendarResumed", 1)(old), logged + timedelta(hours=1))
    assert state.paused_since is None
