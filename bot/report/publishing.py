"""Writes the report to a folder, and prints its boards."""

from pathlib import Path

from rich.console import Console

from bot.config.load import Config
from bot.report.folder import write_report
from bot.report.loading import open_all
from bot.report.site import FRONT, Report
from bot.report.terminal import print_boards, print_panel


def publish(config: Config, league: str | None, out: Path) -> None:
    console, (study, panels) = Console(highlight=False), open_all(config, league)
    write_report(Report(study, panels), out)
    if study.leagues:
        print_boards(study, console)
    for panel in panels.values():
        print_panel(panel, console)
    print(f"\nThe report is in {out / FRONT}. Open it in a browser, and keep it from the teams.")
