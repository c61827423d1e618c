"""Replies and their sections."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from relay.basics import Digest, PlayerId, ReplyId, Section, TeamId
from relay.events.base import ByHand, Event, Submission
from relay.facts import (
    Actor,
    Origin,
    Part,
    Remark,
    Truth,
)
from relay.moves import Bid, Pick, Question, Reading, Start, Swap


class ReplyReceived(Event):
    """`sent_at` is the platform's time for this revision; `figures` is the snapshot current then."""

    reply: ReplyId
    team: TeamId
    week: int | None
    sent_at: datetime
    author: Actor
    origin: Origin
    text: Digest
    reading: Digest
    parts: tuple[Part, ...] = ()
    thinking_cut: int = 0
    fingerprint: Digest | None = None
    figures: Digest | None = None
    follows: ReplyId | None = Field(default=None, description="The reply that this edits, amends or moves")
    reason: str | None = None

    def blobs(self) -> tuple[Digest, ...]:
        return (self.text, self.reading, *(part.text for part in self.parts if part.text))


class MessageUnreadable(Event):
    team: TeamId
    message: str
    sent_at: datetime
    why: str


class MessageUnanswered(Event):
    """It held no move and came in a flood, so it is kept without a receipt."""

    team: TeamId
    sent_at: datetime
    author: Actor
    text: Digest

    def blobs(self) -> tuple[Digest, ...]:
        return (self.text,)


class ReplyHeld(Event):
    """These moves wait for a `doubt` card, and would count as of `sent_at`."""

    reply: ReplyId
    reading: Reading
    sent_at: datetime
    doubt: Literal["late edit", "wrong team", "second reading"]


class ReplyJudged(Event):
    """`first_attempts` are the sections for which this was the team's first reply of the week."""

    reply: ReplyId
    counted: tuple[Section, ...]
    remarks: tuple[Remark, ...]
    invalid: tuple[Section, ...]
    first_attempts: tuple[Section, ...]


class ReplyRetracted(ByHand):
    reply: ReplyId
    moved_to: TeamId | None = None


class PassageFlagged(ByHand):
    reply: ReplyId
    passage: str


class StatementOverruled(ByHand):
    """Names the statement by its words, which stay the same however the checker changes."""

    reply: ReplyId
    passage: str
    truth: Truth


class BidsPlaced(Submission):
    bids: tuple[Bid, ...]
    no_bids: bool = False


class LineupSet(Submission):
    starts: tuple[Start, ...]
    swaps: tuple[Swap, ...] = ()


class ReserveNamed(Submission):
    players: tuple[PlayerId, ...]


class PicksMade(Submission):
    picks: tuple[Pick, ...]


class QuestionsAsked(Submission):
    section: Section
    questions: tuple[Question, ...]
