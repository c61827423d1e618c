"""The three things that are asked of ESPN: the pro schedule, a league, and the whole pool of players."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from bot.config.feed import EspnConfig
from bot.feeds.espn.client import Client
from parsers.espn.codes import CODES
from parsers.espn.league import VIEWS, League, read_league
from parsers.espn.pool import read_page
from parsers.espn.schedule import ProSchedule, read_schedule
from parsers.espn.shapes import Athlete
from relay.errors import CommishError

# Large, because ownership shifts between requests, and a player can then slip between two pages.
PAGE_SIZE = 2000
COUNT_HEADER = "x-fantasy-filter-player-count"


class Api:
    def __init__(self, client: Client, config: EspnConfig, sport: str) -> None:
        self.sources, self._client, self._codes = client.sources, client, CODES[sport]
        self._season = f"games/{self._codes.game}/seasons/{config.season}"
        default = config.default_scoring or self._codes.default_scoring
        scoring = f"leagues/{config.league}" if config.league else f"leaguedefaults/{default}"
        self._league = f"{self._season}/segments/0/{scoring}"

    def schedule(self) -> ProSchedule:
        response = self._client.get("schedule.json", self._season, {"view": ["proTeamSchedules_wl"]})
        return read_schedule(response.body, self._codes)

    def league(self) -> League:
        return read_league(self._client.get("league.json", self._league, {"view": VIEWS}).body)

    def athletes(self, periods: Sequence[int] = ()) -> list[Athlete]:
        """Everyone, with the statistics of these scoring periods, or else with those of the season."""
        pool: dict[int, Athlete] = {}
        came_full = True
        while True:
            page, count = self._page(len(pool), periods)
            size = len(pool) + len(page)
            pool |= {athlete.id: athlete for athlete in page}
            if len(pool) < size:
                raise _partial("repeats a player, so it may lack another")
            if not page and (came_full or count is not None):
                raise _partial(f"has an empty page after {len(pool)} players")
            # A short page is not the last, as ESPN may allow less than was asked for.
            if not page or (count is not None and len(pool) >= count):
                return list(pool.values())
            came_full = len(page) == PAGE_SIZE

    def _page(self, offset: int, periods: Sequence[int]) -> tuple[list[Athlete], int | None]:
        wanted: dict[str, object] = {
            "filterSlotIds": {"value": list(self._codes.position_slots)},
            "sortPercOwned": {"sortPriority": 1, "sortAsc": False},
            "sortDraftRanks": {"sortPriority": 100, "sortAsc": True, "value": "STANDARD"},
            "limit": PAGE_SIZE,
            "offset": offset,
        }
        query: dict[str, int | Sequence[str]] = {"view": ["kona_player_info"]}
        if periods:
            wanted["filterStatsForCurrentSeasonScoringPeriodId"] = {"value": [0, *periods]}
            wanted["filterRanksForScoringPeriodIds"] = {"value": [periods[0]]}
            query["scoringPeriodId"] = periods[0]
        response = self._client.get(f"players-{offset}.json", self._league, query, {"players": wanted})
        count = response.headers.get(COUNT_HEADER, "")
        return read_page(response.body), int(count) if count.isdecimal() else None


@contextmanager
def visit(config: EspnConfig, sport: str) -> Iterator[Api]:
    """All that is asked within it shares the config's timeout."""
    with closing(Client(config)) as client:
        yield Api(client, config, sport)


def _partial(how: str) -> CommishError:
    return CommishError(
        f"ESPN's player list {how}. If this lasts, check the feed's `season`, or use a CSV feed."
    )
