"""Applies the events of waivers, lineups, scores and the playoffs."""

from datetime import datetime

from relay import events, standings
from relay.fold.registry import applies
from relay.fold.trades import release
from relay.state import State


@applies(events.WaiversWorkedOut)
def _waivers_worked_out(state: State, event: events.WaiversWorkedOut, at: datetime) -> None:
    state.weeks[event.week].claims = event.claims


@applies(events.WaiversSettled)
def _waivers_settled(state: State, event: events.WaiversSettled, at: datetime) -> None:
    week = state.weeks[event.week]
    week.claims, week.waivers_settled = event.claims, True
    for claim in event.claims:
        team = state.teams[claim.team]
        if claim.dropped:
            release(team, [claim.dropped])
        if claim.fate == "won":
            team.budget -= claim.bid.amount
            team.roster.append(claim.bid.add)
        elif claim.fate == "activated":
            team.reserve.remove(claim.bid.add)


@applies(events.ReserveSettled)
def _reserve_settled(state: State, event: events.ReserveSettled, at: datetime) -> None:
    team = state.teams[event.team]
    team.reserve = [player for player in team.reserve if player not in event.activated] + list(event.placed)
    if event.reply:
        state.weeks[event.week].entries[event.team].reserve_judged.add(event.reply)


@applies(events.LineupsPublished)
def _lineups_published(state: State, event: events.LineupsPublished, at: datetime) -> None:
    week = state.weeks[event.week]
    week.published_at, week.published, week.lineups = at, dict(event.lineups), dict(event.lineups)
    week.rosters_at_lock = {team.id: tuple(team.active) for team in state.teams.values()}


@applies(events.LineupRepublished)
def _lineup_republished(state: State, event: events.LineupRepublished, at: datetime) -> None:
    state.weeks[event.week].published[event.team] = event.lineup


@applies(events.LineupChanged)
def _lineup_changed(state: State, event: events.LineupChanged, at: datetime) -> None:
    state.weeks[event.week].lineups[event.team] = event.lineup


@applies(events.WeekProvisional)
def _week_provisional(state: State, event: events.WeekProvisional, at: datetime) -> None:
    state.weeks[event.week].provisional = True


@applies(events.WeekScored)
def _week_scored(state: State, event: events.WeekScored, at: datetime) -> None:
    week = state.weeks[event.week]
    week.scored_at, week.provisional = at, False
    week.scores = event.scores | {team: week.scores[team] for team in week.corrected}
    week.feed_scores = dict(event.scores)
    _recount(state)


@applies(events.ScoresRechecked)
def _scores_rechecked(state: State, event: events.ScoresRechecked, at: datetime) -> None:
    state.weeks[event.week].feed_scores = dict(event.scores)


@applies(events.CorrectionMade)
def _correction_made(state: State, event: events.CorrectionMade, at: datetime) -> None:
    correction = event.correction
    state.corrections.append(event.words)
    if correction.week is not None:
        state.weeks[correction.week].scores.update(correction.scores)
        state.weeks[correction.week].corrected.update(correction.scores)
        _recount(state)
    for team, budget in correction.budgets.items():
        state.dollars_issued += budget - state.teams[team].budget
        state.teams[team].budget = budget
    undecided = [week for week in state.weeks.values() if "bids" in week.passed and not week.waivers_settled]
    for player, holder in correction.holders.items():
        if former := state.holder(player):
            release(state.teams[former], [player])
        if holder:
            state.teams[holder].roster.append(player)
        # A correction says how things should have been, so a waiting run follows it.
        for week in undecided:
            (week.owned_at_close.add if holder else week.owned_at_close.discard)(player)


@applies(events.RoundDrawn)
def _round_drawn(state: State, event: events.RoundDrawn, at: datetime) -> None:
    state.bracket[event.round] = event


@applies(events.MatchupsSet)
def _matchups_set(state: State, event: events.MatchupsSet, at: datetime) -> None:
    state.weeks[event.week].matchups = event.matchups


@applies(events.ChampionCrowned)
def _champion_crowned(state: State, event: events.ChampionCrowned, at: datetime) -> None:
    state.champion = event.team


def _recount(state: State) -> None:
    for team, record in standings.records(state).items():
        state.teams[team].record = record
