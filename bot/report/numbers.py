"""How the report writes numbers. A dash is an unknown, and a minus sign is a real one."""

from relay.study.boards import Job
from relay.study.intervals import Difference
from relay.study.measures import written

DIGITS: dict[Job, int] = {"managing": 1, "forecasting": 3}


def plain(value: float | None, digits: int = 1) -> str:
    return written(value, digits, signed=False)


def signed(value: float | None, digits: int = 1) -> str:
    return written(value, digits, signed=True)


def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


def place(rank: float | None) -> str:
    return "–" if rank is None else f"{round(rank, 1):g}"


def interval(difference: Difference | None, digits: int = 1) -> str:
    if difference is None or difference.low is None:
        return ""
    return f"{signed(difference.low, digits)} to {signed(difference.high, digits)}"


FILTERS = {"plain": plain, "signed": signed, "percent": percent, "place": place, "interval": interval}
