"""The browser as a platform. Its pages read the outbox and write the inbox, so there is nothing to carry."""

from collections.abc import Mapping

from bot.chat.interface import Chat, Host
from bot.chat.types import Finding, Post
from bot.config.league import LeagueConfig
from relay.basics import TeamId


class BrowserChat:
    async def open(self, host: Host) -> None:
        """Channels need no making."""

    async def catch_up(self) -> None:
        """Nobody can write while the bot is down."""

    async def send(self, post: Post) -> str:
        return str(post.id)

    async def inspect(self) -> list[Finding]:
        """Each link opens one role, and every route checks it."""
        return []


class BrowserPlatform:
    def chat(self, league: LeagueConfig) -> Chat:
        return BrowserChat()

    async def start(self) -> None:
        """The web server is started with the desk."""

    async def stop(self) -> None:
        """The web server is stopped with the desk."""

    async def diagnose(
        self, league: LeagueConfig, teams: Mapping[TeamId, str], notes: Mapping[str, str]
    ) -> list[Finding]:
        return [Finding("ok", "The browser platform needs no token.")]
