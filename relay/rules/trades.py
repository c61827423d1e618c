"""The life of an offer, from the queue to its execution.

queued -> forwarded -> accepted -> (approved) -> executed; `LIFECYCLE` has every other end.
"""

from collections.abc import Collection

from relay.basics import OfferId, PlayerId, ReplyId, TeamId
from relay.events import OfferMoved, TradeDropsAsked, TradeExecuted, TradeHeld
from relay.facts import OfferStatus
from relay.rules import cards
from relay.rules.room import Room
from relay.state import Offer, State, Week
from relay.turn import Events

LIFECYCLE: dict[OfferStatus, tuple[OfferStatus, ...]] = {
    "queued": ("forwarded", "rejected", "withdrawn", "expired", "void"),
    "forwarded": ("accepted", "declined", "withdrawn", "expired", "void"),
    "accepted": ("approved", "executed", "vetoed", "expired", "void"),
    "approved": ("executed", "accepted", "void"),  # back to `accepted` when it needs a new drop
}
# What retracting the reply behind a status may lead to.
UNDOING: dict[OfferStatus, tuple[OfferStatus, ...]] = {
    "queued": ("withdrawn",),
    "forwarded": ("withdrawn",),
    "accepted": ("forwarded", "withdrawn"),
    "approved": ("forwarded", "withdrawn"),
    "declined": ("forwarded",),
    "withdrawn": ("queued", "forwarded"),
}


def _check_step(offer: Offer, status: OfferStatus, undone: bool = False) -> None:
    if status not in (UNDOING if undone else LIFECYCLE).get(offer.status, ()):
        raise ValueError(f"{offer.id} cannot go from {offer.status} to {status}")


def move(
    state: State, offer: Offer, status: OfferStatus, reply: ReplyId | None = None, undone: bool = False
) -> Events:
    _check_step(offer, status, undone)
    yield OfferMoved(offer=offer.id, status=status, reply=reply, undone=undone)
    yield from cards.close_card(state, "offer", offer.id, f"{offer.id} is {status}")
    yield from cards.close_card(state, "trade", offer.id, f"{offer.id} is {status}")
    if status == "queued":
        yield from open_offer_card(state, offer)


def open_offer_card(state: State, offer: Offer) -> Events:
    words = state.words
    title = f"Offer {offer.id}, {words.teams[offer.proposer]} to {words.teams[offer.terms.to]}: forward this?"
    yield from cards.open_card(
        state, "offer", offer.id, title, words.forwarded(offer.id, offer.proposer, offer.terms)
    )


def is_possible(state: State, offer: Offer) -> bool:
    return all(
        set(offer.leaving(side)) <= set(state.teams[side].roster)
        and offer.pays(side) <= state.teams[side].budget
        for side in offer.sides
    )


def _promised(state: State, team: TeamId, except_for: OfferId | None) -> tuple[set[PlayerId], int]:
    """The players and dollars that approved trades will take from the team."""
    held = [
        offer
        for offer in state.open_offers.values()
        if offer.status == "approved" and team in offer.sides and offer.id != except_for
    ]
    players = {player for offer in held for player in offer.leaving(team)}
    return players, sum(max(0, offer.pays(team)) for offer in held)


def promised_players(state: State, team: TeamId) -> set[PlayerId]:
    return _promised(state, team, None)[0]


def _is_unpromised(state: State, offer: Offer) -> bool:
    for side in offer.sides:
        players, dollars = _promised(state, side, offer.id)
        if players & set(offer.leaving(side)) or max(0, offer.pays(side)) > max(
            0, state.teams[side].budget - dollars
        ):
            return False
    return True


def _still_needed(state: State, offer: Offer, team: TeamId, dropped: Collection[PlayerId]) -> int:
    roster, gone = state.teams[team].roster, {*offer.leaving(team), *dropped}
    after = [player for player in (*roster, *offer.arriving(team)) if player not in gone]
    return Room.of(state, team).drops_needed(roster, after)


def droppable(state: State, offer: Offer, team: TeamId) -> set[PlayerId]:
    kept = set(state.teams[team].roster) - set(offer.leaving(team)) - _promised(state, team, offer.id)[0]
    return kept | set(offer.arriving(team))


