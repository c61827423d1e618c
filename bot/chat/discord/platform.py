"""One connection to Discord, shared by all the leagues on its token."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress

import discord

from bot.chat.discord.chat import DiscordChat
from bot.chat.discord.client import INTENTS, Client, note_gap
from bot.chat.discord.diagnosis import diagnose
from bot.chat.discord.errors import explained
from bot.chat.discord.link import Link
from bot.chat.discord.site import Site, server_of
from bot.chat.types import ChatError, Finding
from bot.config.league import LeagueConfig
from relay.basics import TeamId

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 120
# Leagues on other platforms start only after this one, so they are not kept waiting for longer.
START_SECONDS = 30


class DiscordPlatform:
    def __init__(self, token: str) -> None:
        # The library would otherwise warn at each start that it cannot do voice.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        self._token = token
        self._link = Link()
        self._chats: list[DiscordChat] = []
        self._running: asyncio.Task[None] | None = None
        self._first_outcome = asyncio.Event()
        self._retry_in = FIRST_RETRY_SECONDS

    def chat(self, league: LeagueConfig) -> DiscordChat:
        self._chats.append(DiscordChat(self._link, league, lambda: self._offer_commands(server_of(league))))
        return self._chats[-1]

    async def start(self) -> None:
        """Returns unconnected if the network is down. It keeps trying, and the leagues' deadlines wait."""
        self._running = asyncio.create_task(self._stay_connected())
        with suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                await self._first_outcome.wait()
        if self._link.failure and self._link.failure.lasting:
            raise self._link.failure

    async def stop(self) -> None:
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])

    async def diagnose(
        self, league: LeagueConfig, teams: Mapping[TeamId, str], notes: Mapping[str, str]
    ) -> list[Finding]:
        async with discord.Client(intents=INTENTS) as client:
            return await diagnose(client, self._token, Site(league, teams, notes))

    async def _stay_connected(self) -> None:
        """The library reconnects by itself, but only once it has been connected."""
        while True:
            self._link.failure = failure = await self._connect()
            self._first_outcome.set()
            note_gap(self._chats)
            if failure.lasting:
                log.error("%s", failure)
                return
            log.warning("%s Trying again in %d s.", failure, self._retry_in)
            await asyncio.sleep(self._retry_in)
            self._retry_in = min(2 * self._retry_in, LONGEST_RETRY_SECONDS)

    async def _connect(self) -> ChatError:
        """Lasts as long as one client does, and says why it ended."""
        try:
            async with Client(self._link, self._chats, self._came_up) as client:
                self._link.use(client)
                await client.start(self._token)
        except AttributeError as error:
            # When its first gateway fails, the library trips over the socket that it does not have.
            cause = error.__context__
            return explained(cause if isinstance(cause, Exception) else error, "connect to Discord")
        except Exception as error:
            return explained(error, "connect to Discord")
        finally:
            self._link.use(None)
        return ChatError("Discord closed the connection.")

    def _came_up(self) -> None:
        self._link.failure, self._retry_in = None, FIRST_RETRY_SECONDS
        self._first_outcome.set()

    async def _offer_commands(self, server: int) -> None:
        client = self._link.client
        assert isinstance(client, Client)
        await client.offer_commands(server)
