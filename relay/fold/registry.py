"""The table from an event's type to the function that applies it."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeAlias, TypeVar

from relay.events import Event
from relay.state import State

E = TypeVar("E", bound=Event)
Applier: TypeAlias = Callable[[State, E, datetime], None]

APPLIERS: dict[type[Event], Applier[Any]] = {}


def applies(kind: type[E]) -> Callable[[Applier[E]], Applier[Any]]:
    def register(applier: Applier[E]) -> Applier[Any]:
        APPLIERS[kind] = applier
        return applier

    return register
