"""Who is told what, when an event has happened. Each writer runs just after its event is applied."""

from collections.abc import Iterable

from relay.events import Event
from relay.letters.letter import Letter
from relay.letters.post import calendar, draft, fixtures, playoffs, queue, trades
from relay.letters.post.registry import WRITERS
from relay.turn import Turn

__all__ = ["calendar", "draft", "fixtures", "letters_for", "playoffs", "queue", "trades"]


def letters_for(turn: Turn, event: Event) -> Iterable[Letter]:
    writer = WRITERS.get(type(event))
    return writer(turn, event) if writer else ()
