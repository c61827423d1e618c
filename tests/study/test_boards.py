"""Boards, views and the answer, on studies built by hand."""

import pytest

from relay.moves import Pick
from relay.study.across import Study
from relay.study.boards import boards, ranks
from relay.study.league import CONTROL_SEAT
from relay.study.records import Forecast, LeagueStudy, Seat, TeamWeek, WeekResult
from relay.words import Words
from tests.study.support import pages
from tests.support.tiny import ZONE

GAME = ("ace", "dud")
SEATS = {
    "ace": Seat("ace", "Ace", lab="North", tier="paid"),
    "dud": Seat("dud", "Dud", "script", lab="North", tier="free"),
    "ctl": CONTROL_SEAT,
}


def league(name="one", edge=40, weeks=6, silent=(), excused=(), playoffs=()):
    """Ace outscores the control by about `edge`, and Dud matches it. Dud sends nothing in `silent` weeks."""
    words = Words({}, {team: team for team in SEATS}, ZONE)
    study = LeagueStudy(name, name.title(), "football", words, SEATS, "ctl", None, [])
    for week in range(1, weeks + 1):
        scores = {"ace": 100 + edge + week % 3, "dud": 100 + (-1) ** week * 5, "ctl": 100}
        study.weeks.append(WeekResult(week, week in playoffs, (GAME,), scores, False))
        for team, points in scores.items():
            sent = team != "dud" or week not in silent
            study.team_weeks.append(
                TeamWeek(
                    team, week, week in playoffs, points, None, None, None, sent,
                    not sent and week in excused, -(week == 1), 0, None,
                )
            )  # fmt: skip
            pick = Pick(winner="ace", confidence=0.6 if team == "ctl" else 0.7)
            study.forecasts += [Forecast(team, week, GAME, pick, week % 2, 0.6, None)] * sent
    return study


def row(found, job, team):
    return next(one for one in found.rows(job) if one.team == team)


def test_same_games_keeps_only_what_the_whole_panel_answered():
    study = league(silent=(1, 2), excused=(2,))
    full, same = boards(study, "full record"), boards(study, "same games")
    assert [row(full, "managing", team).difference.weeks for team in GAME] == [6, 5]
    assert [row(same, "managing", team).difference.weeks for team in GAME] == [4, 4]
    assert [row(full, "forecasting", team).scores.picks for team in SEATS] == [6, 4, 6]
    assert [row(same, "forecasting", team).scores.picks for team in SEATS] == [4, 4, 4]
    assert (row(same, "forecasting", "dud").answered, row(same, "forecasting", "dud").asked) == (4, 6)


def test_the_forecasting_difference_is_the_controls_brier_less_the_teams():
    found = boards(league(), "full record")
    ace, control = (row(found, "forecasting", team) for team in ("ace", "ctl"))
    assert ace.difference.estimate == pytest.approx(control.scores.brier - ace.scores.brier)
    assert (control.rank, ace.rank) == (1, 2.5)


def test_playoff_weeks_count_for_lineups_and_not_for_points():
    ace = row(boards(league(playoffs=(5, 6)), "full record"), "managing", "ace")
    assert (ace.difference.weeks, ace.lineup_points.weeks) == (4, 6)
    assert ace.lineup_projected.high == 0


def test_groups_pool_their_members():
    groups = {group.name: group for group in boards(league(), "full record").groups}
    assert {name: group.managing.estimate for name, group in groups.items()} == {
        "North": 20.5,
        "free": 0,
        "paid": 41,
    }


def test_equals_share_a_rank_and_an_unknown_has_none():
    assert ranks({"a": 2, "b": 5, "c": 2, "d": None}) == {"b": 1, "a": 2.5, "c": 2.5}


def test_ranks_are_averaged_across_leagues_and_spreads_compared():
    study = Study([league("one"), league("two", edge=-20)])
    standings = {one.seat.name: one.mean_rank for one in study.standings("managing", "full record")}
    assert standings == {"Ace": 2, "Dud": 2, "The control": 2}
    one, two = (spread for spread in study.spreads() if spread.job == "managing")
    assert one.observed > two.observed > two.by_chance
    assert study.answer == "Yes: Ace is ahead of the control at managing in One."
    site = pages(study)
    assert "also beat the control&#39;s on the same roster: 0 of 1" in site["index.html"]
    assert "Across leagues" in site["index.html"]
    assert 'Dud</a> <span class="tag">script</span>' in site["index.html"]
    assert "By lab, country and tier" in site["leagues/two/same-games.html"]


def test_a_backtest_is_marked_as_contaminated_wherever_its_results_are():
    study = league(weeks=1)
    study.backtest = True
    unmarked = {address for address, page in pages(Study([study])).items() if "Contaminated" not in page}
    assert unmarked == {"methods.html", "style.css", "icon.svg"}


@pytest.mark.parametrize(
    ("study", "answer"),
    [
        (league(weeks=3), "Too early to say: a verdict needs at least 4 finished weeks."),
        (league(edge=-1), "No manager is measurably ahead of the control at managing or forecasting."),
        (
            league(playoffs=(4, 5, 6)),
            "No manager is measurably ahead of the control at forecasting; for managing it is too early.",
        ),
        (league(), "Yes: Ace is ahead of the control at managing."),
    ],
)
def test_the_answer_is_one_sentence(study, answer):
    assert Study([study]).answer == answer
