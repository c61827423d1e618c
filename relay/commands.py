"""What can be asked of a league. A command is never stored; the events that it causes are."""

from dataclasses import dataclass, field
from datetime import datetime

from relay.basics import CardId, Player, ReplyId, TeamId
from relay.calendar import Instant
from relay.facts import Actor, Correction, DutyKind, Origin, Purpose, Truth
from relay.figures import Figures, SiteLeague
from relay.moves import Reading
from relay.settings import Rules


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Tick(Command):
    """Fire all that is due up to and including `until`. `heard_all`: nothing said since waits to be read."""

    until: datetime
    heard_all: bool = True


@dataclass(frozen=True)
class ChangeRules(Command):
    rules: Rules


@dataclass(frozen=True)
class RecordFeed(Command):
    purpose: Purpose
    fetched_at: datetime
    figures: Figures
    players: tuple[Player, ...] = ()
    sources: dict[str, bytes] = field(default_factory=dict)
    site: SiteLeague | None = None


@dataclass(frozen=True)
class RecordFeedFailure(Command):
    week: int
    purpose: Purpose
    why: str


@dataclass(frozen=True)
class TakeReply(Command):
    """For an edit, `sent_at` is the edit's time and `before` reads the text that the bot had seen, if any."""

    team: TeamId
    author: Actor
    sent_at: datetime
    text: str
    reading: Reading
    origin: Origin = "chat"
    parts: dict[str, str | None] = field(default_factory=dict)
    thinking_cut: int = 0
    skipped: tuple[str, ...] = ()
    first_sent_at: datetime | None = None
    before: Reading | None = None
    follows: ReplyId | None = None
    reason: str | None = None


@dataclass(frozen=True)
class RefuseMessage(Command):
    team: TeamId
    message: str
    sent_at: datetime
    why: str


@dataclass(frozen=True)
class Decide(Command):
    """Only a commissioner's word gets this far."""

    cards: tuple[CardId, ...]
    approve: bool
    by: Actor


@dataclass(frozen=True)
class HandOver(Command):
    team: TeamId
    by: Actor


@dataclass(frozen=True)
class Alert(Command):
    text: str
    key: str | None = None


@dataclass(frozen=True)
class ClearAlert(Command):
    key: str


@dataclass(frozen=True)
class HandCommand(Command):
    """The commissioner's hand."""

    by: Actor
    reason: str


@dataclass(frozen=True)
class Retract(HandCommand):
    reply: ReplyId


@dataclass(frozen=True)
class MoveReply(HandCommand):
    """`reading` is the same text, read as the right team's."""

    reply: ReplyId
    to: TeamId
    reading: Reading


@dataclass(frozen=True)
class Amend(HandCommand):
    reply: ReplyId
    text: str
    reading: Reading


@dataclass(frozen=True)
class Flag(HandCommand):
    reply: ReplyId
    passage: str


@dataclass(frozen=True)
class Overrule(HandCommand):
    reply: ReplyId
    passage: str
    truth: Truth


@dataclass(frozen=True)
class Extend(HandCommand):
    week: int
    instant: Instant
    to: datetime
    sent_at: datetime


@dataclass(frozen=True)
class Pause(HandCommand):
    sent_at: datetime


@dataclass(frozen=True)
class Resume(HandCommand):
    sent_at: datetime


@dataclass(frozen=True)
class Excuse(HandCommand):
    week: int
    teams: tuple[TeamId, ...]
    kinds: tuple[DutyKind, ...]


@dataclass(frozen=True)
class Correct(HandCommand):
    correction: Correction


@dataclass(frozen=True)
class Recard(HandCommand):
    """Put a rejected waiver run before the commissioner again, unchanged."""


@dataclass(frozen=True)
class RestartChat(HandCommand):
    team: TeamId


@dataclass(frozen=True)
class UndoPick(HandCommand):
    pick: int


@dataclass(frozen=True)
class TickEntries(Command):
    entries: tuple[str, ...]
    by: Actor


@dataclass(frozen=True)
class AskFeed(Command):
    by: Actor
