"""Many leagues in one process: their memory, and all of them replying at the last second."""

import asyncio
import resource
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

from benchmarks.speed.result import Result
from benchmarks.speed.season import Moment, Season, cloned, running
from bot.config.league import LeagueConfig
from bot.wiring import on_the_clock
from relay.state import State

CROWD = 100


def _peak_kilobytes(config: LeagueConfig, moment: Moment, path: Path, leagues: int) -> int:
    async def reply_everywhere() -> None:
        async with running(config, path, leagues, lambda: moment.at) as services:
            for service in services:
                for team in moment.replies:
                    await service.hear(moment.message(team))
                await service.settle()

    asyncio.run(reply_everywhere())
    # Unlike getrusage's, this mark does not carry over from the parent.
    status = Path("/proc/self/status")
    if status.exists():
        return next(
            int(line.split()[1]) for line in status.read_text().splitlines() if line.startswith("VmHWM")
        )
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def _memory(season: Season) -> Result:
    peaks = []
    for leagues in (1, 10):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            path = cloned(season.late, leagues)
            peaks.append(
                fresh.submit(_peak_kilobytes, season.config, season.late, path, leagues).result() / 1024
            )
    return Result(
        "Peak memory with 10 times the leagues",
        peaks[1] / peaks[0],
        "at most",
        3,
        f"{peaks[1]:.0f} MB with 10, {peaks[0]:.0f} with 1",
    )


async def _last_second(season: Season) -> Result:
    """The clock runs on in real time from a second before `bids`, while APScheduler ticks every league."""
    moment, started = season.early, None
    deadline = season.config.calendar.times(1)["bids"]

    def now():
        return deadline + timedelta(seconds=-1 if started is None else perf_counter() - started - 1)

    def bids_counted(state: State) -> int | None:
        lists = [state.week.entries[team].bids for team in moment.replies]
        return sum(len(placed) == 1 for placed in lists) if "bids" in state.week.passed else None

    async with running(season.config, cloned(moment, CROWD), CROWD, now) as services:
        sent = [(service, team) for team in moment.replies for service in services]
        stamps = [deadline - timedelta(seconds=1 - number / len(sent)) for number in range(len(sent))]

        async def arrive(service, team, sent_at) -> None:
            await asyncio.sleep((sent_at - now()).total_seconds())
            await service.hear(moment.message(team, sent_at))

        async with on_the_clock(SimpleNamespace(leagues={service.id: service for service in services})):
            started = perf_counter()
            await asyncio.gather(*(arrive(*who, sent_at) for who, sent_at in zip(sent, stamps, strict=True)))
            for service in services:
                await service.settle()
        counted = sum([await service.read(bids_counted) or 0 for service in services])
    detail = f"{counted} of {len(sent)} replies, all settled in {perf_counter() - started:.0f} s"
    return Result(
        f"Share on time, {CROWD} leagues at the last second", counted / len(sent), "at least", 1, detail
    )


def measure(season: Season) -> Iterator[Result]:
    yield _memory(season)
    yield asyncio.run(_last_second(season))
