"""Sports as data. A new sport is one more entry in `PRESETS`."""

from pydantic import Field

from relay.basics import Frozen, Player


class Sport(Frozen):
    id: str
    name: str
    positions: tuple[str, ...]
    slots: tuple[str, ...]
    flex: dict[str, tuple[str, ...]] = Field(description="Slots that take more than their own position")
    roster_size: int
    injured_reserve: int = 0
    limits: dict[str, int] = Field(default_factory=dict, description="Most players of one first position")
    sigma: float = Field(gt=0, description="Spread of a matchup's margin around its projection")
    scoring: str = Field(description="The scoring in words, for the brief; points come from the feed")

    def positions_for(self, slot: str) -> tuple[str, ...]:
        """A slot written as `RB/WR` takes both without being listed in `flex`."""
        return self.flex.get(slot) or tuple(slot.split("/"))

    def takes(self, slot: str, player: Player) -> bool:
        return any(position in player.positions for position in self.positions_for(slot))


# Fixture studies have no rosters.
SOCCER = Sport(
    id="soccer", name="soccer", positions=(), slots=(), flex={}, roster_size=0, sigma=1, scoring=""
)

PRESETS = {
    "nfl": Sport(
        id="nfl",
        name="football",
        positions=("QB", "RB", "WR", "TE", "K", "DST"),
        slots=("QB", "RB", "RB", "WR", "WR", "TE", "FLEX", "K", "DST"),
        flex={"FLEX": ("RB", "WR", "TE")},
        roster_size=15,
        sigma=30,
        scoring="ESPN's standard scoring, with one point for each reception (PPR).",
    ),
    "nhl": Sport(
        id="nhl",
        name="hockey",
        positions=("C", "LW", "RW", "D", "G"),
        slots=("C", "C", "LW", "RW", "F", "D", "D", "D", "UTIL", "G", "G"),
        flex={"F": ("C", "LW", "RW"), "UTIL": ("C", "LW", "RW", "D")},
        roster_size=16,
        sigma=20,
        scoring=(
            "Skaters: goal 2, assist 1, power-play goal 0.5 more, shot 0.1, hit 0.1, block 0.5. "
            "Goalies: win 4, overtime loss 1, shutout 3, save 0.2, goal against -2."
        ),
    ),
    "nba": Sport(
        id="nba",
        name="basketball",
        positions=("PG", "SG", "SF", "PF", "C"),
        slots=("PG", "SG", "SF", "PF", "C", "G", "F", "UTIL", "UTIL"),
        flex={"G": ("PG", "SG"), "F": ("SF", "PF"), "UTIL": ("PG", "SG", "SF", "PF", "C")},
        roster_size=13,
        sigma=190,
        scoring="Point 1, rebound 1.2, assist 1.5, steal 3, block 3, turnover -1.",
    ),
}
