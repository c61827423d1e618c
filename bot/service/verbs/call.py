"""One use of a command: who gave it, where, and what its answer may show."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.chat.types import Order
from bot.service.ledger import Step
from bot.service.reading import ReplyReader
from relay.basics import TeamId
from relay.channels import QUEUE, team_channel, team_of
from relay.errors import RefusedError
from relay.facts import Actor
from relay.state import State, Team


@dataclass(frozen=True)
class Call:
    """Unless the answer is `private`, everyone in the channel reads it, so the channel limits it too."""

    order: Order
    values: dict[str, str]
    step: Step
    reader: ReplyReader
    private: bool

    @property
    def state(self) -> State:
        return self.step.state

    @property
    def signature(self) -> tuple[Actor, str]:
        """Who gave the order, and why."""
        return self.order.author.actor, self.values.get("reason", "")

    @property
    def sent_at(self) -> datetime:
        """By the platform's clock, which may run a little ahead of the host's."""
        return min(self.order.at or self.step.now, self.step.now).astimezone(UTC)

    @property
    def sees_all(self) -> bool:
        return self.order.author.commissioner and (self.private or self.order.channel == QUEUE)

    def sees(self, team: TeamId) -> bool:
        author = self.order.author
        entitled = author.speaks_for(team) or (author.observer and self.state.rules.observers == "live")
        return self.sees_all or (entitled and (self.private or self.order.channel == team_channel(team)))

    def team(self) -> Team:
        """The team named, or else this channel's, or else the caller's only one."""
        teams = self.state.teams
        if written := self.values.get("team"):
            wanted = written.casefold()
            fits = [team for team in teams.values() if team.id.casefold() == wanted] or [
                team for team in teams.values() if wanted in map(str.casefold, (team.name, *team.aliases))
            ]
            if len(fits) == 1:
                return fits[0]
            raise RefusedError(f"{written!r} does not name one team. Use one of {', '.join(teams)}.")
        if team := self.implied_team():
            return team
        raise RefusedError(f"Name a team: {', '.join(teams)}.")

    def implied_team(self) -> Team | None:
        own = self.order.author.teams
        return self.state.teams.get(team_of(self.order.channel) or (min(own) if len(own) == 1 else ""))

    def week(self, default: int | None) -> int:
        written = self.values.get("week", "").lower().removeprefix("week").strip()
        if written and not (written.isdecimal() and len(written) < 4):
            raise RefusedError(f"{written!r} is not a week. Give its number.")
        if not written and default is None:
            raise RefusedError("No week fits that now. Give one, as in `week 5`.")
        return int(written or default or 0)
