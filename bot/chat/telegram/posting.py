"""Sends a league's posts. Each is one message, so none is ever left half sent."""

from datetime import datetime, timedelta

from telegram import InlineKeyboardMarkup

from bot.chat.telegram.bindings import is_private
from bot.chat.telegram.cards import Cards
from bot.chat.telegram.errors import DeniedError, MigratedError, UnansweredError, UnboundError
from bot.chat.telegram.league import League
from bot.chat.telegram.text import CAPTION_LIMIT, MESSAGE_LIMIT, clipped, fits
from bot.chat.types import ChatError, Post
from relay.channels import QUEUE, Channel

REPEAT = "(This may be a repeat.)\n"
REPEATED_CARD = "(This may be a repeat. If so, a reaction counts only on this copy.)\n"
# A card's message must still hold it once the verdict is added.
VERDICT_ROOM = 400
REMIND_AFTER = timedelta(hours=12)
NOT_SHOWN = "unbound"
_AS_FILE = ":file"


class Poster:
    def __init__(self, league: League, cards: Cards) -> None:
        self._league, self._cards = league, cards
        self._attempts = league.notes("sending")
        self._told_privately: dict[int, datetime] = {}

    async def send(self, post: Post) -> str:
        try:
            ref = await self._send_to_channel(post)
        except ChatError as error:
            if post.channel == QUEUE and (error.lasting or isinstance(error, UnboundError)):
                await self._tell_commissioners(error)
            raise
        if post.channel == QUEUE:
            self._told_privately.clear()
        return ref

    async def _send_to_channel(self, post: Post) -> str:
        league, chat = self._league, self._chat_for(post.channel)
        if chat is None:
            return NOT_SHOWN
        try:
            return await self._replace_card(chat, post) or await self._send_labelled(chat, post)
        except MigratedError as moved:
            await league.bindings.migrate(chat, moved.new_chat)
            if league.bindings.chats.get(post.channel) == chat:
                raise ChatError(
                    f"Its group is gone. {self._how_to_bind(post.channel)}", lasting=True
                ) from None
            return await self._send_to_channel(post)
        except DeniedError as error:
            raise ChatError(f"{error} {self._mend(post.channel, chat)}", lasting=True) from None

    def _chat_for(self, channel: Channel) -> int | None:
        """None for a channel that the league does without."""
        layout, chat = self._league.layout, self._league.bindings.chats.get(channel)
        if chat is None and channel in layout.needed:
            raise UnboundError(self._how_to_bind(channel))
        if chat is not None and is_private(chat) and not layout.may_read(chat, channel):
            why = f"It is the private chat of user {chat}, whom the config no longer lets read it."
            raise ChatError(f"{why} {self._how_to_bind(channel)}", lasting=True)
        return chat

    def _how_to_bind(self, channel: Channel) -> str:
        return f"Send {self._league.layout.command(channel)} in the chat that it should be."

    def _mend(self, channel: Channel, chat: int) -> str:
        layout = self._league.layout
        repair = (
            f"Have user {chat} unblock the bot" if is_private(chat) else "Make the bot an admin there again"
        )
        mend = f"{repair}, or send {layout.command(channel)} in another chat."
        if channel in layout.needed:
            return mend
        return f"{mend} To do without it, send {layout.command(channel, 'unbind')}."

    async def _send_labelled(self, chat: int, post: Post) -> str:
        """`maybe_sent` holds after every restart, so a note of the last attempt narrows it to real doubt."""
        is_repeat = post.maybe_sent and await self._attempts.get(post.channel) == post.nonce
        label = (REPEATED_CARD if post.kind == "card" else REPEAT) if is_repeat else ""
        await self._attempts.put(post.channel, post.nonce)
        try:
            return await self._send_new(chat, post, label)
        except ChatError as error:
            if not (is_repeat or isinstance(error, UnansweredError)):
                await self._attempts.put(post.channel, None)
            raise

    async def _send_new(self, chat: int, post: Post, label: str) -> str:
        api, card = self._league.api, post.card if post.kind == "card" else None
        room = MESSAGE_LIMIT - VERDICT_ROOM if card else MESSAGE_LIMIT
        as_file = post.kind == "packet" or not fits(label + post.text, room)

        async def deliver(buttons: InlineKeyboardMarkup | None = None) -> int:
            if as_file:
                caption = clipped(label + post.short, CAPTION_LIMIT)
                return await api.send_file(chat, caption, post.filename, post.text.encode(), buttons)
            return await api.send_text(chat, label + (post.text.strip() or "(empty)"), buttons)

        message = await (self._cards.send(card, post.nonce, chat, deliver) if card else deliver())
        return f"{chat}:{message}{_AS_FILE if as_file else ''}"

    async def _replace_card(self, chat: int, post: Post) -> str | None:
        """None if there is no card to edit, as when it was deleted or the queue has moved to another chat."""
        ref, api = post.replaces, self._league.api
        if ref is None or not ref.startswith(f"{chat}:"):
            return None
        message = int(ref.split(":")[1])
        try:
            if ref.endswith(_AS_FILE):
                await api.edit_caption(chat, message, clipped(post.short, CAPTION_LIMIT))
            else:
                text = post.text if fits(post.text) else clipped(post.short, MESSAGE_LIMIT)
                await api.edit_text(chat, message, text)
        except DeniedError as error:
            # "Not modified" means that an earlier attempt got through.
            return ref if "not modified" in error.reason else None
        return ref

    async def _tell_commissioners(self, error: ChatError) -> None:
        """The alert about a broken queue would wait in that queue."""
        league, now = self._league, self._league.host.now()
        text = (
            f"⚠️ The queue of {league.layout.config.name} cannot be reached, so cards and alerts wait. {error}"
        )
        for user in league.layout.people.commissioners:
            if user in self._told_privately and now - self._told_privately[user] < REMIND_AFTER:
                continue
            try:
                await league.api.send_text(user, text)
            except ChatError:
                continue  # A bot cannot write first, so this works only once they have started it.
            self._told_privately[user] = now
