"""The pro schedule, and which of ESPN's scoring periods make up a week.

In football a scoring period is a week. In hockey and basketball it is a day, and a week is Monday to Sunday.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from parsers.espn.codes import Codes
from parsers.espn.shapes import ProGame, ProSeason, changed_shape, moment, read_shape
from relay.errors import CommishError

# ESPN's day turns in the small hours of New York, after the last game has begun.
DAY_TURNS = timedelta(hours=7)
# ESPN leaves some games unofficial for good.
SURELY_OVER = timedelta(hours=36)
FRIDAY = 4


@dataclass(frozen=True)
class ProSchedule:
    codes: Codes
    clubs: dict[int, str]
    games: tuple[ProGame, ...]  # earliest first, without the postponed

    @cached_property
    def _first_monday(self) -> int:
        """The scoring period that week 1 begins on, which is below 1 if the season opens in mid-week."""
        weekday = self._day_one.weekday()
        # ESPN makes no week of an opening weekend, so its matchup 1 and week 1 end together.
        return 1 - weekday + (7 if weekday >= FRIDAY else 0)

    @cached_property
    def _day_one(self) -> date:
        votes = Counter(day_of(game) - timedelta(days=game.scoring_period_id - 1) for game in self.games)
        return votes.most_common(1)[0][0]

    def periods(self, week: int) -> range:
        if not self.codes.daily:
            return range(week, week + 1)
        monday = self._first_monday + 7 * (week - 1)
        return range(max(monday, 1), monday + 7)

    def week_of(self, period: int) -> int:
        return max((period - self._first_monday) // 7 + 1 if self.codes.daily else period, 1)

    def first_day(self, week: int) -> date:
        """Its Monday, or in football the day of its first game."""
        if self.codes.daily:
            return self._day_one + timedelta(days=self._first_monday - 1, weeks=week - 1)
        if not (games := self.games_of(week)):
            raise changed_shape("pro schedule", f"week {week} has no games")
        return day_of(games[0])

    @property
    def last_week(self) -> int:
        return self.week_of(max(game.scoring_period_id for game in self.games))

    def check(self, week: int) -> None:
        if not 1 <= week <= self.last_week:
            raise CommishError(
                f"ESPN's season has weeks 1 to {self.last_week}, and no week {week}. "
                "Check the feed's `season` and `calendar.last_week`."
            )

    def games_of(self, week: int) -> list[ProGame]:
        periods = self.periods(week)
        return [game for game in self.games if game.scoring_period_id in periods]

    def game_counts(self, week: int) -> dict[int, int]:
        played = Counter(club for game in self.games_of(week) for club in _sides(game))
        return {club: played[club] for club in self.clubs}

    def kickoffs(self, week: int) -> dict[str, datetime | None]:
        first: dict[str, datetime | None] = {}
        for game in self.games_of(week):
            for club in _sides(game):
                first.setdefault(self.clubs[club], None if game.start_time_tbd else moment(game.date))
        return first

    def is_complete(self, week: int, now: datetime) -> bool:
        return all(
            game.stats_official or now > moment(game.date) + SURELY_OVER for game in self.games_of(week)
        )

    def title(self, game: ProGame) -> str:
        return f"{self.clubs[game.away_pro_team_id]} at {self.clubs[game.home_pro_team_id]}"


def read_schedule(raw: bytes, codes: Codes) -> ProSchedule:
    teams = read_shape(raw, ProSeason, "pro schedule").settings.pro_teams
    clubs = {team.id: codes.clubs.get(team.abbrev.upper(), team.abbrev.upper()) for team in teams}
    listed = (game for team in teams for day in team.pro_games_by_scoring_period.values() for game in day)
    games = {game.id: game for game in listed if not _is_postponed(game)}
    if not games:
        raise CommishError("ESPN's pro schedule has no games. Check the feed's `season`.")
    if any(club not in clubs for game in games.values() for club in _sides(game)):
        raise changed_shape("pro schedule", "a game names a club that is not listed")
    # Club 0 holds the players who have none.
    return ProSchedule(codes, clubs | {0: ""}, tuple(sorted(games.values(), key=lambda game: game.date)))


def day_of(game: ProGame) -> date:
    return (moment(game.date) - DAY_TURNS).date()


def _is_postponed(game: ProGame) -> bool:
    return not (game.valid_for_locking or game.start_time_tbd or game.stats_official)


def _sides(game: ProGame) -> tuple[int, int]:
    return game.home_pro_team_id, game.away_pro_team_id
