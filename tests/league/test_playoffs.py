"""After week 5 the order is Otters, Abacus, Wrens, Herons, Foxes, Moles."""

import pytest

from bot.config.usual_week import USUAL_WEEK
from relay.errors import CommishError
from tests.support import tiny


def score(table, **quarterbacks):
    """From now on these players score so, and all others as usual."""
    changes = {player: {"points": points} for player, points in quarterbacks.items()}
    tiny.write_feed(table.folder / "feed", changes, weeks=range(5, 10))


@pytest.fixture
def open_playoffs(open_table):
    async def start(last_week, calendar=None, **playoffs):
        table = await open_table(
            playoffs=playoffs,
            calendar={"last_week": last_week, **(calendar or {})},
            rules={"recheck_days": 0},
        )
        score(table)
        return table

    return start


async def test_top_seeds_get_byes_a_tie_goes_to_the_better_seed_and_records_stand_still(open_playoffs):
    table = await open_playoffs(8, teams=6)
    await table.until("10-13 09:00")
    records = [team.record for team in table.state.teams.values()]
    assert table.state.week.matchups == (("herons", "foxes"), ("wrens", "moles"))
    assert "Otters has a bye" in table.told("league")
    score(table, maddox=30)
    await table.until("10-20 09:00")
    assert table.state.week.matchups == (("otters", "herons"), ("abacus", "moles"))
    await table.until("11-03 06:00")
    assert table.state.champion == "moles"
    assert "Moles is the champion" in table.told("otters")
    assert [team.record for team in table.state.teams.values()] == records


async def test_a_two_week_round_goes_by_the_total(open_playoffs):
    table = await open_playoffs(7, teams=2, round_weeks=[2])
    await table.until("10-13 09:00")
    score(table, oakes=67, abbot=60)
    await table.until("10-20 09:00")
    assert table.state.champion is None
    score(table, oakes=47, abbot=65)
    await table.until("10-27 06:00")
    assert table.state.champion == "abacus"
    assert "Otters 180, Abacus 185" in table.last("league")


async def test_with_overlapping_weeks_a_round_is_drawn_after_its_packet_and_before_its_lineups(open_playoffs):
    table = await open_playoffs(6, {**USUAL_WEEK["nhl"], "starts": "2026-10-10"}, teams=2)
    await table.until("10-17 09:00")
    assert "drawn once last week is scored" in table.last("herons", "packet")
    await table.until("10-19 10:00")
    assert "one line each for Otters vs Abacus" in table.last("herons", "lineups")


async def test_a_correction_redraws_a_round_only_until_its_lineups_are_out(open_playoffs):
    table = await open_playoffs(6, teams=2)
    await table.command("correct score wrens 99 a stat correction", "10-13 10:00")
    await table.decide("correction")
    assert table.state.week.matchups == (("otters", "wrens"),)
    await table.command("correct score wrens 1 another", "10-15 13:00")
    await table.decide("correction")
    assert table.state.week.matchups == (("otters", "wrens"),)


async def test_a_correction_of_the_final_changes_the_champion(open_playoffs):
    table = await open_playoffs(6, teams=2)
    await table.command("correct score abacus 45 a stat correction", "10-20 07:00")
    assert table.state.champion == "otters"
    await table.decide("correction")
    assert table.state.champion == "abacus"


async def test_trading_ends_with_the_regular_season(open_playoffs):
    table = await open_playoffs(6, teams=2)
    assert "trading closed" in await table.say(
        "otters", "TRADES\nOffer to Herons: give Oakes; get Hadley", "10-13 10:00"
    )


async def test_a_week_without_games_is_skipped(table):
    tiny.write_feed(table.folder / "feed", {player["id"]: {"games": 0} for player in tiny.players()})
    await table.until("10-13 10:00")
    tiny.write_feed(table.folder / "feed")
    await table.until("10-20 10:00")
    assert list(table.state.weeks) == [5, 7]
    assert "Week 6 is not played" in table.told("otters")


@pytest.mark.parametrize(
    ("playoffs", "cause"),
    [
        ({"teams": 8}, "only 6 teams"),
        ({"teams": 4, "round_weeks": [2]}, "take 4 weeks"),
        ({"teams": 4, "round_weeks": [1, 1, 1]}, "2 rounds"),
    ],
)
async def test_playoffs_that_do_not_fit_are_refused(tmp_path, playoffs, cause):
    with pytest.raises(CommishError, match=cause):
        tiny.first_rules(tmp_path, playoffs=playoffs)
