"""Two ways to reach the commissioner that a single alert in the queue does not cover."""

import logging
from collections.abc import Iterable

import discord

from bot.chat.discord.errors import trying_to
from bot.chat.discord.link import Link
from bot.chat.discord.rendering import render
from bot.chat.interface import Host
from bot.chat.types import ChatError
from bot.config.league import LeagueConfig
from relay.basics import digest

log = logging.getLogger(__name__)


async def keep_alerts(host: Host, prefix: str, faults: Iterable[str]) -> None:
    """Makes `faults` the open alerts of their kind: each is told once, and cleared when it is gone."""
    current = {f"{prefix}{digest(fault)[:12]}": fault for fault in faults}
    known = await host.recall(prefix)
    for key in known.keys() - current.keys():
        await host.clear_alert(key)
        await host.remember(key, None)
    for key, fault in current.items():
        if key not in known:
            await host.remember(key, "")
        await host.alert(fault, key)


class DirectLine:
    """Direct messages, for when the queue itself is broken. Each fault is told once while it lasts."""

    def __init__(self, link: Link, league: LeagueConfig) -> None:
        self._link, self._league = link, league
        self._told: set[tuple[int, str]] = set()

    async def tell(self, fault: ChatError) -> None:
        text = f"{self._league.name}: the bot cannot reach you in the queue. Nothing is lost. {fault}"
        for user in self._league.commissioners:
            if (user, text) not in self._told:
                try:
                    await self._send(user, text)
                except ChatError as error:
                    log.warning("%s: %s", self._league.id, error)
                else:
                    self._told.add((user, text))

    def all_clear(self) -> None:
        self._told.clear()

    async def _send(self, user: int, text: str) -> None:
        rendered = render(text, "The bot cannot reach you in the queue.", "alert.txt")
        with trying_to(f"send a direct message to the commissioner {user}"):
            channel = await self._link.client.create_dm(discord.Object(user))
            await channel.send(rendered.content, files=rendered.files())
