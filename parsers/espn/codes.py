"""What ESPN's numbers and words stand for in each sport."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Codes:
    game: str  # as in ESPN's paths
    default_scoring: int
    daily: bool  # whether a scoring period is a day, or else a week
    positions: Mapping[int, str]  # by `defaultPositionId`
    slots: Mapping[int, str]  # starting slots, in a lineup's order
    bench: int
    reserve: int
    games_played: tuple[str, ...] = ()  # stat ids; the first that is there counts
    flex: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # what the sport's preset lacks
    clubs: Mapping[str, str] = field(default_factory=dict)  # where ESPN's code is not the usual one

    @property
    def position_slots(self) -> dict[int, str]:
        return {slot: name for slot, name in self.slots.items() if name in self.positions.values()}


CODES = {
    "nfl": Codes(
        game="ffl",
        default_scoring=3,
        daily=False,
        positions={1: "QB", 2: "RB", 3: "WR", 4: "TE", 5: "K", 16: "DST"},
        slots={
            0: "QB", 2: "RB", 3: "RB/WR", 4: "WR", 5: "WR/TE", 6: "TE",
            23: "FLEX", 7: "SUPERFLEX", 17: "K", 16: "DST",
        },
        bench=20,
        reserve=21,
        flex={"SUPERFLEX": ("QB", "RB", "WR", "TE")},
    ),
    "nhl": Codes(
        game="fhl",
        default_scoring=1,
        daily=True,
        positions={1: "C", 2: "LW", 3: "RW", 4: "D", 5: "G"},
        slots={0: "C", 1: "LW", 2: "RW", 3: "F", 4: "D", 6: "UTIL", 5: "G"},
        bench=7,
        reserve=8,
        games_played=("30", "34"),
        clubs={"CLS": "CBJ", "MON": "MTL", "UTAH": "UTA", "VGS": "VGK"},
    ),
    "nba": Codes(
        game="fba",
        default_scoring=1,
        daily=True,
        positions={1: "PG", 2: "SG", 3: "SF", 4: "PF", 5: "C"},
        slots={
            0: "PG", 1: "SG", 2: "SF", 3: "PF", 4: "C", 5: "G", 6: "F",
            7: "SG/SF", 8: "G/F", 9: "PF/C", 10: "F/C", 11: "UTIL",
        },
        bench=12,
        reserve=13,
        games_played=("42",),
        flex={"G/F": ("PG", "SG", "SF", "PF"), "F/C": ("SF", "PF", "C")},
        clubs={"UTAH": "UTA"},
    ),
}  # fmt: skip

STATUSES = {
    "ACTIVE": "active",
    "NORMAL": "active",
    "PROBABLE": "active",
    "QUESTIONABLE": "questionable",
    "DAY_TO_DAY": "questionable",
    "DOUBTFUL": "doubtful",
    "OUT": "out",
    "SUSPENSION": "out",
    "BEREAVEMENT": "out",
    "PATERNITY": "out",
    "RESERVE_RETIRED": "out",
    "INJURY_RESERVE": "ir",
    "SEVEN_DAY_DL": "ir",
    "TEN_DAY_DL": "ir",
    "FIFTEEN_DAY_DL": "ir",
    "SIXTY_DAY_DL": "ir",
}
