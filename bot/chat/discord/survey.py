"""A league's roles and channels as they are now, and what stands in the way of making the rest.

It is fetched, not read from the gateway's cache: that lags behind the bot's own changes, and `doctor`
has none.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

import discord

from bot.chat.discord.link import not_invited
from bot.chat.discord.permissions import BOT_IN_CHANNEL, BOT_IN_SERVER, invite_link, lacking
from bot.chat.discord.site import Site
from relay.words import counted, listed

MOST_CHANNELS, MOST_IN_CATEGORY, MOST_ROLES = 500, 50, 250

Place: TypeAlias = discord.TextChannel | discord.CategoryChannel
T = TypeVar("T", bound=discord.Role | Place)


@dataclass
class Survey:
    """`roles` and `places` are the league's own, by key. `hidden` places exist, but not for the bot."""

    site: Site
    guild: discord.Guild
    me: discord.Member
    all_channels: Sequence[discord.abc.GuildChannel]
    invite: str
    roles: dict[str, discord.Role] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)

    @property
    def channels(self) -> dict[str, discord.TextChannel]:
        return {key: place for key, place in self.places.items() if isinstance(place, discord.TextChannel)}

    @property
    def missing_roles(self) -> list[str]:
        return [key for key in self.site.roles if key not in self.roles]

    @property
    def missing_rooms(self) -> list[str]:
        return [key for key in self.site.rooms if key not in self.places and key not in self.hidden]

    def obstacles(self) -> list[str]:
        """Why nothing can be made, each with its mend."""
        return [*self._lacking_in_server(), *self._over_the_caps()]

    def roles_out_of_reach(self) -> list[str]:
        above = [role.name for role in self.roles.values() if role >= self.me.top_role]
        mend = "In Server Settings, Roles, drag the bot's role above the league's."
        return [f"The bot cannot give or take the role {listed(above)}. {mend}"] if above else []

    def closed_channels(self) -> dict[str, str]:
        """The channels that the bot cannot fully use, each with its mend."""
        held = {key: channel.permissions_for(self.me) for key, channel in self.channels.items()}
        held |= dict.fromkeys(self.hidden, discord.Permissions.none())
        return {
            key: shut_out_of(self.site.label(key), missing)
            for key, permissions in held.items()
            if (missing := lacking(permissions, BOT_IN_CHANNEL))
        }

    def _lacking_in_server(self) -> Iterator[str]:
        if missing := lacking(self.me.guild_permissions, BOT_IN_SERVER):
            yield f"The bot lacks {missing}. Give that to its role, or invite it again with {self.invite}"

    def _over_the_caps(self) -> Iterator[str]:
        yield from _over("The server", "role", len(self.guild.roles), len(self.missing_roles), MOST_ROLES)
        yield from _over(
            "The server", "channel", len(self.all_channels), len(self.missing_rooms), MOST_CHANNELS
        )
        for parent, wanted in Counter(self.site.rooms[key].parent for key in self.missing_rooms).items():
            if category := self.places.get(parent or ""):
                held = sum(channel.category_id == category.id for channel in self.all_channels)
                yield from _over(f"The category {category.name}", "channel", held, wanted, MOST_IN_CATEGORY)


def shut_out_of(label: str, missing: str) -> str:
    return f"In {label} the bot lacks {missing}. Allow the bot that under Edit Channel, Permissions."


def _over(where: str, noun: str, held: int, wanted: int, cap: int) -> Iterator[str]:
    if wanted and held + wanted > cap:
        yield (
            f"{where} has {counted(held, noun)} and the league needs {wanted} more, but Discord allows "
            f"{cap}. Remove {held + wanted - cap}."
        )


async def take_survey(client: discord.Client, site: Site) -> Survey:
    assert client.user is not None, "the client has logged in"
    try:
        guild = await client.fetch_guild(site.server, with_counts=False)
    except (discord.NotFound, discord.Forbidden):
        raise not_invited(client, site.server) from None
    me, channels = await guild.fetch_member(client.user.id), await guild.fetch_channels()
    survey = Survey(site, guild, me, channels, invite_link(client.application_id or 0, site.server))
    survey.roles = _own(site, site.roles, guild.roles)
    survey.places = _own(site, site.rooms, [channel for channel in channels if isinstance(channel, Place)])
    survey.hidden = {key for key in survey.missing_rooms if await _is_hidden(guild, site.id_of(key))}
    return survey


def _own(site: Site, keys: Iterable[str], things: Iterable[T]) -> dict[str, T]:
    """By the remembered id, or the remembered random draft name. A mere namesake is a stranger's."""
    things = list(things)
    by_id, by_name = {thing.id: thing for thing in things}, {thing.name: thing for thing in things}
    found = {
        key: by_id.get(known) if (known := site.id_of(key)) else by_name.get(site.made[key])
        for key in keys
        if key in site.made
    }
    return {key: thing for key, thing in found.items() if thing is not None}


async def _is_hidden(guild: discord.Guild, channel: int | None) -> bool:
    """Being left out of the list does not prove a channel deleted: only "not found" does."""
    if channel is None:
        return False
    try:
        await guild.fetch_channel(channel)
    except discord.NotFound:
        return False
    except discord.Forbidden:
        return True
    return True
