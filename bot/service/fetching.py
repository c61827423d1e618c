"""Reads a league's feed whenever its agenda wants, and records what came of it."""

import asyncio
import logging
from datetime import datetime

from bot.feeds.interface import Feed
from bot.service.errands import Errands
from bot.service.ledger import Ledger
from relay import agenda
from relay.commands import Command, RecordFeed, RecordFeedFailure
from relay.errors import CommishError
from relay.state import State

log = logging.getLogger(__name__)

FETCH = "a read of the feed"


class Fetcher:
    def __init__(self, ledger: Ledger, feed: Feed) -> None:
        self._ledger, self._feed = ledger, feed

    def wanted_at(self, state: State, now: datetime) -> list[datetime]:
        return [read.at for read in agenda.feed_reads(state, now)]

    async def start(self, errands: Errands, now: datetime) -> None:
        if due := [
            read
            for read in await self._ledger.look(lambda state: agenda.feed_reads(state, now))
            if read.at <= now
        ]:
            errands.start(FETCH, lambda: self._fetch(due))

    async def _fetch(self, due: list[agenda.Read]) -> None:
        for read in due:
            await self._ledger.perform(await asyncio.to_thread(self._outcome, read))

    def _outcome(self, read: agenda.Read) -> Command:
        try:
            got = self._feed.fetch(read.week, read.purpose)
        except CommishError as error:
            return RecordFeedFailure(read.week, read.purpose, str(error))
        except Exception:
            log.exception("%s: the feed met a fault in Commish", self._ledger.league)
            return RecordFeedFailure(read.week, read.purpose, "The process's log has the details.")
        return RecordFeed(read.purpose, self._ledger.now(), got.figures, got.players, got.sources, got.site)
