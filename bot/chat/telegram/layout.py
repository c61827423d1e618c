"""The channels that a league has, who belongs in each, and what people call them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bot.chat.telegram.people import People
from bot.config.league import LeagueConfig
from relay.basics import TeamId
from relay.channels import LEAGUE, QUEUE, Channel, mirror_channel, team_channel, team_of


@dataclass(frozen=True)
class Layout:
    """With `shares_bot`, other leagues use the same token, so a /bind has to name this one."""

    config: LeagueConfig
    teams: Mapping[TeamId, str]
    control: TeamId | None
    shares_bot: bool

    @cached_property
    def people(self) -> People:
        return People(self.config)

    @property
    def delays_observers(self) -> bool:
        return self.config.observers == "delayed"

    @property
    def needed(self) -> list[Channel]:
        """Posts to these wait until they are bound."""
        return [QUEUE, *(team_channel(team) for team in self.teams if team != self.control)]

    @property
    def mirrors(self) -> list[Channel]:
        return [mirror_channel(team) for team in self.teams] if self.delays_observers else []

    @property
    def channels(self) -> list[Channel]:
        return [QUEUE, LEAGUE, *map(team_channel, self.teams), *self.mirrors]

    def may_read(self, user: int, channel: Channel) -> bool:
        """For someone whom the config names."""
        own = self.people.of_team(team_of(channel))
        return channel == LEAGUE or user in self.people.commissioners or user in own

    def admits_observers(self, channel: Channel) -> bool:
        return not self.delays_observers if team_of(channel) else channel != QUEUE

    def name(self, channel: Channel) -> str:
        kind, _, team = channel.partition(":")
        if not team:
            return "the queue" if channel == QUEUE else "the league channel"
        return f"the {'channel' if kind == 'team' else kind} of {self.teams.get(team, team)}"

    def command(self, channel: Channel, verb: str = "bind") -> str:
        team = team_of(channel)
        words = team if team and team.lower() not in (QUEUE, LEAGUE) else channel.replace(":", " ")
        return f"/{verb} {self.config.id} {words}" if self.shares_bot else f"/{verb} {words}"

    def find(self, words: str) -> Channel | None:
        """The one channel that the words after /bind name."""
        wanted = " ".join(words.casefold().split())
        if wanted in (QUEUE, LEAGUE):
            return wanted
        by_name = {
            channel
            for team, name in self.teams.items()
            for channel in (team_channel(team), mirror_channel(team))
            if wanted in _spellings(channel, name)
        }
        by_id = {channel for channel in self.channels if wanted in _spellings(channel)}
        found = by_id or by_name.intersection(self.channels)
        return found.pop() if len(found) == 1 else None


def _spellings(channel: Channel, name: str = "") -> list[str]:
    kind, _, team = channel.partition(":")
    called = " ".join((name or team).casefold().split())
    return [f"{kind} {called}", called] if kind == "team" else [f"{kind} {called}"]
