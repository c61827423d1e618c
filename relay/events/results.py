"""Waivers, lineups, scores and playoffs."""

from pydantic import Field

from relay.basics import Digest, Matchup, PlayerId, ReplyId, TeamId
from relay.events.base import ByHand, Event
from relay.facts import (
    Actor,
    Claim,
    Correction,
    Lineup,
)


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
