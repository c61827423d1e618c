"""The draft."""

from datetime import datetime

from relay.basics import Digest, PlayerId, ReplyId, TeamId
from relay.events.base import ByHand, Event, Sent
from relay.facts import (
    DraftedHow,
)


class DraftOpened(Event):
    pass


class QueueSet(Sent):
    players: tuple[PlayerId, ...]


class TeamOnClock(Event):
    """`since` is how many picks the team had been told of before."""

    team: TeamId
    pick: int
    deadline: datetime
    since: int


class PlayerDrafted(Event):
    """`reply` holds the queue that he came from; `figures` is the snapshot of that moment."""

    team: TeamId
    player: PlayerId
    pick: int
    how: DraftedHow
    reply: ReplyId | None = None
    figures: Digest | None = None


class PickUndone(ByHand):
    """This pick and all after it."""

    pick: int


class DraftEnded(Event):
    pass
