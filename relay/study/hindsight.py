"""What players really scored, and the lineup that would have been best."""

import math
from collections.abc import Iterable, Mapping, Sequence

from relay.basics import Player, PlayerId
from relay.control.choices import fill_slots
from relay.facts import Lineup
from relay.figures import Figures
from relay.rules.lineups import as_listed
from relay.sports import Sport
from relay.state import State, Week
from relay.study.blobs import Blobs
from relay.study.measures import HORIZON

Points = Mapping[PlayerId, float]


def total(points: Points, players: Iterable[PlayerId | None]) -> float:
    """As in scoring, a player without points has none."""
    return round(math.fsum(points.get(player, 0) for player in players if player), 2)


class Hindsight:
    def __init__(self, state: State, blobs: Blobs, finished: Sequence[Week]) -> None:
        self._calendar = sorted({*state.weeks, *state.season_weeks})
        self.points = {week.number: found for week in finished if (found := _accepted(state, blobs, week))}

    def ahead(self, first: int) -> list[int]:
        """Those of the next weeks of play, from `first` on, whose points are in."""
        coming = [week for week in self._calendar if week >= first][:HORIZON]
        return [week for week in coming if week in self.points]

    def margin(
        self, got: Sequence[PlayerId | None], given: Sequence[PlayerId | None], weeks: Sequence[int]
    ) -> float | None:
        margins = [total(self.points[week], got) - total(self.points[week], given) for week in weeks]
        return round(math.fsum(margins), 2) + 0.0 if margins else None


def _accepted(state: State, blobs: Blobs, week: Week) -> Points | None:
    """The newest read that best explains the scores that stand. So a correction counts once approved."""

    def explained(points: Points) -> int:
        return sum(total(points, week.lineups[team]) == score for team, score in week.scores.items())

    names = dict.fromkeys(read.figures for read in reversed(state.feed_history(week.number, "points").reads))
    reads = [points for name in names if (points := _points_of(blobs.figures(name)))]
    return max(reads, key=explained, default=None)


def _points_of(figures: Figures) -> Points:
    return {player: line.points for player, line in figures.lines.items() if line.points is not None}


def best_lineup(sport: Sport, roster: Iterable[Player], points: Points) -> Lineup:
    """An empty slot is legal, so nobody who lost points is in it."""
    useful = [player for player in roster if points.get(player.id, 0) >= 0]
    useful.sort(key=lambda player: (-points.get(player.id, 0), player.id))
    return as_listed(sport.slots, fill_slots(sport, useful))


def left_on_bench(slots: Sequence[str], played: Lineup, best: Lineup, points: Points) -> dict[str, float]:
    """Charged to the slot of the starter who should have sat, however the others would then shift."""
    left = dict.fromkeys(slots, 0.0)
    for index, (slot, starter) in enumerate(zip(slots, played, strict=True)):
        if starter is None or starter not in best:
            entering = best[index]
            while entering is not None and entering in played:
                entering = best[played.index(entering)]
            left[slot] = round(left[slot] + total(points, [entering]) - total(points, [starter]), 2)
    return left
