"""The control's moves, sent in as replies so that they pass the same rules and queue as any team's.

It acts at the last moment before a deadline, on the newest snapshot from before it, however late this runs.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from relay.calendar import Instant
from relay.commands import TakeReply
from relay.control.choices import Control
from relay.events import AlertRaised
from relay.facts import Actor
from relay.moves import Answer, Bid, Reading, Start
from relay.rules import locks, replies, trades, windows
from relay.state import State, Team, Week
from relay.turn import Events, Turn

CONTROL = Actor(id="control", name="The control")
LAST_MOMENT = timedelta(microseconds=1)


def choose_bids(state: State, control: Control, team: Team) -> tuple[Bid, ...]:
    """For the control's own team, or as the shadow of another."""
    held = {player for rival in state.teams.values() for player in rival.roster}
    free = (player for player in state.players if player not in held)
    price = max(state.rules.settings.control_bid, state.rules.settings.minimum_bid)
    return control.bids(team.active, free, team.budget, price, trades.promised_players(state, team.id))


def choose_lineup(state: State, week: Week, control: Control, team: Team) -> tuple[Start, ...]:
    """For the control's own team, or as the shadow of another."""
    locked = locks.locked(state, week, team.active, week.times["lineups"] - LAST_MOMENT)
    standing = zip(week.sport.slots, locks.standing_lineup(state, week, team.id), strict=True)
    fixed = [Start(slot=slot, player=player) for slot, player in standing if player and player in locked]
    return control.lineup((player for player in team.active if player not in locked), fixed)


def bid(turn: Turn, week: Week) -> Events:
    def choose(control: Control, team: Team) -> Reading:
        bids = choose_bids(turn.state, control, team)
        return Reading(bids=bids, no_bids=not bids)

    yield from _act_before(turn, week, "bids", choose)


def set_lineup(turn: Turn, week: Week) -> Events:
    def choose(control: Control, team: Team) -> Reading:
        return Reading(lineup=choose_lineup(turn.state, week, control, team))

    yield from _act_before(turn, week, "lineups", choose)


def predict(turn: Turn, week: Week) -> Events:
    def choose(control: Control, team: Team) -> Reading:
        return Reading(picks=tuple(control.pick(matchup, week.published) for matchup in week.matchups))

    yield from _act_before(turn, week, "predictions", choose)


def answer_offers(turn: Turn) -> Events:
    state = turn.state
    team, week = state.control, state.week
    if team is None or week is None:
        return
    for offer in [o for o in state.open_offers.values() if o.status == "forwarded" and o.terms.to == team.id]:
        control = _consult(turn, week, turn.now)
        if control is None or windows.refusal(state, week, "trades", turn.now):
            return
        weighs = week.answered_by_control[offer.proposer] < state.rules.settings.control_offers_weighed
        accepts = weighs and control.accepts(
            team.roster, offer.terms.get, offer.terms.give, offer.pays(team.id)
        )
        answer = Answer(offer=offer.id, answer="accept" if accepts else "decline")
        yield from _send(turn, team, turn.now, Reading(answers=(answer,)))


def _act_before(
    turn: Turn, week: Week, deadline: Instant, choose: Callable[[Control, Team], Reading]
) -> Events:
    team, moment = turn.state.control, week.times[deadline] - LAST_MOMENT
    if team is None:
        return
    if control := _consult(turn, week, moment):
        yield from _send(turn, team, moment, choose(control, team))
    elif turn.state.rules.has_feed:
        yield AlertRaised(
            text=f"The control had no projections from before `{deadline}` of week {week.number}, so it made "
            "no move. Check the feed with `commish doctor`."
        )


def _consult(turn: Turn, week: Week, moment: datetime) -> Control | None:
    snapshot = turn.state.snapshot_before(week.number, moment)
    figures = turn.shelf.figures(snapshot) if snapshot else None
    return Control(week.sport, turn.state.players, figures) if figures and figures.has_projections else None


def _send(turn: Turn, team: Team, sent_at: datetime, reading: Reading) -> Events:
    yield from replies.take(turn, TakeReply(team.id, CONTROL, sent_at, "", reading, origin="control"))
