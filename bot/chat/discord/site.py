"""One league's place on a server: which ids are its own, and who is who in it."""

from collections.abc import Mapping

import discord

from bot.chat.discord import layout
from bot.chat.discord.layout import OBSERVER, Room, team_role
from bot.chat.types import Person
from bot.config.league import LeagueConfig
from relay.basics import TeamId
from relay.channels import Channel


def server_of(league: LeagueConfig) -> int:
    assert league.discord.server is not None, "the config demands it of a league on Discord"
    return league.discord.server


def notes_prefix(league: LeagueConfig) -> str:
    """With the server in it, so that a league that moves starts afresh."""
    return f"discord/{server_of(league)}/"


class Site:
    """`made` holds, by key, the id of each role and room, or the draft name of one that is being made."""

    def __init__(self, league: LeagueConfig, teams: Mapping[TeamId, str], notes: Mapping[str, str]) -> None:
        self.league, self.teams, self.server = league, teams, server_of(league)
        self.prefix = notes_prefix(league)
        self.made_prefix = f"{self.prefix}made/"
        self.made = {
            key.removeprefix(self.made_prefix): value
            for key, value in notes.items()
            if key.startswith(self.made_prefix)
        }
        self.roles = layout.role_names(league, teams)
        self.rooms = {room.key: room for room in self._rooms()}

    def _rooms(self) -> list[Room]:
        # Mirrors outlive the setting, since posts may still be on their way to them.
        mirrors = list(layout.mirror_rooms(self.league, self.teams))
        wanted = self.league.observers == "delayed" or any(room.key in self.made for room in mirrors)
        return [*layout.main_rooms(self.league, self.teams), *(mirrors if wanted else ())]

    def id_of(self, key: str) -> int | None:
        value = self.made.get(key, "")
        return int(value) if value.isdecimal() else None

    def key_of(self, snowflake: int) -> str | None:
        return next((key for key, value in self.made.items() if value == str(snowflake)), None)

    def channel_at(self, place: discord.abc.Snowflake | None) -> Channel | None:
        """The league's name for one of its channels. A thread goes by its channel's."""
        if place is None:
            return None
        return self.key_of(place.parent_id if isinstance(place, discord.Thread) else place.id)

    def label(self, key: str) -> str:
        if key in self.roles:
            return f"the role {self.roles[key]}"
        room = self.rooms[key]
        return f"#{room.name}" if room.parent else f"the category {room.name}"

    def listed_teams(self, user: int) -> frozenset[TeamId]:
        """The teams for which the config names this id."""
        teams = self.league.teams
        return frozenset(key for key, team in teams.items() if user in (*team.operators, *team.bots))

    def is_listed(self, user: int) -> bool:
        return user in self.league.commissioners or bool(self.listed_teams(user))

    def holds(self, user: discord.abc.User, role: str) -> bool:
        role_id = self.id_of(role)
        return isinstance(user, discord.Member) and role_id is not None and user.get_role(role_id) is not None

    def person(self, user: discord.abc.User, webhook: int | None = None) -> Person:
        """A bot or webhook is only what the config says: its roles and its chosen name count for nothing."""
        user_id = webhook or user.id
        teams = self.listed_teams(user_id)
        if user.bot or webhook:
            return Person(id=str(user_id), name=user.display_name, teams=teams)
        teams |= {team for team in self.teams if self.holds(user, team_role(team))}
        return Person(
            id=str(user_id),
            name=user.display_name,
            commissioner=user_id in self.league.commissioners,
            teams=teams,
            observer=self.holds(user, OBSERVER) and not teams,
        )
