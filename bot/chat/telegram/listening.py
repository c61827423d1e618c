"""Hands what is written in a league's chats to its host, as replies and orders."""

from datetime import datetime, timedelta

import telegram

from bot.chat.telegram.commands import WITHDRAW, Command
from bot.chat.telegram.league import League
from bot.chat.telegram.markdown import restore
from bot.chat.telegram.people import ANONYMOUS
from bot.chat.telegram.traces import SHORTEST_PART, Traces, may_continue
from bot.chat.types import Attachment, ChatError, Message, Order
from bot.chat.verbs import VERBS
from relay.channels import Channel, team_of

# Deadlines wait for a file, so one that never comes must be given up in the end.
DOWNLOAD_PATIENCE = timedelta(minutes=15)
COMMAND_TOO_LONG = (
    f"That command was not run: Telegram may have split it. Keep it under {SHORTEST_PART} characters."
)
HOW_TO_WITHDRAW = "In your team's chat, send /withdraw T3 for that offer, or /withdraw all bids."


class Listener:
    def __init__(self, league: League) -> None:
        self._league = league
        self._failing_since: dict[str, datetime] = {}

    async def hear(
        self, update: int, message: telegram.Message, command: Command | None, channel: Channel
    ) -> None:
        league, sender = self._league, message.from_user
        if not (command or team_of(channel)):
            return
        if message.sender_chat or sender is None:
            if not message.edit_date:
                league.voice.say(message.chat_id, ANONYMOUS)
            return
        if sender.is_bot and not league.layout.people.is_named(sender.id):
            return
        traces = Traces(league, message, sender.id)
        await traces.load()
        if traces.is_old_news:
            return
        if any(trace and trace.is_command for trace in (traces.own, traces.cut_part)):
            # An edit to a command, or the rest of one that was too long, is no reply.
            await traces.record(is_command=True)
        elif command and (command.verb in VERBS or not traces.cut_part):
            await self._order(update, message, sender, command, channel, traces)
        else:
            # This includes a part that only looks like a command, as after a cut in "RB/WR".
            await self._reply(message, sender, channel, traces)

    async def _order(
        self,
        update: int,
        message: telegram.Message,
        sender: telegram.User,
        command: Command,
        channel: Channel,
        traces: Traces,
    ) -> None:
        if message.edit_date or not command.for_this_bot:
            return
        if may_continue(message):
            self._league.voice.say(message.chat_id, COMMAND_TOO_LONG)
        elif command.verb == WITHDRAW:
            await self._withdraw(message, sender, command.line, channel)
        else:
            order = Order(
                # Update ids start afresh after a quiet week, so one alone might be taken for a redelivery.
                id=f"{update}@{message.date.timestamp():.0f}",
                verb=command.verb,
                line=command.line,
                author=self._league.layout.people.person(sender),
                channel=channel,
                at=message.date,
            )
            await self._league.host.hear(order)
        await traces.record(is_command=True)

    async def _withdraw(
        self, message: telegram.Message, sender: telegram.User, what: str, channel: Channel
    ) -> None:
        """Telegram reports no deletion, so this stands in for one. It is read as a reply in those words."""
        author, team = self._league.layout.people.person(sender), team_of(channel)
        if what and team and author.speaks_for(team):
            reply = Message(_name(message), channel, author, f"Withdraw {what}", message.date)
            await self._league.host.hear(reply)
        else:
            self._league.voice.say(message.chat_id, HOW_TO_WITHDRAW)

    async def _reply(
        self, message: telegram.Message, sender: telegram.User, channel: Channel, traces: Traces
    ) -> None:
        league, team = self._league, team_of(channel)
        author = league.layout.people.person(sender)
        if team is None or team == league.layout.control:
            return
        if not author.speaks_for(team):
            self._turn_away(message, sender, team)
            await traces.record()
            return
        is_cut = traces.own.cut_at is not None if traces.own else may_continue(message)
        text = restore(
            message.text or message.caption or "",
            message.entities or message.caption_entities,
            cut_before=traces.cut_part is not None,
            cut_after=is_cut,
        )
        files = (await self._attachment(message.document, channel),) if message.document else ()
        if is_cut:
            league.host.fell_behind()  # Its next part may still be with Telegram.
        await league.host.hear(
            Message(_name(message), channel, author, text, message.date, message.edit_date, files, is_cut)
        )
        await traces.record()

    def _turn_away(self, message: telegram.Message, sender: telegram.User, team: str) -> None:
        if not (message.edit_date or sender.is_bot):
            self._league.voice.remind(
                message.chat_id,
                f"Nothing from {sender.full_name} is read here. If it should be, the commissioner adds "
                f"{sender.id} to `teams.{team}.operators` in the config and restarts the bot.",
            )

    async def _attachment(self, document: telegram.Document, channel: Channel) -> Attachment:
        """A failure is raised, which leaves the update with Telegram to be tried again."""
        host = self._league.host
        file = Attachment(document.file_name or "file", document.file_size or 0)
        if not file.is_wanted:
            return file
        try:
            content = await self._league.api.download(document.file_id)
        except ChatError:
            since = self._failing_since.setdefault(document.file_unique_id, host.now())
            if host.now() - since < DOWNLOAD_PATIENCE:
                raise ChatError("A file that a team sent cannot be downloaded yet.") from None
            await host.alert(
                f"Telegram would not hand over a file sent to {self._league.layout.name(channel)}. The team "
                "is asked to send it again. If it is late by then, open the file yourself and use `amend`."
            )
            content = None
        self._failing_since.pop(document.file_unique_id, None)
        return Attachment(file.name, file.size if content is None else len(content), content)


def _name(message: telegram.Message) -> str:
    return f"{message.chat_id}:{message.message_id}"
