"""What events have in common."""

from datetime import datetime
from typing import ClassVar

from relay.basics import Digest, Frozen, ReplyId, TeamId
from relay.facts import (
    Actor,
)


class Event(Frozen):
    version: ClassVar[int] = 1

    def blobs(self) -> tuple[Digest, ...]:
        """The blobs that this event names, for `commish verify`."""
        return ()


class ByHand(Event):
    by: Actor
    reason: str


class Sent(Event):
    """Part of a reply. What stands is the latest by `sent_at` whose reply is not retracted."""

    team: TeamId
    reply: ReplyId
    sent_at: datetime


class Submission(Sent):
    week: int