def drops(state: State, offer: Offer, team: TeamId) -> tuple[PlayerId, ...]:
    """Whom the team would release: no more than it must, from those that it named last."""
    allowed = droppable(state, offer, team)
    named = (
        player
        for naming in reversed(offer.drops)
        if naming.team == team and not state.replies[naming.reply].retracted
        for player in naming.players
    )
    chosen: list[PlayerId] = []
    for player in (player for player in dict.fromkeys(named) if player in allowed):
        if _still_needed(state, offer, team, [*chosen, player]) < _still_needed(state, offer, team, chosen):
            chosen.append(player)
    return tuple(chosen)


def drops_owed(state: State, offer: Offer, team: TeamId) -> int:
    return _still_needed(state, offer, team, ()) and _still_needed(
        state, offer, team, drops(state, offer, team)
    )


def keep_current(state: State) -> Events:
    """Void what can no longer be done, ask for missing drops, and keep each trade's card true."""
    for offer in list(state.open_offers.values()):
        if offer.status != "approved" and not is_possible(state, offer):
            yield from move(state, offer, "void")
        elif offer.status == "accepted":
            yield from _keep_card_current(state, offer)


def _keep_card_current(state: State, offer: Offer) -> Events:
    owing = {side: count for side in offer.sides if (count := drops_owed(state, offer, side))}
    if owing:
        yield from cards.close_card(state, "trade", offer.id, "it now needs a drop")
        for side, count in owing.items():
            if offer.drops_asked.get(side) != count:
                yield TradeDropsAsked(offer=offer.id, team=side, count=count)
        return
    words = state.words
    lines = [f"{words.terms(offer.proposer, offer.terms)}."]
    for side in offer.sides:
        if released := drops(state, offer, side):
            lines.append(f"{words.teams[side]} drops {words.labels(released)}.")
    card, text = cards.waiting_card(state, "trade", offer.id), "\n".join(lines)
    if card is None or card.opened.text != text:
        yield from cards.close_card(state, "trade", offer.id, "its drops changed")
        yield from cards.open_card(state, "trade", offer.id, f"Trade {offer.id}, accepted: execute it?", text)


def approve(state: State, offer: Offer) -> Events:
    if not _is_unpromised(state, offer):
        yield from move(state, offer, "void")
        return
    weeks = [week for week in state.weeks.values() if "final" not in week.passed]
    if locked := [week for week in weeks if "lineups" in week.passed]:
        _check_step(offer, "approved")
        yield TradeHeld(offer=offer.id, week=locked[-1].number, until="final")
    elif undecided := [week for week in state.weeks.values() if week.waivers_undecided]:
        _check_step(offer, "approved")
        yield TradeHeld(offer=offer.id, week=undecided[-1].number, until="waivers")
    else:
        yield from _execute(state, offer)


def release_held(state: State, week: Week) -> Events:
    """Execute the trades that waited for this week's run or its `final`."""
    has_come = {"final": "final" in week.passed, "waivers": not week.waivers_undecided}
    for offer in list(state.open_offers.values()):
        if offer.hold and offer.hold.week == week.number and has_come[offer.hold.until]:
            yield from _execute(state, offer)


def _execute(state: State, offer: Offer) -> Events:
    if not is_possible(state, offer):
        yield from move(state, offer, "void")
    elif any(drops_owed(state, offer, side) for side in offer.sides):
        yield from move(state, offer, "accepted")
    else:
        _check_step(offer, "executed")
        yield TradeExecuted(offer=offer.id, dropped={side: drops(state, offer, side) for side in offer.sides})


def expire(state: State, at_final_of: Week | None = None) -> Events:
    """At a week's `final`, the offers that are old enough; at the trade deadline, all."""

    def is_old(offer: Offer, ended: Week) -> bool:
        age = sum(offer.week < week <= ended.number for week in state.weeks)
        return offer.week <= ended.number and age >= state.rules.settings.offer_weeks

    for offer in list(state.open_offers.values()):
        if offer.status != "approved" and (at_final_of is None or is_old(offer, at_final_of)):
            yield from move(state, offer, "expired")


def undo(state: State, reply: ReplyId) -> Events:
    """Take back what a retracted reply did to offers. An executed trade stands."""
    for offer in [state.offers[number] for number in state.teams[state.replies[reply].received.team].offers]:
        if offer.reply == reply and offer.id in state.open_offers:
            yield from move(state, offer, "withdrawn", undone=True)
        elif offer.moved_by == reply and offer.status in UNDOING and not state.trading_closed:
            yield from move(state, offer, "forwarded" if offer.forwarded_at else "queued", undone=True)
