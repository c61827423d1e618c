"""The discord.py client: it passes each event to the leagues of the server that it came from."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat.discord.chat import DiscordChat
from bot.chat.discord.errors import trying_to
from bot.chat.discord.link import Link
from bot.chat.discord.orders import OrderTaker
from bot.chat.discord.outpost import Outpost
from bot.chat.discord.slash import commands_for

INTENTS = discord.Intents(
    guilds=True, members=True, guild_messages=True, guild_reactions=True, message_content=True
)
_GRACE_SECONDS = 5


class Client(discord.Client):
    """It caches no messages and listens to raw events, so a message from before a restart is like any."""

    def __init__(self, link: Link, chats: Sequence[DiscordChat], on_up: Callable[[], None]) -> None:
        super().__init__(intents=INTENTS, allowed_mentions=discord.AllowedMentions.none(), max_messages=None)
        self._link, self._chats, self._on_up = link, chats, on_up
        self._under_way: set[asyncio.Future[Any]] = set()
        self._servers_with_commands: set[int] = set()
        self.tree = app_commands.CommandTree(self)
        for server in {chat.server for chat in chats}:
            for command in commands_for(OrderTaker(self._chats_in(server))):
                self.tree.add_command(command, guild=discord.Object(server))

    async def offer_commands(self, server: int) -> None:
        if server not in self._servers_with_commands:
            with trying_to("register its slash commands"):
                await self.tree.sync(guild=discord.Object(server))
            self._servers_with_commands.add(server)

    async def close(self) -> None:
        """What is being stored gets time to finish. Anything cut short is found by the next catch-up."""
        self._chats = ()
        if self._under_way:
            _, unfinished = await asyncio.wait(self._under_way, timeout=_GRACE_SECONDS)
            for handler in unfinished:
                handler.cancel()
        await super().close()

    # The connection.

    async def on_ready(self) -> None:
        self._connection_changed(is_up=True)

    async def on_resumed(self) -> None:
        self._connection_changed(is_up=True)

    async def on_disconnect(self) -> None:
        self._connection_changed(is_up=False)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        note_gap(self._chats_in(guild.id))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._servers_with_commands.discard(guild.id)
        note_gap(self._chats_in(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        note_gap(self._chats_in(guild.id))

    # Messages and reactions.

    async def on_message(self, message: discord.Message) -> None:
        if message.guild:
            await self._pass(message.guild.id, lambda league: league.message_written(message))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self.on_message(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._disturbed(event)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self._pass(event.guild_id, lambda league: league.reaction_added(event))

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self._disturbed(event)

    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        await self._disturbed(event)

    # The server's members, channels and roles.

    async def on_member_join(self, member: discord.Member) -> None:
        await self._pass(member.guild.id, lambda league: league.member_changed(member))

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if before.roles != after.roles:
            await self._pass(after.guild.id, lambda league: league.member_changed(after))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._pass(channel.guild.id, lambda league: league.channel_changed(channel))

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self._pass(after.guild.id, lambda league: league.channel_changed(after))

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._pass(role.guild.id, lambda league: league.role_changed(role))

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if (before.permissions, before.position) != (after.permissions, after.position):
            await self._pass(after.guild.id, lambda league: league.role_changed(after))
        if before.permissions.administrator != after.permissions.administrator:
            await self._pass(after.guild.id, Outpost.rank_changed)

    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.owner_id != after.owner_id:
            await self._pass(after.id, Outpost.rank_changed)

    def _connection_changed(self, is_up: bool) -> None:
        self._link.is_up = is_up
        note_gap(self._chats)
        if is_up:
            self._on_up()

    async def _disturbed(
        self,
        event: discord.RawMessageDeleteEvent | discord.RawReactionActionEvent | discord.RawReactionClearEvent,
    ) -> None:
        await self._pass(
            event.guild_id, lambda league: league.message_disturbed(event.channel_id, event.message_id)
        )

    async def _pass(self, server: int | None, event: Callable[[Outpost], Awaitable[None]]) -> None:
        handler = asyncio.gather(*(chat.handle(event) for chat in self._chats_in(server)))
        self._under_way.add(handler)
        handler.add_done_callback(self._under_way.discard)
        await handler

    def _chats_in(self, server: int | None) -> list[DiscordChat]:
        return [chat for chat in self._chats if chat.server == server]


def note_gap(chats: Sequence[DiscordChat]) -> None:
    for chat in chats:
        if chat.outpost:
            chat.outpost.missed_something()
