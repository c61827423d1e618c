"""Lineups: faults of form, settling against the roster, and publication."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from relay.basics import Player, PlayerId, TeamId
from relay.events import LineupRepublished, LineupsPublished
from relay.facts import Lineup
from relay.moves import Start, Swap
from relay.sports import Sport
from relay.state import State, Week
from relay.turn import Events
from relay.words import counted, listed


def as_listed(slots: Sequence[str], starts: Sequence[Start]) -> Lineup:
    """The starts laid on the league's slots, faults and all."""
    waiting = {slot: iter([start.player for start in starts if start.slot == slot]) for slot in slots}
    return tuple(next(waiting[slot], None) for slot in slots)


def settle(
    sport: Sport,
    players: Mapping[PlayerId, Player],
    roster: Collection[PlayerId],
    starts: Sequence[Start],
    swaps: Sequence[Swap] = (),
) -> Lineup:
    """A slot stays empty if its player is not held, not eligible, or already fills an earlier one."""
    filled: list[PlayerId | None] = []
    for slot, named in zip(sport.slots, as_listed(sport.slots, starts), strict=True):
        player = next((swap.start for swap in swaps if swap.sit == named and swap.start in roster), named)
        legal = player and player in roster and player not in filled and sport.takes(slot, players[player])
        filled.append(player if legal else None)
    return tuple(filled)


def settled_for(state: State, week: Week, team: TeamId) -> Lineup:
    roster = week.rosters_at_lock.get(team, state.teams[team].roster)
    if sent := state.standing(week.entries[team].lineups):
        return settle(week.sport, state.players, roster, sent.starts, sent.swaps)
    return settle(week.sport, state.players, roster, state.lineup_before(week.number, team))


def publish(state: State, week: Week) -> Events:
    yield LineupsPublished(week=week.number, lineups={t: settled_for(state, week, t) for t in state.teams})


def republish(state: State, week: Week, team: TeamId) -> Events:
    """For a lineup that was on time but reached the bot, or was mended, after publication."""
    if week.published_at and "final" not in week.passed:
        lineup = settled_for(state, week, team)
        if lineup != week.lineups[team]:
            yield LineupRepublished(week=week.number, team=team, lineup=lineup)


def faults(
    state: State, week: Week, team: TeamId, starts: Sequence[Start], swaps: Sequence[Swap]
) -> Iterator[str]:
    sport, name = week.sport, state.words.name
    lineup = list(zip(sport.slots, as_listed(sport.slots, starts), strict=True))
    within_reach = {*state.teams[team].roster, *_hoped_for(state, week, team)}
    placed: set[PlayerId] = set()
    for slot, player in lineup:
        if player is None:
            continue
        if not sport.takes(slot, state.players[player]):
            yield f"{slot} cannot take {state.players[player].label}, so that slot stays empty."
        elif player in placed:
            yield f"{name(player)} already fills a slot, so {slot} stays empty."
        elif player not in within_reach:
            yield f"{name(player)} is not on your roster, so {slot} stays empty unless you get him."
        else:
            placed.add(player)
    if empty := [slot for slot, player in lineup if player is None]:
        yield f"No player is named for {listed(empty)}."
    for slot, extra in (Counter(start.slot for start in starts) - Counter(sport.slots)).items():
        left_out = listed(name(start.player) for start in [s for s in starts if s.slot == slot][-extra:])
        places = counted(sport.slots.count(slot), f"{slot} slot")
        yield f"The lineup has {places}, which leaves out {left_out}."
    for swap in swaps:
        slot_of_sit = next((slot for slot, player in lineup if player == swap.sit), None)
        if slot_of_sit is None:
            yield f"{name(swap.sit)} is not in your lineup, so {name(swap.start)} cannot take his slot."
        elif not sport.takes(slot_of_sit, state.players[swap.start]):
            yield f"{slot_of_sit} cannot take {state.players[swap.start].label}: that swap would empty it."
        elif swap.start in placed:
            yield f"{name(swap.start)} is in your lineup already: that swap would empty a slot."


def _hoped_for(state: State, week: Week, team: TeamId) -> Iterator[PlayerId]:
    """Players that the team knows it may yet get. Naming one in a slot is no fault."""
    if not week.waivers_settled and (placed := state.standing(week.entries[team].bids)):
        yield from (bid.add for bid in placed.bids)
    for offer in state.open_offers.values():
        if offer.known_to(team) and offer.status in ("accepted", "approved"):
            yield from offer.arriving(team)
