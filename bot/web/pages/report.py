"""The study's report, for commissioners and observers."""

import mimetypes

from aiohttp import web

from bot.web.site import Visit, not_found


async def show(visit: Visit) -> web.Response:
    address = visit.request.match_info["page"] or "index.html"
    content = await visit.site.reports.page(visit.site.bot, tuple(visit.visitor.studied), address)
    if content is None:
        raise not_found()
    return web.Response(body=content, content_type=mimetypes.guess_type(address)[0], charset="utf-8")
