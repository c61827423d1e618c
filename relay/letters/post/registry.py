"""The table from an event's type to the function that writes its letters."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from relay import events
from relay.channels import LEAGUE, team_channel
from relay.letters.letter import Letter
from relay.state import State, Week
from relay.turn import Turn
from relay.viewing import league_view, team_view
from relay.views import TeamView

E = TypeVar("E", bound=events.Event)
Letters: TypeAlias = Iterator[Letter]

WRITERS: dict[type[events.Event], Callable[[Turn, Any], Letters]] = {}


def on(kind: type[E]) -> Callable[[Callable[[Turn, E], Letters]], Callable[[Turn, Any], Letters]]:
    def register(writer: Callable[[Turn, E], Letters]) -> Callable[[Turn, Any], Letters]:
        WRITERS[kind] = writer
        return writer

    return register


def views(state: State, week: Week | None = None) -> list[TeamView]:
    league = league_view(state, week)
    return [team_view(state, team.id, week, league) for team in state.managed]


def to_all(state: State, title: str, body: str) -> Letters:
    yield from (Letter(team_channel(team.id), "notice", title, body, relayed=True) for team in state.managed)
    yield Letter(LEAGUE, "notice", title, body)
