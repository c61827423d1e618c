"""The Bot API for one token. Every call goes through here, to be paced and to have its errors translated."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from telegram import Bot, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.error import TelegramError
from telegram.request import HTTPXRequest

from bot.chat.telegram.errors import UnansweredError, translated
from bot.chat.telegram.pacing import Pacer, Timer
from bot.chat.telegram.text import inert
from bot.chat.types import ChatError
from bot.config.telegram import TelegramConfig

T = TypeVar("T")
log = logging.getLogger(__name__)

PAGE = 100
# Reactions and joins are sent only to a bot that asks for them.
WANTED_UPDATES = (
    "message", "edited_message", "message_reaction", "callback_query", "chat_member", "my_chat_member",
)  # fmt: skip
TIMEOUT_SECONDS = 15
# A longer pause is left to the caller, who has a durable way to try again.
LONGEST_PAUSE_SECONDS = 30
MOST_PAUSES = 3

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class Api:
    def __init__(self, token: str, config: TelegramConfig, timer: Timer) -> None:
        # Below this level both libraries log URLs, and every URL holds the token.
        for library in ("httpx", "telegram"):
            logging.getLogger(library).setLevel(logging.WARNING)
        root = str(config.api_url).rstrip("/")
        self._http = HTTPXRequest(
            read_timeout=TIMEOUT_SECONDS, write_timeout=TIMEOUT_SECONDS, connect_timeout=TIMEOUT_SECONDS
        )
        self.bot = Bot(token, f"{root}/bot", f"{root}/file/bot", self._http, self._http)
        self.timer = timer
        self._token_env = config.token_env
        self._pacer = Pacer(timer)

    async def connect(self) -> None:
        """Learns who the bot is. Once that has worked, calling it again costs nothing."""
        await self.call(self.bot.initialize)

    async def close(self) -> None:
        await self._http.shutdown()

    async def call(self, request: Callable[[], Awaitable[T]]) -> T:
        pauses = 0
        while True:
            try:
                return await request()
            except TelegramError as error:
                failure = translated(error, self._token_env)
            # Raised out here, so that the library's error, which may quote the token, is not chained to it.
            if (
                not failure.retry_after
                or failure.retry_after > LONGEST_PAUSE_SECONDS
                or pauses == MOST_PAUSES
            ):
                raise failure
            pauses += 1
            await self.timer.sleep(failure.retry_after)

    async def updates(self, offset: int | None, wait: int) -> list[dict[str, Any]]:
        """Confirms all before `offset`.

        They come unparsed, since `Bot.get_updates` fails a whole page over one update that it cannot parse.
        """
        asked = {"offset": offset, "limit": PAGE, "timeout": wait, "allowed_updates": WANTED_UPDATES}
        # Telegram ignores the case of a method's name; the library warns at the spelling that it wraps.
        page: list[dict[str, Any]] = await self.call(
            lambda: self.bot.do_api_request("getupdates", asked, read_timeout=wait + TIMEOUT_SECONDS)
        )
        return page

    async def download(self, file_id: str) -> bytes:
        """Each attempt asks for a new link, since links expire."""
        file = await self.call(lambda: self.bot.get_file(file_id))
        if not file.file_path:
            raise UnansweredError("Telegram gave no link to the file.")
        return bytes(await self.call(file.download_as_bytearray))

    async def send_text(self, chat: int, text: str, buttons: InlineKeyboardMarkup | None = None) -> int:
        sent = await self._paced(
            chat,
            lambda: self.bot.send_message(
                chat, text, entities=inert(text), link_preview_options=_NO_PREVIEW, reply_markup=buttons
            ),
        )
        return sent.message_id

    async def send_file(
        self, chat: int, caption: str, name: str, content: bytes, buttons: InlineKeyboardMarkup | None = None
    ) -> int:
        sent = await self._paced(
            chat,
            lambda: self.bot.send_document(
                chat, content, caption, filename=name, caption_entities=inert(caption), reply_markup=buttons
            ),
        )
        return sent.message_id

    async def edit_text(self, chat: int, message: int, text: str) -> None:
        """Like `edit_caption`, this takes the message's buttons away."""
        await self._paced(
            chat,
            lambda: self.bot.edit_message_text(
                text, chat, message, entities=inert(text), link_preview_options=_NO_PREVIEW
            ),
        )

    async def edit_caption(self, chat: int, message: int, caption: str) -> None:
        await self._paced(
            chat,
            lambda: self.bot.edit_message_caption(
                chat, message, caption=caption, caption_entities=inert(caption)
            ),
        )

    async def attempt(self, what: str, request: Callable[[], Awaitable[object]]) -> None:
        """A call that the league can do without."""
        try:
            await self.call(request)
        except ChatError as error:
            log.warning("Telegram: could not %s. %s", what, error)

    async def _paced(self, chat: int, request: Callable[[], Awaitable[T]]) -> T:
        async with self._pacer.turn(chat):
            return await self.call(request)
