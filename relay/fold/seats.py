"""Applies the events of API seats."""

from datetime import datetime

from relay.basics import TeamId
from relay.fold.registry import applies
from relay.seats import events
from relay.seats.state import Seat
from relay.state import State

TURNS_KEPT = 24


def _seat(state: State, team: TeamId) -> Seat:
    return state.seats.of.setdefault(team, Seat())


@applies(events.SeatAsked)
def _asked(state: State, event: events.SeatAsked, at: datetime) -> None:
    seat = _seat(state, event.team)
    seat.asked, seat.turns, seat.attempts, seat.woken = event, event.turn, 0, False
    seat.retries = seat.retries + 1 if event.retry else 0
    if seat.talk[-1:] != [(event.paste, None)]:
        seat.talk = [*seat.talk[1 - TURNS_KEPT :], (event.paste, None)]


@applies(events.SeatAnswered)
def _answered(state: State, event: events.SeatAnswered, at: datetime) -> None:
    seat = _seat(state, event.team)
    seat.spent.add(event.usage)
    seat.talk[-1:] = [(paste, event.text) for paste, _ in seat.talk[-1:]]
    seat.asked, seat.failed, seat.answer, seat.answered_at = None, False, event, at
    state.seats.calls[event.message] = event


@applies(events.SeatFailed)
def _failed(state: State, event: events.SeatFailed, at: datetime) -> None:
    seat = _seat(state, event.team)
    seat.spent.add(event.usage)
    seat.attempts += 1
    if event.gave_up:
        seat.asked, seat.failed = None, True


@applies(events.SeatWoken)
def _woken(state: State, event: events.SeatWoken, at: datetime) -> None:
    _seat(state, event.team).woken = True


@applies(events.SecondReadingTried)
def _second_reading_tried(state: State, event: events.SecondReadingTried, at: datetime) -> None:
    state.seats.second_reader.add(event.usage)
    state.seats.read_twice.add(event.reply)


@applies(events.RecallProbed)
def _recall_probed(state: State, event: events.RecallProbed, at: datetime) -> None:
    _seat(state, event.team).spent.add(event.usage)
    state.seats.probes[event.team] = event
