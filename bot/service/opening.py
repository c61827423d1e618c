"""Starting a league that has no log yet."""

from dataclasses import dataclass
from datetime import datetime

from bot.config import founding
from bot.config.league import LeagueConfig
from bot.feeds.interface import Feed
from relay.calendar import local_words
from relay.commands import RecordFeed
from relay.errors import CommishError
from relay.settings import Rules
from relay.snapshot import Snapshot


@dataclass(frozen=True)
class Opening:
    rules: Rules
    snapshot: Snapshot
    draft_from: RecordFeed | None = None
    brief: bool = True


def opening_of(config: LeagueConfig, feed: Feed | None, now: datetime) -> Opening:
    snapshot = founding.opening_snapshot(config)
    rules = founding.first_rules(config, snapshot)
    calendar = rules.calendar
    if (closes := calendar.times(week := calendar.weeks[0])["bids"]) <= now:
        raise CommishError(
            f"leagues.{config.id}.calendar.starts: bids for week {week} would have closed already "
            f"({local_words(closes, calendar.zone)}). Set it to the day of a packet to come."
        )
    if snapshot:
        return Opening(rules, snapshot)
    assert feed, "the config has a feed wherever it has no snapshot"
    fetched = feed.fetch(week)
    if all(line.rank is None for line in fetched.figures.lines.values()):
        raise CommishError(
            f"leagues.{config.id}.feed: no player has a rank, so no draft can be made. Add ranks."
        )
    if len(fetched.players) < (needed := len(config.teams) * rules.sport.roster_size):
        raise CommishError(
            f"leagues.{config.id}.feed: the draft needs {needed} players. Add more, or lower `roster.size`."
        )
    draft_from = RecordFeed("projections", now, fetched.figures, fetched.players, fetched.sources)
    return Opening(rules, founding.undrafted_snapshot(config, rules, fetched.players), draft_from)
