"""Where a config becomes running leagues. Tests pass their own clock and platforms here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.chat.interface import Chat, Host, Platform
from bot.chat.platforms import connect, connection_key
from bot.chat.types import Finding, Post
from bot.config import founding
from bot.config.league import LeagueConfig
from bot.config.load import Config
from bot.feeds.choose import feed_of
from bot.logs import describe
from bot.service.catalogue import CatalogueReader
from bot.service.clock import Alarm, real_now
from bot.service.fetching import Fetcher
from bot.service.league import LeagueService, Worker
from bot.service.ledger import Ledger
from bot.service.opening import opening_of
from bot.service.reading import ReplyReader
from relay.errors import CommishError
from storage.address import Server
from storage.database import Database
from storage.errors import UnavailableError

log = logging.getLogger(__name__)

CONFIRM_LOCK_EVERY_SECONDS = 2


@dataclass
class Bot:
    """`faults` says why a league of the config is not among the running `leagues`."""

    config: Config
    database: Database
    leagues: dict[str, LeagueService] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    lock_lost: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class _FencedChat:
    """Changes nothing in a chat before the server has confirmed that this process still has the lock."""

    chat: Chat
    database: Database

    async def open(self, host: Host) -> None:
        await asyncio.to_thread(self.database.confirm_lock)
        await self.chat.open(host)

    async def send(self, post: Post) -> str:
        await asyncio.to_thread(self.database.confirm_lock)
        return await self.chat.send(post)

    async def catch_up(self) -> None:
        await self.chat.catch_up()

    async def inspect(self) -> list[Finding]:
        return await self.chat.inspect()


async def league_service(
    config: LeagueConfig, database: Database, chat: Chat, now: Callable[[], datetime], backtest: bool = False
) -> LeagueService:
    ledger, feed = Ledger(database, config.id, now), feed_of(config)
    reader = ReplyReader(ledger, config.nicknames)
    workers: list[Worker] = []
    service = LeagueService(ledger, chat, reader, workers)
    if feed:
        workers.append(Fetcher(ledger, feed))
    if config.fixtures:
        workers.append(CatalogueReader(ledger, config.fixtures.data))
    if config.models or config.second_reader:
        from bot.seats.workers import seat_workers

        workers += seat_workers(config, ledger, reader, service.hear)
    await service.load(
        lambda: opening_of(config, feed, now(), backtest),
        lambda state: founding.rules_now(config, state),
        joining={key: team.name or key for key, team in config.teams.items()} if config.fixtures else None,
    )
    return service


@asynccontextmanager
async def assemble(
    config: Config,
    now: Callable[[], datetime] = real_now,
    platform_for: Callable[[LeagueConfig], Platform] = connect,
) -> AsyncIterator[Bot]:
    """Loads every league and connects its platform. One that fails is left out, and the others go on."""
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(_holding_the_lock(config))
        platforms: dict[str, Platform] = {}
        for league in config.leagues.values():
            with _isolated(bot, league.id):
                if (key := connection_key(league)) not in platforms:
                    platforms[key] = platform_for(league)
                chat = platforms[key].chat(league)
                if isinstance(config.database, Server):
                    chat = _FencedChat(chat, bot.database)
                bot.leagues[league.id] = await league_service(league, bot.database, chat, now)
        for key, platform in platforms.items():
            if served := [name for name in bot.leagues if connection_key(config.leagues[name]) == key]:
                stack.push_async_callback(platform.stop)
                with _isolated(bot, *served):
                    await platform.start()
        if not bot.leagues:
            raise CommishError("\n".join(dict.fromkeys(bot.faults.values())))
        for name, fault in bot.faults.items():
            log.error("%s is not running: %s", name, fault)
        for service in bot.leagues.values():
            stack.push_async_callback(service.stop)
        yield bot


@asynccontextmanager
async def _holding_the_lock(config: Config) -> AsyncIterator[Bot]:
    database = await asyncio.to_thread(Database.open, config.database, exclusive=True, leagues=config.leagues)
    bot = Bot(config, database)
    # A lock on a file cannot be lost.
    watch = asyncio.create_task(_watch_lock(bot)) if isinstance(config.database, Server) else None
    try:
        yield bot
    finally:
        if watch:
            watch.cancel()
        database.close()


async def _watch_lock(bot: Bot) -> None:
    try:
        while True:
            await asyncio.sleep(CONFIRM_LOCK_EVERY_SECONDS)
            await asyncio.to_thread(bot.database.confirm_lock)
    except Exception as error:
        log.error("the lock is lost, so the leagues stop: %s", error)
        bot.lock_lost.set()


@contextmanager
def _isolated(bot: Bot, *leagues: str) -> Iterator[None]:
    try:
        yield
    except UnavailableError:
        raise  # No league's own fault, so none is left out for it.
    except Exception as error:
        if not isinstance(error, CommishError):
            log.exception("%s could not be started", ", ".join(leagues))
        for name in leagues:
            bot.leagues.pop(name, None)
            bot.faults[name] = describe(error)


@asynccontextmanager
async def on_the_clock(bot: Bot) -> AsyncIterator[None]:
    """Keeps the leagues ticking, by APScheduler, for as long as the block lasts."""
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    scheduler = AsyncIOScheduler(timezone=UTC)
    scheduler.start()
    alarms = [Alarm(scheduler, service) for service in bot.leagues.values()]
    for alarm in alarms:
        alarm.start()
    try:
        yield
    finally:
        await asyncio.gather(*(alarm.stop() for alarm in alarms))
        scheduler.shutdown(wait=False)
