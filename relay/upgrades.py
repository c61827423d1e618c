"""Stored events back into today's types, one version at a time."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from relay import events
from relay.errors import CommishError
from relay.events import Event
from relay.fixtures import events as fixture_events
from relay.seats import events as seat_events

Upgrade: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]

EVENT_TYPES: dict[str, type[Event]] = {
    name: kind
    for module in (events, fixture_events, seat_events)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Event)
}

# (type name, version) -> the step that gives the next version's fields.
UPGRADES: dict[tuple[str, int], Upgrade] = {}


def encode(event: Event) -> str:
    # Defaults are written out, so that a later change of default cannot rewrite the past.
    return event.model_dump_json()


def decoder(name: str, version: int) -> Callable[[str], Event]:
    kind = EVENT_TYPES.get(name)
    if kind is None or version > kind.version:
        raise CommishError(
            f"The log holds {name} version {version}, which a newer Commish wrote. Upgrade Commish."
        )
    if version == kind.version:
        # The validator itself, since the wrapper's keywords slow a replay.
        return kind.__pydantic_validator__.validate_json
    return partial(_upgraded, kind, version)


def _upgraded(kind: type[Event], version: int, data: str) -> Event:
    fields = json.loads(data)
    for step in range(version, kind.version):
        fields = UPGRADES[kind.__name__, step](fields)
    return kind.model_validate(fields)
