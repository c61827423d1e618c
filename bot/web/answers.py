"""Runs each form once, however often it is submitted, and keeps its answer for the page that follows."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from bot.chat.types import Answer

KEPT = 500

Action: TypeAlias = Callable[[], Coroutine[Any, Any, Answer]]


class Answers:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[Answer]] = {}

    async def once(self, key: str, action: Action) -> Answer:
        """What was refused changed nothing, so it may be tried again."""
        task = self._tasks.get(key)
        if task is None or (task.done() and ((answer := self.given(key)) is None or answer.refused)):
            task = self._tasks[key] = asyncio.create_task(action())
            if len(self._tasks) > KEPT:
                del self._tasks[next(iter(self._tasks))]
        # The action ends whole even if its browser has gone.
        return await asyncio.shield(task)

    def given(self, key: str) -> Answer | None:
        task = self._tasks.get(key)
        succeeded = task and task.done() and not task.cancelled() and task.exception() is None
        return task.result() if task and succeeded else None
