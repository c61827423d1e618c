"""The bot's process: the real service, woken as its alarm would wake it, and started anew when it dies."""

import asyncio
from datetime import timedelta

from bot.service.fetching import Fetcher
from bot.service.league import RETRY, LeagueService
from bot.service.ledger import Ledger
from bot.service.reading import ReplyReader
from storage.database import StorageError
from tests.proof import pond
from tests.proof.faults import Crash, FaultyDatabase, FaultyFeed

DOWNTIMES = (0, 0, 1, 20, 600, 7200, 50_000)


class Process:
    """`findings` are the faults that only show while it runs. `last_state` is what the teams go by."""

    def __init__(self, database, opening, chat, clock, dice):
        self.findings = []
        self.last_state = opening.found(clock.now())[0]
        self._database, self._opening, self._chat = database, opening, chat
        self._clock, self._dice = clock, dice
        self._service = None
        self._wake_at = clock.now()

    async def run_until(self, moment):
        while (due := min(filter(None, [self._wake_at, self._chat.next_arrival]), default=None)) and (
            due <= moment
        ):
            await self._clock.advance(due)
            try:
                await self._work()
            except Crash:
                pass
            except StorageError:
                self._wake_at = self._clock.now() + RETRY
            if self._dice.dead:
                await self.kill(timedelta(seconds=self._dice.random.choice(DOWNTIMES)))
        await self._clock.advance(moment)

    async def kill(self, downtime):
        self._dice.dead = True
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        self._chat.disconnect()
        self._service, self._dice.dead = None, False
        self._wake_at = self._clock.now() + downtime

    def compare_with_replay(self):
        replayed = self._service and Ledger(self._database, pond.LEAGUE, self._clock.now).state
        if replayed and replayed != self._service.ledger.state:
            self.findings.append(("replay", f"it differs from the live state at {self._clock.now()}"))

    async def _work(self):
        service = self._service = self._service or await self._start()
        await self._chat.deliver()
        await service.settle()
        self.last_state = service.ledger.state
        self._wake_at = await service.next_wake()
        if self._wake_at and self._wake_at <= self._clock.now():
            self.findings.append(
                ("spinning", f"it has nothing to do at {self._clock.now()}, but will not rest")
            )
            self._wake_at = self._clock.now() + timedelta(hours=6)

    async def _start(self):
        ledger = Ledger(FaultyDatabase(self._database, self._dice), pond.LEAGUE, self._clock.now)
        workers = [Fetcher(ledger, FaultyFeed(self._dice))]
        service = LeagueService(ledger, self._chat, ReplyReader(ledger, {}), workers)
        await service.load(lambda: self._opening, lambda state: self._opening.rules)
        return service
