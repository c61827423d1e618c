"""What must hold of any state, and a fingerprint by which a replay is held to the live league."""

import json
from collections import Counter
from collections.abc import Iterator

from relay.basics import Digest, digest
from relay.state import State


def fingerprint(state: State) -> Digest:
    """Checkpoints in old logs hold this value, so what goes into it can never change."""
    teams = {team.id: [team.budget, sorted(team.roster)] for team in state.teams.values()}
    offers = {offer.id: offer.status for offer in state.offers.values()}
    weeks = {str(week.number): [week.lineups, week.scores] for week in state.weeks.values()}
    return digest(json.dumps([teams, offers, weeks], sort_keys=True))


def breaches(state: State) -> Iterator[str]:
    """Money and players are conserved."""
    teams = state.teams.values()
    settled = (claim for week in state.weeks.values() if week.waivers_settled for claim in week.claims)
    spent = sum(claim.bid.amount for claim in settled if claim.fate == "won")
    if (left := sum(team.budget for team in teams)) + spent != state.dollars_issued:
        yield f"${left} left and ${spent} spent do not add up to the ${state.dollars_issued} issued"
    yield from (f"{team.name} has a budget of ${team.budget}" for team in teams if team.budget < 0)
    for player, count in Counter(player for team in teams for player in team.roster).items():
        if count > 1 or player not in state.players:
            yield f"player {player} is held {count} times" if count > 1 else f"player {player} is unknown"
