"""Makes the roles and channels that are missing, and puts back permissions that have drifted.

Each is made under a random draft name that is remembered first, and renamed once its id is remembered.
So after a crash at any point the bot finds its own work again, and never takes over anyone else's.
"""

import re
import secrets
from collections.abc import Sequence
from typing import TypeAlias

import discord

from bot.chat.discord.errors import noting
from bot.chat.discord.layout import OBSERVER, Room
from bot.chat.discord.permissions import BOT, READER, SHUT_OUT, WRITER
from bot.chat.discord.survey import Place, Survey
from bot.chat.interface import Host
from relay.words import listed

Overwrites: TypeAlias = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]

_DRAFT_NAME = re.compile(r"commish-[0-9a-f]{16}")


class Provisioner:
    """One pass over a survey, which it keeps up to date with what it changes."""

    def __init__(self, survey: Survey, host: Host, commissioners: Sequence[discord.Member]) -> None:
        self._survey, self._site, self._host = survey, survey.site, host
        self._commissioners = commissioners

    async def repair(self) -> list[str]:
        """Returns what only a person can mend."""
        survey, faults = self._survey, self._survey.obstacles()
        may_create = not faults
        for key, name in self._site.roles.items():
            with noting(faults, f"set up {self._site.label(key)}"):
                if may_create and key in survey.missing_roles:
                    survey.roles[key] = await self._create_role(key)
                if role := survey.roles.get(key):
                    survey.roles[key] = await self._finish_role(key, role, name)
        for key, room in self._site.rooms.items():
            with noting(faults, f"set up {self._site.label(key)}"):
                if may_create and key in survey.missing_rooms:
                    survey.places[key] = await self._create_place(room)
                if place := survey.places.get(key):
                    survey.places[key] = await self._finish_place(room, place)
        return faults

    async def _create_role(self, key: str) -> discord.Role:
        name = await self._draft_name(key, "Give it again to anyone who held it and is not in the config.")
        return await self._survey.guild.create_role(name=name, permissions=discord.Permissions.none())

    async def _create_place(self, room: Room) -> Place:
        lost = (
            "What it held is gone, unsent posts follow, and any reply without a receipt must be sent again."
        )
        name = await self._draft_name(room.key, lost if room.parent else "")
        guild, overwrites = self._survey.guild, self._overwrites(room)
        if room.parent is None:
            return await guild.create_category(name, overwrites=overwrites)
        return await guild.create_text_channel(
            name, category=self._category(room), topic=room.topic, overwrites=overwrites
        )

    async def _draft_name(self, key: str, if_deleted: str) -> str:
        if self._site.id_of(key):
            await self._host.alert(
                f"Someone deleted {self._site.label(key)}, so the bot is making it anew. {if_deleted}".strip()
            )
        name = f"commish-{secrets.token_hex(8)}"
        await self._remember(key, name)
        return name

    async def _finish_role(self, key: str, role: discord.Role, name: str) -> discord.Role:
        await self._remember(key, str(role.id))
        if _DRAFT_NAME.fullmatch(role.name):
            return await role.edit(name=name) or role
        return role

    async def _finish_place(self, room: Room, place: Place) -> Place:
        """A name or category that a person chose is left alone. Permissions never are."""
        await self._remember(room.key, str(place.id))
        wanted = self._overwrites(room)
        if _by_id(place.overwrites) != _by_id(wanted):
            intruders = self._intruders(place, wanted)
            place = await place.edit(overwrites=wanted)
            if intruders and room.parent:
                await self._host.alert(
                    f"{self._site.label(room.key)} was open to {listed(intruders)}, and the bot has closed "
                    "it again. To let someone in, give them a team's role or the observers'."
                )
        if _DRAFT_NAME.fullmatch(place.name):
            place = await place.edit(name=room.name)
        category = self._category(room)
        if isinstance(place, discord.TextChannel) and place.category_id is None and category:
            place = await place.edit(category=category)
        return place

    def _overwrites(self, room: Room) -> Overwrites:
        roles = self._survey.roles
        return {
            self._survey.guild.default_role: SHUT_OUT,
            self._survey.me: BOT,
            **{roles[key]: READER for key in room.readers if key in roles},
            **{roles[key]: WRITER for key in room.writers if key in roles},
            **dict.fromkeys(self._commissioners, WRITER if room.commissioners_write else READER),
        }

    def _intruders(self, place: Place, wanted: Overwrites) -> list[str]:
        """Who was let in by hand. The observers' role is left out, since it comes and goes by the config."""
        expected = {*_by_id(wanted), self._site.id_of(OBSERVER)}
        everyone = self._survey.guild.default_role
        return [
            *(["everyone"] if place.permissions_for(everyone).view_channel else []),
            *(
                target.name if isinstance(target, discord.Role) else f"the user {target.id}"
                for target, overwrite in place.overwrites.items()
                if overwrite.view_channel and target.id not in expected
            ),
        ]

    def _category(self, room: Room) -> discord.CategoryChannel | None:
        place = self._survey.places.get(room.parent or "")
        return place if isinstance(place, discord.CategoryChannel) else None

    async def _remember(self, key: str, value: str) -> None:
        if self._site.made.get(key) != value:
            await self._host.remember(self._site.made_prefix + key, value)
            self._site.made[key] = value


def _by_id(overwrites: Overwrites) -> dict[int, tuple[discord.Permissions, discord.Permissions]]:
    return {target.id: overwrite.pair() for target, overwrite in overwrites.items()}
