import pytest

from relay.basics import Player
from relay.events import ReplyJudged
from relay.moves import Start, Swap
from relay.rules.lineups import settle
from relay.sports import PRESETS
from tests.support import tiny

SPORT = PRESETS["nfl"].model_copy(update={"slots": tuple(tiny.SLOTS)})
PLAYERS = {player["id"]: Player(**player) for player in tiny.players()}
ROSTER = ["oakes", "oberon", "odell", "ogden", "tarrant", "yardley"]
LINEUP = "LINEUP\nQB: Liam Oakes\nRB: Marco Oberon\nWR: Niall Odell\nFLEX: Rhys Orwin"


@pytest.mark.parametrize(
    ("listed", "swaps", "settled"),
    [
        ("oakes oberon odell oberon", "", "oakes oberon odell -"),
        ("oakes odell odell ogden", "", "oakes - odell ogden"),
        ("oakes oberon odell orwin", "", "oakes oberon odell -"),
        ("oakes oberon odell orwin", "tarrant>orwin", "oakes oberon odell tarrant"),
        (
            "oakes oberon odell ogden",
            "ingram>ogden yardley>ogden tarrant>ogden",
            "oakes oberon odell yardley",
        ),
        ("oakes oberon odell ogden", "yardley>oberon", "oakes - odell ogden"),
    ],
    ids=[
        "twice",
        "ineligible",
        "not held",
        "swap for a dropped player",
        "first swap that applies",
        "ineligible swap",
    ],
)
def test_settling(listed, swaps, settled):
    starts = [
        Start(slot=slot, player=player) for slot, player in zip(tiny.SLOTS, listed.split(), strict=True)
    ]
    swaps = [Swap(start=pair.split(">")[0], sit=pair.split(">")[1]) for pair in swaps.split()]
    assert " ".join(player or "-" for player in settle(SPORT, PLAYERS, ROSTER, starts, swaps)) == settled


async def test_the_receipt_names_each_fault_and_the_log_knows_the_first_attempt(table):
    receipt = await table.say(
        "otters", "LINEUP\nQB: Liam Oakes\nRB: Niall Odell\nWR: Wade Huxley\nFLEX: Pavel Ogden"
    )
    assert "RB cannot take Niall Odell" in receipt
    assert "Wade Huxley is not on your roster" in receipt
    assert "Faults" not in await table.say("otters", LINEUP)
    assert [(e.invalid, e.first_attempts) for e in table.events(ReplyJudged)] == [
        (("lineup",), ("lineup",)),
        ((), ()),
    ]


async def test_a_swap_alone_joins_the_lineup_that_stands(table):
    await table.say("otters", f"BIDS\n1. $1 Basil Tarrant, drop Pavel Ogden\n{LINEUP}")
    await table.say("otters", "If I get Basil Tarrant, start him over Marco Oberon")
    await table.decide("waivers", "10-07 12:01")
    await table.until("10-08 12:00")
    assert table.state.week.lineups["otters"] == ("oakes", "tarrant", "odell", "orwin")


async def test_the_published_lineup_carries_into_the_next_week(table):
    await table.say("otters", LINEUP)
    await table.until("10-15 12:00")
    assert table.state.weeks[6].lineups["otters"] == ("oakes", "oberon", "odell", "orwin")


async def test_picks_are_replaced_matchup_by_matchup_and_gaps_stay_gaps(table):
    await table.say(
        "otters", "PREDICTIONS\nOtters over Herons, 62%, 44-40\nFoxes over Moles, 55%", "10-08 12:00"
    )
    receipt = await table.say("otters", "PREDICTIONS\nMoles over Foxes, 70%")
    picks = table.state.picks(table.state.week, "otters").values()
    assert [(pick.winner, pick.confidence) for pick in picks] == [("otters", 0.62), ("moles", 0.7)]
    assert "a pick for Wrens vs Abacus" in receipt


async def test_all_are_excused_when_lineups_come_out_after_the_window(table):
    await table.say("otters", "BIDS\n1. $1 Basil Tarrant, drop Pavel Ogden")
    await table.decide("waivers", "10-08 21:00")
    assert "excused" in table.last("herons", "lineups")
    assert "PREDICTIONS" not in table.last("herons", "lineups")
    assert all(
        "pick" in entries.excused and not entries.picks for entries in table.state.week.entries.values()
    )
