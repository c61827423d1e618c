"""For a league that lives on a league site: what must be keyed in there, in an order that works."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from relay import commands, events
from relay.basics import PlayerId, TeamId
from relay.errors import RefusedError
from relay.facts import Correction, Entry, Lineup
from relay.rules import lineups
from relay.state import State
from relay.turn import Events, Turn
from relay.words import listed, points

# The words, who then holds each player involved, and whose budget it changes.
Step: TypeAlias = tuple[str, Mapping[PlayerId, TeamId | None], Sequence[TeamId]]


def follow(state: State, event: events.Event) -> Events:
    """Lists what an event that has just been applied leaves to key in."""
    if not state.rules.on_site or not (steps := list(_steps(state, event))):
        return
    entries = tuple(
        Entry(id=f"E{number}", text=text, holders=dict(holders), budgets=tuple(budgets))
        for number, (text, holders, budgets) in enumerate(steps, start=state.entries_listed + 1)
    )
    yield events.EntriesListed(entries=entries)


def tick(turn: Turn, command: commands.TickEntries) -> Events:
    if unknown := [entry for entry in command.entries if entry not in turn.state.sheet]:
        raise RefusedError(f"Not on the entry sheet, or ticked already: {listed(unknown)}. `sheet` shows it.")
    yield events.EntriesTicked(entries=command.entries, by=command.by)


def _steps(state: State, event: events.Event) -> Iterator[Step]:
    match event:
        case events.WaiversSettled():
            yield from _waivers(state, event)
        case events.TradeExecuted():
            yield from _trade(state, event)
        case events.LineupsPublished():
            slots = state.weeks[event.week].sport.slots
            for team, lineup in event.lineups.items():
                yield from _lineup(
                    state,
                    team,
                    slots,
                    lineups.as_listed(slots, state.lineup_before(event.week, team)),
                    lineup,
                )
        case events.LineupChanged():
            yield from _lineup(
                state, event.team, state.weeks[event.week].sport.slots, event.was, event.lineup
            )
        case events.ReserveSettled():
            name, label = state.teams[event.team].name, state.words.label
            yield from (
                (f"{name}: move {label(player)} to injured reserve", {}, ()) for player in event.placed
            )
            yield from ((f"{name}: activate {label(player)}", {}, ()) for player in event.activated)
        case events.DraftEnded():
            for drafter in state.teams.values():
                text = f"{drafter.name}: drafted {state.words.labels(drafter.roster)}"
                yield text, dict.fromkeys(drafter.roster, drafter.id), ()
        case events.CorrectionMade() if not event.correction.from_site:
            yield from _correction(state, event.correction)


def _waivers(state: State, run: events.WaiversSettled) -> Iterator[Step]:
    words = state.words
    for claim in run.claims:
        drop = f"drop {words.label(claim.dropped)}, then " if claim.dropped else ""
        holders: dict[PlayerId, TeamId | None] = {claim.dropped: None} if claim.dropped else {}
        if claim.fate == "won":
            text = (
                f"{words.teams[claim.team]}: {drop}add {words.label(claim.bid.add)} for ${claim.bid.amount}"
            )
            yield text, {**holders, claim.bid.add: claim.team}, [claim.team] * bool(claim.bid.amount)
        elif claim.fate == "activated":
            yield f"{words.teams[claim.team]}: {drop}activate {words.label(claim.bid.add)}", holders, ()


def _trade(state: State, executed: events.TradeExecuted) -> Iterator[Step]:
    """Room is made first, but a player who arrives only to be dropped can go only afterwards."""
    words, offer = state.words, state.offers[executed.offer]
    drops = [(team, player) for team, players in executed.dropped.items() for player in players]

    def dropping(arrivals: bool) -> Iterator[Step]:
        for team, player in drops:
            if (player in offer.arriving(team)) == arrivals:
                yield f"{words.teams[team]}: drop {words.label(player)}", {player: None}, ()

    yield from dropping(arrivals=False)
    holders = {player: team for team in offer.sides for player in offer.arriving(team)}
    yield (
        f"Trade {offer.id}: {words.terms(offer.proposer, offer.terms)}",
        holders,
        offer.sides * bool(offer.terms.dollars),
    )
    yield from dropping(arrivals=True)


def _lineup(state: State, team: TeamId, slots: Sequence[str], was: Lineup, now: Lineup) -> Iterator[Step]:
    name, held = state.words.name, state.teams[team].roster
    before = list(zip(slots, was, strict=True))
    moves = [f"bench {name(player)}" for player in was if player and player in held and player not in now]
    moves += [
        f"{name(p)} to {slot}" for slot, p in zip(slots, now, strict=True) if p and (slot, p) not in before
    ]
    if moves:
        yield f"{state.teams[team].name}, lineup: {'; '.join(moves)}", {}, ()


def _correction(state: State, correction: Correction) -> Iterator[Step]:
    words = state.words
    for player, team in sorted(correction.holders.items(), key=lambda change: change[1] is not None):
        yield (
            f"{f'{words.teams[team]}: add' if team else 'Release'} {words.label(player)}",
            {player: team},
            (),
        )
    for team, budget in correction.budgets.items():
        yield f"{words.teams[team]}: set the budget to ${budget}", {}, [team]
    for team, score in correction.scores.items():
        yield f"{words.teams[team]}: see that week {correction.week} shows {points(score)}", {}, ()
