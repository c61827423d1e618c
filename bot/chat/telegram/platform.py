"""One Telegram bot, shared by all the leagues that use its token."""

import logging
from collections.abc import Mapping

from bot.chat.interface import Chat
from bot.chat.telegram.api import Api
from bot.chat.telegram.chat import TelegramChat
from bot.chat.telegram.commands import menu
from bot.chat.telegram.diagnosis import diagnose
from bot.chat.telegram.pacing import Timer
from bot.chat.telegram.poller import Poller
from bot.chat.telegram.router import Router
from bot.chat.telegram.voice import Voice
from bot.chat.types import ChatError, Finding
from bot.config.league import LeagueConfig
from bot.config.telegram import TelegramConfig
from relay.basics import TeamId

log = logging.getLogger(__name__)

GRACE_SECONDS = 3


class TelegramPlatform:
    def __init__(self, token: str, config: TelegramConfig, timer: Timer | None = None) -> None:
        self._api = Api(token, config, timer or Timer())
        self.voice = Voice(self._api)
        self._router = Router(self._api, self.voice)
        self._poller = Poller(self._api, self._router)

    def chat(self, league: LeagueConfig) -> Chat:
        self._router.expect(league.id)
        return TelegramChat(league, self._api, self.voice, self._router, self._poller)

    async def start(self) -> None:
        """Polling begins once a league opens. A network that is down now is tried again then."""
        try:
            await self._api.connect()
        except ChatError as error:
            if error.lasting:
                raise
            log.warning("Telegram cannot be reached yet. %s", error)
        else:
            await self._api.attempt("register the menu", lambda: self._api.bot.set_my_commands(menu()))

    async def stop(self) -> None:
        await self._poller.stop()
        await self.voice.finish(GRACE_SECONDS)
        await self._api.close()

    async def diagnose(
        self, league: LeagueConfig, teams: Mapping[TeamId, str], notes: Mapping[str, str]
    ) -> list[Finding]:
        try:
            return await diagnose(self._api, league, teams, notes)
        finally:
            await self._api.close()
