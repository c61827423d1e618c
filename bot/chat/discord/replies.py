"""Hands the league what is written in teams' channels and their threads, live or from history."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

import discord

from bot.chat.discord.errors import FAILURES, noting
from bot.chat.discord.history import archived_threads, newest_first
from bot.chat.discord.link import Link, find_member
from bot.chat.discord.site import Site
from bot.chat.discord.survey import Survey
from bot.chat.interface import Host
from bot.chat.types import Attachment, ChatError, Message, Person
from relay.basics import digest
from relay.channels import Channel, team_of

# The app never splits a paste, but bots and people do, just short of the 2000 characters allowed.
NEARLY_FULL = 1800
DOWNLOAD_SECONDS = 30


def heard_prefix(site: Site) -> str:
    return f"{site.prefix}heard/"


class Replies:
    """Notes a fingerprint of each message once it is stored, so that only a real change is fetched again."""

    def __init__(self, link: Link, site: Site, host: Host, notes: Mapping[str, str]) -> None:
        self._link, self._site, self._host = link, site, host
        self._heard = {key: value for key, value in notes.items() if key.startswith(heard_prefix(site))}
        # A slow download must not let a later message of the same team overtake it.
        self._turns: defaultdict[Channel, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def hear(self, message: discord.Message) -> None:
        if (channel := self._site.channel_at(message.channel)) and team_of(channel):
            await self._hear(channel, message)

    async def catch_up(self, survey: Survey) -> list[str]:
        """Returns the faults of channels that cannot be read. The others are read all the same."""
        since, threads = await self._host.rescan_from(), await survey.guild.active_threads()
        faults: list[str] = []

        async def read(key: Channel, channel: discord.TextChannel) -> None:
            with noting(faults, f"read {self._site.label(key)}"):
                for message in await self._window(channel, survey.me, threads, since):
                    await self._hear(key, message)

        # Without this permission history is empty, not an error. The survey reports its lack.
        reads = [
            read(key, channel)
            for key, channel in survey.channels.items()
            if team_of(key) and channel.permissions_for(survey.me).read_message_history
        ]
        for failure in filter(None, await asyncio.gather(*reads, return_exceptions=True)):
            raise failure
        return faults

    async def _window(
        self,
        channel: discord.TextChannel,
        me: discord.Member,
        active: Sequence[discord.Thread],
        since: datetime,
    ) -> list[discord.Message]:
        with_private = channel.permissions_for(me).manage_threads
        places: list[discord.abc.Messageable] = [
            channel,
            *(thread for thread in active if thread.parent_id == channel.id),
            *[thread async for thread in archived_threads(channel, since, with_private)],
        ]
        messages = [message for place in places async for message in newest_first(place, since)]
        return sorted(messages, key=lambda message: message.id)

    async def _hear(self, channel: Channel, message: discord.Message) -> None:
        if message.author == self._link.client.user or message.is_system():
            return
        key = f"{heard_prefix(self._site)}{message.id}"
        fingerprint = digest(ascii((message.content, [file.id for file in message.attachments])))[:16]
        async with self._turns[channel]:
            known = self._heard.get(key)
            # A change without a time of its own is a stale copy, and must not pass for the original.
            if known == fingerprint or (known and message.edited_at is None):
                return
            author = await self._author(message)
            if author.speaks_for(team_of(channel) or ""):
                await self._host.hear(await _translated(message, channel, author))
            else:
                await self._report_stranger(message, channel, author)
            # Noted for a stranger too, so that a role given later does not turn old words into moves.
            await self._host.remember(key, fingerprint)
            self._heard[key] = fingerprint

    async def _author(self, message: discord.Message) -> Person:
        """History names an author without their roles."""
        author = message.author
        if isinstance(author, discord.User) and not author.bot:
            author = await find_member(self._link.guild(self._site.server), author.id) or author
        return self._site.person(author, message.webhook_id)

    async def _report_stranger(self, message: discord.Message, channel: Channel, author: Person) -> None:
        mend = f"add {author.id} to the team's `bots`" if message.author.bot else "give them the team's role"
        key = f"{self._site.prefix}stranger/{channel}/{author.id}/"
        if not await self._host.recall(key):
            await self._host.alert(
                f"{author.name} wrote in {self._site.label(channel)} but has no say, so it was not read. "
                f"If they write for that team, {mend} and have it sent again. You are told only once."
            )
            await self._host.remember(key, "")


async def _translated(message: discord.Message, channel: Channel, author: Person) -> Message:
    return Message(
        id=str(message.id),
        channel=channel,
        author=author,
        text=message.content,
        sent_at=message.created_at,
        edited_at=message.edited_at,
        files=tuple([await _downloaded(file, message) for file in message.attachments]),
        may_continue=len(message.content) >= NEARLY_FULL and not message.attachments,
    )


async def _downloaded(file: discord.Attachment, message: discord.Message) -> Attachment:
    """A failure is raised, never passed on as an unread file: the next catch-up brings a fresh link."""
    described = Attachment(file.filename, file.size)
    if not described.is_wanted:
        return described
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return Attachment(file.filename, file.size, await file.read())
    except FAILURES as error:
        raise ChatError(
            f"The file of the message {message.jump_url} cannot be downloaded ({type(error).__name__}). "
            "The bot keeps trying. To go on without it, delete that message."
        ) from None
