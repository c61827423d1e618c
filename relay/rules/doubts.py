"""Replies that wait for the commissioner: late edits of unseen messages, and pastes in the wrong channel."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import Literal

from relay.basics import Digest, PlayerId, Section, TeamId, digest
from relay.events import ReplyHeld, ReplyReceived
from relay.moves import Reading
from relay.rules import cards, sections
from relay.state import State, Week
from relay.turn import Events, Turn
from relay.words import paragraphs, quoted

# Two teams can honestly send the same few lines: "No bids", or the same short card.
SHORTEST_REPEAT = 200
FEWEST_FOREIGN_PLAYERS = 3


def fingerprint(text: str) -> Digest | None:
    letters = "".join(filter(str.isalnum, text.casefold()))
    return digest(letters) if len(letters) >= SHORTEST_REPEAT else None


def suspicion(state: State, week: Week | None, received: ReplyReceived, reading: Reading) -> str | None:
    """Why this looks like another team's reply, if it does."""
    twin = week and received.fingerprint and week.fingerprints.get(received.fingerprint)
    if twin and (author := state.replies[twin].received.team) != received.team:
        return f"It repeats reply {twin} of {state.teams[author].name}."
    if rival := _roster_in_question(state, received.team, reading):
        return f"It is mostly about the roster of {state.teams[rival].name}."
    return None


def _roster_in_question(state: State, team: TeamId, reading: Reading) -> TeamId | None:
    # Only players treated as the writer's own count: an honest reply may well talk about a rival's.
    claimed = {bid.add for bid in reading.bids or ()}
    as_own: set[PlayerId] = {
        *(start.player for start in reading.lineup or () if start.player not in claimed),
        *(bid.drop for bid in reading.bids or () if bid.drop),
        *(player for offer in reading.offers for player in offer.give),
    }
    if len(as_own) < FEWEST_FOREIGN_PLAYERS and any(q.section == "lineup" for q in reading.questions):
        as_own = set(reading.mentioned)
    for holder, count in Counter(filter(None, map(state.holder, as_own))).most_common(1):
        if holder != team and count >= FEWEST_FOREIGN_PLAYERS and count > len(as_own) / 2:
            return holder
    return None


def hold(
    turn: Turn,
    received: ReplyReceived,
    reading: Reading,
    sent_at: datetime,
    doubt: Literal["late edit", "wrong team"],
    why: str,
) -> Events:
    team = turn.state.teams[received.team].name
    yield ReplyHeld(reply=received.reply, reading=reading, sent_at=sent_at, doubt=doubt)
    mend = f" To give it to another team, use `move {received.reply} TEAM`." if doubt == "wrong team" else ""
    text = paragraphs(
        f"{why} Approve to count it as {team}'s, sent {turn.state.words.time(sent_at)}.{mend}",
        quoted(turn.shelf.text(received.text)),
    )
    title = f"Doubt about reply {received.reply} in {team}'s channel: {doubt}?"
    yield from cards.open_card(turn.state, "doubt", received.reply, title, text)


def close_second_readings(state: State, team: TeamId, counted: Collection[Section]) -> Events:
    """The team's own later word on a section comes before a model's guess at it."""
    for card in [card for card in state.waiting.values() if card.opened.kind == "doubt"]:
        reply = state.replies[card.opened.about]
        is_guess = reply.held and reply.held.doubt == "second reading" and reply.received.team == team
        if is_guess and reply.held and not set(counted).isdisjoint(sections.touched(reply.held.reading)):
            yield from cards.close_card(state, "doubt", card.opened.about, "the team has written again")
