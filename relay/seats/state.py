"""What the log has of the API seats."""

from dataclasses import dataclass, field
from datetime import datetime

from relay.basics import Digest, ReplyId, TeamId
from relay.seats.events import RecallProbed, SeatAnswered, SeatAsked, Usage


@dataclass(slots=True)
class Spending:
    dollars: float = 0.0
    tokens: int = 0

    def add(self, usage: Usage) -> None:
        self.dollars += usage.cost or 0
        self.tokens += (usage.prompt_tokens or 0) + (usage.completion_tokens or 0)


@dataclass(slots=True)
class Seat:
    """`talk` is the latest of its conversation, as (paste, answer); an answer is None where none came."""

    spent: Spending = field(default_factory=Spending)
    turns: int = 0
    retries: int = 0
    asked: SeatAsked | None = None  # until it is answered or given up
    attempts: int = 0
    failed: bool = False
    woken: bool = False
    talk: list[tuple[Digest, Digest | None]] = field(default_factory=list)
    answer: SeatAnswered | None = None
    answered_at: datetime | None = None


@dataclass(slots=True)
class Seats:
    of: dict[TeamId, Seat] = field(default_factory=dict)
    calls: dict[str, SeatAnswered] = field(default_factory=dict)  # by message
    second_reader: Spending = field(default_factory=Spending)
    read_twice: set[ReplyId] = field(default_factory=set)
    probes: dict[TeamId, RecallProbed] = field(default_factory=dict)

    def __getitem__(self, team: TeamId) -> Seat:
        return self.of.get(team) or Seat()
