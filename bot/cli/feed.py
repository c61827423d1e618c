"""`commish feed`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Look into a feed.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds players.csv and weeks.csv.")],
    week: Annotated[int | None, typer.Option(metavar="N", help="Also list every player's week.")] = None,
) -> None:
    """Read a CSV feed, and print what was read."""
    from bot.feeds.csv_folder import CsvFeed
    from bot.feeds.csv_report import overview, week_in_full

    feed = CsvFeed(folder)
    season = feed.season()
    listing = [] if week is None else ["", *week_in_full(season, feed.fetch(week).figures)]
    print(*overview(season), *listing, sep="\n")
