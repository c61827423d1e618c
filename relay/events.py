"""Everything that can happen in a league. The log is a list of these, and the state is their fold.

Events record outcomes, so a replay runs no parser, rule or fetch. The class name is the stored type name.
To change a stored shape, raise its `version` and add a step to `relay.upgrades`; a new field with a
default needs neither.
"""

from datetime import datetime
from typing import ClassVar, Literal

from pydantic import Field

from relay.basics import CardId, Digest, Frozen, Matchup, OfferId, Player, PlayerId, ReplyId, Section, TeamId
from relay.calendar import Instant, Times
from relay.facts import (
    Actor,
    CardKind,
    Claim,
    Correction,
    DraftedHow,
    Duty,
    DutyKind,
    Entry,
    LetterKind,
    Lineup,
    OfferStatus,
    Origin,
    Part,
    Purpose,
    Remark,
    Truth,
)
from relay.moves import Bid, Pick, Proposal, Question, Reading, Start, Swap
from relay.settings import Rules
from relay.snapshot import Snapshot


class Event(Frozen):
    version: ClassVar[int] = 1

    def blobs(self) -> tuple[Digest, ...]:
        """The blobs that this event names, for `commish verify`."""
        return ()


class ByHand(Event):
    by: Actor
    reason: str


# The league and its calendar


class LeagueStarted(Event):
    rules: Rules
    snapshot: Snapshot


class RulesChanged(Event):
    rules: Rules


class PlayersUpdated(Event):
    players: tuple[Player, ...]


class WeekOpened(Event):
    week: int
    times: Times
    matchups: tuple[Matchup, ...]
    playoff_round: int | None = None


class WeekSkipped(Event):
    """The feed shows no games in it."""

    week: int


class RemindersSent(Event):
    week: int
    instant: Instant
    owed: dict[TeamId, tuple[Duty, ...]]


class DeadlinePassed(Event):
    week: int
    instant: Instant


class TradingClosed(Event):
    pass


class DeadlinesMoved(ByHand):
    times: dict[int, Times]


class CalendarPaused(ByHand):
    pass


class CalendarResumed(ByHand):
    pass


class DutyMissed(Event):
    week: int
    team: TeamId
    duty: Duty


class DutiesExcused(ByHand):
    week: int
    teams: tuple[TeamId, ...]
    kinds: tuple[DutyKind, ...]


class Checkpoint(Event):
    """The live state's fingerprint, which a replay must reach at the same place."""

    fingerprint: Digest


# The feed


class FeedRead(Event):
    week: int
    purpose: Purpose
    fetched_at: datetime
    figures: Digest
    sources: dict[str, Digest]
    kickoffs: dict[str, datetime | None] = Field(default_factory=dict)
    gameless: bool = False
    site_scores: dict[TeamId, float] = Field(default_factory=dict)

    def blobs(self) -> tuple[Digest, ...]:
        return (self.figures, *self.sources.values())


class FeedReadAsked(Event):
    by: Actor


class FeedFailed(Event):
    week: int
    purpose: Purpose
    why: str


# Replies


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


class Sent(Event):
    """Part of a reply. What stands is the latest by `sent_at` whose reply is not retracted."""

    team: TeamId
    reply: ReplyId
    sent_at: datetime


class Submission(Sent):
    week: int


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


# The draft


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


# The queue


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


# Waivers, lineups and scores


class WaiversWorkedOut(Event):
    week: int
    claims: tuple[Claim, ...]


class RunRecarded(ByHand):
    week: int


class WaiversSettled(Event):
    week: int
    claims: tuple[Claim, ...]


class LineupsPublished(Event):
    week: int
    lineups: dict[TeamId, Lineup]


class LineupRepublished(Event):
    """A lineup that was on time, but reached the bot or was mended after publication."""

    week: int
    team: TeamId
    lineup: Lineup


class LineupChanged(Event):
    """The lineup that will score. Under `lock: game` it may come to differ from the published one."""

    week: int
    team: TeamId
    lineup: Lineup
    was: Lineup


class ReserveSettled(Event):
    week: int
    team: TeamId
    reply: ReplyId | None
    placed: tuple[PlayerId, ...]
    activated: tuple[PlayerId, ...]
    refused: tuple[PlayerId, ...]


class WeekProvisional(Event):
    week: int
    why: str


class WeekScored(Event):
    week: int
    scores: dict[TeamId, float]
    figures: Digest | None
    without_points: dict[TeamId, tuple[PlayerId, ...]] = Field(default_factory=dict)


class ScoresRechecked(Event):
    week: int
    scores: dict[TeamId, float]
    figures: Digest


class CorrectionMade(Event):
    correction: Correction
    by: Actor
    words: str


# Playoffs


class RoundDrawn(Event):
    """Neighbours in `entrants` meet, and None is a bye. `totals` are the last round's. The first is 0."""

    round: int
    seeds: tuple[TeamId, ...]
    entrants: tuple[TeamId | None, ...]
    totals: dict[TeamId, float] = Field(default_factory=dict)


class MatchupsSet(Event):
    week: int
    matchups: tuple[Matchup, ...]


class ChampionCrowned(Event):
    team: TeamId
    totals: dict[TeamId, float]


# A league site


class EntriesListed(Event):
    entries: tuple[Entry, ...]


class EntriesTicked(Event):
    entries: tuple[str, ...]
    by: Actor


class DriftFound(Event):
    """All the ways in which the site now differs from the log. Each gets one card."""

    differences: tuple[str, ...]


# Trades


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


# What was sent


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
