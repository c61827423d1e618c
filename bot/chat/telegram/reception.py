"""What the bot answers by itself: /bind, /unbind, /id, and anything said in a chat that no league has."""

from collections.abc import Sequence

from telegram import Message, User

from bot.chat.telegram.bindings import Binding, is_private
from bot.chat.telegram.commands import Command
from bot.chat.telegram.league import League
from bot.chat.telegram.members import inspector_of
from bot.chat.telegram.people import ANONYMOUS
from bot.chat.telegram.voice import Voice
from bot.chat.types import ChatError, Finding
from relay.channels import QUEUE, Channel, team_channel
from relay.errors import RefusedError

VERBS = ("bind", "unbind", "id", "start")


class Reception:
    """`leagues` are all that share the token, since one chat is never a channel of two."""

    def __init__(self, leagues: Sequence[League], voice: Voice) -> None:
        self._leagues, self._voice = leagues, voice

    async def obey(self, message: Message, command: Command) -> None:
        user, chat = message.from_user, message.chat_id
        try:
            if message.sender_chat or user is None:
                raise RefusedError(ANONYMOUS)
            if command.verb == "bind":
                await self._bind(message, user, command.line.strip())
            elif command.verb == "unbind":
                await self._unbind(chat, user, command.line.strip())
            elif command.verb == "start" and self._use_of(chat) is None:
                self._voice.say(chat, self._guidance(chat, user))
            else:
                self._voice.say(chat, f"The user id of {user.full_name} is {user.id}.")
        except RefusedError as refusal:
            self._voice.say(chat, str(refusal))

    def guide(self, message: Message, command: Command | None) -> None:
        """In a chat that is no channel. Strangers who talk among themselves in a group are left alone."""
        user, chat = message.from_user, message.chat_id
        if user is None or (user.is_bot and not message.sender_chat):
            return
        text = f"Nothing was read. {self._guidance(chat, user)}"
        if command:
            if command.for_this_bot:
                self._voice.say(chat, text)
        elif is_private(chat) or self._leagues_of(user):
            self._voice.remind(chat, text)

    def _guidance(self, chat: int, user: User) -> str:
        lines = ["This chat is not a channel of any league. Replies and commands go in one that is."]
        for league in self._leagues_of(user):
            if choices := self._choices(league, user, chat):
                commands = ", ".join(map(league.layout.command, choices))
                lines.append(f"To use this chat for {league.layout.config.name}, send one of: {commands}")
        if len(lines) == 1:
            lines.append("A commissioner can make it one with /bind.")
        return "\n".join([*lines, f"Your user id is {user.id}."] if not user.is_bot else lines)

    def _leagues_of(self, user: User) -> list[League]:
        return [league for league in self._leagues if league.layout.people.is_named(user.id)]

    def _choices(self, league: League, user: User, chat: int) -> list[Channel]:
        """The channels that this user may bind this chat to."""
        layout = league.layout
        if user.id in layout.people.commissioners:
            return layout.channels
        return sorted(map(team_channel, layout.people.teams_of(user.id))) if is_private(chat) else []

    def _use_of(self, chat: int) -> tuple[League, Channel] | None:
        uses = ((league, league.bindings.channel_of(chat)) for league in self._leagues)
        return next(((league, channel) for league, channel in uses if channel), None)

    def _named(self, words: str) -> tuple[League, Channel] | None:
        first, _, rest = words.partition(" ")
        for league in self._leagues:
            layout = league.layout
            channel = None if layout.shares_bot else layout.find(words)
            if channel is None and first.casefold() == layout.config.id.casefold():
                channel = layout.find(rest)
            if channel:
                return league, channel
        return None

    def _wanted(self, chat: int, user: User, words: str) -> tuple[League, Channel]:
        allowed = [(each, channel) for each in self._leagues for channel in self._choices(each, user, chat)]
        if not allowed:
            raise RefusedError(
                "Only a commissioner can bind a group, and an operator their own private chat with the bot. "
                f"Your user id is {user.id}."
            )
        wanted = allowed[0] if len(allowed) == 1 and not words else self._named(words)
        if wanted is None or wanted not in allowed:
            commands = ", ".join(league.layout.command(channel) for league, channel in allowed)
            raise RefusedError(f"Nothing was bound. Send one of: {commands}")
        return wanted

    async def _bind(self, message: Message, user: User, words: str) -> None:
        chat = message.chat_id
        league, channel = self._wanted(chat, user, words)
        if (use := self._use_of(chat)) and use != (league, channel):
            raise RefusedError(
                f"Nothing was bound: this chat is {_title(*use)}. A commissioner can /unbind it first, but "
                "all that was posted here stays readable, so a new group is safer."
            )
        # Waiting posts go out at once, so the check comes first.
        findings = await self._check(league, channel, chat)
        if use is None:
            if faults := [finding for finding in findings if finding.level == "fault"]:
                raise RefusedError(_with_findings("Nothing was bound. Mend this, and send it again:", faults))
            await self._move(league, channel, Binding(chat, message.message_id), user)
        self._voice.say(chat, _with_findings(f"This chat is {_title(league, channel)}.", findings))
        league.host.retry_posts(channel)
        if all(needed in league.bindings.chats for needed in league.layout.needed):
            league.host.inspect_again()

    async def _check(self, league: League, channel: Channel, chat: int) -> list[Finding]:
        try:
            return await (await inspector_of(league)).chat(channel, chat)
        except ChatError as error:
            raise RefusedError(f"The bot could not check who is here, so send it again. {error}") from None

    async def _move(self, league: League, channel: Channel, binding: Binding, user: User) -> None:
        old_chat = league.bindings.chats.get(channel)
        await league.bindings.bind(channel, binding)
        where = "their private chat with the bot" if is_private(binding.chat) else "another group"
        if old_chat is not None:
            news = f"{user.full_name} has moved {_title(league, channel)} to {where}."
            self._voice.say(old_chat, f"{news} Nothing is read or posted here any more.")
            await league.host.alert(news + (" /queue lists the cards that wait." if channel == QUEUE else ""))

    async def _unbind(self, chat: int, user: User, words: str) -> None:
        use = self._named(words) if words else self._use_of(chat)
        if use is None or user.id not in use[0].layout.people.commissioners:
            raise RefusedError(
                "Nothing was released. A commissioner sends /unbind in the chat itself, or names the channel "
                "as for /bind."
            )
        league, channel = use
        old_chat = league.bindings.chats.get(channel)
        if old_chat is None:
            raise RefusedError(f"No chat is bound to {_title(league, channel)}.")
        await league.bindings.unbind(channel)
        fate = "wait until it has one" if channel in league.layout.needed else "are not shown"
        for told in {chat, old_chat}:
            self._voice.say(told, f"Now {_title(league, channel)} has no chat, and its posts {fate}.")
        league.host.retry_posts(channel)
        league.host.inspect_again()


def _title(league: League, channel: Channel) -> str:
    return f"{league.layout.name(channel)} in {league.layout.config.name}"


def _with_findings(headline: str, findings: Sequence[Finding]) -> str:
    return "\n".join([headline, *(f"- {finding.text}" for finding in findings)])
