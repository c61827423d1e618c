"""Which platform a league lives on. A platform's library is imported only if a league needs it."""

from bot.chat.interface import Platform
from bot.config.league import LeagueConfig
from relay.errors import CommishError


def connection_key(league: LeagueConfig) -> str:
    """Leagues with the same key share one connection."""
    return f"{league.platform} {league.token_variable}"


def connect(league: LeagueConfig) -> Platform:
    if league.platform == "discord":
        from bot.chat.discord.platform import DiscordPlatform

        return DiscordPlatform(_token(league))
    if league.platform == "telegram":
        from bot.chat.telegram.platform import TelegramPlatform

        return TelegramPlatform(_token(league), league.telegram)
    from bot.chat.browser import BrowserPlatform

    return BrowserPlatform()


def _token(league: LeagueConfig) -> str:
    if token := league.token():
        return token
    raise CommishError(
        f"League {league.id} needs its bot's token. Set the environment variable {league.token_variable}."
    )
