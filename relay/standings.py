"""Records and the order of teams."""

from relay.basics import Record, TeamId
from relay.state import State


def record_of(state: State, team: TeamId, changed: dict[int, dict[TeamId, float]] | None = None) -> Record:
    """The opening record plus every scored week, optionally as it would be with `changed` scores."""
    opening = state.teams[team].opening_record
    wins, losses, ties, points = opening.wins, opening.losses, opening.ties, opening.points_for
    for week in state.weeks.values():
        if week.scored_at is None or week.playoff_round is not None or not (matchup := week.matchup_of(team)):
            continue
        scores = week.scores | changed.get(week.number, {}) if changed else week.scores
        own, rival = scores[team], scores[matchup[1] if matchup[0] == team else matchup[0]]
        wins, losses, ties = wins + (own > rival), losses + (own < rival), ties + (own == rival)
        points += own
    return Record(wins=wins, losses=losses, ties=ties, points_for=round(points, 2))


def table(state: State) -> tuple[TeamId, ...]:
    """Best first: win share, then points for, then draft order. Reversed, it is the waiver order."""
    teams = sorted(state.teams.values(), key=lambda team: (-team.record.win_share, -team.record.points_for))
    return tuple(team.id for team in teams)
