"""Applies the events of the calendar, the feed, waivers, lineups and scores."""

from datetime import datetime

from relay import events, standings
from relay.basics import Record
from relay.fold.mail import forget_stale_letters
from relay.fold.registry import applies
from relay.fold.trades import add_offer, release, set_status
from relay.moves import Proposal
from relay.state import Entries, Offer, State, Team, Week


def begin(event: events.LeagueStarted, at: datetime) -> State:
    snapshot = event.snapshot
    teams = {}
    for team in snapshot.teams:
        record = Record(wins=team.wins, losses=team.losses, ties=team.ties, points_for=team.points_for)
        teams[team.id] = Team(
            team.id, team.name, team.aliases, team.control, team.budget, list(team.roster),
            opening_record=record, opening_lineup=team.lineup, record=record, reserve=list(team.reserve),
        )  # fmt: skip
    state = State(
        rules=event.rules,
        founding=event.rules,
        started_at=at,
        players={player.id: player for player in snapshot.players},
        teams=teams,
        opening_matchups=snapshot.matchups,
        schedule=snapshot.schedule,
        dollars_issued=sum(team.budget for team in snapshot.teams),
    )
    for old in snapshot.offers:
        terms = Proposal(to=old.to, give=old.give, get=old.get, dollars=old.dollars, pitch=old.pitch)
        offer = Offer(old.id, old.proposer, terms, snapshot.week, "queued")
        add_offer(state, offer)
        set_status(state, offer, "forwarded", at)
    return state


@applies(events.RulesChanged)
def _rules_changed(state: State, event: events.RulesChanged, at: datetime) -> None:
    state.rules = event.rules


@applies(events.PlayersUpdated)
def _players_updated(state: State, event: events.PlayersUpdated, at: datetime) -> None:
    state.players.update((player.id, player) for player in event.players)
    state.players_version += 1


@applies(events.WeekOpened)
def _week_opened(state: State, event: events.WeekOpened, at: datetime) -> None:
    forget_stale_letters(state)
    entries = {team: Entries() for team in state.teams}
    week = Week(event.week, dict(event.times), state.rules.sport, event.matchups, at, entries, {"packet"})
    week.lock, week.playoff_round = state.rules.settings.lock, event.playoff_round
    state.weeks[event.week] = week
    state.moved.pop(event.week, None)


@applies(events.WeekSkipped)
def _week_skipped(state: State, event: events.WeekSkipped, at: datetime) -> None:
    state.skipped.add(event.week)


@applies(events.RoundDrawn)
def _round_drawn(state: State, event: events.RoundDrawn, at: datetime) -> None:
    state.bracket[event.round] = event


@applies(events.MatchupsSet)
def _matchups_set(state: State, event: events.MatchupsSet, at: datetime) -> None:
    state.weeks[event.week].matchups = event.matchups


@applies(events.ChampionCrowned)
def _champion_crowned(state: State, event: events.ChampionCrowned, at: datetime) -> None:
    state.champion = event.team


@applies(events.RemindersSent)
def _reminders_sent(state: State, event: events.RemindersSent, at: datetime) -> None:
    state.weeks[event.week].reminded.add(event.instant)


@applies(events.DeadlinePassed)
def _deadline_passed(state: State, event: events.DeadlinePassed, at: datetime) -> None:
    week = state.weeks[event.week]
    week.passed.add(event.instant)
    if event.instant == "bids":
        week.waiver_order = standings.table(state)[::-1]
        week.owned_at_close = {player for team in state.teams.values() for player in team.roster}


@applies(events.TradingClosed)
def _trading_closed(state: State, event: events.TradingClosed, at: datetime) -> None:
    state.trading_closed = True


@applies(events.DeadlinesMoved)
def _deadlines_moved(state: State, event: events.DeadlinesMoved, at: datetime) -> None:
    for week, times in event.times.items():
        (state.weeks[week].times if week in state.weeks else state.moved.setdefault(week, {})).update(times)


@applies(events.CalendarPaused)
def _paused(state: State, event: events.CalendarPaused, at: datetime) -> None:
    state.paused_since = at


@applies(events.CalendarResumed)
def _resumed(state: State, event: events.CalendarResumed, at: datetime) -> None:
    state.paused_since = None
    state.draft.clock = None  # The team on the clock gets its time afresh.


@applies(events.DutyMissed)
def _duty_missed(state: State, event: events.DutyMissed, at: datetime) -> None:
    state.weeks[event.week].entries[event.team].missed.append(event.duty)
    if event.duty.kind == "answer":
        state.offers[event.duty.about[0]].answer_missed = True


@applies(events.DutiesExcused)
def _duties_excused(state: State, event: events.DutiesExcused, at: datetime) -> None:
    for team in event.teams:
        state.weeks[event.week].entries[team].excused.update(event.kinds)


@applies(events.Checkpoint)
@applies(events.RunRecarded)
@applies(events.PassageFlagged)
@applies(events.StatementOverruled)
@applies(events.MessageUnreadable)
@applies(events.MessageUnanswered)
def _for_the_record(state: State, event: events.Event, at: datetime) -> None:
    """These are logged, and change nothing."""


@applies(events.FeedRead)
def _feed_read(state: State, event: events.FeedRead, at: datetime) -> None:
    history = state.feed[event.week, event.purpose]
    history.reads.append(event)
    history.tried_at, history.failures, history.asked_at = event.fetched_at, 0, None


@applies(events.FeedFailed)
def _feed_failed(state: State, event: events.FeedFailed, at: datetime) -> None:
    history = state.feed[event.week, event.purpose]
    history.tried_at, history.failures, history.asked_at = at, history.failures + 1, None


@applies(events.FeedReadAsked)
def _feed_read_asked(state: State, event: events.FeedReadAsked, at: datetime) -> None:
    state.feed[state.week.number if state.week else state.season_weeks[0], "projections"].asked_at = at
    for week in [week for week in state.weeks.values() if "final" in week.passed][-1:]:
        state.feed[week.number, "points"].asked_at = at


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


def _recount(state: State) -> None:
    for team in state.teams.values():
        team.record = standings.record_of(state, team.id)
