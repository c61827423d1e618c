"""The browser platform over real HTTP on loopback, used as a browser without scripts would use it."""

import itertools
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from html.parser import HTMLParser

import aiohttp

from bot.chat.browser import BrowserPlatform
from bot.service.clock import SimulatedClock
from bot.web.server import serving
from bot.wiring import assemble
from relay.channels import LEAGUE, QUEUE, team_of
from relay.letters.letter import framed
from tests.support import tiny

EMPTY_TAGS = {"meta", "link", "input", "img", "br"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    @property
    def text(self):
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def all(self, tag=None, **wanted):
        """Descendants with these attributes; `data_card=...` means any value of `data-card`."""
        wanted = {name.strip("_").replace("_", "-"): value for name, value in wanted.items()}
        return [
            element
            for element in self._descendants()
            if tag in (None, element.tag)
            and all(n in element.attributes and v in (..., element.attributes[n]) for n, v in wanted.items())
        ]

    def one(self, tag=None, **wanted):
        [only] = self.all(tag, **wanted)
        return only

    def _descendants(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child._descendants()


class _Tree(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = [Element("document", {})]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.open[-1].children.append(element := Element(tag, dict(attributes)))
        if tag not in EMPTY_TAGS:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, f"</{tag}> on line {self.getpos()[0]} closes another element"

    def handle_data(self, data):
        self.open[-1].children.append(data)


@dataclass
class Page:
    status: int
    path: str
    headers: dict
    html: str

    @property
    def tree(self):
        return _Tree(self.html).open[0]

    @property
    def answer(self):
        """What the page says of the form that led to it."""
        return self.tree.one(id="answer-text" if self.status == 200 else "why").text


class BrowserRig:
    """`by` is a link's id, or a team of the league `pond`; None is a visitor without a link."""

    def __init__(self, config, platform_for=lambda league: BrowserPlatform()):
        self.config, self.platform_for = config, platform_for
        self.clock = SimulatedClock(tiny.at("10-06 08:00"))
        self._form_ids = itertools.count()

    async def up(self):
        self._stack, self._tickets = AsyncExitStack(), {None: ""}
        self.bot = await self._stack.enter_async_context(
            assemble(self.config, self.clock.now, self.platform_for)
        )
        self.site = await self._stack.enter_async_context(serving(self.bot))
        self.address = f"http://127.0.0.1:{self.site.port}"
        session = aiohttp.ClientSession(self.address, cookie_jar=aiohttp.DummyCookieJar())
        self.http = await self._stack.enter_async_context(session)
        if "observer" not in self.links:
            self.site.links.add("observer", "Observer")
        await self.until()

    async def down(self):
        await self._stack.aclose()

    @property
    def links(self):
        return {link.id: link for link in self.site.links.all()}

    def link(self, by):
        return self.links.get(by) or self.links[f"pond/{by}"]

    async def cookie(self, by):
        """As the server sets it when that link is opened."""
        if by not in self._tickets:
            opened = await self.request(
                "POST", "/enter", None, data={"link": self.link(by).url(self.address)}
            )
            self._tickets[by] = opened.headers["Set-Cookie"].partition(";")[0]
        return self._tickets[by]

    async def request(self, method, path, by="commissioner", headers=None, **how):
        """One exchange, without following a redirect. A header that is None is left out."""
        headers = {"Cookie": await self.cookie(by), "Origin": self.address, **(headers or {})}
        sent = {name: value for name, value in headers.items() if value}
        async with self.http.request(method, path, headers=sent, allow_redirects=False, **how) as response:
            is_stream = response.content_type == "text/event-stream"
            return Page(response.status, path, response.headers, "" if is_stream else await response.text())

    async def get(self, path, by="commissioner"):
        page = await self.request("GET", path, by)
        return await self.get(page.headers["Location"], by) if page.status == 303 else page

    async def post(self, path, by="commissioner", file=None, **fields):
        fields = {"once": str(next(self._form_ids)), "back": "/leagues/pond/commands", **fields}
        form = aiohttp.FormData(fields, default_to_multipart=path.endswith("/reply"))
        if file:
            form.add_field("file", file[1], filename=file[0])
        page = await self.request("POST", path, by, data=form)
        await self.until()
        return await self.get(page.headers["Location"], by) if page.status == 303 else page

    # What every rig has.

    @property
    def state(self):
        return self.bot.leagues["pond"].ledger.state

    async def until(self, when=None):
        await self.clock.advance(tiny.at(when) if when else self.clock.now(), self.bot.leagues.values())

    async def say(self, team, text, by=None, **fields):
        path = f"/leagues/pond/teams/{team}"
        return await self.post(f"{path}/reply", by or team, **{"text": text, "back": path, **fields})

    async def decide(self, kind, approve=True, by="commissioner"):
        for card in (await self.get("/queue")).tree.all(data_card=kind):
            key = card.all("input", name="cards")[0].attributes["value"]
            await self.post("/queue", by, cards=key, verdict="approve" if approve else "reject")

    async def command(self, verb, by="commissioner", **arguments):
        fields = {name: str(value) for name, value in arguments.items()}
        return (await self.post(f"/leagues/pond/commands/{verb}", by, **fields)).answer

    async def restart(self):
        await self.down()
        await self.up()

    async def shown(self, channel):
        kind, _, team = channel.partition(":")
        path = {LEAGUE: "", QUEUE: "/queue"}.get(channel, f"/{kind}s/{team}")
        page = await self.get(f"/leagues/pond{path}?last=10000")
        assert page.status == 200, f"there is no channel {channel}"
        posts = [
            (post.one("h3").text, "".join(body.text for body in post.all("pre")))
            for post in reversed(page.tree.all(data_post=...))
        ]
        return [framed(*post) if team_of(channel) else "\n".join(post).strip() for post in posts]


@asynccontextmanager
async def served(config, **how):
    browser = BrowserRig(config, **how)
    try:
        await browser.up()
        yield browser
    finally:
        await browser.down()


def rig(folder, **league_keys):
    leagues = {"pond": tiny.league_entry(folder, **league_keys)}
    return served(tiny.write_config(folder, leagues, web={"port": 0}))
