"""A league's state together with its log. Every change goes through one `step`, which is one transaction."""

import asyncio
import gc
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

from relay import fold, league
from relay.basics import Digest
from relay.channels import Channel
from relay.commands import Command
from relay.errors import CommishError
from relay.league import Outcome
from relay.state import State
from relay.turn import Shelf
from storage import blobs, inbox, log, outbox
from storage.database import Database

T = TypeVar("T")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A replay makes many lasting objects and no cycles, so searching them for garbage only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
        # This pair moves them to the oldest generation, which they would reach only after two searches.
        gc.freeze()
        gc.unfreeze()
    finally:
        if was_on:
            gc.enable()


@dataclass
class Step:
    state: State
    now: datetime
    outcome: Outcome
    answers: list[outbox.Outgoing] = field(default_factory=list)
    set_aside: Collection[int] = ()  # inbox rows that could not be handled

    def do(self, command: Command) -> None:
        league.handle(self.state, command, self.now, self.outcome)

    def answer(self, channel: Channel, text: str, short: str) -> None:
        self.answers.append(outbox.Outgoing(channel, "answer", self.outcome.shelf.put(text), short))


class Ledger:
    """Hold `lock` to read `state` from another thread: a step changes it before it is committed."""

    def __init__(self, database: Database, league_id: str, now: Callable[[], datetime]) -> None:
        self.database, self.league, self.now = database, league_id, now
        self.lock = threading.RLock()
        self.blob = lru_cache(maxsize=32)(self._stored_blob)
        self._state: State | None = None
        self._head = log.Head()
        self._last_at: datetime | None = None

    @property
    def exists(self) -> bool:
        with self.database.reading() as connection:
            return log.head(connection, self.league).seq > 0

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self._replay()
        return self._state

    @property
    def seq(self) -> int:
        """Grows with every change."""
        return self._head.seq

    def text(self, name: Digest) -> str:
        return self.blob(name).decode()

    def texts(self, names: Iterable[Digest]) -> tuple[str, ...]:
        """In one transaction. They are not cached, as they would push out the feed's figures."""
        with self.database.reading() as connection:
            return tuple(blobs.get(connection, name).decode() for name in names)

    def begin(self, state: State, outcome: Outcome) -> None:
        with self.lock:
            self._commit(Step(state, state.started_at, outcome), ())
            self._state = state

    @contextmanager
    def step(self, done: Collection[int] = ()) -> Iterator[Step]:
        """Commits the events, their posts and the inbox rows `done` together, or none of them."""
        with self.lock:
            state, now = self.state, self.now()
            # The log's times never run backwards, even if the host's clock does.
            step = Step(state, max(now, self._last_at or now), Outcome(Shelf(self.blob)))
            try:
                yield step
                self._commit(step, done)
            except BaseException:
                if step.outcome.events:
                    self._state = None
                raise

    def do(self, command: Command) -> None:
        with self.step() as step:
            step.do(command)

    async def perform(self, command: Command) -> None:
        """`do`, from the event loop."""
        await asyncio.to_thread(self.do, command)

    def read(self, at_state: Callable[[State], T]) -> T:
        with self.lock:
            return at_state(self.state)

    async def look(self, at_state: Callable[[State], T]) -> T:
        """A quick look at the committed state, from the event loop. It waits in a thread only for a step."""
        if self.lock.acquire(blocking=False):
            try:
                if self._state is not None:
                    return at_state(self._state)
            finally:
                self.lock.release()
        return await asyncio.to_thread(self.read, at_state)

    def _commit(self, step: Step, done: Collection[int]) -> None:
        outcome = step.outcome
        if not (outcome.events or step.answers or done):
            return
        posts = [
            outbox.Outgoing(
                letter.channel, letter.kind, outcome.shelf.put(letter.text), letter.short, letter.card
            )
            for letter in outcome.letters
        ]
        with self.database.writing() as connection:
            blobs.put(connection, outcome.shelf.new)
            head = log.append(connection, self.league, self._head, step.now, outcome.events)
            outbox.add(connection, self.league, step.now, posts + step.answers)
            inbox.finish(connection, done)
            if step.set_aside:
                inbox.set_aside(connection, step.set_aside)
        self._head, self._last_at = head, step.now

    def _replay(self) -> State:
        with _collector_paused(), self.database.reading() as connection:
            self._head = log.head(connection, self.league)
            self._last_at = log.last_time(connection, self.league)
            state = fold.replay(log.history(connection, self.league))
        if state is None:
            raise CommishError(f"League {self.league} has not started. `commish run` starts it.")
        return state

    def _stored_blob(self, name: Digest) -> bytes:
        with self.database.reading() as connection:
            return blobs.get(connection, name)
