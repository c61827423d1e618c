"""The adapter's own short words, such as guidance and refusals. No move of the league depends on one."""

import asyncio
import logging

from bot.chat.telegram.api import Api
from bot.chat.telegram.text import MESSAGE_LIMIT, clipped
from bot.chat.types import ChatError

log = logging.getLogger(__name__)

# Whoever floods the bot gets fewer answers, and takes up little of the chat's rate.
MOST_WAITING = 5
QUIET_SECONDS = 600


class Voice:
    """Speaks in the background, so that pacing never holds up the poller."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._speaking: dict[asyncio.Task[None], int] = {}
        self._quiet_until: dict[tuple[int, str], float] = {}

    def say(self, chat: int, text: str) -> None:
        if list(self._speaking.values()).count(chat) < MOST_WAITING:
            task = asyncio.create_task(self._send(chat, text))
            self._speaking[task] = chat
            task.add_done_callback(self._speaking.pop)

    def remind(self, chat: int, text: str) -> None:
        """Says nothing if the chat has just been told the same."""
        now = self._api.timer.now()
        self._quiet_until = {said: until for said, until in self._quiet_until.items() if until > now}
        if (chat, text) not in self._quiet_until:
            self._quiet_until[chat, text] = now + QUIET_SECONDS
            self.say(chat, text)

    async def finish(self, grace: float) -> None:
        if tasks := list(self._speaking):
            _, unfinished = await asyncio.wait(tasks, timeout=grace)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _send(self, chat: int, text: str) -> None:
        try:
            await self._api.send_text(chat, clipped(text, MESSAGE_LIMIT))
        except ChatError as error:
            log.warning("Telegram: a word to chat %s was not delivered. %s", chat, error)
