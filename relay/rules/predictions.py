"""Prediction cards."""

from relay.moves import Pick
from relay.state import State, Week


def fault(state: State, week: Week, pick: Pick) -> str | None:
    """Why the pick cannot count, if it cannot."""
    winner = state.teams[pick.winner].name
    if week.matchup_of(pick.winner) is None:
        return f"{winner} has no matchup this week."
    if not 0.5 <= pick.confidence <= 1:
        return f"The confidence in {winner} must be from 50% to 100%."
    return None


def window_was_lost(week: Week) -> bool:
    """Whether lineups came out too late for anyone to send a card."""
    return week.published_at is None or week.published_at >= week.times["predictions"]
