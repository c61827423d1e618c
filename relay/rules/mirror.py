"""Delayed observers: a team's message reaches its mirror once nothing in it is secret.

A reply can hold more than was read from it, so a reply and its receipt wait for the next prediction
window to close, whatever they seem to say. Anything also waits for the offers that were open around it.
"""

from relay.events import MirrorReleased
from relay.state import State, Withheld
from relay.turn import Events


def release(state: State) -> Events:
    for number, message in list(state.withheld.items()):
        if not _is_secret(state, message):
            yield MirrorReleased(
                number=number, team=message.team, text=message.text, author=message.author, sent_at=message.at
            )


def _is_secret(state: State, message: Withheld) -> bool:
    if any(offer in state.open_offers for offer in message.offers):
        return True
    if not message.sealed:
        return False
    if state.study:
        return any(
            tracked.posted_at and tracked.posted_at <= message.at for tracked in state.study.open.values()
        )
    week = next((week for week in state.weeks.values() if message.at < week.times["predictions"]), None)
    if week is None:
        return state.next_week is not None
    return "predictions" not in week.passed or week.published_at is None
