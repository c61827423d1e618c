"""Offers and the answers to them, each from the side of the team that decided."""

from collections.abc import Iterator
from typing import Literal

from relay.basics import Digest, TeamId
from relay.moves import Answer
from relay.state import Offer
from relay.study.grading.case import Case
from relay.study.records import Action, Deal, Decision, Grade
from relay.study.replay import GivenAnswer


def ended(case: Case) -> Iterator[Offer]:
    """An offer whose reply was taken back was never the team's, unless the trade was made all the same."""
    for offer in case.state.offers.values():
        retracted = offer.reply is not None and case.state.replies[offer.reply].retracted
        shown = case.secrecy.covers(offer.week) and case.secrecy.shows_offer(offer.id)
        if shown and (offer.status == "executed" or not retracted):
            yield offer


def deal(case: Case, offer: Offer) -> Deal:
    given = _answer_to(case, offer)
    answer = _word(given.accepts) if given else None
    forwarded = offer.forwarded_at is not None
    return Deal(
        offer.id, offer.week, offer.proposer, offer.terms, offer.status, forwarded, answer, offer.reply
    )


def decisions(case: Case, offer: Offer) -> Iterator[Decision]:
    if offer.reply:
        yield _offer(case, offer)
    if given := _answer_to(case, offer):
        yield _answer(case, offer, given)


def _answer_to(case: Case, offer: Offer) -> GivenAnswer | None:
    given = case.replay.answers.get(offer.id)
    return given if given and given.reply in case.sources.written else None


def _offer(case: Case, offer: Offer) -> Decision:
    source = case.sources.of_trade_move(offer.reply)
    snapshot = source.standing.snapshot if source.standing else None
    return Decision(
        id=f"{offer.id}-offer",
        kind="offer",
        team=offer.proposer,
        week=offer.week,
        source=source,
        action=Action((offer.terms,), (case.words.terms(offer.proposer, offer.terms),)),
        shadow=Action((), ("No offer: the control makes none",)),
        equals_shadow=False,
        snapshot=snapshot,
        process=_process(case, offer, offer.proposer, snapshot),
        outcome=(_points(case, offer, offer.proposer),),
        note=_note(offer),
    )


def _answer(case: Case, offer: Offer, given: GivenAnswer) -> Decision:
    team, written = offer.terms.to, case.sources.written[given.reply]
    shadow = case.shadows.answers.get(offer.id)
    snapshot = shadow.snapshot if shadow else written.snapshot
    points, against = _points(case, offer, team), None
    if shadow and points.value is not None:
        against = (given.accepts - shadow.choice) * points.value + 0.0
    return Decision(
        id=f"{offer.id}-answer",
        kind="answer",
        team=team,
        week=written.week,
        source=case.sources.of_trade_move(given.reply),
        action=_action(case, offer, given.accepts),
        shadow=_action(case, offer, shadow.choice) if shadow else None,
        equals_shadow=given.accepts == shadow.choice if shadow else None,
        snapshot=snapshot,
        process=_process(case, offer, team, snapshot),
        outcome=(points, Grade("answer_shadow", against, weeks=points.weeks)),
        note=_note(offer),
    )


def _process(case: Case, offer: Offer, team: TeamId, snapshot: Digest | None) -> tuple[Grade, ...]:
    got, given = offer.arriving(team), offer.leaving(team)
    return (
        Grade("trade_projected", case.known_margin(snapshot, got, given)),
        Grade("trade_owned", case.known_margin(snapshot, got, given, lambda line: line.owned)),
    )


def _points(case: Case, offer: Offer, team: TeamId) -> Grade:
    weeks = case.hindsight.ahead(case.replay.first_weeks[offer.id])
    margin = case.hindsight.margin(offer.arriving(team), offer.leaving(team), weeks)
    return Grade("trade_points", margin, weeks=len(weeks))


def _word(accepts: bool) -> Literal["accept", "decline"]:
    return "accept" if accepts else "decline"


def _action(case: Case, offer: Offer, accepts: bool) -> Action:
    line = f"{_word(accepts).capitalize()} {offer.id}: {case.words.terms(offer.proposer, offer.terms)}"
    return Action((Answer(offer=offer.id, answer=_word(accepts)),), (line,))


def _note(offer: Offer) -> str | None:
    if offer.status == "executed":
        return None
    return f"{offer.id} ended as {offer.status}, so its points are what the trade would have brought."
