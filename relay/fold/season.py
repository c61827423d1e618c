"""Applies the events of the league's start, the calendar and the feed."""

from datetime import datetime

from relay import events, standings
from relay.basics import Record
from relay.fold.mail import forget_stale_letters
from relay.fold.registry import applies
from relay.fold.trades import add_offer, set_status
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
    state.paused_since, state.switched_at = event.since or at, event.sent_at or at


@applies(events.CalendarResumed)
def _resumed(state: State, event: events.CalendarResumed, at: datetime) -> None:
    state.paused_since, state.switched_at = None, event.sent_at or at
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
