"""What all requests share, and what one request knows."""

import asyncio
from dataclasses import dataclass, field

from aiohttp import web

from bot.service.league import LeagueService
from bot.web.answers import Answers
from bot.web.links import LinkBook
from bot.web.reports import Reports
from bot.web.visitor import Visitor
from bot.wiring import Bot
from relay.basics import TeamId, digest


class PageError(Exception):
    """Ends a request with a page that says why."""

    def __init__(self, status: int, title: str, text: str) -> None:
        super().__init__(title)
        self.status, self.title, self.text = status, title, text


def not_found() -> PageError:
    return PageError(404, "No such page", "Check the address, or start again from the first page.")


@dataclass
class Site:
    bot: Bot
    links: LinkBook
    port: int = 0
    answers: Answers = field(default_factory=Answers)
    reports: Reports = field(default_factory=Reports)
    closing: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def address(self) -> str:
        return self.bot.config.web.address(self.port)

    @property
    def cookie(self) -> str:
        # Browsers share a host's cookies among its ports, and two bots may run on one machine.
        return f"commish-{self.port}"

    def tickets(self, request: web.Request) -> list[str]:
        return [ticket for ticket in request.cookies.get(self.cookie, "").split(".") if ticket]

    async def visitor(self, request: web.Request) -> Visitor:
        tickets = self.tickets(request)
        links = await asyncio.to_thread(self.links.opened_by, tickets) if tickets else []
        return Visitor(tuple(links), self.bot.config)


@dataclass(frozen=True)
class Visit:
    request: web.Request
    site: Site
    visitor: Visitor

    @property
    def league(self) -> str:
        return self.request.match_info.get("league", "")

    @property
    def team(self) -> TeamId:
        return self.request.match_info.get("team", "")

    @property
    def service(self) -> LeagueService:
        """Of the league in the address, which has the team in the address."""
        service = self.service_of(self.league)
        if self.team and self.team not in service.teams:
            raise not_found()
        return service

    def service_of(self, league: str) -> LeagueService:
        if league in self.site.bot.faults:
            raise PageError(503, "This league is not running", self.explain(self.site.bot.faults[league]))
        if league not in self.site.bot.leagues:
            raise not_found()
        return self.site.bot.leagues[league]

    def explain(self, fault: object) -> str:
        """A fault may name files or another team's affairs, so only a commissioner reads it."""
        return str(fault) if self.visitor.commissioner else "Tell the commissioner, and try again later."

    def own(self, key: str) -> str:
        """A name under which no other visitor can find anything."""
        return digest(" ".join([key, *(link.ticket or "" for link in self.visitor.links)]))
