"""Cards in the queue: their buttons, and the 👍 or 👎 that comes back."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from telegram import (
    CallbackQuery,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    MessageReactionUpdated,
    ReactionType,
    ReactionTypeEmoji,
)

from bot.chat.telegram.api import Api
from bot.chat.telegram.league import League
from bot.chat.telegram.people import ANONYMOUS
from bot.chat.types import Reaction
from relay.basics import CardId

_APPROVES = {"👍": True, "👎": False}
NO_CARD = "This is not a card in the league's queue. /queue, sent there, lists those that wait."


async def answer_press(api: Api, press: CallbackQuery, text: str, refused: bool) -> None:
    """Telegram takes no answer to a press that has waited out some downtime, though the press counts."""
    await api.attempt("answer a button", lambda: press.answer(text, show_alert=refused))


class Cards:
    """Knows a card by its post's nonce, which the buttons of every copy carry, and by its message."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._known = league.notes("card")
        self._sending = asyncio.Lock()

    async def send(
        self, card: CardId, nonce: str, chat: int, deliver: Callable[[InlineKeyboardMarkup], Awaitable[int]]
    ) -> int:
        buttons = [InlineKeyboardButton(thumb, callback_data=f"{thumb} {nonce}") for thumb in _APPROVES]
        await self._known.put(nonce, card)
        async with self._sending:
            message = await deliver(InlineKeyboardMarkup([buttons]))
            await self._known.put(f"{chat}:{message}", card)
        return message

    async def pressed(self, press: CallbackQuery) -> None:
        league = self._league
        thumb, _, nonce = (press.data or "").partition(" ")
        author = league.layout.people.person(press.from_user)
        card = await self._known.get(nonce) if nonce and thumb in _APPROVES else None
        if card is None:
            await answer_press(league.api, press, NO_CARD, refused=True)
        elif not author.commissioner:
            await answer_press(league.api, press, "Only a commissioner decides a card.", refused=True)
        else:
            await league.host.hear(Reaction(card=card, approve=_APPROVES[thumb], author=author))
            text = f"{thumb} on {card} is noted. The first word on a card decides it."
            await answer_press(league.api, press, text, refused=False)

    async def reacted(self, change: MessageReactionUpdated) -> None:
        league, chat = self._league, change.chat.id
        added = _thumbs(change.new_reaction) - _thumbs(change.old_reaction)
        card = await self._card_at(f"{chat}:{change.message_id}") if added else None
        if card is None:
            return
        if change.user is None:
            league.voice.say(chat, f"{card}: {ANONYMOUS} The card's buttons work as it is.")
        elif len(added) > 1:
            league.voice.say(chat, f"{card} got 👍 and 👎 at once, so neither counts. Use its buttons.")
        else:
            author = league.layout.people.person(change.user)
            await league.host.hear(
                Reaction(card=card, approve=_APPROVES[added.pop()], author=author, at=change.date)
            )

    async def _card_at(self, message: str) -> CardId | None:
        if card := await self._known.get(message):
            return card
        # A reaction can overtake Telegram's answer to the send of its card.
        async with self._sending:
            return await self._known.get(message)


def _thumbs(reactions: Sequence[ReactionType]) -> set[str]:
    return {each.emoji for each in reactions if isinstance(each, ReactionTypeEmoji)} & _APPROVES.keys()
