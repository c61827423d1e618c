"""Records and the order of teams."""

from relay.basics import Record, TeamId
from relay.state import State


def records(state: State, changed: dict[int, dict[TeamId, float]] | None = None) -> dict[TeamId, Record]:
    """The opening records plus every scored week, optionally as they would be with `changed` scores."""
    games: dict[TeamId, list[tuple[float, float]]] = {team: [] for team in state.teams}
    for week in state.weeks.values():
        if week.scored_at and week.playoff_round is None:
            scores = week.scores | (changed or {}).get(week.number, {})
            for one, other in week.matchups:
                games[one].append((scores[one], scores[other]))
                games[other].append((scores[other], scores[one]))
    return {team.id: _after(team.opening_record, games[team.id]) for team in state.teams.values()}


def _after(opening: Record, games: list[tuple[float, float]]) -> Record:
    wins, losses, ties, points = opening.wins, opening.losses, opening.ties, opening.points_for
    for own, rival in games:
        wins, losses, ties = wins + (own > rival), losses + (own < rival), ties + (own == rival)
        points += own
    return Record(wins=wins, losses=losses, ties=ties, points_for=round(points, 2))


def table(state: State) -> tuple[TeamId, ...]:
    """Best first: win share, then points for, then draft order. Reversed, it is the waiver order."""
    teams = sorted(state.teams.values(), key=lambda team: (-team.record.win_share, -team.record.points_for))
    return tuple(team.id for team in teams)
