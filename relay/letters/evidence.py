"""A reading in words, item by item, so that a person can hold it against the reply."""

from collections.abc import Iterator
from dataclasses import dataclass

from relay.basics import ReplyId, TeamId
from relay.moves import Item, Reading, Span
from relay.rules import forecasts
from relay.words import Words, points


@dataclass(frozen=True)
class Evidence:
    """`span` is None for an item that an earlier reply gave, and that this one left standing."""

    kind: str
    meaning: str
    span: Span | None


def evidence(reading: Reading, words: Words, team: TeamId, reply: ReplyId = "") -> list[Evidence]:
    found = [Evidence("Bid", "No bids", None)] if reading.no_bids else []
    for kind, meaning, item in _items(reading, words, team):
        found.append(Evidence(kind, meaning, item.span if item.span and item.span.reply == reply else None))
    return found


def side_by_side(found: list[Evidence], text: str) -> str:
    lines = []
    for item in found:
        lines.append(f"{item.kind}: {item.meaning}")
        if item.span:
            lines.append(
                f"    line {item.span.line}: {' '.join(text[item.span.start : item.span.end].split())}"
            )
    return "\n".join(lines) or "No move was found."


def _items(reading: Reading, words: Words, team: TeamId) -> Iterator[tuple[str, str, Item]]:
    def dropping(players: tuple[str, ...]) -> str:
        return f", dropping {words.labels(players)}" if players else ""

    yield from (("Bid", words.bid(bid), bid) for bid in reading.bids or ())
    yield from (
        ("Start", f"{s.slot} {words.label(s.player)}", s) for s in (*(reading.lineup or ()), *reading.reserve)
    )
    yield from (("Swap", f"{words.name(s.start)} for {words.name(s.sit)}, if held", s) for s in reading.swaps)
    for offer in reading.offers:
        pitch = f', with the pitch "{offer.pitch}"' if offer.pitch else ""
        yield "Offer", f"{words.terms(team, offer)}{dropping(offer.drops)}{pitch}", offer
    yield from (("Answer", f"{a.answer} {a.offer}{dropping(a.drops)}", a) for a in reading.answers)
    yield from (("Withdrawal", withdrawal.offer, withdrawal) for withdrawal in reading.withdrawals)
    yield from (("Drop", f"{words.labels(drop.players)}, for {drop.offer}", drop) for drop in reading.drops)
    for pick in reading.picks:
        score = f", {points(pick.score[0])} to {points(pick.score[1])}" if pick.score else ""
        yield "Pick", f"{words.teams[pick.winner]}, {points(pick.confidence * 100)}%{score}", pick
    yield from (("Card", f"{card.fixture}: {forecasts.described(card)}", card) for card in reading.forecasts)
    yield from (("Ranked", words.label(ranked.player), ranked) for ranked in reading.ranking)
    yield from (("Why", reason.text, reason) for reason in reading.reasons)
    yield from (("Question", question.text, question) for question in reading.questions)
