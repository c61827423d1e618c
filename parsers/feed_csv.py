"""The files of a CSV feed, read into players and each week's figures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from parsers.tables import Row, read_table
from relay.basics import Player, PlayerId
from relay.errors import CommishError
from relay.figures import Figures, Line

POSITIONS = {"D/ST": "DST", "DEF": "DST"}
STATUSES = {
    "active": ("a", "healthy", "normal", "ok", "probable", "p"),
    "questionable": ("q", "day to day", "dtd"),
    "doubtful": ("d",),
    "out": ("o", "suspended", "suspension", "sspd", "inactive"),
    "ir": ("injured reserve", "injury reserve"),
    "bye": (),
}
_STATUS_OF = {word: status for status, words in STATUSES.items() for word in (status, *words)}


@dataclass(frozen=True)
class Season:
    players: tuple[Player, ...]
    ranks: dict[PlayerId, float | None]
    weeks: dict[int, dict[PlayerId, Line]]

    def figures(self, week: int) -> Figures:
        lines = self.weeks.get(week, {})
        return Figures(
            week=week, lines={p: lines.get(p) or Line(rank=rank) for p, rank in self.ranks.items()}
        )


def read_season(files: Mapping[str, bytes]) -> Season:
    players: list[Player] = []
    ranks: dict[PlayerId, float | None] = {}
    for row in read_table("players.csv", files["players.csv"], ("id", "name", "positions")):
        player = _player(row)
        if player.id in ranks:
            raise row.fault(f"the id {player.id!r} is used twice; give each player his own")
        players.append(player)
        ranks[player.id] = row.number("rank")
    if not players:
        raise CommishError("players.csv has no players. Add a row for each.")

    weeks: dict[int, dict[PlayerId, Line]] = {}
    for row in read_table("weeks.csv", files["weeks.csv"], ("week", "id", "projected", "points")):
        week, player_id = row.whole("week"), row.required("id")
        if week is None:
            raise row.fault("`week` is empty; fill it in or remove the row")
        if player_id not in ranks:
            raise row.fault(f"the id {player_id!r} is not in players.csv; add him there, or mend the id")
        if player_id in weeks.setdefault(week, {}):
            raise row.fault(f"{player_id!r} has two rows for week {week}; keep one")
        weeks[week][player_id] = _line(row, ranks[player_id])
    return Season(tuple(players), ranks, weeks)


def _player(row: Row) -> Player:
    written = row.required("positions").upper()
    positions = re.split(r"[\s/,;|]+", POSITIONS.get(written, written))
    return Player(
        id=row.required("id"),
        name=" ".join(row.required("name").split()),
        positions=tuple(filter(None, positions)),
        pro_team=row.text("pro_team").upper(),
    )


def _line(row: Row, rank: float | None) -> Line:
    status = re.sub(r"[\s_-]+", " ", row.text("status").lower()).strip()
    if status and status not in _STATUS_OF:
        raise row.fault(
            f"`status` is {row.text('status')!r}; use one of {', '.join(STATUSES)}, or leave it empty"
        )
    return Line(
        rank=rank,
        projected=row.number("projected"),
        points=row.number("points"),
        owned=row.number("owned"),
        status=_STATUS_OF.get(status),
        games=row.whole("games"),
    )
