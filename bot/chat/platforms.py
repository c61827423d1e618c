"""Which platform a league lives on. A platform's library is imported only if a league needs it."""

import os
from collections.abc import Iterable

from bot.chat.interface import Platform
from bot.config.league import LeagueConfig
from relay.errors import CommishError


def token_variable(league: LeagueConfig) -> str | None:
    return {"discord": league.discord.token_env, "telegram": league.telegram.token_env}.get(league.platform)


def connection_key(league: LeagueConfig) -> str:
    """Leagues with the same key share one connection."""
    return f"{league.platform} {token_variable(league)}"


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
    variable = token_variable(league) or ""
    if token := os.environ.get(variable, "").strip():
        return token
    raise CommishError(f"League {league.id} needs its bot's token. Set the environment variable {variable}.")


def tokens(leagues: Iterable[LeagueConfig]) -> list[str]:
    return [os.environ.get(token_variable(league) or "", "").strip() for league in leagues]
