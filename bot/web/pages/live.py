"""Tells an open page when to fetch itself again. The stream carries no content, only that word.

Even the word is sent only for a change that its visitor can see, or it would show when rivals write.
"""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import web

from bot.service.ledger import Ledger
from bot.web.site import Site, Visit
from bot.web.visitor import Visitor
from relay.channels import LEAGUE, team_of
from relay.errors import CommishError
from relay.state import State
from storage import outbox

LOOK_EVERY_SECONDS = 0.5


async def stream(visit: Visit) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
    await response.prepare(visit.request)
    with suppress(ConnectionError, CommishError):
        await _follow(visit, response)
    return response


async def _follow(visit: Visit, response: web.StreamResponse) -> None:
    site, request = visit.site, visit.request
    pulse, sight = None, None
    while not site.closing.is_set() and request.transport:
        # Asked again each time, since another process may have revoked a link.
        if (await site.visitor(request)).links != visit.visitor.links:
            await response.write(b"data: revoked\n\n")
            return
        if pulse != (pulse := _pulse(site)):
            seen = pulse if visit.visitor.commissioner else await _in_sight(site, visit.visitor)
            if sight != (sight := seen):
                await response.write(b"retry: 2000\ndata: changed\n\n")
        with suppress(TimeoutError):
            await asyncio.wait_for(site.closing.wait(), LOOK_EVERY_SECONDS)


def _pulse(site: Site) -> list[object]:
    """Changes with anything in any league, and each minute, which keeps the countdowns right."""
    return [(s.ledger.seq, s.fault, s.now().timestamp() // 60) for s in site.bot.leagues.values()]


async def _in_sight(site: Site, visitor: Visitor) -> list[object]:
    services = [site.bot.leagues[league] for league in visitor.leagues if league in site.bot.leagues]
    return [(s.now().timestamp() // 60, await s.read(partial(_marks, s.ledger, visitor))) for s in services]


def _marks(ledger: Ledger, visitor: Visitor, state: State) -> list[object]:
    channels = [LEAGUE, *filter(None, (visitor.channel_for(ledger.league, team) for team in state.teams))]
    teams = [state.teams[team] for team in filter(None, map(team_of, channels))]
    with ledger.database.reading() as connection:
        posts = [post.id for name in channels for post in outbox.history(connection, ledger.league, name, 1)]
    return [posts, [(len(team.replies), team.last_paste) for team in teams]]
