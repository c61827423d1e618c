"""Applies the events of a league that lives on a league site."""

from datetime import datetime

from relay import events
from relay.fold.registry import applies
from relay.state import State


@applies(events.EntriesListed)
def _listed(state: State, event: events.EntriesListed, at: datetime) -> None:
    state.sheet.update((entry.id, entry) for entry in event.entries)
    state.entries_listed += len(event.entries)


@applies(events.EntriesTicked)
def _ticked(state: State, event: events.EntriesTicked, at: datetime) -> None:
    for entry in event.entries:
        del state.sheet[entry]


@applies(events.DriftFound)
def _drift_found(state: State, event: events.DriftFound, at: datetime) -> None:
    state.drift = set(event.differences)
