"""Alerts for the commissioner. One with a key is not repeated until that key is cleared."""

from relay.events import AlertCleared, AlertRaised
from relay.state import State
from relay.turn import Events


def raise_once(state: State, text: str, key: str | None) -> Events:
    if key not in state.alerts:
        yield AlertRaised(text=text, key=key)


def clear(state: State, key: str) -> Events:
    if key in state.alerts:
        yield AlertCleared(key=key)
