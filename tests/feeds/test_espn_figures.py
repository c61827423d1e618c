"""From made-up responses to a week's figures, and to the league as ESPN has it."""

from datetime import UTC, datetime, timedelta

import pytest

from relay.basics import Player
from relay.errors import CommishError
from relay.figures import Line
from tests.support import tiny
from tests.support.espn_fake import LEAGUE, TEAM_IDS, athlete, fixture, game, pro_schedule, stat

OPENING_NIGHT = datetime(2026, 10, 7, 2, 30, tzinfo=UTC)  # late on Tuesday 6 October in New York


def night(day, **more):
    return game(day, day, OPENING_NIGHT + timedelta(days=day - 1), **more)


@pytest.fixture
def hockey(espn):
    """Days 1 to 6 are week 1, and days 7 to 13 week 2. Denver plays on 1, 6, 7 and 13; 9 is postponed."""
    games = [night(day, statsOfficial=day < 13) for day in (1, 6, 7, 13, 14)]
    games += [
        night(9, validForLocking=False),
        night(15, home=3, away=4, validForLocking=False, startTimeTBD=True),
    ]
    espn.schedule = pro_schedule(games)
    results = [stat(day, day, game=day, split=5) for day in (1, 6, 7, 13, 14)]
    espn.players = [
        athlete(1, "Ari  Wing", 3, [0, 2, 3, 6], [stat(0, 240, split=0, appliedAverage=3), *results]),
        athlete(2, "Gil Crease", 5, [5], [stat(0, 200, split=0, stats={"30": 40, "10": "Infinity"})]),
        athlete(3, "Ned Rookie", 4, [4], [], club=4, injuryStatus="DAY_TO_DAY"),
    ]
    return espn


def test_a_football_week_has_this_seasons_projection_and_no_points(espn, fetch):
    espn.players[1] |= {"injuryStatus": "INJURY_RESERVE", "ownership": None}
    espn.players[2]["proTeamId"] = 3
    fetched = fetch()
    assert fetched.players[0] == Player(id="1", name="Liam Oakes", positions=("QB",), pro_team="DEN")
    assert fetched.figures.of("1") == Line(rank=1, projected=20, owned=99, status="active", games=1)
    assert fetched.figures.of("2") == Line(rank=2, projected=19.75, status="ir", games=1)
    assert (fetched.figures.of("3").status, fetched.figures.of("3").expected) == ("bye", 0)
    assert fetched.figures.kickoffs == dict.fromkeys(("DEN", "SEA"), tiny.at("10-08 20:20"))
    assert fetched.site is None
    assert espn.requests[-1].path == "/apis/v3/games/ffl/seasons/2026/segments/0/leaguedefaults/3"


@pytest.mark.parametrize(("week", "cause"), [(8, "projects no points"), (11, "weeks 1 to 10")])
def test_a_week_that_espn_has_nothing_for_is_an_error(fetch, week, cause):
    with pytest.raises(CommishError, match=cause):
        fetch(week)


def test_points_wait_for_the_last_game_and_who_did_not_play_then_has_zero(espn, fetch):
    espn.players[0]["stats"].append(stat(5, 7.5, game=5))
    assert not fetch(purpose="points").figures.has_points
    espn.finish(5, points=-1.5)
    espn.players[2]["stats"].pop()
    figures = fetch(purpose="points").figures
    assert (figures.of("2").points, figures.of("3").points) == (-1.5, 0)


def test_a_game_that_is_never_made_official_counts_in_the_end(espn, fetch):
    espn.players[0]["stats"].append(stat(5, 7.5, game=5))
    assert fetch(purpose="points", now=tiny.at("10-13 06:00")).figures.of("1").points == 7.5


@pytest.mark.parametrize(
    ("points", "cause"), [(0, "no points for SEA at DEN"), (None, "without their points")]
)
def test_an_official_game_without_points_is_an_error_and_not_zeros(espn, fetch, points, cause):
    espn.finish(5, points)
    with pytest.raises(CommishError, match=cause):
        fetch(purpose="points")


