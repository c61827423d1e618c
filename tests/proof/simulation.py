"""One seeded season: a plan of who acts when, played under faults and then judged by the oracle."""

import asyncio
import logging
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from bot.service.clock import SimulatedClock
from tests.proof import loop, oracle, pond
from tests.proof.commissioner import Commissioner
from tests.proof.faults import STORMY, Crash, Dice
from tests.proof.flaky_chat import FlakyChat
from tests.proof.people import People
from tests.proof.plans import random_plan
from tests.proof.process import Process


@dataclass
class Result:
    findings: list
    met: Counter  # how often each fault struck
    points: int  # at which the process could have died
    posts: list


def play(seed, league=None, odds=STORMY, plan=None, crash_at=None):
    league = league or pond.league_of(seed)
    clock, dice = SimulatedClock(pond.START), Dice(seed, odds, crash_at)
    logging.disable(logging.CRITICAL)
    try:
        with pond.scratch_database() as database:
            season = _Season(seed, league, database, clock, dice)
            return loop.run(season.play(plan or random_plan(seed, league)), clock)
    finally:
        logging.disable(logging.NOTSET)


class _Season:
    def __init__(self, seed, league, database, clock, dice):
        self._league, self._database, self._clock, self._dice = league, database, clock, dice
        self._chat = FlakyChat(dice, clock.now)
        self._process = Process(database, league.opening(), self._chat, clock, dice)
        self._people = People(seed, self._chat, self._process, clock)
        self._commissioner = Commissioner(seed, self._chat, self._process, clock, self._people)

    async def play(self, plan):
        process = self._process
        asyncio.get_running_loop().set_exception_handler(self._note_stray_error)
        for moment, act, arguments in plan:
            await process.run_until(max(moment, self._clock.now()))
            if act == "outage":
                process.compare_with_replay()
                await process.kill(*arguments)
            elif hasattr(self._commissioner, act):
                await getattr(self._commissioner, act)(*arguments)
            elif act == "queue" or not process.last_state.drafting:
                await getattr(self._people, act)(*arguments)
        await process.run_until(self._clock.now())
        points = self._dice.points
        await self._end_calmly()
        found = oracle.findings(
            self._league,
            self._database,
            process.last_state,
            self._chat,
            self._people.notes,
            self._commissioner,
        )
        posts = [(post.written_at, post.text) for shown in self._chat.posts.values() for post in shown]
        return Result([*process.findings, *found], +self._dice.met, points, posts)

    async def _end_calmly(self):
        """The faults last to the season's end. Then the bot is given time to finish what they held up."""
        await self._process.run_until(max(pond.instant(self._league.weeks[-1], "final"), self._clock.now()))
        self._process.compare_with_replay()
        self._dice.odds = {}
        await self._process.kill(timedelta())  # so that it asks for what the platform dropped
        for _ in range(len(self._league.weeks) + 2):
            await self._process.run_until(self._clock.now() + timedelta(hours=7))
            await self._commissioner.recard()
            await self._commissioner.decide_cards()
        await self._process.run_until(self._clock.now())
        self._process.compare_with_replay()

    def _note_stray_error(self, _loop, context):
        if not isinstance(context.get("exception"), Crash):
            self._process.findings.append(("error", f"{context['message']}: {context.get('exception')!r}"))
