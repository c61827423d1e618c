"""Lineups: faults of form, settling against the roster, and publication."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime

from relay.basics import Player, PlayerId, TeamId
from relay.events import LineupChanged, LineupRepublished, LineupsPublished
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


def settled_for(state: State, week: Week, team: TeamId, sent_before: datetime | None = None) -> Lineup:
    roster = week.rosters_at_lock.get(team, state.teams[team].active)
    in_time = (
        sent for sent in week.entries[team].lineups if sent_before is None or sent.sent_at < sent_before
    )
    if sent := state.standing(in_time):
        return settle(week.sport, state.players, roster, sent.starts, sent.swaps)
    return settle(week.sport, state.players, roster, state.lineup_before(week.number, team))


def publish(state: State, week: Week) -> Events:
    deadline = week.times["lineups"]
    yield LineupsPublished(
        week=week.number, lineups={t: settled_for(state, week, t, deadline) for t in state.teams}
    )
    for team in state.teams:
        yield from keep_current(state, week, team)


def keep_current(state: State, week: Week, team: TeamId) -> Events:
    """After publication, follow a lineup that arrived late, was mended, or was changed under `lock: game`."""
    if not week.published_at or week.scored_at:
        return
    if (at_deadline := settled_for(state, week, team, week.times["lineups"])) != week.published[team]:
        yield LineupRepublished(week=week.number, team=team, lineup=at_deadline)
    if (latest := settled_for(state, week, team)) != week.lineups[team]:
        yield LineupChanged(week=week.number, team=team, lineup=latest, was=week.lineups[team])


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
    for player in state.teams[team].reserve:
        if player in placed and len(state.teams[team].active) >= sport.roster_size:
            yield f"{name(player)} is on injured reserve, and starts only if your roster has room."
    if empty := [slot for slot, player in lineup if player is None]:
        yield f"No player is named for {listed(empty)}. A slot without one stays empty."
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
