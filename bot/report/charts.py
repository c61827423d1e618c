"""The geometry of the charts. Templates draw it as SVG, which needs no script and follows the theme."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from bot.report.numbers import signed
from relay.basics import TeamId
from relay.study.intervals import Difference, Series
from relay.study.scores import Bin

# The plotting area of a small chart, inside the view box that its template gives.
LEFT, RIGHT, TOP, BOTTOM = 40, 212, 8, 124


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around_zero(cls, values: Iterable[float | None], start: float, end: float) -> "Scale":
        known = [0.0, *(value for value in values if value is not None)]
        margin = (max(known) - min(known)) * 0.04 or 1
        return cls(min(known) - margin, max(known) + margin, start, end)

    def __call__(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 2)

    def ticks(self, most: float = 5.5) -> list[tuple[float, str]]:
        """Round values, each with its place."""
        rough = (self.high - self.low) / most
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 2.5, 5, 10) if power * factor >= rough)
        digits = next(digits for digits in count() if math.isclose(round(step, digits), step))
        values = (n * step for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1))
        return [(self(value), signed(value, digits)) for value in values]


def forest(differences: Iterable[Difference | None]) -> Scale:
    """In percent of the column's width, so that the chart fits any screen and its text keeps its size."""
    found = filter(None, differences)
    return Scale.around_zero((v for one in found for v in (one.low, one.estimate, one.high)), 2, 98)


@dataclass(frozen=True)
class Race:
    """Running totals of the weekly differences from the control, all on one scale."""

    y: Scale
    weeks: tuple[int, int]
    lines: Mapping[TeamId, Sequence[tuple[float, float]]]
    totals: Mapping[TeamId, float]

    def path(self, team: TeamId) -> str:
        return " ".join(f"{x},{y}" for x, y in self.lines[team])


def race(series: Mapping[TeamId, Series]) -> Race | None:
    weeks = sorted({week for one in series.values() for week in one})
    if not weeks:
        return None
    running = {
        team: [0.0, *accumulate(sum(one.get(week, ())) for week in weeks)]
        for team, one in series.items()
        if one
    }
    x = Scale(0, len(weeks), LEFT, RIGHT)
    y = Scale.around_zero((total for totals in running.values() for total in totals), BOTTOM, TOP)
    lines = {team: [(x(n), y(total)) for n, total in enumerate(totals)] for team, totals in running.items()}
    return Race(y, (weeks[0], weeks[-1]), lines, {team: totals[-1] for team, totals in running.items()})


CONFIDENCE = Scale(0.5, 1, LEFT, RIGHT)
SHARE_WON = Scale(0, 1, BOTTOM, TOP)


def radius(one: Bin, most_picks: int) -> float:
    """The area shows how many picks the bin holds."""
    return round(max(1.5, 8 * math.sqrt(one.picks / most_picks)), 2)
