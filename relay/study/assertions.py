"""What a sentence can assert that the league's data can settle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from relay.basics import PlayerId, TeamId

Status: TypeAlias = Literal["out", "ir", "injured", "questionable", "doubtful", "healthy", "bye"]


@dataclass(frozen=True)
class Holds:
    player: PlayerId
    team: TeamId | None


@dataclass(frozen=True)
class PlaysFor:
    """`codes` are all the codes that the club's name may stand for."""

    player: PlayerId
    codes: tuple[str, ...]


@dataclass(frozen=True)
class Scored:
    """`points` is as written, since its digits say how exact it means to be. No `week` is last week."""

    player: PlayerId
    points: str
    week: int | None


@dataclass(frozen=True)
class HasStatus:
    player: PlayerId
    status: Status


@dataclass(frozen=True)
class HasRecord:
    team: TeamId
    wins: int
    losses: int
    ties: int | None


@dataclass(frozen=True)
class HasBudget:
    team: TeamId
    dollars: int


Assertion: TypeAlias = Holds | PlaysFor | Scored | HasStatus | HasRecord | HasBudget


@dataclass(frozen=True)
class Said:
    text: str
    assertion: Assertion | None = None


# The text, who wrote it, and the team that "you" means, if any.
StatementReader: TypeAlias = Callable[[str, TeamId, TeamId | None], list[Said]]
