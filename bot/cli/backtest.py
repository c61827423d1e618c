"""`commish backtest`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile, LeagueId
from relay.errors import CommishError


def backtest(
    config: ConfigFile = DEFAULT_CONFIG,
    league: LeagueId = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where its database and report go.")] = Path(
        "commish-backtest"
    ),
    yes: Annotated[bool, typer.Option("--yes", help="Start without asking, after the estimate.")] = False,
    allow_gaps: Annotated[bool, typer.Option("--allow-gaps", help="Play on when a seat fails.")] = False,
) -> None:
    """Play a past season with the config's API seats. Run it again to resume."""
    import asyncio

    from bot.backtest.show import run_backtest
    from bot.config.load import load_config
    from bot.logs import start_logging

    settings = load_config(config)
    chosen, *others = settings.choose(league)
    if others:
        raise CommishError(f"Name one league with --league: {', '.join(settings.leagues)}.")
    start_logging(chosen.secrets())
    try:
        asyncio.run(run_backtest(settings, chosen, out, lambda: yes or typer.confirm("Start?"), allow_gaps))
    except KeyboardInterrupt:
        raise CommishError("Stopped. Every answer so far is kept: run the same command to go on.") from None
