"""Applies the events of offers, trades and the commissioner's queue."""

from collections.abc import Collection
from datetime import datetime

from relay import events
from relay.basics import PlayerId
from relay.facts import OPEN, OfferStatus
from relay.fold.registry import applies
from relay.state import Card, Offer, State, Team


def add_offer(state: State, offer: Offer) -> None:
    state.offers[offer.id] = state.open_offers[offer.id] = offer
    state.last_offer_number = max(state.last_offer_number, int(offer.id[1:]))
    for team in offer.sides:
        state.teams[team].offers.append(offer.id)


def release(team: Team, players: Collection[PlayerId]) -> None:
    team.roster = [player for player in team.roster if player not in players]
    team.reserve = [player for player in team.reserve if player not in players]


def set_status(state: State, offer: Offer, status: OfferStatus, at: datetime) -> None:
    offer.status = status
    if status in OPEN:
        state.open_offers[offer.id] = offer
    else:
        state.open_offers.pop(offer.id, None)
    if status == "forwarded" and offer.forwarded_at is None:
        offer.forwarded_at = at
        if offer.terms.pitch:
            state.teams[offer.terms.to].pitches.append(offer.terms.pitch)


@applies(events.OfferMade)
def _offer_made(state: State, event: events.OfferMade, at: datetime) -> None:
    add_offer(state, Offer(event.offer, event.team, event.terms, event.week, "queued", event.reply))
    state.weeks[event.week].entries[event.team].offers.append(event)


@applies(events.OfferMoved)
def _offer_moved(state: State, event: events.OfferMoved, at: datetime) -> None:
    offer = state.offers[event.offer]
    set_status(state, offer, event.status, at)
    offer.moved_by, offer.hold = event.reply, None
    offer.drops_asked.clear()
    if state.week and event.reply and state.replies[event.reply].received.origin == "control":
        state.week.answered_by_control[offer.proposer] += 1


@applies(events.TradeDropsNamed)
def _drops_named(state: State, event: events.TradeDropsNamed, at: datetime) -> None:
    offer = state.offers[event.offer]
    offer.drops.append(event)
    offer.drops_asked.pop(event.team, None)


@applies(events.TradeDropsAsked)
def _drops_asked(state: State, event: events.TradeDropsAsked, at: datetime) -> None:
    state.offers[event.offer].drops_asked[event.team] = event.count


@applies(events.TradeHeld)
def _trade_held(state: State, event: events.TradeHeld, at: datetime) -> None:
    offer = state.offers[event.offer]
    set_status(state, offer, "approved", at)
    offer.hold = event


@applies(events.TradeExecuted)
def _trade_executed(state: State, event: events.TradeExecuted, at: datetime) -> None:
    offer = state.offers[event.offer]
    set_status(state, offer, "executed", at)
    for side in offer.sides:
        team, dropped = state.teams[side], event.dropped.get(side, ())
        release(team, (*offer.leaving(side), *dropped))
        team.roster += [player for player in offer.arriving(side) if player not in dropped]
        team.budget -= offer.pays(side)


@applies(events.CardOpened)
def _card_opened(state: State, event: events.CardOpened, at: datetime) -> None:
    state.cards[event.card] = state.waiting[event.card] = Card(event, at)


@applies(events.CardDecided)
def _card_decided(state: State, event: events.CardDecided, at: datetime) -> None:
    card = state.waiting.pop(event.card)
    card.status, card.by = "approved" if event.approved else "rejected", event.by


@applies(events.CardClosed)
def _card_closed(state: State, event: events.CardClosed, at: datetime) -> None:
    state.waiting.pop(event.card).status = "closed"
