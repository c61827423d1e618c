"""The feed's numbers for one week. They stay out of the state, which holds only their hash."""

import math
from datetime import datetime

from pydantic import Field

from relay.basics import Frozen, PlayerId, TeamId

RULED_OUT = frozenset({"out", "ir", "bye"})


class Line(Frozen):
    """One player's numbers. None is unknown, never zero."""

    rank: float | None = None
    projected: float | None = None
    points: float | None = None
    owned: float | None = None
    status: str | None = None
    games: int | None = None

    @property
    def expected(self) -> float | None:
        """The projection, or zero for a player who will not play whatever the vendor says."""
        return 0.0 if self.status in RULED_OUT or self.games == 0 else self.projected


_UNKNOWN = Line()


class Figures(Frozen):
    """`kickoffs` has each pro team that plays this week, with its first game's start, or None if unknown."""

    week: int
    lines: dict[PlayerId, Line] = Field(default_factory=dict)
    kickoffs: dict[str, datetime | None] = Field(default_factory=dict)

    def of(self, player: PlayerId) -> Line:
        return self.lines.get(player, _UNKNOWN)

    def seniority(self, player: PlayerId) -> tuple[float, PlayerId]:
        """The key that settles every tie: rank, then id."""
        rank = self.of(player).rank
        return math.inf if rank is None else rank, player

    @property
    def has_projections(self) -> bool:
        return any(line.projected is not None for line in self.lines.values())

    @property
    def has_ownership(self) -> bool:
        return any(line.owned is not None for line in self.lines.values())

    @property
    def has_points(self) -> bool:
        return any(line.points is not None for line in self.lines.values())

    @property
    def is_gameless(self) -> bool:
        return {line.games for line in self.lines.values()} - {None} == {0}

    def without_points(self) -> "Figures":
        """A past season's files hold the results already; a read before the games must not."""
        lines = {player: line.model_copy(update={"points": None}) for player, line in self.lines.items()}
        return self.model_copy(update={"lines": lines})

    def to_bytes(self) -> bytes:
        return self.model_dump_json(exclude_none=True).encode()


class SiteLeague(Frozen):
    """The league as a league site has it now, under the log's team and player ids.

    `scores` are the site's own for the week asked about, and empty until that week is complete there.
    """

    rosters: dict[TeamId, tuple[PlayerId, ...]]
    budgets: dict[TeamId, int] = Field(default_factory=dict)
    scores: dict[TeamId, float] = Field(default_factory=dict)
