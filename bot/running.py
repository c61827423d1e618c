"""`commish run`: all leagues of a config, until SIGINT or SIGTERM."""

import asyncio
import logging
import signal
from contextlib import suppress

from bot.config.load import Config
from bot.wiring import assemble, on_the_clock

log = logging.getLogger(__name__)


async def run_until_stopped(config: Config) -> None:
    running = asyncio.create_task(_run(config))

    def stop() -> None:
        if not running.cancelling():
            log.info("stopping")
            running.cancel()

    loop = asyncio.get_running_loop()
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await running
    log.info("stopped; all that was received is stored")


async def _run(config: Config) -> None:
    async with assemble(config) as bot, on_the_clock(bot):
        log.info("running %s; stop with Ctrl-C", ", ".join(bot.leagues))
        await asyncio.Event().wait()
