"""Keeps people's roles in step with the config, and keeps operators from observing."""

import discord

from bot.chat.discord.errors import noting
from bot.chat.discord.layout import OBSERVER, team_role
from bot.chat.discord.link import all_members, find_member
from bot.chat.discord.site import Site
from bot.chat.interface import Host
from relay.basics import TeamId
from relay.words import listed


class Membership:
    def __init__(self, site: Site, host: Host) -> None:
        self._site, self._host = site, host
        self._prefix = f"{site.prefix}enrolled/"

    async def repair(self, guild: discord.Guild) -> list[str]:
        """Returns what only a person can mend."""
        faults: list[str] = []
        wanted = {
            (key, user)
            for key, team in self._site.league.teams.items()
            for user in (*team.operators, *team.bots)
        }
        enrolled = await self._enrolled()
        for team, user in sorted(enrolled - wanted):
            with noting(faults, f"take {self._site.label(team_role(team))} from the user {user}"):
                await self._dismiss(guild, team, user)
        for member in await all_members(guild):
            with noting(faults, f"take the observers' role from {member.display_name}, who operates a team"):
                await self.stop_observing(member)
        for team, user in sorted(wanted):
            with noting(faults, f"give {self._site.label(team_role(team))} to the user {user}"):
                if (team, user) not in enrolled:
                    await self._host.remember(f"{self._prefix}{team}/{user}", "")
                await self._enrol(guild, team, user)
        return faults

    async def stop_observing(self, member: discord.Member) -> None:
        """Takes the observers' role from someone who also operates a team."""
        observers = self._site.id_of(OBSERVER)
        if observers is None or not self._site.holds(member, OBSERVER):
            return
        person = self._site.person(member)
        if person.teams and not person.commissioner:
            await member.remove_roles(discord.Object(observers), reason="An operator cannot also observe")
            teams = listed([self._site.teams[team] for team in sorted(person.teams)])
            await self._host.alert(
                f"{person.name} operates {teams} and also held the observers' role, which the bot has taken "
                "away. They may have seen what other teams wrote."
            )

    async def _enrolled(self) -> set[tuple[TeamId, int]]:
        """Who has a role by the config's word, and so loses it when the config no longer names them."""
        keys = (
            key.removeprefix(self._prefix).rpartition("/") for key in await self._host.recall(self._prefix)
        )
        return {(team, int(user)) for team, _, user in keys}

    async def _enrol(self, guild: discord.Guild, team: TeamId, user: int) -> None:
        role, member = self._site.id_of(team_role(team)), await find_member(guild, user)
        if role and member and not self._site.holds(member, team_role(team)):
            await member.add_roles(discord.Object(role), reason="Named in the league's config")

    async def _dismiss(self, guild: discord.Guild, team: TeamId, user: int) -> None:
        role, member = self._site.id_of(team_role(team)), await find_member(guild, user)
        if role and member and self._site.holds(member, team_role(team)):
            await member.remove_roles(discord.Object(role), reason="No longer in the league's config")
        await self._host.remember(f"{self._prefix}{team}/{user}", None)
