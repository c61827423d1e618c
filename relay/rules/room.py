"""Whether a roster has room: its size, and its limits by position. Players on injured reserve take none."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from relay.basics import Player, PlayerId
from relay.state import State


@dataclass(frozen=True)
class Room:
    size: int
    limits: Mapping[str, int] = field(default_factory=dict)
    players: Mapping[PlayerId, Player] = field(default_factory=dict)
    reserve: Collection[PlayerId] = ()

    @classmethod
    def of(cls, state: State, team: str | None = None) -> Self:
        """For one team, or for a waiver run, in which no player changes teams."""
        teams = [state.teams[team]] if team else state.teams.values()
        sport = state.rules.sport
        return cls(sport.roster_size, sport.limits, state.players, {p for one in teams for p in one.reserve})

    def over_size(self, roster: Iterable[PlayerId]) -> int:
        return max(0, sum(player not in self.reserve for player in roster) - self.size)

    def over_limits(self, roster: Iterable[PlayerId]) -> int:
        """A player counts under his first position."""
        if not self.limits:
            return 0
        held = Counter(
            p for player in roster if player not in self.reserve for p in self.players[player].positions[:1]
        )
        return sum(max(0, held[position] - most) for position, most in self.limits.items())

    def drops_needed(self, before: Collection[PlayerId], after: Collection[PlayerId]) -> int:
        """A roster that is over already, as after a change of rules, only may not get worse."""
        return max(
            0,
            self.over_size(after) - self.over_size(before),
            self.over_limits(after) - self.over_limits(before),
        )
