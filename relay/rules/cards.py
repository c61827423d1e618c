"""Opening and closing the cards of the commissioner's queue."""

from relay.events import CardClosed, CardOpened
from relay.facts import CardKind, Correction
from relay.state import Card, State
from relay.turn import Events


def open_card(
    state: State, kind: CardKind, about: str, title: str, text: str, correction: Correction | None = None
) -> Events:
    card = f"C{len(state.cards) + 1}"
    yield CardOpened(card=card, kind=kind, about=about, title=title, text=text, correction=correction)


def waiting_card(state: State, kind: CardKind, about: str) -> Card | None:
    cards = state.waiting.values()
    return next((card for card in cards if (card.opened.kind, card.opened.about) == (kind, about)), None)


def close_card(state: State, kind: CardKind, about: str, why: str) -> Events:
    if card := waiting_card(state, kind, about):
        yield CardClosed(card=card.id, why=why)
