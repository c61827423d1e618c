"""Starting a league that has no log yet."""

from dataclasses import dataclass
from datetime import datetime

from bot.config import founding
from bot.config.league import LeagueConfig
from bot.feeds.football_data import read_cohort
from bot.feeds.interface import Feed
from relay import league
from relay.calendar import local_words, to_utc
from relay.commands import RecordFeed
from relay.errors import CommishError
from relay.fixtures.model import Cohort
from relay.settings import Rules
from relay.snapshot import Snapshot, SnapshotTeam
from relay.state import State


@dataclass(frozen=True)
class Opening:
    rules: Rules
    snapshot: Snapshot
    draft_from: RecordFeed | None = None
    brief: bool = True
    cohort: Cohort | None = None

    def found(self, now: datetime) -> tuple[State, league.Outcome]:
        return league.found(self.rules, self.snapshot, now, self.draft_from, self.brief, self.cohort)


def opening_of(config: LeagueConfig, feed: Feed | None, now: datetime, backtest: bool = False) -> Opening:
    if config.fixtures:
        return _of_study(config, read_cohort(config.fixtures.cohort))
    snapshot = founding.opening_snapshot(config)
    rules = founding.first_rules(config, snapshot).model_copy(update={"backtest": backtest})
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


def _of_study(config: LeagueConfig, cohort: Cohort) -> Opening:
    teams = tuple(
        SnapshotTeam(id=key, name=name, budget=0)
        for key, name in founding.forecasters(config, cohort).items()
    )
    if len(teams) < 2:
        raise CommishError(f"leagues.{config.id}: a study compares forecasters. Draw a panel of two or more.")
    snapshot = Snapshot(sport=config.sport, week=1, slots=(), roster_size=0, teams=teams, players=())
    return Opening(founding.study_rules(config, cohort), snapshot, cohort=cohort)


def first_instant(config: LeagueConfig) -> datetime:
    """When the league's draft or its first packet is due."""
    calendar = founding.first_rules(config, founding.opening_snapshot(config)).calendar
    return (
        to_utc(config.draft.starts, calendar.zone)
        if config.draft
        else calendar.times(calendar.weeks[0])["packet"]
    )
