"""When a seat is asked. The policy and the caps are the same for all seats of a league."""

from relay.basics import TeamId
from relay.facts import Actor
from relay.rules import duties
from relay.seats.state import Spending
from relay.state import State

SEAT = Actor(id="seat", name="its API seat")


def is_over_cap(state: State, spent: Spending) -> bool:
    return spent.dollars >= state.rules.api.spending_cap or spent.tokens >= state.rules.api.token_cap


def has_anything_to_say(state: State, team: TeamId) -> bool:
    asked_for_drop = any(team in offer.drops_asked for offer in state.open_offers.values())
    return asked_for_drop or bool(duties.owed_now(state, team))


def wants_turn(state: State, team: TeamId) -> bool:
    seat = state.seats[team]
    return bool(seat.asked or seat.woken) or has_news(state, team) or _has_receipt_to_answer(state, team)


def has_news(state: State, team: TeamId) -> bool:
    unsent = {letter.kind for letter in state.teams[team].enclosures if not letter.handed}
    return not unsent.isdisjoint(state.rules.api.wakes_on) and has_anything_to_say(state, team)


def _has_receipt_to_answer(state: State, team: TeamId) -> bool:
    waiting = any(letter.kind == "receipt" and not letter.handed for letter in state.teams[team].enclosures)
    return waiting and state.seats[team].retries < state.rules.api.question_retries


def could_not_answer(state: State, team: TeamId) -> bool:
    """Whether what it owes is a gap in coverage, and no mistake of the model's."""
    seat = state.seats[team]
    return team in state.rules.models and (seat.failed or bool(seat.asked) or is_over_cap(state, seat.spent))
