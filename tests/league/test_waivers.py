"""A casebook of waiver runs, then the run's way through the queue."""

import pytest

from relay import standings
from relay.moves import Bid
from relay.rules.room import Room
from relay.rules.waivers import Run
from relay.snapshot import Snapshot
from tests.support import tiny


def bid(add, amount, drop=None, unless=None):
    return Bid(add=add, amount=amount, drop=drop, unless_won=unless)


def run(a=(), b=(), size=2, budget=20):
    """Team a is the worse, and holds a1 and a2. Returns each bid's fate, in the order taken."""
    rosters = {"a": ["a1", "a2"], "b": ["b1", "b2"]}
    owned = {player for roster in rosters.values() for player in roster}
    claims = Run(
        {"a": a, "b": b}, ["a", "b"], rosters, dict.fromkeys("ab", budget), owned, Room(size), 0
    ).claims()
    return [f"{claim.team} {claim.bid.add} {claim.fate}" for claim in claims]


CASES = {
    "the highest bid wins": (run([bid("x", 3, "a1")], [bid("x", 4, "b1")]), ["b x won", "a x gone"]),
    "the worse team wins every tie of the run": (
        run([bid("x", 5, "a1"), bid("y", 2, "a2")], [bid("y", 2, "b1"), bid("x", 5, "b2")]),
        ["a x won", "b x gone", "a y won", "b y gone"],
    ),
    "a team's own equal bids go as listed": (
        run([bid("y", 5, "a1"), bid("x", 5, "a1")]),
        ["a y won", "a x no room"],
    ),
    "a free place stands in for a drop that is gone": (
        run([bid("x", 5, "a1"), bid("y", 4, "a1"), bid("z", 3, "a1")], size=3),
        ["a x won", "a y won", "a z no room"],
    ),
    "the budget is what is left at the bid's turn": (
        run([bid("x", 15, "a1"), bid("y", 6, "a2"), bid("z", 5, "a2")]),
        ["a x won", "a y unaffordable", "a z won"],
    ),
    "a player dropped in this run is still void": (
        run([bid("x", 9, "a1")], [bid("a1", 1, "b1")]),
        ["b a1 void", "a x won"],
    ),
    "a dearer fallback joins only after its claim fails": (
        run([bid("x", 1, "a1"), bid("y", 9, "a1", "x")], [bid("x", 2, "b1"), bid("y", 3, "b2")]),
        ["b y won", "b x won", "a x gone", "a y gone"],
    ),
    "the fallback of a void claim joins at once": (
        run([bid("b1", 1, "a1"), bid("y", 9, "a1", "b1")], [bid("y", 3, "b2")]),
        ["a b1 void", "a y won", "b y gone"],
    ),
    "a ladder ends at the rung that wins": (
        run([bid("x", 3, "a1"), bid("y", 2, "a2", "x"), bid("z", 1, "a2", "y")]),
        ["a x won", "a y unused", "a z unused"],
    ),
    "a fallback waits for every bid on its player": (
        run([bid("x", 30, "a1"), bid("x", 2, "a1"), bid("y", 9, "a2", "x")]),
        ["a x unaffordable", "a x won", "a y unused"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_ruling(case):
    got, expected = CASES[case]
    assert got == expected


def test_at_equal_records_and_points_the_later_drafter_is_the_worse():
    data = tiny.snapshot()
    level = [{**team, "wins": 1, "losses": 1, "ties": 2, "points_for": 0} for team in data["teams"]]
    level[0] |= {"wins": 2, "losses": 2, "ties": 0}  # The same share, as a tie counts half.
    state = tiny.founded(Snapshot.model_validate({**data, "teams": level}))
    assert standings.table(state) == tuple(tiny.ROSTERS)


async def test_the_receipt_names_faults_of_form_and_nothing_else(table):
    receipt = await table.say(
        "otters",
        "BIDS\n1. $101 Basil Tarrant, drop Orwin\n2. $1 Cormac Yardley\n3. $2 Kendrick, drop Kip Munro",
    )
    assert "above your budget of $100" in receipt
    assert "Cormac Yardley names no drop" in receipt
    assert "Kip Munro, who is not on your roster" in receipt


async def test_a_claim_on_a_held_player_reads_like_any_other(open_table):
    receipts = []
    for name in ("Basil Tarrant", "Tomas Harkin"):
        table = await open_table()
        receipt = await table.say("otters", f"BIDS\n1. $5 {name}, drop Rhys Orwin", "10-06 10:00")
        receipts.append(receipt.replace(name, "X"))
    assert receipts[0] == receipts[1]


async def test_a_run_in_which_nobody_won_is_silent_to_those_who_did_not_bid(table):
    await table.say("otters", "BIDS\n1. $5 Tomas Harkin, drop Rhys Orwin")
    await table.decide("waivers", "10-07 12:05")
    assert ": void" in table.last("otters", "waivers")
    assert table.posts("herons", "waivers") == table.posts("league", "waivers") == []


async def test_without_bids_there_is_no_card(table):
    await table.until("10-08 12:00")
    assert table.posts("queue", "card") == []
    assert table.state.week.published_at


async def test_a_rejected_run_holds_the_lineups_until_it_is_mended(table):
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin")
    await table.say("herons", "BIDS\n1. $9 Basil Tarrant, drop Wade Huxley")
    await table.decide("waivers", "10-07 12:05", approve=False)
    await table.until("10-08 12:30")
    assert table.state.week.published_at is None
    assert "cannot be published" in table.last("queue", "alert")

    await table.command("retract herons-1 that was last year's chat")
    await table.decide("waivers")
    assert (table.budget("otters"), table.budget("herons")) == (95, 100)
    assert table.state.week.published_at


async def test_a_run_rejected_by_mistake_can_be_carded_again(table):
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin")
    await table.decide("waivers", "10-07 12:05", approve=False)
    await table.command("recard wrong thumb")
    await table.decide("waivers")
    assert "tarrant" in table.roster("otters")


async def test_silence_approves_where_the_league_allows(open_table):
    table = await open_table(rules={"silence_approves_hours": 2})
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin", "10-06 10:00")
    await table.until("10-08 09:59")
    assert table.budget("otters") == 100
    await table.until("10-08 10:00")
    assert table.budget("otters") == 95
    assert "Approved by silence" in table.told("queue")


async def test_a_thumb_down_during_an_outage_is_not_silence(open_table):
    table = await open_table(rules={"silence_approves_hours": 2})
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin", "10-06 10:00")
    await table.until("10-07 13:00")
    await table.down()
    await table.decide("waivers", approve=False)
    await table.until("10-08 11:00")
    await table.up()
    assert table.budget("otters") == 100


async def test_next_weeks_run_waits_for_an_undecided_one(table):
    await table.say("otters", "BIDS\n1. $60 Basil Tarrant, drop Rhys Orwin")
    await table.say("otters", "BIDS\n1. $60 Cormac Yardley, drop Niall Odell", "10-13 10:00")
    await table.until("10-14 13:00")
    assert [card.opened.about for card in table.cards("waivers")] == ["5"]
    await table.decide("waivers")
    await table.decide("waivers")
    assert table.budget("otters") == 40
    assert table.state.weeks[5].scores
