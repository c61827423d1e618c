"""The league as plain JSON values, for the commissioner. It holds what is sealed, so no team may get it."""

from typing import Any

from relay import audit, standings
from relay.rules import duties
from relay.state import State


def summary(state: State) -> dict[str, Any]:
    """Scripts read these keys, so they may be added to and never changed."""
    week, teams = state.week, state.teams.values()
    lists = {team.id: state.standing(week.entries[team.id].bids) for team in teams} if week else {}
    return {
        "name": state.rules.name,
        "sport": state.rules.sport.id,
        "week": week.number if week else None,
        "deadlines": {instant: at.isoformat() for instant, at in week.times.items()} if week else {},
        "champion": state.champion,
        "paused": state.paused_since is not None,
        "matchups": [list(matchup) for matchup in week.matchups] if week else [],
        "standings": [
            {"team": team, **state.teams[team].record.model_dump()} for team in standings.table(state)
        ],
        "rosters": {team.id: list(team.roster) for team in teams},
        "reserve": {team.id: list(team.reserve) for team in teams},
        "budgets": {team.id: team.budget for team in teams},
        "bids": {team: placed and [bid.meaning() for bid in placed.bids] for team, placed in lists.items()},
        "lineups": {team: list(filter(None, lineup)) for team, lineup in week.published.items()}
        if week
        else {},
        "picks": {
            t.id: [pick.meaning() for pick in state.picks(week, t.id).values()] if week else [] for t in teams
        },
        "scores": dict(week.scores) if week and week.scored_at else {},
        "offers": [
            {
                "id": offer.id,
                "from": offer.proposer,
                "status": offer.status,
                **offer.terms.model_dump(mode="json", include={"to", "give", "get", "dollars"}),
            }
            for offer in state.offers.values()
        ],
        "owed": {
            team.id: [duty.model_dump(mode="json") for duty in duties.owed_now(state, team.id)]
            for team in teams
        },
        "cards": [
            card.opened.model_dump(include={"card", "kind", "title"}) for card in state.waiting.values()
        ],
        "fingerprint": audit.fingerprint(state),
    }
