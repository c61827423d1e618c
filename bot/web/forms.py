"""Reading a posted form, acting on it once, and sending its author back to see the answer."""

import re
from dataclasses import dataclass

from aiohttp import web

from bot.chat.types import Answer, Attachment, Order
from bot.web.answers import Action
from bot.web.site import PageError, Visit
from relay.basics import digest

_OWN_PATH = re.compile(r"(/[\w.-]+)+", re.ASCII)


@dataclass(frozen=True)
class Form:
    """`key` covers the one-time id and all else in the form: a repeat has the same, a changed text not."""

    fields: dict[str, str]
    files: tuple[Attachment, ...]
    key: str

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")


async def read_form(visit: Visit) -> Form:
    try:
        posted = await visit.request.post()
    except (ValueError, LookupError, AssertionError):
        raise PageError(
            400, "That form could not be read", "Load the page again, and send it anew."
        ) from None
    fields = {name: value.replace("\r\n", "\n") for name, value in posted.items() if isinstance(value, str)}
    files = tuple(_attachment(value) for value in posted.values() if isinstance(value, web.FileField))
    contents = ascii((visit.request.path, sorted(fields.items()), [digest(f.content or b"") for f in files]))
    return Form(fields, files, digest(contents)[:24])


def _attachment(upload: web.FileField) -> Attachment:
    with upload.file as file:
        content = file.read()
    return Attachment(upload.filename, len(content), content)


async def run_once(visit: Visit, form: Form, action: Action) -> Answer:
    if not form["once"]:
        raise PageError(400, "That form is incomplete", "Load the page again, and send it anew.")
    return await visit.site.answers.once(visit.own(form.key), action)


def back_to_page(form: Form) -> web.Response:
    path = form["back"] if _OWN_PATH.fullmatch(form["back"]) else "/"
    return redirect(f"{path}?answer={form.key}")


async def act(visit: Visit, form: Form, action: Action) -> web.Response:
    await run_once(visit, form, action)
    return back_to_page(form)


def redirect(location: str) -> web.Response:
    return web.Response(status=303, headers={"Location": location})


async def ask(visit: Visit, league: str, verb: str, arguments: dict[str, str]) -> Answer:
    service = visit.service_of(league)
    author = visit.visitor.person(league, arguments.get("team"))
    return await service.ask(Order(verb=verb, author=author, arguments=arguments, at=service.now()))
