from datetime import UTC, date, datetime
from itertools import combinations

import pytest
from pydantic import ValidationError

from bot.config.usual_week import USUAL_WEEK
from relay.calendar import Calendar
from relay.events import DutyMissed, RemindersSent
from relay.rules.schedule import round_robin
from tests.support.tiny import at


def calendar(**keys):
    return Calendar(**{"timezone": "America/New_York", "starts": date(2026, 10, 20), "last_week": 3, **keys})


def test_a_wall_clock_deadline_follows_the_end_of_summer_time():
    season = calendar(lineups="Sun 13:00", predictions="Sun 16:00")
    assert [season.times(week)["lineups"] for week in (1, 2)] == [
        datetime(2026, 10, 25, 17, tzinfo=UTC),
        datetime(2026, 11, 1, 18, tzinfo=UTC),
    ]


def test_an_override_moves_one_instant_of_one_week():
    season = calendar(overrides={2: {"lineups": "2026-10-29 09:30"}})
    assert season.times(2) == {**calendar().times(2), "lineups": at("10-29 09:30")}
    assert season.times(3) == calendar().times(3)


def test_final_can_skip_a_week():
    assert calendar(final="Fri 06:00 +1 week").times(1)["final"] == at("10-30 06:00")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"bids": "Wednesday noon"}, "like 'Wed 12:00'"),
        ({"timezone": "Eastern"}, "IANA"),
        ({"overrides": {1: {"bids": "2026-10-23 12:00"}}}, "`bids` of week 1 .* before `lineups`"),
        ({"overrides": {9: {}}}, "week 9"),
        ({"lineups": "Wed 11:00"}, "`predictions` of week 1 .* before `packet` of week 2"),
    ],
)
def test_a_calendar_that_cannot_run_is_refused(keys, cause):
    with pytest.raises(ValidationError, match=cause):
        calendar(**keys)


@pytest.mark.parametrize("count", [2, 5, 6, 11, 12])
def test_everyone_meets_everyone_once_starting_from_the_given_week(count):
    teams = [f"t{number}" for number in range(count)]
    opening = [(teams[n + 1], teams[n]) for n in range(count % 2, count, 2)]
    rounds = [round_robin(teams, number, opening) for number in range(count - 1 + count % 2)]
    assert rounds[0] == tuple(opening)
    assert sorted(sorted(pair) for pairs in rounds for pair in pairs) == sorted(
        map(sorted, combinations(teams, 2))
    )


async def test_a_reminder_names_only_what_is_owed_for_its_deadline(table):
    await table.say("otters", "BIDS\nNo bids")
    await table.until("10-07 11:00")
    assert table.posts("otters", "reminder") == []
    [reminder] = table.posts("herons", "reminder")
    assert "a word on bids" in reminder
    assert "lineup" not in reminder
    [digest] = table.posts("queue", "digest")
    assert "Herons" in digest
    assert "Otters" not in digest


async def test_no_reminder_goes_out_for_a_deadline_that_passed_while_the_bot_was_down(table):
    await table.down()
    await table.until("10-07 13:00")
    await table.up()
    assert table.posts("herons", "reminder") == []
    assert [sent.owed for sent in table.events(RemindersSent)] == [{}]


async def test_what_is_never_delivered_is_logged_as_missed(table):
    await table.say("otters", "BIDS\nNo bids\nTRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley")
    await table.decide("offer")
    await table.until("10-13 07:00")
    missed = [(event.team, event.duty.kind) for event in table.events(DutyMissed)]
    assert [kind for team, kind in missed if team == "otters"] == ["lineup", "pick", "pick", "pick"]
    assert ("herons", "answer") in missed
    assert "abacus" not in dict(missed)


async def test_a_week_that_passed_unannounced_is_excused_not_missed(open_table):
    table = await open_table()
    await table.down()
    await table.until("10-09 12:00")
    await table.up()
    assert table.events(DutyMissed) == []
    assert table.state.week.entries["otters"].excused == {"bids", "lineup", "pick"}


async def test_a_reply_before_the_first_packet_is_refused_with_the_opening_time(open_table):
    table = await open_table()
    assert "open Tue 6 Oct 09:00 EDT" in await table.say(
        "otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"
    )
    await table.until("10-06 10:00")
    assert table.bids("otters") is None


async def test_a_late_section_is_refused_and_the_rest_counts(table):
    reply = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin\nLINEUP\nQB: Oakes\nRB: Ogden\nWR: Odell\nFLEX: Orwin"
    assert "closed Wed 7 Oct 12:00 EDT" in await table.say("otters", reply, "10-07 12:00")
    await table.until("10-13 10:00")
    assert table.state.weeks[5].lineups["otters"] == ("oakes", "ogden", "odell", "orwin")
    assert table.bids("otters") is None


async def test_overlapping_weeks_keep_their_own_deadlines(open_table):
    table = await open_table(calendar={**USUAL_WEEK["nhl"], "starts": "2026-10-10"})
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Marco Oberon", "10-17 10:00")
    assert "still being played" in table.last("otters", "packet")
    await table.decide("waivers", "10-18 13:00")
    await table.until("10-19 07:00")
    assert "oberon" not in table.roster("otters")
    assert table.state.weeks[5].scores["otters"] == 44  # Oberon's points stay with the week that he started.
    await table.until("10-19 10:00")
    assert "Results of week 5\n- Otters beat Herons" in table.last("herons", "lineups")
