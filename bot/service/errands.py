"""Slow work for one league, such as a fetch or a model's answer, kept off the path of replies."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

# An errand that breaks would be started again at once by the tick that its end asks for.
REST_AFTER_A_FAULT = 15


class Errands:
    def __init__(self, league: str, finished: Callable[[], None]) -> None:
        self._league, self._finished = league, finished
        self._running: dict[str, asyncio.Task[None]] = {}
        self._resting: set[str] = set()

    def start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Does nothing if an errand of that name is under way."""
        if name not in self._running and name not in self._resting:
            self._running[name] = asyncio.create_task(self._run(name, work))

    async def wait(self, name: str | None = None) -> bool:
        """Until that errand, or all now under way, have ended. False if there was none."""
        tasks = [task for key, task in self._running.items() if name in (None, key)]
        if tasks:
            await asyncio.wait(tasks)
        return bool(tasks)

    async def stop(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception:
            log.exception("%s: %s failed, and will be tried again", self._league, name)
            self._resting.add(name)
            asyncio.get_running_loop().call_later(REST_AFTER_A_FAULT, self._resting.discard, name)
        finally:
            del self._running[name]
        self._finished()
