"""A feed that asks ESPN. Nothing is kept between reads."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from bot.config.feed import EspnConfig
from bot.feeds.espn.api import visit
from bot.feeds.interface import Fetched
from parsers.espn.league import League
from parsers.espn.pool import Pool, players_of
from parsers.espn.site import site_league
from relay.basics import TeamId
from relay.facts import Purpose

STANDARD_FOOTBALL = 1  # the one default scoring that gives nothing for a reception


class EspnFeed:
    def __init__(
        self,
        config: EspnConfig,
        sport: str,
        espn_ids: Mapping[TeamId, int | None],
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._config, self._sport, self._espn_ids, self._now = config, sport, espn_ids, now

    def fetch(self, week: int, purpose: Purpose = "projections") -> Fetched:
        with visit(self._config, self._sport) as api:
            # The schedule comes first: a game that it calls complete has its points in what is read later.
            schedule = api.schedule()
            schedule.check(week)
            is_complete = purpose == "points" and schedule.is_complete(week, self._now())
            league = api.league() if self._config.league else None
            site = site_league(league, schedule, week, self._espn_ids) if league else None
            by_period = is_complete or not schedule.codes.daily
            athletes = api.athletes(schedule.periods(week) if by_period else ())
        pool = Pool(athletes, schedule, self._config.season, week, self._rank_type(league))
        return Fetched(
            players=players_of([*(league.athletes if league else ()), *athletes], schedule),
            figures=pool.figures(with_points=is_complete) if purpose == "points" else pool.projections(),
            sources=api.sources,
            site=site,
        )

    def _rank_type(self, league: League | None) -> str:
        if league:
            return league.settings.scoring_settings.player_rank_type
        return (
            "PPR"
            if self._sport == "nfl" and self._config.default_scoring != STANDARD_FOOTBALL
            else "STANDARD"
        )
