"""Responses that ESPN really sent, served over HTTP. They come from different leagues and seasons."""

import json
from datetime import UTC, date, datetime

import pytest

from bot.config import founding
from bot.config.load import load_config
from parsers.espn.codes import CODES
from parsers.espn.league import read_league
from parsers.espn.periods import remaining_periods
from parsers.espn.schedule import read_schedule
from parsers.espn.site import week_scores
from relay.errors import CommishError
from tests.support.espn_fake import fixture, recording


@pytest.fixture
def recorded(shared):
    return lambda name: recording(shared, name)


def pool(page):
    return [entry["player"] for entry in page["players"]]


def parsed_schedule(response, sport):
    return read_schedule(json.dumps(response).encode(), CODES[sport])


def keep_games(schedule, ids):
    """A recording holds a few players, so only their games can have points."""
    for team in schedule["settings"]["proTeams"]:
        for games in team.get("proGamesByScoringPeriod", {}).values():
            games[:] = [game for game in games if str(game["id"]) in ids]
    return schedule


def with_rosters(league, donor):
    """The views of one request, put together from two recordings."""
    for team in league["teams"]:
        team["roster"] = {"entries": donor.get(team["id"], [])}
    return league


def test_football_without_a_league(espn, fetch, recorded):
    espn.schedule, espn.players = (
        recorded("ffl/2024-pro-schedule"),
        pool(recorded("ffl/2025-leaguedefaults-top3")),
    )
    fetched = fetch(2, season=2024)
    gibbs = fetched.figures.of("4429795")
    assert fetched.players[0].label == "Jahmyr Gibbs (RB, DET)"
    assert (round(gibbs.projected, 1), gibbs.rank, gibbs.owned, gibbs.games) == (16.9, 5, 99.94, 1)
    assert fetched.figures.kickoffs["MIA"] == datetime(2024, 9, 13, 0, 15, tzinfo=UTC)
    assert fetch(5, season=2024).figures.of("4429795").status == "bye"
    assert set(fetch(18, season=2024).figures.kickoffs.values()) == {None}


def test_football_points_need_every_game_of_the_week(espn, fetch, recorded):
    espn.schedule, espn.players = (
        recorded("ffl/2024-pro-schedule"),
        pool(recorded("ffl/2025-leaguedefaults-top3")),
    )
    with pytest.raises(CommishError, match="no points for"):
        fetch(2, "points", season=2024)
    keep_games(espn.schedule, {row["externalId"] for row in espn.players[0]["stats"]})
    assert fetch(2, "points", season=2024).figures.of("4429795").points == 17.6


def test_basketball_sums_a_weeks_games_and_projects_by_their_count(espn, fetch, recorded):
    espn.schedule, espn.players = recorded("fba/2023-pro-schedule"), pool(recorded("fba/2023-player-card"))
    brunson = fetch(15, sport="nba", season=2023).figures.of("3934672")
    assert (brunson.games, brunson.projected) == (3, 117.5)
    keep_games(espn.schedule, {row["externalId"] for row in espn.players[0]["stats"]})
    assert fetch(15, "points", "nba", season=2023).figures.of("3934672").points == 23 + 53 + 40


def test_hockey_players_of_a_category_league_are_read_but_project_nothing(espn, fetch, recorded):
    espn.schedule, espn.players = recorded("fhl/2021-pro-schedule"), pool(recorded("fhl/2021-free-agents"))
    with pytest.raises(CommishError, match="one that counts points"):
        fetch(13, sport="nhl", season=2021)
    fetched = fetch(13, "points", "nhl", season=2021, now=datetime(2021, 4, 11, tzinfo=UTC))
    assert fetched.players[0].label == "Brendan Gallagher (RW, MTL)"
    assert (len(fetched.players), fetched.figures.of("5614").status) == (50, "ir")


@pytest.mark.parametrize(
    ("sport", "name", "day", "matchup", "monday"),
    [
        ("nhl", "fhl/2021-pro-schedule", 89, 13, date(2021, 4, 5)),
        ("nhl", "fhl/2025-pro-schedule", 72, 10, date(2024, 12, 9)),
        ("nba", "fba/2023-pro-schedule", 109, 16, date(2023, 1, 30)),
    ],
)
def test_weeks_agree_with_the_matchup_periods_of_recorded_leagues(
    recorded, sport, name, day, matchup, monday
):
    schedule = parsed_schedule(recorded(name), sport)
    assert (schedule.week_of(day), schedule.first_day(matchup)) == (matchup, monday)


@pytest.mark.parametrize(("sport", "name"), [("nhl", "fhl/2020-league"), ("nba", "fba/2021-league")])
def test_a_category_league_is_refused(espn, commish, recorded, sport, name):
    espn.league = recorded(name)
    status, said = commish("import", "--espn", 1, "--sport", sport, "--season", 2021, "--base-url", espn.url)
    assert (status, "head-to-head points leagues only" in said) == (1, True)


