"""What passes between a chat platform and the bot."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import Literal

from pydantic import AwareDatetime, Field

from relay.basics import CardId, Frozen, TeamId
from relay.channels import Channel
from relay.errors import CommishError
from relay.facts import Actor

READABLE_SUFFIXES = (".txt", ".md", ".json")
# Above the reader's limit, since UTF-16 doubles a text and thinking blocks are cut before it applies.
MAX_FILE_BYTES = 1_000_000


class Person(Frozen):
    """Who someone is in one league. `teams` are those that they operate, or write for as an allowed bot."""

    id: str
    name: str
    commissioner: bool = False
    teams: frozenset[TeamId] = frozenset()
    observer: bool = False

    @property
    def actor(self) -> Actor:
        return Actor(id=self.id, name=self.name)

    def speaks_for(self, team: TeamId) -> bool:
        return self.commissioner or team in self.teams


@dataclass(frozen=True)
class Attachment:
    """`content` is None for a file that was not downloaded, because `is_wanted` said no or it failed."""

    name: str
    size: int
    content: bytes | None = None

    @property
    def is_text(self) -> bool:
        return PurePosixPath(self.name.lower()).suffix in READABLE_SUFFIXES

    @property
    def is_wanted(self) -> bool:
        return self.is_text and self.size <= MAX_FILE_BYTES


@dataclass(frozen=True)
class Message:
    """One revision of a message, with the platform's timestamps. Handing it over twice is harmless.

    `id` is unique in the league. `may_continue` says that the text is long enough for the client to have
    split a paste after it.
    """

    id: str
    channel: Channel
    author: Person
    text: str
    sent_at: datetime
    edited_at: datetime | None = None
    files: tuple[Attachment, ...] = ()
    may_continue: bool = False


class Reaction(Frozen):
    """A 👍 or 👎 on a card. Without `at`, it counts from when the bot sees it."""

    type: Literal["reaction"] = "reaction"
    card: CardId
    approve: bool
    author: Person
    at: AwareDatetime | None = None


class Order(Frozen):
    """A command, with its arguments either named or as the `line` typed after its name."""

    type: Literal["order"] = "order"
    id: str = ""
    verb: str
    author: Person
    channel: Channel | None = None
    arguments: dict[str, str] = Field(default_factory=dict)
    line: str = ""
    at: AwareDatetime | None = None


@dataclass(frozen=True)
class Answer:
    """What a command says back. `short` stands in for a text too long to show."""

    text: str
    short: str = ""
    refused: bool = False


@dataclass(frozen=True)
class Post:
    """Something to send. A text too long for one message goes as `short` plus a file of the whole.

    `nonce` is the same on every attempt. With `maybe_sent`, an earlier attempt may have got through.
    A post of kind `card` is to be decided; one of kind `verdict` takes the place of the post `replaces`.
    """

    id: int
    nonce: str
    channel: Channel
    kind: str
    text: str
    short: str
    written_at: datetime
    card: CardId | None = None
    replaces: str | None = None
    maybe_sent: bool = False

    @property
    def filename(self) -> str:
        return f"{self.kind}-{self.nonce[:6]}.txt"


@dataclass(frozen=True)
class Finding:
    """One line of a check. Unless the level is `ok`, the text names the cause and the mend."""

    level: Literal["ok", "warning", "fault"]
    text: str


class ChatError(CommishError):
    """The platform failed. `lasting` means that trying again will not help until someone mends it."""

    def __init__(self, message: str, *, lasting: bool = False, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.lasting, self.retry_after = lasting, retry_after
