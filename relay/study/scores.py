"""Scores for probability forecasts. An outcome is 1, 0, or 0.5 for a tie."""

import math
import sys
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from relay.study.records import Forecast

# Bins of confidence, each closed at the top. The first takes 50% too.
BIN_TOPS = (0.6, 0.7, 0.8, 0.9, 1.0)


@dataclass(frozen=True)
class Bin:
    confidence: float
    won: float
    picks: int


@dataclass(frozen=True)
class Scores:
    picks: int
    distance: float | None
    brier: float | None
    log_loss: float | None
    accuracy: float | None
    score_error: float | None
    calibration: tuple[Bin, ...]

    @property
    def calibration_error(self) -> float | None:
        """The mean gap between confidence and share won, with each bin weighed by its picks."""
        picks = sum(one.picks for one in self.calibration)
        gaps = math.fsum(abs(one.confidence - one.won) * one.picks for one in self.calibration)
        return gaps / picks if picks else None


def mean(values: Iterable[float | None]) -> float | None:
    """Of those that are known."""
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def brier(probability: float, outcome: float) -> float:
    return (probability - outcome) ** 2


def log_loss(probability: float, outcome: float) -> float:
    clipped = min(max(probability, sys.float_info.epsilon), 1 - sys.float_info.epsilon)
    return -outcome * math.log(clipped) - (1 - outcome) * math.log(1 - clipped)


def score(forecasts: Sequence[Forecast]) -> Scores:
    decided = [forecast for forecast in forecasts if forecast.outcome != 0.5]
    return Scores(
        picks=len(forecasts),
        distance=mean(
            abs(f.pick.confidence - f.control_probability)
            for f in forecasts
            if f.control_probability is not None
        ),
        brier=mean(brier(f.pick.confidence, f.outcome) for f in forecasts),
        log_loss=mean(log_loss(f.pick.confidence, f.outcome) for f in forecasts),
        accuracy=mean(f.outcome for f in decided),
        score_error=mean(f.score_error for f in forecasts),
        calibration=_calibration(decided),
    )


def _calibration(decided: Sequence[Forecast]) -> tuple[Bin, ...]:
    bins: list[list[Forecast]] = [[] for _ in BIN_TOPS]
    for forecast in decided:
        bins[bisect_left(BIN_TOPS, forecast.pick.confidence)].append(forecast)
    return tuple(
        Bin(fmean(f.pick.confidence for f in held), fmean(f.outcome for f in held), len(held))
        for held in bins
        if held
    )
