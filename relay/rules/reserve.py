"""Injured reserve. A naming is judged only at a deadline, so that asking gives no injury news beforehand."""

from relay.basics import PlayerId
from relay.calendar import Instant
from relay.events import ReserveSettled
from relay.state import State, Team, Week
from relay.turn import Events, Turn

ELIGIBLE = ("out", "ir")


def settle(turn: Turn, week: Week, deadline: Instant) -> Events:
    """At `bids`, so that the place is free for the run; and at `lineups`, where a starter comes back."""
    state = turn.state
    if not state.rules.sport.injured_reserve and not any(team.reserve for team in state.teams.values()):
        return
    snapshot = state.snapshot_before(week.number, week.times[deadline])
    figures = turn.shelf.figures(snapshot) if snapshot else None
    for team in state.teams.values():
        entries = week.entries[team.id]
        naming = state.standing(entries.reserve)
        fresh = naming if naming and naming.reply not in entries.reserve_judged else None
        asked = [player for player in (fresh.players if fresh else ()) if player not in team.reserve]
        hurt = [
            p for p in asked if p in team.roster and (figures is None or figures.of(p).status in ELIGIBLE)
        ]
        reserve = _rearranged(
            state, team, hurt, _named_to_start(state, week, team) if deadline == "lineups" else []
        )
        if fresh or reserve != team.reserve:
            yield ReserveSettled(
                week=week.number,
                team=team.id,
                reply=fresh.reply if fresh else None,
                placed=tuple(player for player in reserve if player not in team.reserve),
                activated=tuple(player for player in team.reserve if player not in reserve),
                refused=tuple(player for player in asked if player not in reserve),
            )


def _named_to_start(state: State, week: Week, team: Team) -> list[PlayerId]:
    sent = state.standing(week.entries[team.id].lineups)
    return [start.player for start in (sent.starts if sent else ()) if start.player in team.reserve]


def _rearranged(state: State, team: Team, hurt: list[PlayerId], returning: list[PlayerId]) -> list[PlayerId]:
    """As many return as the roster has room for, counting the places that the newly hurt give up."""
    sport = state.rules.sport
    for count in range(len(returning), -1, -1):
        staying = [player for player in team.reserve if player not in returning[:count]]
        reserve = staying + hurt[: max(0, sport.injured_reserve - len(staying))]
        if len(team.roster) - len(reserve) <= sport.roster_size:
            break
    return reserve
