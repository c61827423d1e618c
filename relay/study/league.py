"""From one league's log to its study."""

from collections.abc import Callable, Iterable
from datetime import datetime

from relay.basics import Digest
from relay.events import Event
from relay.state import State, Team, Week
from relay.study import statements
from relay.study.assertions import StatementReader
from relay.study.blobs import Blobs
from relay.study.grading import bids, cards, draft, lineups, trades
from relay.study.grading.case import Case
from relay.study.mistakes import mistakes
from relay.study.records import LeagueStudy, Seat, WeekResult
from relay.study.replay import replay

# No seat of the config can have this id, as theirs are never empty.
CONTROL_SEAT = Seat("", "The control", "control")


def study_league(
    league_id: str,
    log: Iterable[tuple[datetime, Event]],
    lookup: Callable[[Digest], bytes],
    seat_of: Callable[[Team], Seat],
    reader_for: Callable[[State], StatementReader],
) -> LeagueStudy:
    case = Case.of(replay(log, Blobs(lookup), reader_for))
    state = case.state
    study = LeagueStudy(
        id=league_id,
        name=state.rules.name,
        sport=state.rules.sport.name,
        words=case.words,
        seats={team.id: CONTROL_SEAT if team.control else seat_of(team) for team in state.teams.values()},
        control=state.control.id if state.control else None,
        champion=state.champion,
        provisional=[week.number for week in state.weeks.values() if week.provisional],
        backtest=state.rules.backtest,
    )
    study.decisions += draft.decisions(case)
    for week in case.secrecy.finished:
        _add_week(study, case, week)
    for offer in trades.ended(case):
        study.deals.append(trades.deal(case, offer))
        study.decisions += trades.decisions(case, offer)
    study.decisions.sort(key=lambda decision: decision.week or 0)
    study.statements, study.flags = statements.statements(case), statements.flags(case)
    study.mistakes = mistakes(case, study.statements)
    study.pastes = case.sources.pastes
    study.replies = [written for written in case.sources.written.values() if written.origin != "control"]
    return study


def _add_week(study: LeagueStudy, case: Case, week: Week) -> None:
    playoff = week.playoff_round is not None
    study.weeks.append(WeekResult(week.number, playoff, week.matchups, week.scores, bool(week.corrected)))
    study.claims += (run := bids.claims(case, week))
    if shadow := case.shadows.cards.get(week.number):
        study.baseline += cards.forecasts(case, week, study.control or "", shadow.choice)
    for team in case.state.teams:
        if bid_list := bids.decision(case, week, team, run):
            study.decisions.append(bid_list)
        study.decisions.append(lineup := lineups.decision(case, week, team))
        study.team_weeks.append(lineups.team_week(case, week, lineup))
        if made := cards.forecasts(case, week, team, case.state.picks(week, team)):
            study.forecasts += made
            study.decisions.append(cards.decision(case, week, team, made))
