from itertools import permutations
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relay.basics import Player
from relay.control.choices import Control
from relay.events import PlayerDrafted
from relay.figures import Figures, Line
from relay.rules.eligibility import Coverage
from relay.sports import PRESETS
from tests.support import tiny


def control(slots, **players):
    """Each player is (positions, projected[, owned[, status]]), and ranks follow their order."""
    sport = PRESETS["nfl"].model_copy(update={"slots": tuple(slots.split())})
    pool = {key: Player(id=key, name=key, positions=spec[0].split("/")) for key, spec in players.items()}
    lines = {
        key: Line(rank=rank, **dict(zip(("projected", "owned", "status"), spec[1:], strict=False)))
        for rank, (key, spec) in enumerate(players.items(), start=1)
    }
    return Control(sport, pool, Figures(week=1, lines=lines))


def starters(chooser, roster):
    return [start.player for start in chooser.lineup(roster.split())]


def claims(chooser, roster, free, budget=100):
    return [(bid.add, bid.drop, bid.amount) for bid in chooser.bids(roster.split(), free.split(), budget, 1)]


def test_overlapping_slots_are_not_filled_greedily():
    chooser = control("RB/WR WR/TE", wr=("WR", 20), rb=("RB", 15), te=("TE", 1))
    assert starters(chooser, "wr rb te") == ["rb", "wr"]


def test_a_player_on_injured_reserve_projects_zero_and_ties_go_by_rank():
    chooser = control("RB", hurt=("RB", 12.6, 90, "ir"), first=("RB", 3), second=("RB", 3))
    assert starters(chooser, "second hurt first") == ["first"]


@given(
    st.lists(st.tuples(st.sampled_from(["RB", "WR", "TE", "RB/WR", "QB"]), st.integers(-3, 20)), max_size=6)
)
def test_the_lineup_is_as_full_and_as_good_as_brute_force_finds(roster):
    slots, players = ["RB", "WR/TE", "FLEX"], {f"p{n}": spec for n, spec in enumerate(roster)}
    sport = PRESETS["nfl"].model_copy(update={"slots": tuple(slots)})
    pool = {key: Player(id=key, name=key, positions=spec[0].split("/")) for key, spec in players.items()}
    best = max(
        (sum(p is not None for p in lineup), sum(players[p][1] for p in lineup if p))
        for lineup in permutations([*players, None, None, None], 3)
        if all(p is None or sport.takes(slot, pool[p]) for slot, p in zip(slots, lineup, strict=True))
    )
    chosen = starters(control(" ".join(slots), **players), " ".join(players))
    assert (len(chosen), sum(players[p][1] for p in chosen)) == best
    assert Coverage.of(sport).shortfall(pool.values()) == len(slots) - best[0]


def test_it_bids_only_when_both_numbers_win_largest_gain_first():
    chooser = control(
        "RB", a=("RB", 5, 50), b=("RB", 2, 20),
        x=("RB", 6, 60), y=("RB", 9, 30), unowned=("RB", 30, 1), unknown=("RB", None, 99),
    )  # fmt: skip
    assert claims(chooser, "a b", "x y unowned unknown") == [("y", "b", 1), ("x", "a", 1)]
    assert claims(chooser, "a b", "x y", budget=1) == [("y", "b", 1), ("x", "a", 0)]


def test_its_lineup_stays_legal_whichever_bids_win():
    chooser = control("K RB", k=("K", 1, 1), rb=("RB", 5, 5), x=("RB", 9, 9), y=("K", 6, 6))
    assert claims(chooser, "k rb", "x y") == [("y", "k", 1), ("x", "rb", 1)]


def test_rank_stands_in_where_the_feed_has_no_ownership():
    chooser = control("RB", senior=("RB", 6), held=("RB", 5), junior=("RB", 9))
    assert claims(chooser, "held", "senior junior") == [("senior", "held", 1)]


@pytest.mark.parametrize(
    ("gives", "gets", "pays", "accepts"),
    [
        ("rb", "better", 0, True),
        ("rb", "better", -5, True),
        ("rb", "better", 1, False),
        ("rb", "hyped", 0, False),
        ("rb", "better hyped", 0, False),
        ("k", "better", 0, False),
        ("rb", "twin", 0, False),
    ],
)
def test_what_it_accepts(gives, gets, pays, accepts):
    chooser = control(
        "K RB", k=("K", 1, 1), rb=("RB", 5, 5), better=("RB", 6, 6), hyped=("RB", 4, 90), twin=("RB", 5, 6)
    )
    assert chooser.accepts(["k", "rb"], gives.split(), gets.split(), pays) is accepts


def test_its_confidence_is_phi_of_the_margin():
    pick = control("RB", a=("RB", 10), b=("RB", 25)).pick(("home", "away"), {"home": ("a",), "away": ("b",)})
    assert (pick.winner, pick.confidence) == ("away", round(NormalDist().cdf(15 / PRESETS["nfl"].sigma), 4))


async def test_it_weighs_one_offer_a_team_a_week(table):
    await table.say(
        "otters", "TRADES\nOffer to Abacus: give Orwin; get Adler\nOffer to Abacus: give Odell; get Ashby"
    )
    await table.say("herons", "TRADES\nOffer to Abacus: give Hewitt; get Ashby")
    await table.decide("offer")
    assert table.statuses() == ["declined", "declined", "accepted"]


async def test_it_acts_on_the_newest_data_from_before_the_deadline_however_late_the_bot_runs(table):
    tiny.write_feed(table.folder / "feed", {"tarrant": {"projected": 9, "owned": 60}})
    await table.until("10-07 11:50")
    await table.down()
    tiny.write_feed(table.folder / "feed", {"yardley": {"projected": 30, "owned": 99}})
    await table.until("10-07 15:00")
    await table.up()
    assert table.bids("abacus") == [("tarrant", 1)]


async def test_the_draft_snakes_by_rank_and_leaves_every_lineup_fillable(open_table):
    table = await open_table(
        snapshot=None,
        teams={"one": {}, "two": {}, "three": {"control": True}},
        roster={"slots": ["QB", "QB", "RB"], "size": 3},
        calendar={"first_week": 5},
    )
    assert [(pick.team, pick.player) for pick in table.events(PlayerDrafted)] == [
        ("one", "oakes"), ("two", "oberon"), ("three", "ogden"),
        ("three", "hadley"), ("two", "falkner"), ("one", "harkin"),
        ("one", "maddox"), ("two", "wadlow"), ("three", "abbot"),
    ]  # fmt: skip
