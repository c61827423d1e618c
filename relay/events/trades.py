"""Offers, trades and the commissioner's queue."""

from typing import Literal

from relay.basics import CardId, OfferId, PlayerId, ReplyId, TeamId
from relay.events.base import Event, Submission
from relay.facts import (
    Actor,
    CardKind,
    Correction,
    OfferStatus,
)
from relay.moves import Proposal


class CardOpened(Event):
    """`about` is the offer, the week or the reply. `text` never changes."""

    card: CardId
    kind: CardKind
    about: str
    title: str
    text: str
    correction: Correction | None = None


class CardDecided(Event):
    card: CardId
    approved: bool
    by: Actor


class CardClosed(Event):
    """The card was overtaken before anyone decided it."""

    card: CardId
    why: str


class OfferMade(Submission):
    offer: OfferId
    terms: Proposal


class OfferMoved(Event):
    """`reply` is the reply that caused it, if one did."""

    offer: OfferId
    status: OfferStatus
    reply: ReplyId | None = None
    undone: bool = False


class TradeDropsNamed(Event):
    offer: OfferId
    team: TeamId
    reply: ReplyId
    players: tuple[PlayerId, ...]


class TradeDropsAsked(Event):
    offer: OfferId
    team: TeamId
    count: int


class TradeHeld(Event):
    """Approved, and to be executed right after this week's waiver run or at its `final`."""

    offer: OfferId
    week: int
    until: Literal["waivers", "final"]


class TradeExecuted(Event):
    offer: OfferId
    dropped: dict[TeamId, tuple[PlayerId, ...]]
