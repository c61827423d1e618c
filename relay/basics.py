"""The nouns that every other module uses."""

import hashlib
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

PlayerId: TypeAlias = str
TeamId: TypeAlias = str
OfferId: TypeAlias = str
ReplyId: TypeAlias = str
CardId: TypeAlias = str
Digest: TypeAlias = str
Matchup: TypeAlias = tuple[TeamId, TeamId]
Section: TypeAlias = Literal["bids", "lineup", "trades", "picks"]

SECTIONS: tuple[Section, ...] = ("bids", "lineup", "trades", "picks")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True, defer_build=True)


class Player(Frozen):
    """What anyone may know of a player. His numbers live apart, in `relay.figures`."""

    id: PlayerId
    name: str
    positions: tuple[str, ...]
    pro_team: str = ""

    @property
    def label(self) -> str:
        details = filter(None, ("/".join(self.positions), self.pro_team))
        return f"{self.name} ({', '.join(details)})"


class Record(Frozen):
    wins: int = 0
    losses: int = 0
    ties: int = 0
    points_for: float = 0.0

    @property
    def win_share(self) -> float:
        played = self.wins + self.losses + self.ties
        return (self.wins + self.ties / 2) / played if played else 0.0

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}" + (f"-{self.ties}" if self.ties else "")


def digest(content: bytes | str) -> Digest:
    """The name of a blob: its SHA-256."""
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
