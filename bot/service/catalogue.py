"""Reads a fixture study's files whenever it wants, and records what came of it."""

import asyncio
from datetime import datetime
from pathlib import Path

from bot.feeds.football_data import read_folder
from bot.service.errands import Errands
from bot.service.fetching import FETCH
from bot.service.ledger import Ledger
from relay.errors import CommishError
from relay.fixtures.running import RecordCatalogue, RecordCatalogueFailure, next_read
from relay.state import State


class CatalogueReader:
    def __init__(self, ledger: Ledger, folder: Path) -> None:
        self._ledger, self._folder = ledger, folder

    def wanted_at(self, state: State, now: datetime) -> list[datetime]:
        return [moment] if (moment := next_read(state)) else []

    async def start(self, errands: Errands, now: datetime) -> None:
        if (moment := await self._ledger.look(next_read)) and moment <= now:
            errands.start(FETCH, self._read)

    async def _read(self) -> None:
        try:
            listings, sources = await asyncio.to_thread(read_folder, self._folder)
        except CommishError as error:
            await self._ledger.perform(RecordCatalogueFailure(str(error)))
        else:
            await self._ledger.perform(RecordCatalogue(listings, sources))
