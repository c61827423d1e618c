"""The state of the connection, as the leagues that share it see it."""

from collections.abc import Sequence

import discord

from bot.chat.discord.permissions import invite_link
from bot.chat.types import ChatError


def not_invited(client: discord.Client, server: int) -> ChatError:
    link = invite_link(client.application_id or 0, server)
    return ChatError(
        f"The bot is not in the server {server}. Check `discord.server`, and invite the bot with {link}",
        lasting=True,
    )


class Link:
    """`client` is replaced whenever the connection has to be made from nothing, so nobody keeps it."""

    def __init__(self) -> None:
        self._client: discord.Client | None = None
        self.is_up = False
        self.failure: ChatError | None = None

    @property
    def client(self) -> discord.Client:
        if self._client is None:
            raise self._why_down()
        return self._client

    def use(self, client: discord.Client | None) -> None:
        self._client, self.is_up = client, False

    def guild(self, server: int) -> discord.Guild:
        """Fails unless the gateway is up, since only then is the cache of members and channels true."""
        if not self.is_up:
            raise self._why_down()
        guild = self.client.get_guild(server)
        if guild is None:
            raise not_invited(self.client, server)
        if guild.unavailable:
            raise ChatError("Discord reports an outage of the server.")
        return guild

    def _why_down(self) -> ChatError:
        if self.failure:
            return ChatError(str(self.failure), lasting=self.failure.lasting)
        return ChatError("The bot is not connected to Discord, and keeps trying.")


async def all_members(guild: discord.Guild) -> Sequence[discord.Member]:
    """From the cache only if that is complete."""
    return list(guild.members) if guild.chunked else [m async for m in guild.fetch_members(limit=None)]


async def find_member(guild: discord.Guild, user: int) -> discord.Member | None:
    """Discord is asked before anyone is taken for absent, since the cache may still be filling."""
    try:
        return guild.get_member(user) or await guild.fetch_member(user)
    except discord.NotFound:
        return None
