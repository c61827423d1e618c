"""The cards that wait for the commissioner, in all leagues."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from bot.chat.types import Answer
from bot.web.forms import act, ask, read_form
from bot.web.rendering import page
from bot.web.site import PageError, Visit
from bot.web.views.board import boards_for, next_in_round
from relay.errors import CommishError
from relay.events import CardOpened
from relay.state import State

# A doubt bears on the waiver run, and the run holds up the lineups.
KINDS_IN_ORDER = ("doubt", "waivers", "correction", "trade", "offer")


@dataclass(frozen=True)
class CardView:
    """`team` is the one whose reply is in doubt."""

    league: str
    opened: CardOpened
    time: str
    team: str | None

    @property
    def key(self) -> str:
        return f"{self.league}/{self.opened.card}"


async def waiting(visit: Visit) -> web.Response:
    boards = await boards_for(visit)
    cards = {b.id: await visit.service_of(b.id).read(partial(_cards, b.id)) for b in boards if b.rows}
    sheets = {
        b.id: await visit.service_of(b.id).read(lambda state: list(state.sheet.values()))
        for b in boards
        if b.entries
    }
    everywhere = [card for of_league in cards.values() for card in of_league]
    batches = {kind: [c.key for c in everywhere if c.opened.kind == kind] for kind in ("trade", "offer")}
    return await page(
        visit,
        "queue.html",
        boards,
        cards=cards,
        sheets=sheets,
        batches=batches,
        following=next_in_round(boards),
    )


def _cards(league: str, state: State) -> list[CardView]:
    return [
        CardView(
            league,
            card.opened,
            state.words.time(card.opened_at),
            state.replies[card.opened.about].received.team if card.opened.kind == "doubt" else None,
        )
        for card in sorted(state.waiting.values(), key=lambda card: KINDS_IN_ORDER.index(card.opened.kind))
    ]


async def decide(visit: Visit) -> web.Response:
    """The form names its cards, so one that came after the page was drawn is never decided unseen."""
    form = await read_form(visit)
    cards: defaultdict[str, list[str]] = defaultdict(list)
    for key in form["cards"].split():
        league, _, card = key.partition("/")
        cards[visit.service_of(league).id].append(card)
    if not cards or form["verdict"] not in ("approve", "reject"):
        raise PageError(400, "That form is incomplete", "It needs cards and a verdict.")
    return await act(visit, form, partial(_decide_all, visit, form["verdict"], cards))


async def _decide_all(visit: Visit, verdict: str, cards: dict[str, list[str]]) -> Answer:
    lines, refused = [], False
    for league, ids in cards.items():
        try:
            answer = await ask(visit, league, verdict, {"cards": " ".join(ids)})
        except CommishError as error:
            answer = Answer(str(error), refused=True)
        lines.append(f"{visit.site.bot.config.leagues[league].name}: {answer.text}")
        refused |= answer.refused
    return Answer("\n".join(lines), refused=refused)
