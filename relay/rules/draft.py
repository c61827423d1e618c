"""The snake draft, with every pick made by rank."""

from collections.abc import Iterator, Sequence

from relay.basics import PlayerId, TeamId
from relay.errors import CommishError
from relay.events import PlayerDrafted
from relay.figures import Figures
from relay.rules.eligibility import Coverage
from relay.state import State
from relay.turn import Events


def snake(teams: Sequence[TeamId], rounds: int) -> Iterator[TeamId]:
    for number in range(rounds):
        yield from reversed(teams) if number % 2 else teams


def best_available(
    state: State, team: TeamId, ranked: Sequence[PlayerId], coverage: Coverage
) -> PlayerId | None:
    """The best-ranked player left who still lets the team fill a legal lineup."""
    roster = [state.players[player] for player in state.teams[team].roster]
    picks_after = state.rules.sport.roster_size - len(roster) - 1
    taken = {player for rival in state.teams.values() for player in rival.roster}
    fits: dict[tuple[str, ...], bool] = {}
    for player in (state.players[player] for player in ranked if player not in taken):
        if player.positions not in fits:
            fits[player.positions] = coverage.shortfall([*roster, player]) <= picks_after
        if fits[player.positions]:
            return player.id
    return None


def draft_by_rank(state: State, figures: Figures) -> Events:
    ranked = sorted(state.players, key=figures.seniority)
    coverage = Coverage(state.rules.sport)
    for pick, team in enumerate(snake(list(state.teams), state.rules.sport.roster_size), start=1):
        player = best_available(state, team, ranked, coverage)
        if player is None:
            raise CommishError(
                f"The draft ran out at pick {pick}: no player left lets {state.teams[team].name} fill its "
                "slots. Add players to the feed, check `sport`, or use fewer teams or slots."
            )
        yield PlayerDrafted(team=team, player=player, pick=pick)
