"""Letters about offers and trades."""

from collections.abc import Iterator

from relay import events
from relay.channels import LEAGUE
from relay.letters.letter import Letter
from relay.letters.post.registry import Letters, on
from relay.letters.team import offers
from relay.state import Offer, State
from relay.turn import Turn
from relay.viewing import offer_view, team_view
from relay.views import OfferView, TeamView


def _parties(state: State, offer: Offer) -> Iterator[tuple[TeamView, OfferView]]:
    for team in offer.sides:
        if offer.known_to(team) and not state.teams[team].control:
            yield team_view(state, team), offer_view(state, offer, team)


@on(events.OfferMoved)
def _offer_moved(turn: Turn, event: events.OfferMoved) -> Letters:
    state = turn.state
    mover = state.replies[event.reply].received.team if event.reply else None
    for view, offer in _parties(state, state.offers[event.offer]):
        if view.id == mover:
            continue  # Its receipt says so.
        if event.status == "forwarded" and event.undone:
            yield offers.news(view, offer, "is open again, as the commissioner took a reply back")
        elif event.status == "forwarded" and view.id != offer.proposer:
            yield offers.forwarded(view, offer)
        else:
            yield offers.news(view, offer, offers.NEWS[event.status], relayed=event.status != "forwarded")


@on(events.TradeDropsAsked)
def _drops_asked(turn: Turn, event: events.TradeDropsAsked) -> Letters:
    for view, offer in _parties(turn.state, turn.state.offers[event.offer]):
        if view.id == event.team:
            yield offers.drops_needed(view, offer)


@on(events.TradeHeld)
def _trade_held(turn: Turn, event: events.TradeHeld) -> Letters:
    when = "right after the waiver run" if event.until == "waivers" else f"when week {event.week} ends"
    for view, offer in _parties(turn.state, turn.state.offers[event.offer]):
        yield offers.news(view, offer, f"is approved, and takes effect {when}")


@on(events.TradeExecuted)
def _trade_executed(turn: Turn, event: events.TradeExecuted) -> Letters:
    state, words, trade = turn.state, turn.state.words, turn.state.offers[event.offer]
    drops = " ".join(
        f"{words.teams[t]} drops {words.labels(gone)}." for t, gone in event.dropped.items() if gone
    )
    for view, offer in _parties(state, trade):
        yield offers.news(view, offer, offers.NEWS["executed"], drops)
    body = f"{words.terms(trade.proposer, trade.terms)}. {drops}".strip()
    yield Letter(LEAGUE, "trade", f"Trade {trade.id} is executed", body)
