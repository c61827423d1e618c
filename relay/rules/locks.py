"""`lock: game`: each player is locked, in his slot or on the bench, from the start of his first game."""

from collections.abc import Iterable
from datetime import datetime

from relay.basics import PlayerId, TeamId
from relay.events import LineupSet
from relay.facts import Lineup
from relay.rules import lineups
from relay.state import State, Week
from relay.words import listed


def locked(state: State, week: Week, players: Iterable[PlayerId], moment: datetime) -> list[PlayerId]:
    """Where the start of his game is unknown, a player locks at `lineups`. One without a game never does."""
    if week.lock != "game":
        return []
    kickoffs = next(
        (read.kickoffs for read in reversed(state.feed_history(week.number, "projections").reads)), {}
    )

    def has_started(player: PlayerId) -> bool:
        club = state.players[player].pro_team
        if kickoffs and club and club not in kickoffs:
            return False
        return (kickoffs.get(club) or week.times["lineups"]) <= moment

    return [player for player in players if has_started(player)]


def standing_lineup(state: State, week: Week, team: TeamId) -> Lineup:
    if week.published_at:
        return week.lineups[team]
    sent = state.standing(week.entries[team].lineups)
    return lineups.as_listed(
        week.sport.slots, sent.starts if sent else state.lineup_before(week.number, team)
    )


def refusal(state: State, week: Week, new: LineupSet) -> str | None:
    """A lineup that moves a locked player is refused whole, since any part of it would be a guess."""
    if week.lock != "game":
        return None
    sent, slots = state.standing(week.entries[new.team].lineups), week.sport.slots
    if week.published_at:
        after = lineups.settle(
            week.sport, state.players, week.rosters_at_lock[new.team], new.starts, new.swaps
        )
    else:
        after = lineups.as_listed(slots, new.starts)
    before = standing_lineup(state, week, new.team)
    moved = {
        player for _, player in set(zip(slots, before, strict=True)) ^ set(zip(slots, after, strict=True))
    }
    if not week.published_at:
        known = [swap.meaning() for swap in (sent.swaps if sent else ())]
        moved |= {
            player for swap in new.swaps if swap.meaning() not in known for player in (swap.start, swap.sit)
        }
    held = week.rosters_at_lock.get(new.team, state.teams[new.team].roster)
    claimed = [player for player in moved - set(before) if player and player not in held]
    if late := locked(
        state, week, [*(player for player in held if player in moved), *sorted(claimed)], new.sent_at
    ):
        names = listed(map(state.words.name, late))
        return (
            f"Too late to move {names}: a player locks when his game starts. The lineup before still stands."
        )
    return None
