"""Handing out links and taking them back, from the desk."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from bot.chat.types import Answer
from bot.web.forms import Form, act, read_form
from bot.web.links import Link, check_observable
from bot.web.rendering import page
from bot.web.site import Visit
from relay.errors import CommishError


async def listing(visit: Visit) -> web.Response:
    links = await asyncio.to_thread(visit.site.links.all)
    own = [link.id for link in visit.visitor.links]
    return await page(visit, "links.html", links=links, own=own, address=visit.site.address)


async def add(visit: Visit) -> web.Response:
    form = await read_form(visit)

    def added() -> Link:
        if form["role"] == "observer":
            check_observable(visit.site.bot.config, form["league"] or None)
        return visit.site.links.add(form["role"], form["name"], form["league"] or None)

    return await _change(visit, form, added)


async def renew(visit: Visit) -> web.Response:
    form = await read_form(visit)
    return await _change(visit, form, lambda: visit.site.links.renew(_not_own(visit, form["link"])))


async def revoke(visit: Visit) -> web.Response:
    form = await read_form(visit)
    return await _change(visit, form, lambda: visit.site.links.revoke(_not_own(visit, form["link"])))


def _not_own(visit: Visit, link_id: str) -> str:
    if link_id == visit.visitor.links[0].id:
        raise CommishError(f"That would lock you out. Use `commish links renew {link_id}` instead.")
    return link_id


async def _change(visit: Visit, form: Form, change: Callable[[], Link]) -> web.Response:
    async def changed() -> Answer:
        try:
            link = await asyncio.to_thread(change)
        except CommishError as error:
            return Answer(str(error), refused=True)
        if url := link.url(visit.site.address):
            return Answer(url, f"The new link of {link.name}")
        return Answer(f"The link of {link.name} is revoked.")

    return await act(visit, form, changed)
