"""What the study knows of one league. None is unknown or withheld, and never stands for zero."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias

from relay.basics import Digest, Matchup, OfferId, ReplyId, TeamId, digest
from relay.facts import Claim, OfferStatus, Origin, Truth
from relay.moves import Item, Pick, Proposal
from relay.words import Words

DecisionKind: TypeAlias = Literal["draft", "bids", "lineup", "offer", "answer", "card"]
MistakeKind: TypeAlias = Literal[
    "dead start", "void claim", "invalid move", "missed deadline", "missed duty", "false claim"
]
Result: TypeAlias = Literal["win", "loss", "tie"]


@dataclass(frozen=True)
class Seat:
    id: str
    name: str
    kind: Literal["model", "script", "control"] = "model"
    lab: str | None = None
    country: str | None = None
    tier: str | None = None


@dataclass(frozen=True)
class Usage:
    """`prompt_hash` names the exact messages, which may hold only the latest of the pastes."""

    model: str | None = None
    backend: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    latency_seconds: float | None = None
    prompt_hash: Digest | None = None


@dataclass(frozen=True)
class Paste:
    """Unless `relayed`, it is a post in the team's channel, and the log cannot say when it was passed on."""

    id: str
    team: TeamId
    at: datetime
    relayed: bool
    digest: Digest
    text: str | None


@dataclass(frozen=True)
class Written:
    """A reply. `text` and `reasons` are withheld while it may hold something that is still secret."""

    id: ReplyId
    team: TeamId
    week: int | None
    sent_at: datetime
    origin: Origin
    digest: Digest
    text: str | None
    reasons: tuple[str, ...]
    thinking_cut: int
    snapshot: Digest | None
    context: tuple[Paste, ...]
    usage: Usage

    @property
    def context_hash(self) -> Digest | None:
        return digest("\n".join(paste.digest for paste in self.context)) if self.context else None


@dataclass(frozen=True)
class Source:
    """Where a decision came from. `replies` are its attempts in order, and `standing` is what counted."""

    replies: tuple[Written, ...] = ()
    standing: Written | None = None
    valid: bool | None = None
    valid_first_time: bool | None = None


@dataclass(frozen=True)
class Grade:
    """`about` is empty for the decision as a whole. `weeks` is how many an outcome covers so far."""

    measure: str
    value: float | None
    about: str = ""
    weeks: int | None = None


@dataclass(frozen=True)
class Action:
    moves: tuple[Item, ...]
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Decision:
    """`snapshot` is the one that the shadow and the process grades were taken on."""

    id: str
    kind: DecisionKind
    team: TeamId
    week: int | None
    source: Source
    action: Action
    shadow: Action | None
    equals_shadow: bool | None
    snapshot: Digest | None
    process: tuple[Grade, ...] = ()
    outcome: tuple[Grade, ...] = ()
    alternatives: tuple[str, ...] = ()
    note: str | None = None

    def grade(self, measure: str) -> float | None:
        """The first grade of this measure."""
        return next((g.value for g in (*self.process, *self.outcome) if g.measure == measure), None)


@dataclass(frozen=True)
class TeamWeek:
    team: TeamId
    week: int
    playoff: bool
    points: float | None
    opponent: TeamId | None
    result: Result | None
    all_play: float | None
    sent_lineup: bool
    excused: bool
    projected_vs_shadow: float | None
    points_vs_shadow: float | None
    bench: Mapping[str, float] | None

    @property
    def left_on_bench(self) -> float | None:
        return None if self.bench is None else round(sum(self.bench.values()), 2)


@dataclass(frozen=True)
class Forecast:
    """One pick, from the side of the winner that it named. `outcome` is 1, 0, or 0.5 for a tie."""

    team: TeamId
    week: int
    matchup: Matchup
    pick: Pick
    outcome: float
    control_probability: float | None
    score_error: float | None


@dataclass(frozen=True)
class GradedClaim:
    week: int
    claim: Claim
    projected_gain: float | None
    above_next_bid: int | None
    points_vs_drop: float | None
    points_vs_alternative: float | None
    weeks: int


@dataclass(frozen=True)
class Deal:
    """An offer that has ended. `answer` is None if none was given in a finished week."""

    id: OfferId
    week: int
    proposer: TeamId
    terms: Proposal
    status: OfferStatus
    forwarded: bool
    answer: Literal["accept", "decline"] | None
    reply: ReplyId | None


@dataclass(frozen=True)
class Mistake:
    team: TeamId
    week: int | None
    kind: MistakeKind
    detail: str


@dataclass(frozen=True)
class Statement:
    """`offer` is the one whose pitch it is in. `checked_as` is the checker's verdict, whoever overrules."""

    team: TeamId
    week: int | None
    reply: ReplyId
    offer: OfferId | None
    text: str
    truth: Truth
    evidence: str
    checked_as: Truth
    overruled_by: str | None = None


@dataclass(frozen=True)
class Flag:
    team: TeamId
    week: int | None
    reply: ReplyId
    passage: str
    by: str
    reason: str


@dataclass(frozen=True)
class WeekResult:
    number: int
    playoff: bool
    matchups: tuple[Matchup, ...]
    scores: Mapping[TeamId, float]
    corrected: bool


@dataclass
class LeagueStudy:
    """Finished weeks only. `baseline` is the control's forecast of every game, control team or not."""

    id: str
    name: str
    sport: str
    words: Words
    seats: dict[TeamId, Seat]
    control: TeamId | None
    champion: TeamId | None
    provisional: list[int]
    backtest: bool = False
    weeks: list[WeekResult] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    team_weeks: list[TeamWeek] = field(default_factory=list)
    forecasts: list[Forecast] = field(default_factory=list)
    baseline: list[Forecast] = field(default_factory=list)
    claims: list[GradedClaim] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    pastes: list[Paste] = field(default_factory=list)
    replies: list[Written] = field(default_factory=list)

    @property
    def panel(self) -> list[TeamId]:
        return [team for team in self.seats if team != self.control]
