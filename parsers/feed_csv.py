"""The files of a CSV feed, read into players and each week's figures."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property

from parsers.tables import Row, Table, read_table
from relay.basics import Player, PlayerId
from relay.errors import CommishError
from relay.figures import RULED_OUT, Figures, Line

DEFENCE = re.compile(r"\b(D/ST|DEF)\b")
GARBLED = re.compile(r"[\x00-\x1f\ufffd]")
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
class Game:
    start: datetime | None
    clubs: tuple[str, str]


@dataclass(frozen=True)
class Season:
    players: tuple[Player, ...]
    ranks: dict[PlayerId, float | None]
    weeks: dict[int, dict[PlayerId, Line]]
    games: dict[int, list[Game]] = field(default_factory=dict)

    def figures(self, week: int) -> Figures:
        """Where weeks.csv does not count a player's games, the schedule does."""
        written, games = self.weeks.get(week, {}), self.games.get(week, [])
        counts, kickoffs = Counter(club for game in games for club in game.clubs), _kickoffs(games)
        # A club that the schedule never names may be spelled another way there.
        scheduled = self.scheduled_clubs if games else set()
        lines = {}
        for player in self.players:
            line = written.get(player.id) or Line(rank=self.ranks[player.id])
            if line.games is None and player.pro_team in scheduled:
                line = line.model_copy(update={"games": counts[player.pro_team]})
            if games and player.pro_team and line.games != 0:
                kickoffs.setdefault(player.pro_team, None)
            lines[player.id] = line
        return Figures(week=week, lines=lines, kickoffs=kickoffs)

    def awaited(self, figures: Figures) -> list[str]:
        """The clubs that play in this week, and none of whose players has points yet."""
        written = self.weeks.get(figures.week, {})
        listed = [(player.pro_team, figures.of(player.id)) for player in self.players if player.id in written]
        playing = Counter(
            club for club, line in listed if club and line.games and line.status not in RULED_OUT
        )
        scored = {club for club, line in listed if line.points is not None}
        # One empty cell is a player who did not play, and says nothing of his club's game.
        return sorted(club for club, players in playing.items() if players > 1 and club not in scored)

    @cached_property
    def scheduled_clubs(self) -> set[str]:
        return {club for games in self.games.values() for game in games for club in game.clubs}


def _kickoffs(games: Sequence[Game]) -> dict[str, datetime | None]:
    """A game without a time may be its club's first, so that club's first start is unknown."""
    starts = defaultdict(list)
    for game in games:
        for club in game.clubs:
            starts[club].append(game.start)
    return {club: None if None in own else min(filter(None, own)) for club, own in starts.items()}


def read_season(files: Mapping[str, bytes]) -> Season:
    def table(name: str, required: str, optional: str = "") -> Table:
        return read_table(name, files[name], required.split(), optional.split())

    players, ranks = _players(table("players.csv", "id name positions", "pro_team rank"))
    weeks = _weeks(table("weeks.csv", "week id projected points", "owned status games"), ranks)
    games = _games(table("schedule.csv", "week start_utc home away")) if "schedule.csv" in files else {}
    return Season(players, ranks, weeks, games)


def _players(table: Table) -> tuple[tuple[Player, ...], dict[PlayerId, float | None]]:
    players: list[Player] = []
    ranks: dict[PlayerId, float | None] = {}
    for row in table:
        player = _player(row)
        if player.id in ranks:
            raise row.fault(f"the id {player.id!r} is used twice; give each player his own")
        players.append(player)
        ranks[player.id] = row.number("rank")
    if not players:
        raise CommishError("players.csv has no players. Add a row for each.")
    return tuple(players), ranks


def _player(row: Row) -> Player:
    positions = re.findall(r"\w+", DEFENCE.sub("DST", row.required("positions").upper()))
    if not positions:
        raise row.fault(f"`positions` is {row.text('positions')!r}; write it like RB or C/LW")
    name = " ".join(row.required("name").split())
    if GARBLED.search(name):
        raise row.fault(f"`name` is {name!r}, which holds a broken character; type it again")
    return Player(
        id=row.identifier("id"),
        name=name,
        positions=tuple(dict.fromkeys(positions)),
        pro_team=_club(row.text("pro_team")),
    )


def _club(written: str) -> str:
    """Two files must agree on it, so "l.a." is "LA"."""
    return " ".join(unicodedata.normalize("NFKC", written).upper().replace(".", "").split())


def _weeks(table: Table, ranks: Mapping[PlayerId, float | None]) -> dict[int, dict[PlayerId, Line]]:
    weeks: dict[int, dict[PlayerId, Line]] = {}
    for row in table:
        week, player = _week(row), row.required("id")
        if player not in ranks:
            raise _stranger(row, ranks)
        if player in weeks.setdefault(week, {}):
            raise row.fault(f"{player!r} has two rows for week {week}; keep one")
        weeks[week][player] = _line(row, ranks[player])
    return weeks


def _stranger(row: Row, known: Mapping[PlayerId, object]) -> CommishError:
    written = row.identifier("id")
    for player in known:
        if player.lstrip("0").lower() == written.lstrip("0").lower():
            return row.fault(f"the id {written!r} is {player!r} in players.csv; write it alike, as text")
    return row.fault(f"the id {written!r} is not in players.csv; add him there, or mend the id")


def _week(row: Row) -> int:
    week = row.whole("week")
    if week is None:
        raise row.fault("`week` is empty; fill it in or remove the row")
    return week


def _line(row: Row, rank: float | None) -> Line:
    status, owned = _status_words(row.text("status")), row.number("owned")
    if status not in _STATUS_OF and not row.is_unknown("status"):
        raise row.fault(
            f"`status` is {row.text('status')!r}; use one of {', '.join(STATUSES)}, or leave it empty"
        )
    if owned is not None and not 0 <= owned <= 100:
        raise row.fault(f"`owned` is {row.text('owned')!r}; write a percentage from 0 to 100")
    return Line(
        rank=rank,
        projected=row.number("projected"),
        points=row.number("points"),
        owned=owned,
        status=_STATUS_OF.get(status),
        games=row.whole("games"),
    )


@cache
def _status_words(written: str) -> str:
    return re.sub(r"[\s_-]+", " ", written.lower()).strip()


def _games(table: Table) -> dict[int, list[Game]]:
    games: dict[int, list[Game]] = {}
    for row in table:
        game = Game(row.moment("start_utc"), (_club(row.required("home")), _club(row.required("away"))))
        week = games.setdefault(_week(row), [])
        if game.start and game in week:
            raise row.fault("this game is listed twice; keep one")
        week.append(game)
    return games
