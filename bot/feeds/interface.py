"""What every feed provides."""

from dataclasses import dataclass
from typing import Protocol

from relay.basics import Player
from relay.facts import Purpose
from relay.figures import Figures, SiteLeague


@dataclass(frozen=True)
class Fetched:
    players: tuple[Player, ...]
    figures: Figures
    sources: dict[str, bytes]
    site: SiteLeague | None = None


class Feed(Protocol):
    def fetch(self, week: int, purpose: Purpose = "projections") -> Fetched:
        """May block. Raises `CommishError` rather than return anything partial or empty."""
