"""Serves the pages for as long as the leagues run."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.config.web import WebConfig
from bot.web import guard
from bot.web.links import LinkBook
from bot.web.rendering import MAX_POST_BYTES
from bot.web.routes import ROUTES
from bot.web.site import Site
from bot.wiring import Bot
from relay.basics import TeamId
from relay.errors import CommishError

log = logging.getLogger(__name__)

# The report of a malformed request quotes its headers, and one of those is the cookie.
_protocol_log = logging.getLogger(f"{__name__}.http")
_protocol_log.addFilter(
    lambda record: not isinstance(record.exc_info and record.exc_info[1], HttpProcessingError)
)


def application(site: Site) -> web.Application:
    app = web.Application(middlewares=[guard.checks(site.bot.config.web)], client_max_size=MAX_POST_BYTES)
    app.on_response_prepare.append(guard.add_headers)
    for route in ROUTES:
        app.router.add_route(route.method, route.path, route.handler(site))
    return app


@asynccontextmanager
async def serving(bot: Bot) -> AsyncIterator[Site]:
    site = Site(bot, LinkBook(bot.database))
    runner = web.AppRunner(application(site), access_log=None, logger=_protocol_log, shutdown_timeout=5)
    await runner.setup()
    try:
        site.port = await _listen(runner, bot.config.web)
        await asyncio.to_thread(site.links.provide, site.address, await _teams_at_home(bot))
        if bot.config.web.host not in guard.LOOPBACK and not site.address.startswith("https:"):
            log.warning("the desk is served without TLS, so anyone on the network can read links and bids")
        yield site
    finally:
        site.closing.set()
        await runner.cleanup()


async def _listen(runner: web.AppRunner, config: WebConfig) -> int:
    try:
        await web.TCPSite(runner, config.host, config.port).start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommishError(
                f"Port {config.port} is taken, so the desk cannot be served. "
                "Stop the program that has it, or set another `web.port`."
            ) from None
        raise CommishError(
            f"The desk cannot be served on {config.host}, port {config.port}: {error.strerror}. "
            "Check `web.host` and `web.port`."
        ) from None
    return int(runner.addresses[0][1])


async def _teams_at_home(bot: Bot) -> dict[str, dict[TeamId, str]]:
    return {
        league: await service.read(lambda state: {team.id: team.name for team in state.managed})
        for league, service in bot.leagues.items()
        if bot.config.leagues[league].platform == "web"
    }
