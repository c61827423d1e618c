"""The league, its calendar and its feed."""

from datetime import datetime

from pydantic import Field

from relay.basics import Digest, Matchup, Player, TeamId
from relay.calendar import Instant, Times
from relay.events.base import ByHand, Event
from relay.facts import (
    Actor,
    Duty,
    DutyKind,
    Purpose,
)
from relay.settings import Rules
from relay.snapshot import Snapshot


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
    """`since` is later than `sent_at` if a deadline overtook the order. Without them, it counts as logged."""

    sent_at: datetime | None = None
    since: datetime | None = None


class CalendarResumed(ByHand):
    sent_at: datetime | None = None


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
