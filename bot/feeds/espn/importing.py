"""Fetching an ESPN league in order to import it."""

from datetime import datetime

from pydantic import ValidationError

from bot.config.feed import EspnConfig
from bot.config.imported import Imported
from bot.config.usual_week import USUAL_WEEK
from bot.feeds.espn.api import visit
from bot.files import explain
from parsers.espn.importing import import_league
from relay.errors import CommishError
from relay.snapshot import Snapshot


def from_espn(config: EspnConfig, sport: str, now: datetime) -> Imported:
    with visit(config, sport) as api:
        league, schedule = api.league(), api.schedule()
        athletes = api.athletes([league.status.latest_scoring_period])
    try:
        found = import_league(league, athletes, schedule, sport, USUAL_WEEK[sport], now)
    except ValidationError as error:
        raise CommishError(f"This ESPN league cannot be run here:\n{explain(error, Snapshot)}") from None
    feed = {"espn": config.model_dump(mode="json", exclude_defaults=True)}
    return Imported(found.snapshot, found.rules, feed, found.espn_ids, found.notes)
