"""A league that lives on a league site."""

from relay.events.base import Event
from relay.facts import (
    Actor,
    Entry,
)


class EntriesListed(Event):
    entries: tuple[Entry, ...]


class EntriesTicked(Event):
    entries: tuple[str, ...]
    by: Actor


class DriftFound(Event):
    """All the ways in which the site now differs from the log. Each gets one card."""

    differences: tuple[str, ...]
