"""Differences from the control, with intervals that hold for a whole board at once.

The week is the unit: games and teams of one week share their luck, so a resample takes or leaves it whole.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Verdict: TypeAlias = Literal["ahead", "behind", "statistically level", "too early"]
# For each week, the paired differences from the control in it. Above zero is better than the control.
Series: TypeAlias = Mapping[int, Sequence[float]]
Array: TypeAlias = NDArray[np.float64]

ALPHA = 0.05
FEWEST_WEEKS = 4
RESAMPLES = 2000
SEED = 0
_NO_SPREAD = 1e-9
# Mean 0 and variance 1. With signs alone, four weeks would have only 16 resamples.
_WEIGHTS = np.array([sign * np.sqrt(size) for sign in (-1, 1) for size in (0.5, 1, 1.5)])


@dataclass(frozen=True)
class Difference:
    weeks: int
    estimate: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def verdict(self) -> Verdict:
        if self.low is None or self.high is None:
            return "too early"
        return "ahead" if self.low > 0 else "behind" if self.high < 0 else "statistically level"


def compare(board: Mapping[str, Series], resamples: int = RESAMPLES) -> dict[str, Difference]:
    """Each row's mean difference. The chance that any interval misses its true value is about `ALPHA`."""
    samples = {name: _Sample.of(series) for name, series in board.items()}
    judged = {name: sample for name, sample in samples.items() if sample.can_be_judged}
    resampled = _bootstrap_multiplier(list(judged.values()), resamples)
    differences = {}
    for name, sample in samples.items():
        weeks, mean = len(sample.weeks), sample.mean
        if name in judged and mean is not None:
            student = float(stdtrit(weeks - 1, 1 - ALPHA / 2 / len(judged)))
            reach = max(student, resampled) * sample.error
            differences[name] = Difference(weeks, _tidy(mean), _tidy(mean - reach), _tidy(mean + reach))
        else:
            differences[name] = Difference(weeks, None if mean is None else _tidy(mean))
    return differences


@dataclass(frozen=True)
class _Sample:
    weeks: list[int]
    sums: Array
    counts: Array

    @classmethod
    def of(cls, series: Series) -> "_Sample":
        weeks = sorted(week for week, values in series.items() if len(values))
        sums = np.array([sum(series[week]) for week in weeks], dtype=float)
        return cls(weeks, sums, np.array([len(series[week]) for week in weeks], dtype=float))

    @property
    def mean(self) -> float | None:
        return float(self.sums.sum() / self.counts.sum()) if self.weeks else None

    @property
    def error(self) -> float:
        return float(_jackknife_error(self.sums, self.counts))

    @property
    def can_be_judged(self) -> bool:
        """Weeks that all differ by one amount show no spread to judge it by, unless they do not differ."""
        return len(self.weeks) >= FEWEST_WEEKS and (self.error > _NO_SPREAD or not self.sums.any())


def _jackknife_error(sums: Array, counts: Array) -> Array:
    """Leaves out one week at a time. With weeks of one size, this is the usual standard error."""
    without = (sums.sum(axis=-1, keepdims=True) - sums) / (counts.sum() - counts)
    error: Array = without.std(axis=-1) * np.sqrt(len(counts) - 1)
    return error


def _bootstrap_multiplier(samples: Sequence[_Sample], resamples: int) -> float:
    """How many standard errors the board's most extreme row strays by chance, in a wild bootstrap."""
    weeks = sorted({week for sample in samples for week in sample.weeks})
    # The legacy generator's stream is frozen, so an upgrade of numpy cannot change a report.
    weights = _WEIGHTS[np.random.RandomState(SEED).randint(len(_WEIGHTS), size=(resamples, len(weeks)))]
    extreme = np.zeros(resamples)
    for sample in samples:
        residuals = sample.sums - (sample.mean or 0) * sample.counts
        sums = weights[:, np.searchsorted(weeks, sample.weeks)] * residuals
        errors = _jackknife_error(sums, sample.counts)
        strayed = np.abs(sums.sum(axis=1)) / sample.counts.sum()
        extreme = np.maximum(extreme, strayed / np.where(errors > _NO_SPREAD, errors, np.inf))
    return float(np.quantile(extreme, 1 - ALPHA))


def _tidy(value: float) -> float:
    return round(value, 6) + 0.0
