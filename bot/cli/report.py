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
    """Write the study of all finished weeks as a static site, and print its boards. Not for teams."""
    from rich.console import Console

    from bot.config.load import load_config
    from bot.report.folder import write_report
    from bot.report.loading import open_study
    from bot.report.site import FRONT, Report
    from bot.report.terminal import print_boards

    study = open_study(load_config(config), league)
    write_report(Report(study), out)
    print_boards(study, Console(highlight=False))
    print(f"\nThe report is in {out / FRONT}. Open it in a browser, and keep it from the teams.")
