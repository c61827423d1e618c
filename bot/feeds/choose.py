"""The feed that a league's config asks for."""

from bot.config.league import LeagueConfig
from bot.feeds.csv_folder import CsvFeed
from bot.feeds.interface import Feed


def feed_of(config: LeagueConfig) -> Feed | None:
    if config.feed and config.feed.espn:
        from bot.feeds.espn.feed import EspnFeed

        espn_ids = {key: team.espn_id for key, team in config.teams.items()}
        return EspnFeed(config.feed.espn, config.sport, espn_ids)
    return CsvFeed(config.feed.csv) if config.feed and config.feed.csv else None
