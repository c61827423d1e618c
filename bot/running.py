"""`commish run`: all leagues of a config, until SIGINT or SIGTERM."""

import asyncio
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

from bot.config.load import Config
from bot.web.links import FIRST_LINK
from bot.web.server import serving
from bot.web.site import Site
from bot.wiring import assemble, on_the_clock
from storage.errors import UnavailableError

log = logging.getLogger(__name__)

TRY_AGAIN_SECONDS = 2


async def run_until_stopped(config: Config, show_link: bool = False, standby: bool = False) -> None:
    """A service's output is a log, so the desk's link is printed only to a terminal, or with `show_link`."""
    running = asyncio.create_task(_run(config, show_link or sys.stdout.isatty(), standby))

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


async def _run(config: Config, show_link: bool, standby: bool) -> None:
    """A process that loses its lock becomes a standby, and so starts again from what the database holds."""
    waiting_for = None
    while True:
        try:
            await _serve_while_locked(config, show_link)
            standby, waiting_for = True, None
        except UnavailableError as error:
            if not standby:
                raise
            if waiting_for != (waiting_for := str(error)):
                log.warning("standing by, to take over when it can: %s", error.reason)
        await asyncio.sleep(TRY_AGAIN_SECONDS)


async def _serve_while_locked(config: Config, show_link: bool) -> None:
    async with assemble(config) as bot, on_the_clock(bot), AsyncExitStack() as stack:
        if config.web.enabled:
            await _announce(await stack.enter_async_context(serving(bot)), show_link)
        log.info("running %s; stop with Ctrl-C", ", ".join(bot.leagues))
        await bot.lock_lost.wait()


async def _announce(site: Site, show_link: bool) -> None:
    log.info("the desk is at %s; `commish links` prints the links that open it", site.address)
    first = next((link for link in await asyncio.to_thread(site.links.all) if link.id == FIRST_LINK), None)
    if show_link and first and first.secret:
        print(
            f"\nOpen the desk, and keep this link to yourself:\n\n    {first.url(site.address)}\n", flush=True
        )
