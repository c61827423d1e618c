"""Who a Telegram user is in one league. The config names all but the observers."""

from telegram import User

from bot.chat.types import Person
from bot.config.league import LeagueConfig
from relay.basics import TeamId

ANONYMOUS = (
    "That came in the name of a group or channel, so the bot cannot tell who sent it, and it does not count. "
    'Turn off "Remain anonymous" in your admin rights, or send as yourself, and do it again.'
)


class People:
    def __init__(self, config: LeagueConfig) -> None:
        self.commissioners = config.commissioners
        self._writers = {team: (*own.operators, *own.bots) for team, own in config.teams.items()}
        self.players = tuple(dict.fromkeys(user for users in self._writers.values() for user in users))

    def of_team(self, team: TeamId | None) -> tuple[int, ...]:
        return self._writers.get(team or "", ())

    def teams_of(self, user: int) -> frozenset[TeamId]:
        return frozenset(team for team, users in self._writers.items() if user in users)

    def is_named(self, user: int) -> bool:
        return user in self.commissioners or user in self.players

    def person(self, user: User) -> Person:
        return Person(
            id=str(user.id),
            name=user.full_name,
            commissioner=user.id in self.commissioners,
            teams=self.teams_of(user.id),
            observer=not self.is_named(user.id),
        )
