"""One league's `Chat` on Discord."""

import logging
from collections.abc import Awaitable, Callable

from bot.chat.discord.alerts import DirectLine
from bot.chat.discord.errors import trying_to
from bot.chat.discord.link import Link
from bot.chat.discord.outpost import Outpost
from bot.chat.discord.site import notes_prefix, server_of
from bot.chat.interface import Host
from bot.chat.types import ChatError, Finding, Post
from bot.config.league import LeagueConfig
from relay.channels import QUEUE

log = logging.getLogger(__name__)

FAILURES_BEFORE_ALERT = 4


class DiscordChat:
    """`outpost` is None until the league opens its chat. Whatever happens before, it catches up on."""

    def __init__(
        self, link: Link, league: LeagueConfig, offer_commands: Callable[[], Awaitable[None]]
    ) -> None:
        self.league, self.server = league, server_of(league)
        self.outpost: Outpost | None = None
        self._link, self._offer_commands = link, offer_commands
        self._direct_line = DirectLine(link, league)
        self._failed_catch_ups = 0

    async def open(self, host: Host) -> None:
        if self.outpost is None:
            self.outpost = Outpost(
                self._link, self.league, host, await host.recall(notes_prefix(self.league))
            )
        try:
            with trying_to("set up the league's channels"):
                await self.outpost.set_up()
        except ChatError as error:
            if error.lasting:
                await self._direct_line.tell(error)
            raise

    async def catch_up(self) -> None:
        try:
            with trying_to("catch up"):
                await self._opened.catch_up()
        except ChatError as error:
            # Deadlines wait meanwhile, so a fault that does not pass must be heard of.
            self._failed_catch_ups = self._failed_catch_ups + 1 if self._link.is_up else 0
            error.lasting |= self._failed_catch_ups >= FAILURES_BEFORE_ALERT
            raise
        self._failed_catch_ups = 0
        await self._keep_commands()

    async def send(self, post: Post) -> str:
        try:
            ref = await self._opened.poster.send(post)
        except ChatError as error:
            if error.lasting and post.channel == QUEUE:
                await self._direct_line.tell(error)
            raise
        if post.channel == QUEUE:
            self._direct_line.all_clear()
        return ref

    async def inspect(self) -> list[Finding]:
        with trying_to("check who can see the channels"):
            return await self._opened.inspect()

    async def handle(self, event: Callable[[Outpost], Awaitable[None]]) -> None:
        """Discord does not repeat an event, so one that fails is made good by a catch-up."""
        if self.outpost is None:
            return
        try:
            with trying_to("handle an event"):
                await event(self.outpost)
        except Exception as error:
            log.warning("%s: %s", self.league.id, error, exc_info=not isinstance(error, ChatError))
            self.outpost.missed_something()

    @property
    def _opened(self) -> Outpost:
        assert self.outpost is not None, "`open` comes first"
        return self.outpost

    async def _keep_commands(self) -> None:
        """A league can be played without slash commands, so their failure holds up no deadline."""
        host = self._opened.host
        try:
            await self._offer_commands()
        except ChatError as error:
            await host.alert(f"{error} It tries again before the next deadline.", "slash commands")
        else:
            await host.clear_alert("slash commands")
