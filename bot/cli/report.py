"""`commish report`. It only reads the log, so it is safe while the bot runs."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile, LeagueId


def report(
    config: ConfigFile = DEFAULT_CONFIG,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the site goes.")] = Path("report"),
    league: LeagueId = None,
) -> None:
    """Write the study of all finished weeks as a static site. Prints its boards too. Not for teams."""
    from bot.config.load import load_config
    from bot.report.publishing import publish

    publish(load_config(config), league, out)