@pytest.fixture
def football_2020(recorded):
    box = recorded("ffl/2020-boxscore-week1")
    sides = [game[side] for game in box["schedule"][:5] for side in ("home", "away")]
    rosters = {side["teamId"]: side["rosterForCurrentScoringPeriod"]["entries"] for side in sides}
    league = {**recorded("ffl/2020-teams"), **recorded("ffl/2020-settings"), "schedule": box["schedule"]}
    return with_rosters(league, rosters)


def test_a_two_week_round_adds_up_to_espns_total(recorded, football_2020):
    league = read_league(json.dumps(football_2020).encode())
    schedule = parsed_schedule(recorded("ffl/2024-pro-schedule"), "nfl")
    first, second = (week_scores(league, schedule, week) for week in (15, 16))
    assert first[7] + second[7] == pytest.approx(238.68)
    assert 0 < first[7] < 200


def test_a_superflex_league_is_imported(espn, commish, recorded, football_2020, tmp_path):
    football_2020["status"] |= {"currentMatchupPeriod": 11, "latestScoringPeriod": 11}
    for game in football_2020["schedule"][50:]:
        game["winner"] = "UNDECIDED"
    espn.league, espn.schedule = football_2020, recorded("ffl/2024-pro-schedule")
    espn.players = pool(recorded("ffl/2025-leaguedefaults-top3"))
    now = datetime(2024, 11, 12, 12, tzinfo=UTC)
    status, said = commish(
        "import", "--espn", 1001, "--sport", "nfl", "--season", 2024, "--base-url", espn.url, now=now
    )
    assert status == 0, said
    league = load_config(tmp_path / "config.yaml").leagues["football"]
    snapshot = json.loads(league.snapshot.read_text())
    assert " ".join(snapshot["slots"]) == "QB RB RB WR WR TE FLEX SUPERFLEX K DST"
    assert (snapshot["roster_size"], league.roster.injured_reserve, league.roster.limits["QB"]) == (22, 2, 3)
    assert (league.calendar.starts, league.playoffs.lengths) == (date(2024, 11, 12), (2, 2))
    assert next(team["budget"] for team in snapshot["teams"] if team["id"] == "team-1") == 275 - 268
    assert "reception 0.5" in league.scoring
    assert commish("doctor", now=now)[0] == 0


def test_a_hockey_leagues_periods_are_stretched_over_the_break_and_the_last_days(
    espn, commish, recorded, tmp_path
):
    espn.league, espn.schedule = (
        with_rosters(recorded("fhl/2025-settings-teams"), {}),
        recorded("fhl/2025-pro-schedule"),
    )
    espn.players = pool(recorded("fhl/2021-free-agents"))
    teams = [team["id"] for team in espn.league["teams"]]
    espn.league["schedule"] = [fixture(period, *teams[:2]) for period in range(10, 20)]
    periods = remaining_periods(
        read_league(json.dumps(espn.league).encode()), parsed_schedule(espn.schedule, "nhl")
    )
    assert [periods[period] for period in (17, 18, 19, 22)] == [[17], [18, 19, 20], [21], [26, 27, 28]]

    now = datetime(2024, 12, 14, 16, tzinfo=UTC)
    _, said = commish(
        "import", "--espn", 1, "--sport", "nhl", "--season", 2025, "--base-url", espn.url, now=now
    )
    assert "matchup 10 is under way, so its result is NOT in the records" in said
    league = load_config(tmp_path / "config.yaml").leagues["hockey"]
    calendar = league.calendar
    assert (calendar.first_week, calendar.starts, calendar.breaks) == (11, date(2024, 12, 14), (19, 20))
    assert (league.playoffs.teams, league.playoffs.lengths) == (8, (2, 2, 3))


def test_a_basketball_league_keeps_its_combination_slots(espn, commish, recorded, tmp_path):
    espn.league, espn.schedule = recorded("fba/2021-league"), recorded("fba/2023-pro-schedule")
    espn.players = pool(recorded("fba/2023-player-card"))
    espn.league["settings"]["scoringSettings"]["scoringType"] = "H2H_POINTS"
    espn.league["settings"]["rosterSettings"]["lineupSlotCounts"] |= {"7": 1, "8": 1}
    now = datetime(2022, 11, 7, 13, tzinfo=UTC)
    _, said = commish(
        "import", "--espn", 1, "--sport", "nba", "--season", 2023, "--base-url", espn.url, now=now
    )
    assert "10 teams, from week 4" in said
    league = load_config(tmp_path / "config.yaml").leagues["basketball"]
    rules = founding.first_rules(league, founding.opening_snapshot(league))
    assert " ".join(rules.sport.slots) == "PG SG SF PF C G F SG/SF G/F UTIL UTIL UTIL"
    assert rules.sport.positions_for("G/F") == ("PG", "SG", "SF", "PF")
    assert (rules.sport.limits, rules.settings.lock, rules.calendar.last_week) == ({"C": 4}, "week", 21)
