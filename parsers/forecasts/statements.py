"""What a passage can say about its fixture."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Statement:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Chances(Statement):
    """Home, draw and away, in percent as written."""

    percents: tuple[Decimal, ...]


@dataclass(frozen=True, slots=True)
class Stray(Statement):
    """One probability apart from a whole card. It is harmless if it only repeats the card."""

    percent: Decimal
    outcome: int | None


@dataclass(frozen=True, slots=True)
class Scoreline(Statement):
    """Home goals first. Unless it is `sure`, it stands only if its winner is not the less likely side."""

    goals: tuple[int, int]
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Doubt(Statement):
    """Spoils the card, unless a correction follows."""

    cause: str


@dataclass(frozen=True, slots=True)
class Hint(Statement):
    """Perhaps a try at a card. It is asked about only if the reply has no card for the fixture."""

    cause: str


@dataclass(frozen=True, slots=True)
class LooseScore(Statement):
    """Perhaps a predicted score. It is asked about only if the card has no other."""
