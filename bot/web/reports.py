"""Builds the report off the event loop, and keeps it until a log grows."""

import asyncio
from typing import TYPE_CHECKING

from bot.wiring import Bot
from storage import log

if TYPE_CHECKING:
    from bot.report.site import Report


class Reports:
    """One for each set of leagues, as an observer of one league must not see another."""

    def __init__(self) -> None:
        self._built: dict[tuple[str, ...], tuple[list[log.Head], Report]] = {}
        # Readers wait here, and not in the threads that the leagues need for their steps.
        self._turn = asyncio.Lock()

    async def page(self, bot: Bot, leagues: tuple[str, ...], address: str) -> bytes | None:
        async with self._turn:
            return await asyncio.to_thread(self._render, bot, leagues, address)

    def _render(self, bot: Bot, leagues: tuple[str, ...], address: str) -> bytes | None:
        from bot.report.assets import STATIC, static_file
        from bot.report.loading import read_all
        from bot.report.site import Report

        if address in STATIC:
            return static_file(address)
        with bot.database.reading() as connection:
            heads = [log.head(connection, league) for league in leagues]
        if leagues not in self._built or self._built[leagues][0] != heads:
            found = read_all(bot.database, bot.config, [bot.config.leagues[key] for key in leagues])
            self._built[leagues] = heads, Report(*found)
        return self._built[leagues][1].render(address)
