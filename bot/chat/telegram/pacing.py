"""Keeps sends within Telegram's rates."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Timer:
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep


class Rate:
    """At most `count` sends in any `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._latest: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    def wait(self, now: float) -> float:
        is_full = len(self._latest) == self._latest.maxlen
        return self._latest[0] + self._seconds - now if is_full else 0

    def count(self, now: float) -> None:
        self._latest.append(now)


class Pacer:
    def __init__(self, timer: Timer) -> None:
        self._timer = timer
        self._overall = Rate(30, 1)
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._rates: dict[int, list[Rate]] = {}

    @asynccontextmanager
    async def turn(self, chat: int) -> AsyncIterator[None]:
        """One send. Those to one chat go in the order in which they asked, and hold up no other chat."""
        is_group = chat < 0
        rates = self._rates.setdefault(chat, [Rate(1, 1), Rate(20, 60)] if is_group else [Rate(1, 1)])
        async with self._locks[chat]:
            while (wait := max(rate.wait(self._timer.now()) for rate in (*rates, self._overall))) > 0:
                await self._timer.sleep(wait)
            self._overall.count(self._timer.now())
            try:
                yield
            finally:
                # Counted from the answer, since a slow request may have reached Telegram only just now.
                for rate in rates:
                    rate.count(self._timer.now())
