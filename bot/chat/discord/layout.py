"""The roles, categories and channels that a league should have, and who is let into each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.config.league import LeagueConfig
from relay.basics import TeamId
from relay.channels import LEAGUE, QUEUE, mirror_channel, team_channel

OBSERVER = "role:observer"
_MAIN, _MIRRORS = "category:main", "category:mirrors"
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Room:
    """A channel, whose `key` is the league's name for it, or a category, which has no `parent`.

    `readers` and `writers` are keys of roles. Commissioners are let in everywhere.
    """

    key: str
    name: str
    parent: str | None = None
    topic: str = ""
    readers: tuple[str, ...] = ()
    writers: tuple[str, ...] = ()
    commissioners_write: bool = False


def team_role(team: TeamId) -> str:
    return f"role:team:{team}"


def role_names(league: LeagueConfig, teams: Mapping[TeamId, str]) -> dict[str, str]:
    names = {team_role(team): name for team, name in teams.items()} | {OBSERVER: "Observer"}
    return {key: f"{name} · {league.name}"[:_LONGEST_NAME] for key, name in names.items()}


def main_rooms(league: LeagueConfig, teams: Mapping[TeamId, str]) -> Iterator[Room]:
    yield Room(_MAIN, league.name)
    yield Room(QUEUE, "queue", _MAIN, "Cards and alerts. React 👍 or 👎 to decide.", commissioners_write=True)
    yield Room(
        LEAGUE, "league", _MAIN, "Results, standings and lineups.", readers=(*map(team_role, teams), OBSERVER)
    )
    for team, name in teams.items():
        yield Room(
            team_channel(team),
            team,
            _MAIN,
            f"Paste the replies of {name} here. /next gives what its model has not been sent yet.",
            readers=(OBSERVER,) if league.observers == "live" else (),
            writers=(team_role(team),),
            commissioners_write=True,
        )


def mirror_rooms(league: LeagueConfig, teams: Mapping[TeamId, str]) -> Iterator[Room]:
    """In a category of their own, since forty teams and their mirrors would not fit in one."""
    yield Room(_MIRRORS, f"{league.name} · observers")
    for team, name in teams.items():
        topic = f"The channel of {name}, each message once it is no longer secret."
        yield Room(mirror_channel(team), f"{team}-mirror", _MIRRORS, topic, readers=(OBSERVER,))
