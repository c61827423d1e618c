"""Paging through what a channel holds."""

from collections.abc import AsyncIterator
from datetime import datetime

import discord


async def newest_first(place: discord.abc.Messageable, since: datetime) -> AsyncIterator[discord.Message]:
    async for message in place.history(limit=None):
        if message.created_at < since:
            return
        yield message


async def archived_threads(
    channel: discord.TextChannel, since: datetime, with_private: bool
) -> AsyncIterator[discord.Thread]:
    """Those that were still open at `since`."""
    for private in (False, True) if with_private else (False,):
        async for thread in channel.archived_threads(private=private, limit=None):
            if thread.archive_timestamp < since:
                break
            yield thread
