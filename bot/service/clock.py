"""The two clocks: APScheduler as an alarm for the real one, and a simulated one that is moved by hand."""

import asyncio
import logging
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from bot.service.league import RETRY, LeagueService
from relay.errors import CommishError

if TYPE_CHECKING:
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

log = logging.getLogger(__name__)

# A host that sleeps, or has its clock set, is noticed within this time.
HEARTBEAT = timedelta(minutes=1)


def real_now() -> datetime:
    return datetime.now(UTC)


class Alarm:
    """Ticks one league whenever it asks, and at its next due instant. Its jobs need not be kept."""

    def __init__(self, scheduler: "AsyncIOScheduler", service: LeagueService) -> None:
        self._scheduler, self._service = scheduler, service
        self._ticking: asyncio.Task[None] | None = None
        self._wanted = False
        self._stopped = False

    def start(self) -> None:
        self._service.wake = self._wake
        self._wake()

    async def stop(self) -> None:
        """A step under way is a transaction in a thread, so it ends whole even if its task is cancelled."""
        self._stopped = True
        if self._ticking:
            _, unfinished = await asyncio.wait([self._ticking], timeout=5)
            for task in unfinished:
                task.cancel()
        await self._service.stop()

    def _wake(self) -> None:
        self._wanted = True
        if self._ticking is None and not self._stopped:
            self._ticking = asyncio.create_task(self._tick_while_wanted())

    async def _ring(self) -> None:
        self._wake()

    async def _tick_while_wanted(self) -> None:
        wait = HEARTBEAT
        while self._wanted and not self._stopped:
            self._wanted = False
            wait = await self._tick()
        self._ticking = None
        if not self._stopped:
            self._scheduler.add_job(
                self._ring, "date", run_date=real_now() + wait, id=self._service.id,
                replace_existing=True, misfire_grace_time=None,
            )  # fmt: skip

    async def _tick(self) -> timedelta:
        """Returns how long to sleep. A fault is logged and tried again, and reaches no other league."""
        service = self._service
        try:
            await service.tick()
            due = await service.next_wake()
        except Exception as error:
            log.error("%s: %s", service.id, error, exc_info=not isinstance(error, CommishError))
            service.fault, self._wanted = str(error), False
            return RETRY
        service.fault = None
        return min(due - service.now(), HEARTBEAT) if due else HEARTBEAT


class SimulatedClock:
    def __init__(self, start: datetime) -> None:
        self._now = start.astimezone(UTC)

    def now(self) -> datetime:
        return self._now

    async def advance(self, to: datetime, services: Iterable[LeagueService] = ()) -> None:
        """Move to `to`, stopping at each instant on the way at which one of the services has work."""
        services, to = list(services), to.astimezone(UTC)
        while True:
            for service in services:
                await service.settle()
            if self._now >= to:
                return
            wakes = [wake for service in services if (wake := await service.next_wake()) and wake > self._now]
            self._now = min([to, *wakes])
