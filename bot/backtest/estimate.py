"""What a backtest is likely to cost, before any model is called."""

from dataclasses import dataclass

from bot.config.league import LeagueConfig
from relay.basics import TeamId
from relay.state import State

# Rough figures: the packet, the lineups, and one offer or question; names make English dense in tokens.
CALLS_A_WEEK = 3
CHARACTERS_A_TOKEN = 3
ANSWER_TOKENS = 1000
CHARACTERS_A_PLAYER = 30


@dataclass(frozen=True)
class Estimate:
    calls: int
    tokens: int
    dollars: float | None


def estimates(config: LeagueConfig, state: State, weeks: int) -> dict[TeamId, Estimate]:
    sport = state.rules.sport
    # A week's pastes hold every roster twice and every lineup once.
    weekly = CHARACTERS_A_PLAYER * len(state.teams) * (2 * sport.roster_size + len(sport.slots))
    calls = weeks * CALLS_A_WEEK + (sport.roster_size if state.drafting else 0)
    contexts = (
        min(weekly * call / CALLS_A_WEEK, config.api.context_characters) for call in range(1, calls + 1)
    )
    sent, got = (
        round(sum(contexts) / CHARACTERS_A_TOKEN),
        calls * min(ANSWER_TOKENS, config.api.answer_tokens),
    )
    return {
        team: Estimate(calls, sent + got, model.price(sent, got)) for team, model in config.models.items()
    }
