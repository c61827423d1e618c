"""The commissioner's word on cards."""

import re

from bot.chat.types import Answer
from bot.service.verbs.call import Call
from relay import commands
from relay.basics import CardId
from relay.errors import RefusedError

GROUPS = {
    "all": "offer",
    "offers": "offer",
    "trades": "trade",
    "waivers": "waivers",
    "corrections": "correction",
}


def approve(call: Call) -> Answer:
    return _decide(call, approved=True)


def reject(call: Call) -> Answer:
    return _decide(call, approved=False)


def _decide(call: Call, approved: bool) -> Answer:
    cards = _cards_meant(call)
    call.step.do(commands.Decide(cards, approved, call.order.author.actor))
    return Answer(" ".join(f"{card} is {call.state.cards[card].status}." for card in cards), "Done.")


def _cards_meant(call: Call) -> tuple[CardId, ...]:
    state, given_at = call.state, call.order.at or call.step.now
    words = re.split(r"[\s,]+", re.sub(r"(?i)^all\s+(?=\w)", "", call.values["cards"]))
    cards: list[CardId] = []
    for word in filter(None, words):
        if kind := GROUPS.get(word.lower()):
            # Not a card that came after the order was given, which its author cannot have seen.
            seen = (
                card for card in state.waiting.values() if card.opened_at.replace(microsecond=0) <= given_at
            )
            cards += [card.id for card in seen if card.opened.kind == kind]
        elif word.upper() in state.cards:
            cards.append(word.upper())
        else:
            raise RefusedError(
                f"There is no card {word!r}. Name cards like C3, or one of: {', '.join(GROUPS)}."
            )
    if not cards:
        raise RefusedError("No such card is waiting.")
    return tuple(dict.fromkeys(cards))
