"""The report's pages, by address. Each is rendered only when asked for, and every value is escaped."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from jinja2 import Environment, PackageLoader

from bot.report import charts, fixtures, numbers, tallies
from bot.report.assets import STATIC, static_file
from bot.report.panels import Panel
from bot.templating import environment
from relay.basics import digest
from relay.study import intervals, measures, scores
from relay.study.across import Study
from relay.study.boards import JOBS
from relay.study.records import Decision, LeagueStudy, Seat
from relay.words import FATES

FRONT = "index.html"


def seat_page(seat: Seat) -> str:
    """A seat's id may be any words. The hash keeps two apart that differ only in case or punctuation."""
    if seat.kind == "control":
        return "control.html"
    slug = re.sub(r"[^a-z0-9]+", "-", seat.id.lower()).strip("-")
    return f"models/{slug if slug == seat.id else f'{slug}_{digest(seat.id)[:8]}'}.html"


@cache
def _templates() -> Environment:
    templates = environment(PackageLoader("bot.report"))
    templates.filters.update(numbers.FILTERS, heading=tallies.heading, seat_page=seat_page)
    templates.globals.update(
        charts=charts, tallies=tallies, measures=measures, intervals=intervals, brier=scores.brier,
        JOBS=JOBS, DIGITS=numbers.DIGITS, FATES=FATES,
    )  # fmt: skip
    return templates


class Report:
    def __init__(self, study: Study, panels: Mapping[str, Panel] | None = None) -> None:
        self.study, self.panels = study, panels or {}
        self._pages: dict[str, tuple[str, dict[str, object]]] = {FRONT: ("studies.html", {})}
        if study.leagues:
            self._pages = {FRONT: ("front.html", {}), "methods.html": ("methods.html", {})}
            self._pages |= {seat_page(seat): ("seat.html", {"seat": seat}) for seat in study.seats.values()}
        self._files = {address: static_file(address) for address in STATIC}
        for key, panel in self.panels.items():
            self._files |= {f"studies/{key}/{name}": page for name, page in fixtures.pages(*panel).items()}
        for league in study.leagues:
            for address, template, values in _league_pages(league):
                self._pages[f"leagues/{league.id}/{address}"] = template, {"league": league, **values}

    @property
    def addresses(self) -> list[str]:
        return [*self._files, *self._pages]

    def render(self, address: str) -> bytes | None:
        if address not in self._pages:
            return self._files.get(address)
        template, values = self._pages[address]
        shared = {"study": self.study, "address": address, "root": "../" * address.count("/"), "league": None}
        shared["panels"] = self.panels
        return _templates().get_template(template).render(shared | values).encode(errors="replace")


def _league_pages(league: LeagueStudy) -> Iterator[tuple[str, str, dict[str, object]]]:
    by_id = {decision.id: decision for decision in league.decisions}
    by_week: dict[int | None, list[Decision]] = defaultdict(list)
    for decision in league.decisions:
        by_week[decision.week].append(decision)
    yield "index.html", "boards.html", {"view": "full record"}
    yield "same-games.html", "boards.html", {"view": "same games"}
    yield "draft.html", "draft.html", {"picks": by_week[None]}
    yield "trades.html", "trades.html", {"by_id": by_id}
    for name in ("season", "waivers", "mistakes"):
        yield f"{name}.html", f"{name}.html", {}
    for week in league.weeks:
        yield f"weeks/{week.number}.html", "week.html", {"week": week, "by_id": by_id}
    for deal in league.deals:
        yield f"trades/{deal.id}.html", "trade.html", {"deal": deal, "by_id": by_id}
    for team in league.panel:
        yield f"chats/{team}.html", "chat.html", {"team": team}
    for decision in league.decisions:
        yield f"decisions/{decision.id}.html", "decision.html", {"decision": decision}
