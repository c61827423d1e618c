"""Who a browser is: all the links that it has opened, taken together."""

from dataclasses import dataclass

from bot.chat.types import Person
from bot.config.load import Config
from bot.web.links import Link
from relay.basics import TeamId
from relay.channels import LEAGUE, Channel, mirror_channel, team_channel, team_of


@dataclass(frozen=True)
class Visitor:
    """`links` has the strongest role first."""

    links: tuple[Link, ...]
    config: Config

    @property
    def commissioner(self) -> bool:
        return any(link.role == "commissioner" for link in self.links)

    @property
    def leagues(self) -> list[str]:
        return [league for league in self.config.leagues if self._links_for(league)]

    @property
    def studied(self) -> list[str]:
        """The leagues whose report it may read. Whoever pastes for a team must see no grade."""
        if not self.commissioner and any(link.team for link in self.links):
            return []
        return self.leagues

    def person(self, league: str, team: TeamId | None = None) -> Person:
        """Signed with the link of `team`, where the visitor operates several."""
        links = self._links_for(league)
        signer = next((link for link in links if link.role == "commissioner" or link.team == team), links[0])
        return Person(
            id=f"web:{signer.id}",
            name=f"Operator of {signer.name}" if signer.team else signer.name,
            commissioner=self.commissioner,
            teams=frozenset(link.team for link in links if link.team),
            observer=self._watches_live(league),
        )

    def speaks_for(self, league: str, team: TeamId) -> bool:
        return any(link.role == "commissioner" or link.team == team for link in self._links_for(league))

    def reads(self, league: str, channel: Channel) -> bool:
        if not self._links_for(league):
            return False
        if self.commissioner or channel == LEAGUE:
            return True
        if team := team_of(channel):
            return self.speaks_for(league, team) or self._watches_live(league)
        return channel.startswith(mirror_channel("")) and self._observes(league)

    def channel_for(self, league: str, team: TeamId) -> Channel | None:
        """Where this visitor follows a team, if anywhere."""
        channels = team_channel(team), mirror_channel(team)
        return next((channel for channel in channels if self.reads(league, channel)), None)

    def _observes(self, league: str) -> bool:
        return any(link.role == "observer" for link in self._links_for(league))

    def _watches_live(self, league: str) -> bool:
        return self._observes(league) and self.config.leagues[league].observers == "live"

    def _links_for(self, league: str) -> list[Link]:
        """A league on another platform has its teams and observers there."""
        if league not in self.config.leagues:
            return []
        at_home = self.config.leagues[league].platform == "web"
        return [
            link
            for link in self.links
            if link.role == "commissioner" or (at_home and link.league in (None, league))
        ]
