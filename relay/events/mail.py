"""What was sent."""

from datetime import datetime

from relay.basics import Digest, ReplyId, TeamId
from relay.events.base import Event
from relay.facts import (
    Actor,
    LetterKind,
)


class BriefSent(Event):
    team: TeamId
    restarted_by: Actor | None = None
    reason: str | None = None


class LetterWritten(Event):
    """`text` is the post; `body` is what of it goes into a paste; `shared` is the part all teams got."""

    channel: str
    kind: LetterKind
    text: Digest
    body: Digest | None = None
    shared: Digest | None = None
    reply: ReplyId | None = None

    def blobs(self) -> tuple[Digest, ...]:
        return tuple(filter(None, (self.text, self.body, self.shared)))


class PasteHandedOver(Event):
    team: TeamId
    text: Digest
    by: Actor

    def blobs(self) -> tuple[Digest, ...]:
        return (self.text,)


class MirrorReleased(Event):
    number: int
    team: TeamId
    text: Digest
    author: str
    sent_at: datetime


class AlertRaised(Event):
    """An alert with a `key` is not repeated until that key is cleared."""

    text: str
    key: str | None = None


class AlertCleared(Event):
    key: str
