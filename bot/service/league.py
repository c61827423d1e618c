"""One running league: its chat and its feed around the clerk, with all blocking work in threads."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import Protocol, TypeVar

from bot.chat.interface import Chat
from bot.chat.types import Answer, ChatError, Message, Order, Reaction
from bot.chat.verbs import VERBS
from bot.service.clerk import Clerk
from bot.service.courier import Courier
from bot.service.errands import Errands
from bot.service.fetching import FETCH
from bot.service.ledger import Ledger
from bot.service.opening import Opening
from bot.service.reading import ReplyReader
from relay import agenda, commands
from relay.basics import CardId, TeamId, digest
from relay.channels import Channel
from relay.fixtures.running import JoinStudy
from relay.settings import Rules
from relay.state import State
from storage import notes, outbox

T = TypeVar("T")
log = logging.getLogger(__name__)

RETRY = timedelta(seconds=15)
# Platforms' clocks differ a little from the host's.
RESCAN_MARGIN = timedelta(minutes=10)


class Worker(Protocol):
    """Something that does slow work for a league when its state calls for it: a feed, or API seats."""

    def wanted_at(self, state: State, now: datetime) -> list[datetime]:
        """When it next has work, other than what a change of the state brings."""

    async def start(self, errands: Errands, now: datetime) -> None:
        """Start whatever is due, and return at once."""


class LeagueService:
    """The `Host` of its chat. Nothing happens but through `tick`, which may be called at any time.

    `wake` is called whenever a tick is wanted at once; `next_wake` says when one is wanted otherwise.
    """

    def __init__(
        self, ledger: Ledger, chat: Chat, reader: ReplyReader, workers: Sequence[Worker] = ()
    ) -> None:
        self.id, self.ledger, self.chat = ledger.league, ledger, chat
        self.wake: Callable[[], None] = lambda: None
        self.teams: dict[TeamId, str] = {}
        self.control: TeamId | None = None
        self.fault: str | None = None  # why the last tick failed, if it did
        self._workers, self._errands = workers, Errands(ledger.league, finished=lambda: self.wake())
        self._clerk = Clerk(ledger, reader)
        self._courier = Courier(ledger, chat, self, finished=lambda: self.wake())
        self._ticking = asyncio.Lock()
        self._chat_is_open = False
        self._behind = True
        self._uninspected = True
        self._new_rules: Rules | None = None
        self._look_again: datetime | None = None
        self._ticked_at = ledger.now()

    async def load(
        self,
        opening: Callable[[], Opening],
        rules_now: Callable[[State], Rules],
        joining: Mapping[TeamId, str] | None = None,
    ) -> None:
        """Start the league if it has no log, or else replay it and note any change to its rules."""

        def load() -> None:
            if self.ledger.exists:
                self._new_rules = rules_now(self.ledger.state)
            else:
                self.ledger.begin(*opening().found(self.ledger.now()))
            if joining:
                self.ledger.do(JoinStudy(joining))
            self.teams = {team.id: team.name for team in self.ledger.state.teams.values()}
            self.control = self.ledger.state.control.id if self.ledger.state.control else None

        await asyncio.to_thread(load)

    async def tick(self) -> None:
        """Catch up, read the feed, handle the inbox, fire what is due, and start sending."""
        async with self._ticking, self._behind_if_it_fails():
            unsent = await self._go_round()
            while self._look_again == self._ticked_at:
                unsent = await self._go_round()
            if self._chat_is_open:
                self._courier.dispatch(unsent)

    async def settle(self) -> None:
        """Tick until nothing more can be done at this instant, and all that can be sent has been."""
        await self.tick()
        while any([await self._courier.wait(), await self._errands.wait()]):
            await self.tick()

    async def next_wake(self) -> datetime | None:
        def scheduled(state: State) -> list[datetime]:
            now = self.now()
            # Work that is overdue is under way, and asks for a tick when it ends.
            errands = [
                at for worker in self._workers for at in worker.wanted_at(state, now) if at > self._ticked_at
            ]
            return [item.at for item in agenda.upcoming(state)[:1]] + errands

        # What is overdue waits for whatever made the last tick stop short.
        own = [self._look_again] if self._look_again else await self.ledger.look(scheduled)
        return min(filter(None, [*own, self._courier.retry_at]), default=None)

    async def stop(self, grace: float = 5) -> None:
        self.wake = lambda: None
        await self._errands.stop()
        async with self._ticking:
            await self._errands.stop()
            await self._courier.stop(grace)

    async def read(self, look: Callable[[State], T]) -> T:
        """Look at the committed state. What `look` returns must not be part of it."""
        return await asyncio.to_thread(self.ledger.read, look)

    # The `Host` that the chat sees.

    def now(self) -> datetime:
        return self.ledger.now()

    async def hear(self, item: Message | Reaction | Order) -> None:
        if await asyncio.to_thread(self._clerk.receive, item):
            self.wake()

    async def ask(self, order: Order) -> Answer:
        await self.tick()
        if self._behind and order.verb in VERBS and VERBS[order.verb].writes:
            return Answer("The bot is still catching up with the chat. Try again in a moment.", refused=True)
        answer = await asyncio.to_thread(self._clerk.ask, order)
        self.wake()
        return answer

    def fell_behind(self) -> None:
        self._behind = True
        self.wake()

    def retry_posts(self, channel: Channel) -> None:
        self._courier.retry_now(channel)
        self.wake()

    def inspect_again(self) -> None:
        self._uninspected = True
        self.wake()

    async def rescan_from(self) -> datetime:
        return await self.read(agenda.oldest_open) - RESCAN_MARGIN

    async def waiting_cards(self) -> dict[str, CardId]:
        def by_ref(state: State) -> dict[str, CardId]:
            with self.ledger.database.reading() as connection:
                return {
                    ref: card
                    for card, ref in outbox.card_refs(connection, self.id, list(state.waiting)).items()
                }

        return await self.read(by_ref)

    async def recall(self, prefix: str) -> dict[str, str]:
        def read() -> dict[str, str]:
            with self.ledger.database.reading() as connection:
                return notes.read(connection, self.id, prefix)

        return await asyncio.to_thread(read)

    async def remember(self, key: str, value: str | None) -> None:
        def write() -> None:
            with self.ledger.database.writing() as connection:
                notes.write(connection, self.id, key, value)

        await asyncio.to_thread(write)

    async def alert(self, text: str, key: str | None = None) -> None:
        if not await self.ledger.look(lambda state: key in state.alerts):
            log.warning("%s: %s", self.id, text)
            await self.ledger.perform(commands.Alert(text, key))
            self.wake()

    async def clear_alert(self, key: str) -> None:
        if await self.ledger.look(lambda state: key in state.alerts):
            await self.ledger.perform(commands.ClearAlert(key))

    # The stages of a tick.

    @asynccontextmanager
    async def _behind_if_it_fails(self) -> AsyncIterator[None]:
        """A tick that broke off may have left a split paste half heard."""
        try:
            yield
        except BaseException:
            self._behind = True
            raise

    async def _go_round(self) -> list[outbox.StoredPost]:
        """Returns what there is to send."""
        horizon = self._ticked_at = self.now()
        try:
            is_due = await self._hear_all(horizon)
        except ChatError as error:
            log.warning("%s: the chat cannot be reached, so its deadlines wait: %s", self.id, error)
            self._look_again = horizon + max(RETRY, timedelta(seconds=error.retry_after or 0))
            if error.lasting:
                await self.ledger.perform(
                    commands.Alert(f"The chat cannot be reached, so deadlines wait. {error}", "chat")
                )
            unsent = await asyncio.to_thread(self._courier.unsent)
        else:
            await self.clear_alert("chat")
            if is_due:
                # A packet or a week's end goes by the read that is due with it.
                await self._errands.wait(FETCH)
                await self._start_errands(horizon)
                await self._errands.wait(FETCH)
            unsent = await asyncio.to_thread(self._work, horizon)
            await self._start_errands(horizon)
        return unsent

    async def _hear_all(self, horizon: datetime) -> bool:
        """Returns whether anything is due."""
        if not self._chat_is_open:
            await self.chat.open(self)
            self._chat_is_open = True
        due = await self.ledger.look(
            lambda state: [item for item in agenda.upcoming(state) if item.at <= horizon]
        )
        # A split paste is whole only if the chat holds no further part.
        if self._behind or due or self._look_again:
            self._behind = False
            try:
                await self.chat.catch_up()
            except BaseException:
                self._behind = True
                raise
        if self._uninspected or any(item.what == "instant" and item.instant == "packet" for item in due):
            self._uninspected = False
            try:
                await self._inspect()
            except BaseException:
                self._uninspected = True
                raise
        return bool(due)

    async def _inspect(self) -> None:
        findings = [finding for finding in await self.chat.inspect() if finding.level != "ok"]
        found = {f"access {digest(finding.text)[:12]}": finding.text for finding in findings}
        for key in await self.read(lambda state: list(state.alerts)):
            if key.startswith("access ") and key not in found:
                await self.clear_alert(key)
        for key, text in found.items():
            await self.alert(text, key)

    async def _start_errands(self, now: datetime) -> None:
        for worker in self._workers:
            await worker.start(self._errands, now)

    def _work(self, horizon: datetime) -> list[outbox.StoredPost]:
        """All that blocks in a tick, in one trip to a thread. Returns what there is to send."""
        self._look_again = self._clerk.work(horizon)
        # New rules come in only once the past has been judged by the old ones.
        if self._new_rules and self._look_again is None:
            self._clerk.adopt(self._new_rules)
            self._new_rules = None
        return self._courier.unsent()
