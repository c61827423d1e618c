"""What may be known, and by whom. Letters to a team are written from these and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from relay.basics import Matchup, OfferId, PlayerId, Record, TeamId
from relay.calendar import Times
from relay.facts import Duty, Lineup, OfferStatus
from relay.moves import Bid, Pick, Proposal, Question, Start, Swap
from relay.settings import DraftRules, Settings
from relay.sports import Sport
from relay.words import Words


@dataclass(frozen=True)
class WeekView:
    """`lineups` is empty until publication, and `scores` until the week is scored."""

    number: int
    slots: tuple[str, ...]
    times: Times
    matchups: tuple[Matchup, ...]
    lineups: Mapping[TeamId, Lineup]
    scores: Mapping[TeamId, float]
    ended: bool
    window_open: bool
    playoff_round: int | None = None


@dataclass(frozen=True)
class LeagueView:
    """What every team may know."""

    name: str
    sport: Sport
    settings: Settings
    words: Words
    control: TeamId | None
    standings: Mapping[TeamId, Record]  # best first
    rosters: Mapping[TeamId, tuple[PlayerId, ...]]
    week: WeekView | None
    earlier: tuple[WeekView, ...]  # the last week to have ended, and any since
    season: tuple[int, int]
    next_packet: datetime | None
    trades_end: datetime | None
    corrections: tuple[str, ...]
    playoff_teams: int = 0
    playoff_rounds: tuple[tuple[int, ...], ...] = ()
    seeds: tuple[TeamId, ...] = ()
    draft: DraftRules | None = None  # while a draft in chat lies ahead or is under way


@dataclass(frozen=True)
class OfferView:
    id: OfferId
    proposer: TeamId
    terms: Proposal  # without the proposer's drops
    status: OfferStatus
    drops_owed: int


@dataclass(frozen=True)
class TeamView:
    """What one team may know: the league's public facts, and its own."""

    league: LeagueView
    id: TeamId
    budget: int
    owes: tuple[Duty, ...]
    offers: tuple[OfferView, ...]  # open ones
    bids: tuple[Bid, ...] | None = None
    no_bids: bool = False
    reserve: tuple[PlayerId, ...] = ()
    lineup: tuple[Start, ...] | None = None
    swaps: tuple[Swap, ...] = ()
    picks: tuple[Pick, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def name(self) -> str:
        return self.league.words.teams[self.id]
