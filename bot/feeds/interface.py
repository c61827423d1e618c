"""What every feed provides."""

from dataclasses import dataclass
from typing import Protocol

from relay.basics import Player
from relay.figures import Figures


@dataclass(frozen=True)
class Fetched:
    players: tuple[Player, ...]
    figures: Figures
    sources: dict[str, bytes]


class Feed(Protocol):
    def fetch(self, week: int) -> Fetched:
        """May block. Raises `CommishError` rather than return anything partial or empty."""
