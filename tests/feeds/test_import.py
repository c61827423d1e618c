"""`commish import` and `commish export --format snapshot`."""

import json

import pytest

from bot.config import founding
from bot.config.load import load_config
from relay.exporting import snapshot_of
from relay.snapshot import Snapshot
from tests.support import tiny
from tests.support.espn_fake import LEAGUE, SEASON
from tests.support.table import Table


@pytest.fixture
def from_espn(espn, commish):
    options = ("--espn", LEAGUE, "--sport", "nfl", "--season", SEASON, "--base-url", espn.url)
    return lambda *more, now=None: commish("import", *options, *more, now=now)


def imported(folder):
    [league] = load_config(folder / "config.yaml").leagues.values()
    snapshot = founding.opening_snapshot(league)
    return league, snapshot, founding.first_rules(league, snapshot)


def test_an_espn_league_comes_with_its_teams_and_rules(from_espn, commish, tmp_path):
    assert from_espn("--control", "6")[0] == 0
    league, snapshot, rules = imported(tmp_path)
    herons, otters, *_, abacus = snapshot.teams
    assert (herons.id, abacus.control, league.teams["otters"].espn_id) == ("herons", True, 1)
    assert (otters.wins, otters.points_for, otters.budget, otters.reserve) == (4, 204, 160, ("5",))
    assert [(start.slot, start.player) for start in otters.lineup][-1] == ("SUPERFLEX", "4")
    assert (snapshot.week, snapshot.matchups[0]) == (5, ("otters", "herons"))
    assert snapshot.schedule[6][0] == ("otters", "abacus")

    sport, settings = rules.sport, rules.settings
    assert sport.positions_for("SUPERFLEX") == ("QB", "RB", "WR", "TE")
    assert (sport.roster_size, sport.injured_reserve, sport.limits) == (5, 1, {"QB": 2})
    assert sport.scoring == "Points for each: passing touchdown 6, reception 0.5."
    assert (settings.budget, settings.minimum_bid, settings.control_bid, settings.lock) == (200, 2, 2, "game")
    assert (rules.playoff_rounds, rules.on_site) == (((7,), (8, 9)), True)
    assert rules.calendar.times(5)["packet"] == tiny.at("10-06 09:00")
    assert rules.calendar.trades_end == tiny.at("10-16 12:00")
    status, said = commish("doctor")
    assert (status, "warning" in said) == (0, False), said


def test_a_week_whose_usual_bids_have_closed_is_fitted_in_before_its_first_game(from_espn, commish, tmp_path):
    now = tiny.at("10-08 10:20")
    assert "Start the bot now" in from_espn(now=now)[1]
    times = imported(tmp_path)[2].calendar.times(5)
    assert (times["bids"], times["predictions"]) == (tiny.at("10-08 15:20"), tiny.at("10-08 20:20"))
    assert commish("doctor", now=now)[0] == 0


def test_a_week_under_way_is_left_to_espn_aloud(from_espn, tmp_path):
    assert "matchup 5 is under way" in from_espn(now=tiny.at("10-10 12:00"))[1]
    assert imported(tmp_path)[1].week == 6
    assert "matchup 5 is under way" in (tmp_path / "config.yaml").read_text()


def test_teams_of_one_name_or_of_none_get_their_own_ids(espn, from_espn, tmp_path):
    for team, name in zip(espn.league["teams"], ["Zoë's: No", "🏈", "🏈", " ", "no"], strict=False):
        team["name"] = name
    from_espn()
    teams = imported(tmp_path)[1].teams[:5]
    assert [team.id for team in teams] == ["team-2", "zoes-no", "team-3", "team-4", "no"]
    assert len({team.name for team in teams}) == 5


