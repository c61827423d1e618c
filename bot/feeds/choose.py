"""The feed that a league's config asks for."""

from bot.config.league import LeagueConfig
from bot.feeds.csv_folder import CsvFeed
from bot.feeds.interface import Feed


def feed_of(config: LeagueConfig) -> Feed | None:
    return CsvFeed(config.feed.csv) if config.feed else None
