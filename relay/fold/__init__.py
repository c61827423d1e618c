"""The state as a plain fold over events. Nothing here decides anything."""

from collections.abc import Iterable
from datetime import datetime

from relay.events import Event, LeagueStarted
from relay.fold import draft, fixtures, mail, replies, results, season, seats, site, trades
from relay.fold.registry import APPLIERS
from relay.fold.season import begin
from relay.state import State

__all__ = [
    "apply",
    "begin",
    "draft",
    "fixtures",
    "mail",
    "replay",
    "replies",
    "results",
    "season",
    "seats",
    "site",
    "trades",
]


def apply(state: State, event: Event, at: datetime) -> None:
    APPLIERS[type(event)](state, event, at)


def replay(log: Iterable[tuple[datetime, Event]]) -> State | None:
    """None for an empty log."""
    state = None
    for at, event in log:
        if state is not None:
            APPLIERS[type(event)](state, event, at)
        elif isinstance(event, LeagueStarted):
            state = begin(event, at)
        else:
            raise ValueError(f"a log must open with LeagueStarted, not {type(event).__name__}")
    return state
