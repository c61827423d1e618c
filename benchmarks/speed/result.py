"""One measure and its target."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Literal


@dataclass(frozen=True)
class Result:
    name: str
    ratio: float
    bound: Literal["at most", "at least"]
    target: float
    detail: str

    @property
    def is_met(self) -> bool:
        return self.ratio <= self.target if self.bound == "at most" else self.ratio >= self.target

    def __str__(self) -> str:
        verdict = "ok  " if self.is_met else "MISS"
        return f"{verdict} {self.name:<44} {self.ratio:5.2f}  ({self.bound} {self.target:g})  {self.detail}"


def seconds(work: Callable[[], object]) -> float:
    started = perf_counter()
    work()
    return perf_counter() - started
