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
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())


def fingerprint(text: str) -> Digest | None:
    return digest(letters) if (letters := _letters(text)) else None


def _letters(text: str) -> str:
    """Bytes are sifted many times faster than characters, and mostly that leaves nothing to do."""
    rest = text.casefold().encode(errors="ignore").translate(None, _ASCII_MARKS).decode()
    return rest if rest.isalnum() else "".join(filter(str.isalnum, rest))


def suspicion(
    state: State, week: Week | None, received: ReplyReceived, text: str, reading: Reading
) -> str | None:
    """Why this looks like another team's reply, if it does."""
    if twin := _rivals_twin(state, week, received):
        holders = set(map(state.holder, _treated_as_own(reading)))
        if len(_letters(text)) >= SHORTEST_REPEAT or (twin.team in holders and received.team not in holders):
            return f"It repeats reply {twin.reply} of {state.teams[twin.team].name}."
    if rival := _roster_in_question(state, received.team, reading):
        return f"It is mostly about the roster of {state.teams[rival].name}."
    return None


def _rivals_twin(state: State, week: Week | None, received: ReplyReceived) -> ReplyReceived | None:
    first = week.fingerprints.get(received.fingerprint or "") if week else None
    twin = state.replies[first] if first else None
    # One that was itself held is the stray copy, and this is the same paste in its right channel.
    return twin.received if twin and twin.judged and twin.received.team != received.team else None


def _treated_as_own(reading: Reading) -> set[PlayerId]:
    """Not all who are named: an honest reply may well talk about a rival's players."""
    claimed = {bid.add for bid in reading.bids or ()}
    return {
        *(start.player for start in reading.lineup or () if start.player not in claimed),
        *(bid.drop for bid in reading.bids or () if bid.drop),
        *(player for offer in reading.offers for player in offer.give),
    }


def _roster_in_question(state: State, team: TeamId, reading: Reading) -> TeamId | None:
    as_own = _treated_as_own(reading)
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


def close_late_edits(state: State, received: ReplyReceived) -> Events:
    """Once the text from before a late edit has arrived after all, nothing is left to doubt."""
    messages = {part.message for part in received.parts}
    for card in [card for card in state.waiting.values() if card.opened.kind == "doubt"]:
        edit = state.replies[card.opened.about]
        is_later = edit.received.sent_at > received.sent_at
        same_message = any(part.message in messages for part in edit.received.parts)
        if edit.held and edit.held.doubt == "late edit" and is_later and same_message:
            yield from cards.close_card(state, "doubt", card.opened.about, "its earlier text has arrived")


def close_second_readings(state: State, team: TeamId, counted: Collection[Section]) -> Events:
    """The team's own later word on a section comes before a model's guess at it."""
    for card in [card for card in state.waiting.values() if card.opened.kind == "doubt"]:
        reply = state.replies[card.opened.about]
        is_guess = reply.held and reply.held.doubt == "second reading" and reply.received.team == team
        if is_guess and reply.held and not set(counted).isdisjoint(sections.touched(reply.held.reading)):
            yield from cards.close_card(state, "doubt", card.opened.about, "the team has written again")
