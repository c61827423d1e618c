"""One seeded season: a plan of who acts when, played under faults and then judged by the oracle."""

import asyncio
import logging
import random
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from bot.service.clock import SimulatedClock
from tests.proof import loop, oracle, pond
from tests.proof.faults import STORMY, Crash, Dice
from tests.proof.flaky_chat import FlakyChat
from tests.proof.people import People
from tests.proof.process import DOWNTIMES, Process

# Seconds from a deadline. Most of what can be misjudged is within a second of one.
AROUND = (-50_000, -9000, -600, -1, -1, 0, 0, 1, 900)
HABITS = {
    "bids": ("bid", "bid_in_two_parts", "edit_bid", "offer"),
    "lineups": ("set_lineup", "answer"),
    "predictions": ("pick", "pick", "answer"),
}


@dataclass
class Result:
    findings: list
    met: Counter  # how often each fault struck
    points: int  # at which the process could have died
    posts: list


def random_plan(seed, weeks):
    """(moment, act, arguments), where an act is a method of `People`, or an outage."""
    chance, plan = random.Random(f"plan {seed}"), []
    for week in weeks:
        for deadline, acts in HABITS.items():

            def near(offsets=AROUND, closes=pond.instant(week, deadline)):  # noqa: B008
                return closes + timedelta(seconds=chance.choice(offsets))

            plan += [(near(), act, (team, week)) for team in pond.WRITERS for act in acts]
            plan += [(near((offset, offset + 2000)), "decide_cards", ()) for offset in (-8000, 5, 9000)]
            if chance.random() < 0.3:
                plan.append((near(), "outage", (timedelta(seconds=chance.choice(DOWNTIMES)),)))
    return sorted(plan, key=lambda step: step[0])


def play(seed, weeks=(5, 6), odds=STORMY, plan=None, crash_at=None):
    clock, dice = SimulatedClock(pond.START), Dice(seed, odds, crash_at)
    logging.disable(logging.CRITICAL)
    try:
        with pond.scratch_database() as database:
            season = _Season(seed, weeks, database, clock, dice)
            return loop.run(season.play(plan or random_plan(seed, weeks)), clock)
    finally:
        logging.disable(logging.NOTSET)


class _Season:
    def __init__(self, seed, weeks, database, clock, dice):
        self._weeks, self._database, self._clock, self._dice = weeks, database, clock, dice
        self._chat = FlakyChat(dice, clock.now)
        self._process = Process(database, pond.opening(weeks), self._chat, clock, dice)
        self._people = People(seed, self._chat, self._process, clock)

    async def play(self, plan):
        process = self._process
        asyncio.get_running_loop().set_exception_handler(self._note_stray_error)
        for moment, act, arguments in plan:
            await process.run_until(max(moment, self._clock.now()))
            if act == "outage":
                process.compare_with_replay()
                await process.kill(*arguments)
            else:
                await getattr(self._people, act)(*arguments)
        await process.run_until(self._clock.now())
        points = self._dice.points
        await self._end_calmly()
        found = oracle.findings(self._database, process.last_state, self._chat, self._people)
        posts = [(post.written_at, post.text) for shown in self._chat.posts.values() for post in shown]
        return Result([*process.findings, *found], +self._dice.met, points, posts)

    async def _end_calmly(self):
        """The faults last to the season's end. Then the bot is given time to finish what they held up."""
        await self._process.run_until(pond.instant(self._weeks[-1], "final"))
        self._process.compare_with_replay()
        self._dice.odds = {}
        await self._process.kill(timedelta())  # so that it asks for what the platform dropped
        for _ in range(len(self._weeks) + 2):
            await self._process.run_until(self._clock.now() + timedelta(hours=7))
            await self._people.decide_cards()
        await self._process.run_until(self._clock.now())
        self._process.compare_with_replay()

    def _note_stray_error(self, _loop, context):
        if not isinstance(context.get("exception"), Crash):
            self._process.findings.append(("error", f"{context['message']}: {context.get('exception')!r}"))
