"""What goes wrong, and when: the dice, and a database and a feed that obey them."""

import random
from collections import Counter
from contextlib import contextmanager

from bot.feeds.interface import Fetched
from relay.errors import CommishError
from relay.figures import Figures, Line
from storage.database import StorageError
from tests.support import tiny

STORMY = {
    "crash": 0.012,
    "commit fails": 0.008,
    "commit fails after taking effect": 0.005,
    "send fails": 0.04,
    "send fails after taking effect": 0.04,
    "catch-up fails": 0.1,
    "feed fails": 0.25,
    "delay": 0.3,
    "duplicate": 0.25,
    "drop": 0.1,
}


class Crash(BaseException):
    """The death of the process. No handler in the product catches it."""


class Dice:
    """`crash_at` is the number of one point to die at, whatever the odds."""

    def __init__(self, seed, odds, crash_at=None):
        self.random = random.Random(f"faults {seed}")
        self.odds, self.crash_at = odds, crash_at
        self.points = 0
        self.dead = False
        self.met = Counter()

    def roll(self, fault):
        happens = self.random.random() < self.odds.get(fault, 0)
        self.met[fault] += happens
        return happens

    def point(self, name):
        """The process may die here. Once it has, none of its tasks gets past any point."""
        if not self.dead:
            self.points += 1
            self.dead = self.roll("crash") or self.points == self.crash_at
            self.met[f"crash {name}"] += self.dead
        if self.dead:
            raise Crash


class FaultyDatabase:
    def __init__(self, real, dice):
        self._real, self._dice = real, dice

    def reading(self):
        if self._dice.dead:
            raise Crash
        return self._real.reading()

    @contextmanager
    def writing(self):
        with self._real.writing() as connection:
            yield connection
            self._dice.point("before a commit")
            if self._dice.roll("commit fails"):
                raise StorageError("The disk failed.")
        self._dice.point("after a commit")
        if self._dice.roll("commit fails after taking effect"):
            raise StorageError("The disk did not answer.")


def points_of(player, week):
    return (sum(player.encode()) * week) % 31


def figures_of(week):
    lines = {
        player: Line(
            rank=rank, projected=points_of(player, week + 1), owned=90 - rank, points=points_of(player, week)
        )
        for rank, player in enumerate((player["id"] for player in tiny.players()), start=1)
    }
    return Figures(week=week, lines=lines)


class FaultyFeed:
    def __init__(self, dice):
        self._dice = dice

    def fetch(self, week, purpose="projections"):
        self._dice.point("in a read of the feed")
        if self._dice.roll("feed fails"):
            raise CommishError("The feed is away.")
        return Fetched((), figures_of(week), {})