@pytest.mark.parametrize(
    ("place", "changes", "cause"),
    [
        ("settings.scoringSettings", {"scoringType": "ROTO"}, "head-to-head points"),
        ("settings.rosterSettings.lineupSlotCounts", {8: 2}, "lineup slot 8"),
        ("settings.rosterSettings.lineupSlotCounts", {20: 0}, "holds 5 players"),
        ("settings.scheduleSettings.matchupPeriods", {6: [6, 7]}, "last over a week"),
        ("settings.scheduleSettings", {"playoffTeamCount": 6}, "6 teams play 3 rounds"),
        ("draftDetail", {"drafted": False}, "not drafted"),
        ("status", {"currentMatchupPeriod": 8}, "playoffs have begun"),
        ("status", {"currentMatchupPeriod": 9}, "no week left"),
    ],
)
def test_a_league_that_cannot_be_run_is_refused(espn, from_espn, tmp_path, place, changes, cause):
    part = espn.league
    for key in place.split("."):
        part = part[key]
    part |= changes
    status, said = from_espn()
    assert (status, cause in said) == (1, True), said
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["config.yaml", "config-snapshot.json", "config.db"])
def test_nothing_is_overwritten_and_nothing_left_behind(from_espn, tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert f"{name} exists already" in from_espn()[1]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (("--snapshot", "x.json"), "Give either"),
        (("--control", "owls"), "names no one team"),
        (("--season", 26), "season"),
    ],
)
def test_bad_options_are_explained(from_espn, more, cause):
    status, said = from_espn(*more)
    assert (status, cause in said) == (1, True), said


def test_a_snapshot_without_rules_gets_the_usual_ones(commish, tmp_path):
    tiny.league_entry(tmp_path)
    assert commish("import", "--snapshot", "league.json", "--data", "feed")[0] == 0
    assert imported(tmp_path)[2].calendar.weeks == list(tiny.WEEKS)
    assert commish("doctor")[0] == 0


@pytest.fixture
async def exported(open_table, commish):
    """The tiny league in its week 6, after a waiver run and with an offer waiting."""
    table = await open_table(
        calendar={
            "first_week": 5,
            "last_week": 11,
            "breaks": [8],
            "overrides": {7: {"bids": "2026-10-21 15:00"}},
        },
        roster={"slots": ["QB", "RB", "WR", "ANY"], "flex": {"ANY": ["QB", "RB"]}, "limits": {"QB": 2}},
        rules={"minimum_bid": 1},
        playoffs={"teams": 4},
    )
    await table.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin", "10-06 10:00")
    await table.decide("waivers", "10-07 12:01")
    await table.say("foxes", "TRADES\nOffer to Moles: give Emmet Furness; get Kip Munro", "10-13 10:00")
    await table.decide("offer")
    await table.say("wrens", "BIDS\nNo bids")
    _, said = commish(
        "export", "--format", "snapshot", "--config", table.folder / "config.yaml", "--out", "out.json"
    )
    assert "Week 6 has no result yet" in said
    return table


async def test_export_then_import_gives_the_same_league(exported, commish, tmp_path):
    now, feed = exported.clock.now(), exported.folder / "feed"
    assert commish("import", "--snapshot", "out.json", "--data", feed, now=now)[0] == 0
    copy = Table(load_config(tmp_path / "config.yaml"), "10-13 10:00", "football")
    await copy.up()
    try:
        assert snapshot_of(copy.state) == snapshot_of(exported.state)
        assert (copy.budget("otters"), copy.statuses()) == (95, ["forwarded"])
        for table in (copy, exported):
            await table.until("10-20 10:00")
        assert copy.state.week.matchups == exported.state.week.matchups
        assert copy.state.week.times == exported.state.week.times
        assert [t.record for t in copy.state.teams.values()] == [
            t.record for t in exported.state.teams.values()
        ]
    finally:
        await copy.down()


def test_a_snapshot_whose_week_has_passed_starts_later_and_says_so(commish, tmp_path):
    state = tiny.founded(Snapshot.model_validate(tiny.snapshot()))
    state.moved[6] = {"bids": tiny.at("10-14 15:00")}
    (tmp_path / "out.json").write_text(snapshot_of(state).to_json())
    _, said = commish("import", "--snapshot", "out.json", now=tiny.at("10-22 10:00"))
    assert "now starts on 2026-10-27" in said
    assert imported(tmp_path)[2].calendar.times(6)["bids"] == tiny.at("11-04 15:00")


async def test_a_league_in_mid_playoffs_is_exported_but_not_imported(open_table, commish, tmp_path):
    table = await open_table(playoffs={"teams": 4})
    await table.until("10-20 10:00")
    _, printed = commish("export", "--config", table.folder / "config.yaml")
    assert len(json.loads(printed)["matchups"]) == 1
    (tmp_path / "out.json").write_text(printed)
    assert "holds no bracket" in commish("import", "--snapshot", "out.json")[1]
