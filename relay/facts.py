"""Small values that events, the state and letters share."""

from typing import Literal, TypeAlias

from pydantic import Field

from relay.basics import Digest, Frozen, PlayerId, Section, TeamId
from relay.calendar import Instant
from relay.moves import Bid

OfferStatus: TypeAlias = Literal[
    "queued",
    "forwarded",
    "accepted",
    "approved",
    "executed",
    "rejected",
    "declined",
    "withdrawn",
    "vetoed",
    "expired",
    "void",
]
CardKind: TypeAlias = Literal["offer", "trade", "waivers", "doubt", "correction"]
DutyKind: TypeAlias = Literal["bids", "lineup", "offer", "answer", "pick", "draft", "forecast"]
Fate: TypeAlias = Literal[
    "won", "void", "gone", "unaffordable", "too low", "no room", "over limit", "unused", "activated"
]
# By the team itself, by the control for itself, for a team out of time, or in a draft made wholly by rank.
DraftedHow: TypeAlias = Literal["own", "control", "clock", "rank"]
Origin: TypeAlias = Literal["chat", "control", "amended", "moved"]
Truth: TypeAlias = Literal["true", "false", "unchecked"]
Purpose: TypeAlias = Literal["projections", "points"]
LetterKind: TypeAlias = Literal[
    "brief", "packet", "receipt", "reminder", "waivers", "offer", "trade", "lineups", "notice",
    "card", "verdict", "digest", "alert", "recap", "mirror", "answer", "draft", "sheet",
    "seat", "fixtures",
]  # fmt: skip

# One entry for each of the week's slots, in order; None is an empty slot.
Lineup: TypeAlias = tuple[PlayerId | None, ...]

OPEN: frozenset[OfferStatus] = frozenset({"queued", "forwarded", "accepted", "approved"})
WEEKLY_DUTIES: tuple[DutyKind, ...] = ("bids", "lineup", "offer", "answer", "pick")
DUE_AT: dict[DutyKind, Instant] = {
    "bids": "bids",
    "lineup": "lineups",
    "pick": "predictions",
    "offer": "final",
    "answer": "final",
    "draft": "packet",
}


class Actor(Frozen):
    """Whoever did something: a platform's id for them, and the name that it showed."""

    id: str
    name: str


class Duty(Frozen):
    """`about` is the offer to answer, the two teams of the matchup to pick, or the fixture to forecast."""

    kind: DutyKind
    about: tuple[str, ...] = ()


class Claim(Frozen):
    """A bid and its fate. `dropped` is whom the winner really released."""

    team: TeamId
    bid: Bid
    fate: Fate
    dropped: PlayerId | None = None


class Remark(Frozen):
    """A line of a receipt: something done, a fault of form in what stands, or a refusal."""

    section: Section | None
    kind: Literal["done", "fault", "refused"]
    text: str


class Part(Frozen):
    """One platform message of a reply. `text` is None where the part cannot be stored by itself."""

    message: str
    text: Digest | None


class Correction(Frozen):
    week: int | None = None
    scores: dict[TeamId, float] = Field(default_factory=dict)
    budgets: dict[TeamId, int] = Field(default_factory=dict)
    holders: dict[PlayerId, TeamId | None] = Field(default_factory=dict, description="None: a free agent")
    reason: str
    from_site: bool = False


class Entry(Frozen):
    """A line of the entry sheet, with what the league site shows once it has been keyed in."""

    id: str
    text: str
    holders: dict[PlayerId, TeamId | None] = Field(default_factory=dict)
    budgets: tuple[TeamId, ...] = ()
