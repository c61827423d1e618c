"""Takes each update to the league whose chat it came from, or else to the reception."""

from dataclasses import dataclass

from telegram import Message, Update
from telegram.ext.filters import StatusUpdate

from bot.chat.telegram import members, reception
from bot.chat.telegram.api import Api
from bot.chat.telegram.cards import NO_CARD, Cards, answer_press
from bot.chat.telegram.commands import command_in
from bot.chat.telegram.league import League
from bot.chat.telegram.listening import Listener
from bot.chat.telegram.voice import Voice
from relay.channels import QUEUE, Channel


class NotYetError(Exception):
    """The update cannot be placed until every league on the token has opened."""


@dataclass(frozen=True)
class Destination:
    league: League
    listener: Listener
    cards: Cards


class Router:
    def __init__(self, api: Api, voice: Voice) -> None:
        self._api, self._voice = api, voice
        self._destinations: dict[str, Destination | None] = {}

    def expect(self, league: str) -> None:
        self._destinations.setdefault(league, None)

    def open(self, destination: Destination) -> None:
        self._destinations[destination.league.layout.config.id] = destination

    @property
    def is_shared(self) -> bool:
        return len(self._destinations) > 1

    @property
    def unopened(self) -> list[str]:
        return [name for name, destination in self._destinations.items() if destination is None]

    @property
    def leagues(self) -> list[League]:
        return [destination.league for destination in self._destinations.values() if destination]

    async def deliver(self, update: Update) -> None:
        """When this returns, all that the update means to a league is stored."""
        if update.effective_chat is None:
            return
        if message := update.message or update.edited_message:
            await self._follow_migration(message)
        destination, channel = self._place_of(update.effective_chat.id)
        if destination is None and self.unopened:
            raise NotYetError
        if message:
            # Joins, pins and the like are messages too, but nobody's words.
            if not StatusUpdate.ALL.check_update(update):
                await self._written(update.update_id, message)
        elif destination and channel == QUEUE and update.callback_query:
            await destination.cards.pressed(update.callback_query)
        elif update.callback_query:
            await answer_press(self._api, update.callback_query, NO_CARD, refused=True)
        elif destination and channel == QUEUE and update.message_reaction:
            await destination.cards.reacted(update.message_reaction)
        elif destination and update.chat_member:
            await members.member_changed(destination.league, update.chat_member, channel)
        elif destination and update.my_chat_member:
            members.bot_changed(destination.league, channel)

    async def _written(self, update: int, message: Message) -> None:
        destination, channel = self._place_of(message.chat_id)
        if destination and destination.league.bindings.predates(message.chat_id, message.message_id):
            return
        command = command_in(message, self._api.bot.username)
        desk = reception.Reception(self.leagues, self._voice)
        if command and command.for_this_bot and command.verb in reception.VERBS:
            if self.unopened and command.verb in ("bind", "unbind"):
                raise NotYetError
            if not message.edit_date:
                await desk.obey(message, command)
        elif destination:
            await destination.listener.hear(update, message, command, channel)
        elif not message.edit_date:
            desk.guide(message, command)

    async def _follow_migration(self, message: Message) -> None:
        """Both the old group and the new one announce it."""
        old_chat = message.migrate_from_chat_id or message.chat_id
        new_chat = message.migrate_to_chat_id or message.chat_id
        if old_chat != new_chat and self._place_of(new_chat)[0] is None:
            for league in self.leagues:
                await league.bindings.migrate(old_chat, new_chat)

    def _place_of(self, chat: int) -> tuple[Destination | None, Channel]:
        for destination in self._destinations.values():
            if destination and (channel := destination.league.bindings.channel_of(chat)):
                return destination, channel
        return None, ""
