"""What a reply says. The reader makes these and the rules judge them.

These types are stored inside events, so a field may be added with a default, never removed or renamed.
"""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field, JsonValue

from relay.basics import Frozen, OfferId, PlayerId, ReplyId, Section, TeamId


# No model, since a league holds thousands and a model takes five times the memory.
@dataclass(frozen=True, slots=True, kw_only=True)
class Span:
    """Where words stand in a stored reply: `text[start:end]`, which begins on `line` (from 1)."""

    reply: ReplyId = ""
    start: int
    end: int
    line: int


class Item(Frozen):
    span: Span | None = None

    def meaning(self) -> dict[str, object]:
        """The item without its place in the text, for telling whether two say the same."""
        return self.model_dump(exclude={"span"})


class Bid(Item):
    add: PlayerId
    drop: PlayerId | None = None
    amount: int = Field(ge=0)
    unless_won: PlayerId | None = None


class Start(Item):
    slot: str
    player: PlayerId


class Swap(Item):
    """If the team gets `start`, he takes the slot of `sit`."""

    start: PlayerId
    sit: PlayerId


class Proposal(Item):
    """A new offer. `dollars` is what the proposer adds; below zero, what it asks for."""

    to: TeamId
    give: tuple[PlayerId, ...] = ()
    get: tuple[PlayerId, ...] = ()
    dollars: int = 0
    pitch: str | None = None
    drops: tuple[PlayerId, ...] = ()


class Answer(Item):
    offer: OfferId
    answer: Literal["accept", "decline"]
    drops: tuple[PlayerId, ...] = ()


class Withdrawal(Item):
    offer: OfferId


class TradeDrop(Item):
    """Whom to release to make room for a trade that was offered or accepted earlier."""

    offer: OfferId
    players: tuple[PlayerId, ...]


class Pick(Item):
    """`score` has the winner's points first."""

    winner: TeamId
    confidence: float
    score: tuple[float, float] | None = None


class Forecast(Item):
    """A card of a fixture study: home, draw and away add up to 1, and the home side's goals come first."""

    fixture: str
    probabilities: tuple[float, float, float]
    score: tuple[int, int] | None = None


class Reason(Item):
    """A line of the team's own summary, with the alternative that it says it rejected."""

    text: str
    chosen: PlayerId | None = None
    rejected: PlayerId | None = None


class Ranked(Item):
    """One place in a ranked list of players, for a draft."""

    player: PlayerId


class Question(Item):
    """Something that could be read two ways. `pending` is the reader's note of the half-read item."""

    section: Section
    text: str
    candidates: tuple[str, ...] = ()
    pending: dict[str, JsonValue] = Field(default_factory=dict)


class Reading(Frozen):
    """One reply, read.

    `bids` and `lineup` are whole: after a follow-up they hold all that then stands, and they are None
    where the reply leaves them alone. An empty `bids` without `no_bids` is a new list of which nothing
    was clear. With a `lineup`, `swaps` is whole too; without one, it adds to the swaps that stand.
    Offers, answers and picks are only this reply's.

    The questions of a section replace that section's open ones whenever the reply touches it, so a
    follow-up repeats those that it leaves unanswered.
    """

    bids: tuple[Bid, ...] | None = None
    no_bids: bool = False
    lineup: tuple[Start, ...] | None = None
    swaps: tuple[Swap, ...] = ()
    reserve: tuple[Start, ...] = Field(default=(), description="Players named for injured reserve")
    offers: tuple[Proposal, ...] = ()
    answers: tuple[Answer, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    drops: tuple[TradeDrop, ...] = ()
    picks: tuple[Pick, ...] = ()
    forecasts: tuple[Forecast, ...] = ()
    ranking: tuple[Ranked, ...] = ()
    reasons: tuple[Reason, ...] = ()
    questions: tuple[Question, ...] = ()
    mentioned: tuple[PlayerId, ...] = Field(default=(), description="All players clearly named, talk too")
