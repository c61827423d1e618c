"""The one poller of a token.

Asking for updates from an offset makes Telegram forget those before it, so the offset moves only past
updates that are stored. One that cannot be stored yet is held: it stays with Telegram, and so do the later
ones of its chat, while other chats go on being heard for as far as one page reaches.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from telegram import Update

from bot.chat.telegram.api import PAGE, Api
from bot.chat.telegram.errors import ConflictError
from bot.chat.telegram.league import League
from bot.chat.telegram.router import NotYetError, Router
from bot.chat.telegram.watch import Watch
from bot.chat.types import ChatError
from relay.errors import CommishError
from relay.words import listed

log = logging.getLogger(__name__)

LONG_POLL_SECONDS = 25
RETRY_SECONDS = 3
LONGEST_RETRY_SECONDS = 30
UNPARSED = (
    "Telegram sent an update that the bot could not parse. If a reply has had no receipt, have it sent again "
    "as plain text, and upgrade python-telegram-bot."
)


@dataclass
class Backlog:
    """What a round of polling left with Telegram. `held` gives the cause for each chat."""

    held: dict[int, str] = field(default_factory=dict)
    runs_on: bool = False

    def reason_for(self, league: League) -> str | None:
        if self.runs_on:
            return "More updates wait behind those that cannot be confirmed yet."
        return next((self.held[chat] for chat in league.bindings.chats.values() if chat in self.held), None)


class Poller:
    def __init__(self, api: Api, router: Router) -> None:
        self._api, self._router = api, router
        self._watches: dict[str, Watch] = {}
        self._offset: int | None = None
        self._stored: set[int] = set()  # but not confirmed
        self._turn = asyncio.Lock()
        self._catching_up = 0
        self._long_poll: asyncio.Task[list[dict[str, Any]]] | None = None
        self._running: asyncio.Task[None] | None = None
        self._last_complaint = ""

    def listen_for(self, league: League) -> None:
        self._watches[league.layout.config.id] = Watch(league)
        self._running = self._running or asyncio.create_task(self._run())

    async def stop(self) -> None:
        tasks = [task for task in (self._running, self._long_poll) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def catch_up(self, league: League) -> None:
        """Takes the long poll's place, since Telegram allows one request at a time."""
        self._catching_up += 1
        try:
            if self._long_poll:
                self._long_poll.cancel()
            async with self._turn:
                backlog = await self._drain()
        finally:
            self._catching_up -= 1
        if reason := backlog.reason_for(league):
            raise ChatError(reason)

    async def _run(self) -> None:
        pause = 0.0
        while True:
            try:
                pause = await self._listen()
            except Exception as error:
                self._complain(error)
                for league in self._router.leagues:
                    league.host.fell_behind()
                asked = error.retry_after if isinstance(error, ChatError) else None
                pause = asked or min(pause + RETRY_SECONDS, LONGEST_RETRY_SECONDS)
            await asyncio.sleep(pause)

    async def _listen(self) -> float:
        """Waits for updates and delivers them. Returns how long to pause before the next time."""
        async with self._turn:
            if self._catching_up:
                return 0
            self._long_poll = poll = asyncio.create_task(self._fetch(LONG_POLL_SECONDS))
            await asyncio.wait([poll])
            if poll.cancelled():
                return 0
            backlog = await self._drain(poll.result())
        for league in self._router.leagues:
            if backlog.reason_for(league):
                league.host.fell_behind()
        # Telegram answers at once while anything is unconfirmed.
        return RETRY_SECONDS if backlog.held or self._stored else 0

    async def _fetch(self, wait: int) -> list[dict[str, Any]]:
        await self._api.connect()
        # An offset is used once. Kept, it could confirm unseen updates after Telegram restarts their ids.
        offset, self._offset = self._offset, None
        try:
            return await self._api.updates(offset, wait)
        except ConflictError as error:
            for watch in list(self._watches.values()):
                await watch.conflict(error)
            raise ChatError("Another program is polling with this token.") from None

    async def _drain(self, page: list[dict[str, Any]] | None = None) -> Backlog:
        while True:
            page = await self._fetch(wait=0) if page is None else page
            backlog = await self._deliver(page)
            if self._offset is None:
                backlog.runs_on = len(page) >= PAGE
                await self._report(backlog)
                return backlog
            page = None

    async def _deliver(self, page: list[dict[str, Any]]) -> Backlog:
        backlog, numbers = Backlog(), [raw["update_id"] for raw in page]
        self._stored.intersection_update(numbers)
        may_confirm = not self._router.unopened
        for number, raw in zip(numbers, page, strict=True):
            if number in self._stored or await self._store(raw, backlog):
                self._stored.add(number)
            else:
                may_confirm = False
            if may_confirm:
                self._offset = number + 1
        return backlog

    async def _store(self, raw: dict[str, Any], backlog: Backlog) -> bool:
        try:
            update = Update.de_json(raw, self._api.bot)
        except Exception as error:
            log.error("Telegram: update %s cannot be parsed (%s)", raw["update_id"], type(error).__name__)
            for league in self._router.leagues:
                await league.host.alert(UNPARSED)
            return True
        chat = update.effective_chat.id if update.effective_chat else 0
        if chat in backlog.held:
            return False
        try:
            await self._router.deliver(update)
        except NotYetError:
            backlog.held[chat] = "A command waits for another league on this token to open."
        except Exception as error:
            self._complain(error)
            known = error if isinstance(error, CommishError) else "The process's log has the details."
            backlog.held[chat] = f"A message is not stored yet, and is being tried again. {known}"
        return chat not in backlog.held

    async def _report(self, backlog: Backlog) -> None:
        why = next(iter(backlog.held.values()), None)
        if unopened := self._router.unopened:
            why = (
                f"This bot also serves {listed(unopened)}, which is not running, so it confirms no update. "
                "Mend that league or take it out of the config, and start again."
            )
        for league in self._router.leagues:
            watch = self._watches[league.layout.config.id]
            # A league whose store is failing cannot be told, and must not keep the others from their news.
            with suppress(CommishError):
                await watch.held(why)
                if not backlog.reason_for(league):
                    await watch.heard_all()
        if why is None:
            self._last_complaint = ""

    def _complain(self, error: Exception) -> None:
        """Once for as long as the same thing keeps failing."""
        if str(error) != self._last_complaint:
            self._last_complaint = str(error)
            log.warning("Telegram: %s", error, exc_info=not isinstance(error, CommishError))
