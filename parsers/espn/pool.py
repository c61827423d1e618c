"""ESPN's players, and their figures for one week."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from parsers.espn.codes import STATUSES, Codes
from parsers.espn.schedule import ProSchedule
from parsers.espn.shapes import Athlete, Page, StatRow, changed_shape, read_shape
from relay.basics import Player
from relay.errors import CommishError
from relay.figures import RULED_OUT, Figures, Line

ACTUAL, PROJECTED = 0, 1  # `statSourceId`
SEASON, WEEK, GAME = 0, 1, 5  # `statSplitTypeId`
GOALIE = 5  # hockey's `defaultPositionId`


def read_page(raw: bytes) -> list[Athlete]:
    return [entry.player for entry in read_shape(raw, Page, "player list").players]


def players_of(athletes: Iterable[Athlete], schedule: ProSchedule) -> tuple[Player, ...]:
    """Each once, and only those who have a position that a league can start."""
    players = {
        athlete.id: Player(
            id=str(athlete.id),
            name=" ".join(athlete.full_name.split()),
            positions=positions,
            pro_team=schedule.clubs.get(athlete.pro_team_id, ""),
        )
        for athlete in athletes
        if (positions := _positions(athlete, schedule.codes))
    }
    return tuple(players.values())


def _positions(athlete: Athlete, codes: Codes) -> tuple[str, ...]:
    """His main position comes first, as position limits count that one."""
    eligible = [name for slot, name in codes.position_slots.items() if slot in athlete.eligible_slots]
    return tuple(sorted(eligible, key=lambda name: name != codes.positions.get(athlete.default_position_id)))


@dataclass(frozen=True)
class Pool:
    """The whole pool, as ESPN gave it when asked about `week`."""

    athletes: Sequence[Athlete]
    schedule: ProSchedule
    season: int
    week: int
    rank_type: str

    def projections(self) -> Figures:
        figures = self.figures(with_points=False)
        if self.schedule.games_of(self.week) and not any(line.projected for line in figures.lines.values()):
            raise CommishError(
                f"ESPN projects no points for week {self.week}. If this lasts, check the feed's `season`, "
                "and that its `league` or `default_scoring` is one that counts points."
            )
        return figures

    def figures(self, with_points: bool) -> Figures:
        playable = [athlete for athlete in self.athletes if _positions(athlete, self.schedule.codes)]
        if not playable:
            raise changed_shape("player list", "nobody has a known position")
        if with_points:
            self._check_results()
        lines = {str(athlete.id): self._line(athlete, with_points) for athlete in playable}
        return Figures(week=self.week, lines=lines, kickoffs=self.schedule.kickoffs(self.week))

    def _line(self, athlete: Athlete, with_points: bool) -> Line:
        games, status = self._game_counts.get(athlete.pro_team_id), STATUSES.get(athlete.injury_status or "")
        ranks = athlete.draft_ranks_by_rank_type
        rank = ranks.get(self.rank_type) or ranks.get("STANDARD")
        projected = self._projected(athlete, games)
        return Line(
            rank=rank.rank if rank and rank.rank else None,
            projected=None if projected is None else round(projected, 2),
            points=self._points(athlete) if with_points else None,
            owned=athlete.ownership.percent_owned if athlete.ownership else None,
            status="bye" if games == 0 and status not in RULED_OUT else status,
            games=games,
        )

    @cached_property
    def _game_counts(self) -> dict[int, int]:
        return self.schedule.game_counts(self.week)

    def _rows(self, athlete: Athlete, source: int, split: int, periods: Sequence[int]) -> list[StatRow]:
        # Seasons arrive mixed.
        return [
            row
            for row in athlete.stats
            if (row.season_id, row.stat_source_id, row.stat_split_type_id) == (self.season, source, split)
            and row.scoring_period_id in periods
        ]

    # Projections

    def _projected(self, athlete: Athlete, games: int | None) -> float | None:
        if not self.schedule.codes.daily:
            return next(
                (row.applied_total for row in self._rows(athlete, PROJECTED, WEEK, [self.week])), None
            )
        per_game = self._per_club_game(athlete)
        return None if per_game is None or games is None else per_game * games

    def _per_club_game(self, athlete: Athlete) -> float | None:
        row = next(iter(self._rows(athlete, PROJECTED, SEASON, [0])), None)
        if row is None or row.applied_total is None:
            return None
        is_goalie = self.schedule.codes.game == "fhl" and athlete.default_position_id == GOALIE
        # A goalie sits out many of his club's games, so his total is spread over all of them.
        games = self._most_appearances if is_goalie else self._appearances(row)
        return row.applied_total / games if games else None

    @cached_property
    def _most_appearances(self) -> float:
        """How many club games the projections cover, be that the whole season or what is left of it."""
        rows = (row for athlete in self.athletes for row in self._rows(athlete, PROJECTED, SEASON, [0]))
        return max(map(self._appearances, rows), default=0)

    def _appearances(self, row: StatRow) -> float:
        if row.applied_total and row.applied_average:
            return row.applied_total / row.applied_average
        counts = (row.stats.get(stat) for stat in self.schedule.codes.games_played)
        return next((count for count in counts if isinstance(count, int | float) and count > 0), 0)

    # Points

    def _results(self, athlete: Athlete) -> list[StatRow]:
        split = GAME if self.schedule.codes.daily else WEEK
        rows = self._rows(athlete, ACTUAL, split, self.schedule.periods(self.week))
        return list({(row.scoring_period_id, row.external_id): row for row in rows if row.stats}.values())

    def _points(self, athlete: Athlete) -> float:
        return round(math.fsum(row.applied_total or 0 for row in self._results(athlete)), 2)

    def _check_results(self) -> None:
        """No row may be taken to mean that a player did not play only if every game has its rows."""
        rows = [row for athlete in self.athletes for row in self._results(athlete)]
        if any(row.applied_total is None for row in rows):
            raise changed_shape("player list", "a game's statistics come without their points")
        reported = {row.external_id for row in rows if row.applied_total}
        for game in self.schedule.games_of(self.week):
            # A game that never had a starting time and never became official was called off.
            if str(game.id) not in reported and (game.stats_official or not game.start_time_tbd):
                raise CommishError(
                    f"ESPN has no points for {self.schedule.title(game)} in week {self.week}. "
                    "If that game was called off, enter the week's scores with `correct`."
                )
