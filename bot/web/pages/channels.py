"""The channels that are only read: the league's, the queue's history, and the observers' mirrors."""

from aiohttp import web

from bot.web.rendering import page
from bot.web.site import Visit
from bot.web.views.transcript import Transcript, transcript
from relay.channels import LEAGUE, QUEUE, Channel, mirror_channel

FIRST_SHOWN = 30
MOST_SHOWN = 10_000


async def league(visit: Visit) -> web.Response:
    return await _show(visit, LEAGUE, "League channel", "What every team and observer may know.")


async def queue(visit: Visit) -> web.Response:
    return await _show(
        visit, QUEUE, "Queue history", "Cards, verdicts, digests and alerts, for commissioners."
    )


async def mirror(visit: Visit) -> web.Response:
    about = "A mirror of the team's channel. A message appears once nothing in it is secret."
    return await _show(visit, mirror_channel(visit.team), visit.service.teams[visit.team], about)


async def _show(visit: Visit, channel: Channel, title: str, about: str) -> web.Response:
    return await page(
        visit, "channel.html", title=title, about=about, transcript=await latest(visit, channel)
    )


async def latest(visit: Visit, channel: Channel) -> Transcript:
    service, person = visit.service, visit.visitor.person(visit.league, visit.team)
    asked = visit.request.query.get("last", "")
    length = min(int(asked), MOST_SHOWN) if asked.isdecimal() and len(asked) < 9 else FIRST_SHOWN
    return await service.read(lambda state: transcript(state, service.ledger, channel, person, length))
