"""The passage of time: firing what is due, and doing whatever has become possible."""

from collections.abc import Callable

from relay import agenda, events
from relay.agenda import Due
from relay.audit import fingerprint
from relay.commands import Tick
from relay.control import seat
from relay.facts import DUE_AT, Actor
from relay.fixtures import running
from relay.rules import (
    cards,
    draft,
    duties,
    lineups,
    mirror,
    playoffs,
    predictions,
    reserve,
    schedule,
    scoring,
    trades,
    waivers,
)
from relay.seats import policy
from relay.state import State, Week
from relay.turn import COMMISH, Events, Turn

SILENCE = Actor(id="silence", name="silence")


def tick(turn: Turn, command: Tick) -> Events:
    while due := agenda.first_due(turn.state, command.until, command.heard_all):
        yield from _FIRE[due.what](turn, due)
        yield from advance(turn)


def advance(turn: Turn) -> Events:
    """Runs after every command, so that nothing depends on which event came last."""
    state = turn.state
    yield from draft.advance(turn)
    for week in state.weeks.values():
        if week.published_at is None:
            yield from _settle(turn, week)
            if week.published_at is None:
                break  # A later week's run needs this week's rosters.
    for week in state.weeks.values():
        if week.scored_at is None:
            yield from scoring.score(turn, week, points_are_new=False)
    yield from playoffs.keep_current(state)
    yield from trades.keep_current(state)
    yield from seat.answer_offers(turn)
    yield from trades.keep_current(state)
    yield from mirror.release(state)


def _settle(turn: Turn, week: Week) -> Events:
    state = turn.state
    yield from waivers.keep_run_current(state, week)
    if "bids" in week.passed and not week.waivers_undecided:
        yield from trades.release_held(state, week)
        if "lineups" in week.passed:
            yield from playoffs.keep_current(state)
            yield from reserve.settle(turn, week, "lineups")
            yield from seat.set_lineup(turn, week)
            yield from lineups.publish(state, week)
            yield from scoring.score(turn, week, points_are_new=True)


def _instant(turn: Turn, due: Due) -> Events:
    state = turn.state
    if due.instant == "packet":
        yield from _open_week(turn, due.week)
        return
    week = state.weeks[due.week]
    if due.instant == "bids":
        yield from reserve.settle(turn, week, "bids")
        yield from seat.bid(turn, week)
    if due.instant == "predictions" and not predictions.window_was_lost(week):
        yield from seat.predict(turn, week)
    yield events.DeadlinePassed(week=week.number, instant=due.instant)
    yield from _excuse_if_impossible(state, week, due)
    yield from _excuse_silent_seats(state, week, due)
    yield from duties.log_missed(state, week, list(state.teams), due.instant)
    if due.instant == "lineups" and any(other.waivers_undecided for other in state.weeks.values()):
        yield events.AlertRaised(
            text=f"Lineups for week {week.number} have closed, but cannot be published while a waiver run is "
            f"undecided. Predictions close {state.words.time(week.times['predictions'])}."
        )
    if due.instant == "final":
        yield from _end_week(turn, week)


def _open_week(turn: Turn, number: int) -> Events:
    state = turn.state
    if state.drafting:
        yield from draft.Board(turn).run(to_the_end=True)
    playoff_round, reads = playoffs.round_of(state, number), state.feed_history(number, "projections").reads
    if playoff_round is not None:
        yield from playoffs.keep_current(state)
        matchups = playoffs.matchups(state, playoff_round)
    elif reads and reads[-1].gameless:
        yield events.WeekSkipped(week=number)
        return
    else:
        matchups = state.schedule.get(number) or schedule.round_robin(
            list(state.teams), len(state.weeks), state.opening_matchups
        )
    yield events.WeekOpened(
        week=number, times=state.times(number), matchups=matchups, playoff_round=playoff_round
    )


def _excuse_if_impossible(state: State, week: Week, due: Due) -> Events:
    if week.opened_at >= due.at:
        reason = "the packet went out after the deadline"
    elif due.instant == "predictions" and predictions.window_was_lost(week):
        reason = "lineups were not published before the window closed"
    else:
        return
    kinds = tuple(kind for kind, instant in DUE_AT.items() if instant == due.instant)
    yield events.DutiesExcused(
        week=week.number, teams=tuple(state.teams), kinds=kinds, by=COMMISH, reason=reason
    )


def _excuse_silent_seats(state: State, week: Week, due: Due) -> Events:
    for team in state.rules.models:
        kinds = tuple(dict.fromkeys(duty.kind for duty in duties.due_at(state, week, team, due.instant)))
        if kinds and policy.could_not_answer(state, team):
            yield events.DutiesExcused(
                week=week.number,
                teams=(team,),
                kinds=kinds,
                by=policy.SEAT,
                reason="its API seat gave no answer in time",
            )


def _end_week(turn: Turn, week: Week) -> Events:
    state = turn.state
    yield from scoring.score(turn, week, points_are_new=True)
    yield from trades.release_held(state, week)
    yield from trades.expire(state, at_final_of=week)
    for card in list(state.waiting.values()):
        if card.opened.kind == "doubt" and state.replies[card.opened.about].received.week == week.number:
            yield events.CardClosed(card=card.id, why="its week has ended")
    yield events.Checkpoint(fingerprint=fingerprint(state))


def _reminder(turn: Turn, due: Due) -> Events:
    state, week = turn.state, turn.state.weeks[due.week]
    in_time = turn.now < week.times[due.instant]
    owed = {team: duties.due_at(state, week, team, due.instant) for team in state.teams if in_time}
    yield events.RemindersSent(week=due.week, instant=due.instant, owed={t: d for t, d in owed.items() if d})


def _silence(turn: Turn, due: Due) -> Events:
    card = cards.waiting_card(turn.state, "waivers", str(due.week))
    assert card
    yield events.CardDecided(card=card.id, approved=True, by=SILENCE)
    yield from waivers.settle(turn.state.weeks[due.week])


def _trade_deadline(turn: Turn, due: Due) -> Events:
    yield events.TradingClosed()
    yield from trades.expire(turn.state)


_FIRE: dict[str, Callable[[Turn, Due], Events]] = {
    "instant": _instant,
    "reminder": _reminder,
    "silence": _silence,
    "trade deadline": _trade_deadline,
    "kickoff": lambda turn, due: running.close(turn.state, due.at),
    "batch reminder": lambda turn, due: running.remind(turn),
    "draft": lambda turn, due: iter([events.DraftOpened()]),
    "pick clock": lambda turn, due: iter([draft.Board(turn).by_rank("clock")]),
}
