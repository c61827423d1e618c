"""Typed commands, and the menu that offers them."""

import re
from dataclasses import dataclass

from telegram import BotCommand, Message

from bot.chat.telegram.markdown import restore
from bot.chat.verbs import VERBS

WITHDRAW = "withdraw"
_OWN_VERBS = {
    WITHDRAW: "Take back an offer such as T3, or your bids. Deleting a message takes back nothing",
    "bind": "Make this chat a channel of the league",
    "unbind": "Commissioner: release this chat, or the channel named",
    "id": "Your user id, for the league's config",
}
_COMMAND = re.compile(r"/(\w{1,32})(?:@(\w+))?(?!\S)", re.ASCII)


@dataclass(frozen=True)
class Command:
    verb: str
    line: str
    for_this_bot: bool


def command_in(message: Message, bot_name: str) -> Command | None:
    """Found by its text, since a command that was copied from one of the bot's posts arrives as code."""
    text = message.text or message.caption or ""
    typed = _COMMAND.match(text)
    if typed is None or message.forward_origin:
        return None
    # The first line holds arguments, and any below it a reply, whose markdown matters.
    first_line = text.partition("\n")[0]
    whole = restore(text, message.entities or message.caption_entities, plain_until=len(first_line) + 1)
    addressee = typed[2] or bot_name
    return Command(typed[1].lower(), whole[typed.end() :].strip(" "), addressee.lower() == bot_name.lower())


def menu() -> list[BotCommand]:
    verbs = {
        verb.name: f"Commissioner: {verb.help}" if verb.commissioners_only else verb.help
        for verb in VERBS.values()
    }
    return [BotCommand(name, purpose) for name, purpose in (verbs | _OWN_VERBS).items()]
