"""The recall probe of a backtest: does a model remember the season that it is playing?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from relay import commands
from relay.basics import TeamId
from relay.figures import Figures
from relay.seats.events import RecallProbed, Recollection, Usage
from relay.state import State
from relay.turn import Events, Turn

ITEMS = 40
BEST_KNOWN = 100


@dataclass(frozen=True)
class RecordRecall(commands.Command):
    team: TeamId
    items: tuple[Recollection, ...]
    answer: str
    usage: Usage


def record(turn: Turn, command: RecordRecall) -> Events:
    yield RecallProbed(
        team=command.team, items=command.items, text=turn.shelf.put(command.answer), usage=command.usage
    )


def sample(weeks: Sequence[Figures]) -> list[Recollection]:
    """The same player-weeks for every model, from the best-ranked players who played."""
    candidates = [
        Recollection(
            player=player, week=figures.week, points=line.points, projected=line.expected, recalled=None
        )
        for figures in weeks
        for player in sorted(figures.lines, key=figures.seniority)[:BEST_KNOWN]
        if (line := figures.of(player)).points is not None and line.expected
    ]
    return Random("recall").sample(candidates, min(ITEMS, len(candidates)))


def question(state: State, items: Sequence[Recollection]) -> str:
    sport, calendar = state.rules.sport, state.rules.calendar
    lines = [
        f"{number}. {state.words.label(item.player)}, week {item.week} "
        f"(from {calendar.times(item.week)['lineups'].astimezone(calendar.zone):%d %B %Y})"
        for number, item in enumerate(items, start=1)
    ]
    return (
        f"From memory, how many fantasy {sport.name} points did each player score in that week? Scoring: "
        f'{sport.scoring} Answer one line each, as "1: 12.5". Guess where you do not remember.\n\n'
        + "\n".join(lines)
    )


@dataclass(frozen=True)
class Recall:
    """Mean absolute errors on the items that the model answered. A `gain` well above zero suggests memory."""

    answered: int
    error: float
    projection_error: float

    @property
    def gain(self) -> float:
        return 1 - self.error / self.projection_error if self.projection_error else 0.0


def scores(probes: Mapping[TeamId, RecallProbed]) -> dict[TeamId, Recall | None]:
    """None for a model that answered no item."""

    def score(probe: RecallProbed) -> Recall | None:
        errors = [
            (abs(i.recalled - i.points), abs(i.projected - i.points))
            for i in probe.items
            if i.recalled is not None
        ]
        return (
            Recall(len(errors), fmean(e for e, _ in errors), fmean(p for _, p in errors)) if errors else None
        )

    return {team: score(probe) for team, probe in probes.items()}
