"""Sends the outbox: in order within a channel, channels side by side, and nothing ever dropped."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.chat.interface import Chat, Host
from bot.chat.types import ChatError, Post
from bot.service.ledger import Ledger
from relay.basics import digest
from relay.channels import Channel
from storage import outbox
from storage.database import StorageError

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 2
LONGEST_RETRY_SECONDS = 300
FAILURES_BEFORE_ALERT = 4


@dataclass
class Route:
    """`in_doubt` holds from the start, since the last process may have died between a send and its record."""

    sending: asyncio.Task[None] | None = None
    sent_through: int = 0
    failures: int = 0
    retry_at: datetime | None = None
    in_doubt: bool = True


class Courier:
    def __init__(self, ledger: Ledger, chat: Chat, host: Host, finished: Callable[[], None]) -> None:
        self._ledger, self._chat, self._host, self._finished = ledger, chat, host, finished
        self._routes: defaultdict[Channel, Route] = defaultdict(Route)

    @property
    def retry_at(self) -> datetime | None:
        return min((route.retry_at for route in self._routes.values() if route.retry_at), default=None)

    def retry_now(self, channel: Channel) -> None:
        self._routes[channel].retry_at = None

    def unsent(self) -> list[outbox.StoredPost]:
        """For a thread."""
        with self._ledger.database.reading() as connection:
            return outbox.unsent(connection, self._ledger.league)

    def dispatch(self, unsent: list[outbox.StoredPost]) -> None:
        """Start sending on every channel that has posts and is not waiting out a failure."""
        queues: defaultdict[Channel, list[outbox.StoredPost]] = defaultdict(list)
        for post in unsent:
            if post.id > self._routes[post.channel].sent_through:
                queues[post.channel].append(post)
        for channel, route in self._routes.items():
            # A retry is due even with nothing left to send, or its time would ask for ticks for ever.
            is_due = route.retry_at <= self._host.now() if route.retry_at else channel in queues
            if route.sending is None and is_due:
                route.retry_at = None
                route.sending = asyncio.create_task(self._send_all(channel, queues[channel]))

    async def wait(self) -> bool:
        """Until the sends under way have ended. False if there were none."""
        tasks = [route.sending for route in self._routes.values() if route.sending]
        await asyncio.gather(*tasks)
        return bool(tasks)

    async def stop(self, grace: float) -> None:
        if tasks := [route.sending for route in self._routes.values() if route.sending]:
            _, unfinished = await asyncio.wait(tasks, timeout=grace)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _send_all(self, channel: Channel, posts: list[outbox.StoredPost]) -> None:
        route = self._routes[channel]
        try:
            for post in posts:
                await self._send(route, post)
            await self._host.clear_alert(f"send {channel}")
        except Exception as error:
            await self._back_off(route, channel, error)
        finally:
            route.sending = None
        self._finished()

    async def _send(self, route: Route, stored: outbox.StoredPost) -> None:
        post = Post(
            id=stored.id,
            nonce=digest(f"{self._ledger.league} {stored.id} {stored.written_at.timestamp()}")[:20],
            channel=stored.channel,
            kind=stored.kind,
            text=stored.content.decode(),
            short=stored.short,
            written_at=stored.written_at,
            card=stored.card,
            replaces=await asyncio.to_thread(self._card_ref, stored) if stored.kind == "verdict" else None,
            maybe_sent=route.in_doubt,
        )
        route.in_doubt = True
        ref = await self._chat.send(post)
        await asyncio.to_thread(self._mark_sent, post.id, ref)
        route.sent_through, route.failures, route.in_doubt = post.id, 0, False

    async def _back_off(self, route: Route, channel: Channel, error: Exception) -> None:
        route.failures += 1
        known = error if isinstance(error, ChatError) else ChatError("The process's log has the details.")
        seconds = min(FIRST_RETRY_SECONDS * 2 ** min(route.failures - 1, 10), LONGEST_RETRY_SECONDS)
        route.retry_at = self._host.now() + timedelta(seconds=known.retry_after or seconds)
        log.warning(
            "%s: a post to %s failed: %s", self._ledger.league, channel, error, exc_info=known is not error
        )
        if known.lasting or route.failures >= FAILURES_BEFORE_ALERT:
            text = f"Posts to {channel} are failing. They are kept, and will go once it works. {known}"
            with suppress(StorageError):
                await self._host.alert(text, f"send {channel}")

    def _card_ref(self, verdict: outbox.StoredPost) -> str | None:
        with self._ledger.database.reading() as connection:
            return outbox.card_refs(connection, self._ledger.league, [verdict.card or ""]).get(
                verdict.card or ""
            )

    def _mark_sent(self, post: int, ref: str) -> None:
        with self._ledger.database.writing() as connection:
            outbox.mark_sent(connection, post, self._host.now(), ref)