@pytest.mark.usefixtures("hockey")
def test_a_nightly_projection_is_per_game_times_the_weeks_games(fetch):
    fetched = fetch(2, sport="nhl")
    assert fetched.players[0] == Player(id="1", name="Ari Wing", positions=("RW", "C"), pro_team="DEN")
    skater, goalie, rookie = fetched.figures.lines.values()
    assert (skater.games, skater.projected) == (2, 6)
    assert goalie.projected == 200 / 80 * 2
    assert (rookie.projected, rookie.games, rookie.status) == (None, 0, "bye")


@pytest.mark.usefixtures("hockey")
def test_a_game_without_a_time_counts_and_has_no_kickoff(fetch):
    figures = fetch(3, sport="nhl").figures
    assert (figures.kickoffs["MTL"], figures.of("3").games, figures.of("3").status) == (
        None,
        1,
        "questionable",
    )


def test_nightly_points_are_summed_from_monday_to_sunday(hockey, fetch):
    assert fetch(1, "points", "nhl").figures.of("1").points == 1 + 6
    assert hockey.requests[-1].wanted["filterStatsForCurrentSeasonScoringPeriodId"]["value"] == [*range(7)]
    assert not fetch(2, "points", "nhl").figures.has_points


def test_a_week_without_games_is_known_for_one(hockey, fetch):
    hockey.schedule = pro_schedule([night(1), night(14)])
    assert fetch(2, sport="nhl").figures.is_gameless


def test_the_site_is_reported_under_the_logs_team_ids(espn, fetch):
    espn.players.pop(0)
    fetched = fetch(league=LEAGUE)
    assert fetched.site.rosters["otters"] == ("1", "2", "3", "4", "5")
    assert (fetched.site.budgets["otters"], fetched.site.scores) == (160, {})
    assert fetched.figures.of("2").rank == 102
    assert "Liam Oakes" in [player.name for player in fetched.players]


@pytest.mark.parametrize(
    ("ids", "cause"),
    [
        (TEAM_IDS | {"moles": None}, r"`teams.moles.espn_id` is missing.*4 \(Moles\)"),
        (TEAM_IDS | {"moles": 9}, "is 9, which is no team"),
        (TEAM_IDS | {"moles": 1}, "otters and moles have one"),
        ({"otters": 1}, "Herons is no team of the config"),
    ],
)
def test_a_fault_in_the_team_mapping_is_named(fetch, ids, cause):
    with pytest.raises(CommishError, match=cause):
        fetch(league=LEAGUE, ids=ids)


def test_site_scores_wait_until_every_matchup_but_a_bye_is_decided(espn, fetch):
    games = [fixture(5, 1, 2, (90.1, 80), "HOME"), fixture(5, 5, None), fixture(5, 3, 4, (1, 2))]
    espn.league["schedule"] = games
    assert fetch(5, "points", league=LEAGUE).site.scores == {}
    games[2]["winner"] = "AWAY"
    assert fetch(5, "points", league=LEAGUE).site.scores == {
        "otters": 90.1,
        "herons": 80,
        "foxes": 1,
        "moles": 2,
    }


def test_a_two_week_round_is_split_by_week_with_an_adjustment_in_the_last(espn, fetch):
    def scores(week):
        return list(fetch(week, "points", league=LEAGUE).site.scores.values())

    espn.league["schedule"] = [fixture(8, 1, 2, (100, 90), days=({8: 100}, {8: 90}))]
    assert scores(8) == []
    espn.league["status"]["latestScoringPeriod"] = 9
    assert (scores(8), scores(9)) == ([100, 90], [])
    espn.league["schedule"] = [fixture(8, 1, 2, (182, 185), "AWAY", ({8: 100, 9: 80}, {8: 90, 9: 95}))]
    assert (scores(8), scores(9)) == ([100, 90], [82, 95])
    espn.league["schedule"] = [fixture(8, 1, 2, (182, 185), "AWAY")]
    assert scores(9) == []


def test_a_nightly_matchup_is_found_by_its_days_and_not_by_its_number(hockey, fetch):
    hockey.league["schedule"] = [fixture(1, 1, 2, (30, 20), "HOME", ({6: 10, 7: 20}, {13: 20}))]
    hockey.league["schedule"] += [fixture(2, 1, 2, (5, 6), "AWAY", ({14: 5}, {14: 6}))]
    assert fetch(2, "points", "nhl", league=LEAGUE).site.scores == {"otters": 30, "herons": 20}
    assert fetch(3, "points", "nhl", league=LEAGUE).site.scores == {"otters": 5, "herons": 6}
