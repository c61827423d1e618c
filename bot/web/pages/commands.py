"""Every command of the chat platforms, as a form."""

from functools import partial

from aiohttp import web

from bot.chat.verbs import VERBS
from bot.web.forms import act, ask, read_form
from bot.web.rendering import page
from bot.web.site import Visit, not_found


async def listing(visit: Visit) -> web.Response:
    return await page(visit, "commands.html")


async def run(visit: Visit) -> web.Response:
    verb = VERBS.get(visit.request.match_info["verb"])
    if verb is None:
        raise not_found()
    form = await read_form(visit)
    arguments = {parameter.name: form[parameter.name] for parameter in verb.parameters}
    return await act(visit, form, partial(ask, visit, visit.service.id, verb.name, arguments))
