"""What a rule is given, and the shape of a rule.

A rule is a generator of events. Each event is applied before the rule resumes, so a rule reads the effect
of what it has yielded and never changes the state itself. A refusal is raised before the first event.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias

from relay.basics import Digest, digest
from relay.events import Event
from relay.facts import Actor
from relay.figures import Figures
from relay.state import State

Events: TypeAlias = Iterator[Event]

COMMISH = Actor(id="commish", name="Commish")


@dataclass
class Shelf:
    """Blobs by hash: those made in this step, in front of a lookup of the stored ones."""

    stored: Callable[[Digest], bytes] | None = None
    new: dict[Digest, bytes] = field(default_factory=dict)

    def put(self, content: bytes | str) -> Digest:
        content = content.encode() if isinstance(content, str) else content
        self.new[name := digest(content)] = content
        return name

    def get(self, name: Digest) -> bytes:
        return self.stored(name) if self.stored and name not in self.new else self.new[name]

    def text(self, name: Digest) -> str:
        return self.get(name).decode()

    def figures(self, name: Digest) -> Figures:
        return Figures.model_validate_json(self.get(name))


@dataclass(frozen=True)
class Turn:
    state: State
    now: datetime
    shelf: Shelf
