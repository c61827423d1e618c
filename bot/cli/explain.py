"""`commish explain`."""

from typing import Annotated

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile, LeagueId


def explain(
    decision: Annotated[
        str,
        typer.Argument(
            help="Like w3-TEAM-lineup, w3-TEAM-bids, w3-TEAM-card, T7-offer, T7-answer or pick-12."
        ),
    ],
    config: ConfigFile = DEFAULT_CONFIG,
    league: LeagueId = None,
) -> None:
    """Print one decision's record. It has the control's shadow and both grades."""
    from bot.config.load import load_config
    from bot.report.loading import open_all
    from bot.report.terminal import explanation, find_decision

    study, _ = open_all(load_config(config), league)
    print(explanation(*find_decision(study, decision)))
