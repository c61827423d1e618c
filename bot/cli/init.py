"""`commish init`."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile
from relay.errors import CommishError

SAMPLE_FEED = "sample-feed"


def init(
    config: ConfigFile = DEFAULT_CONFIG,
    sport: Annotated[Literal["nfl", "nhl", "nba"], typer.Option(help="A snapshot brings its own.")] = "nfl",
    platform: Annotated[
        Literal["web", "discord", "telegram"], typer.Option(help="Where the league lives.")
    ] = "web",
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="A CSV feed.")] = None,
    snapshot: Annotated[Path | None, typer.Option(metavar="FILE", help="A league that is under way.")] = None,
) -> None:
    """Write a commented config. With neither --data nor --snapshot, also a feed of made-up players."""
    from dataclasses import replace

    from bot.config.founding import sport_of
    from bot.config.template import Blanks, render
    from bot.demo.made_up import write_season
    from bot.feeds.csv_folder import CsvFeed
    from bot.files import read_json
    from bot.service.clock import real_now
    from relay.snapshot import Snapshot

    if config.exists():
        raise CommishError(f"{config} exists already. Edit it, or name another file with --config.")
    folder, today = config.parent, real_now().date()
    blanks = Blanks(today, sport, platform, feed=None if snapshot else SAMPLE_FEED)
    if data:
        weeks = CsvFeed(data).season().weeks or [1]
        blanks = replace(
            blanks, feed=os.path.relpath(data, folder), first_week=min(weeks), last_week=max(weeks)
        )
    if snapshot:
        league = read_json(snapshot, Snapshot)
        blanks = replace(
            blanks,
            sport=sport_of(league).id,
            snapshot=os.path.relpath(snapshot, folder),
            first_week=league.week,
            last_week=max(league.week, blanks.last_week),
            teams={team.id: team.name for team in league.teams},
            control=next((team.id for team in league.teams if team.control), None),
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not data and not snapshot and not (folder / SAMPLE_FEED).exists():
            write_season(folder / SAMPLE_FEED, sport, blanks.last_week, seed=1)
            print(f"Wrote {folder / SAMPLE_FEED}, with made-up players. A real season needs real ones.")
        config.write_text(render(blanks), encoding="utf-8")
    except OSError as error:
        raise CommishError(
            f"{error.filename} cannot be written: {error.strerror}. Choose another --config."
        ) from None
    todo = "Name your teams" + ("" if platform == "web" else " and complete the lines marked FILL IN")
    print(f"Wrote {config}. {todo}, then run `commish doctor` and `commish run`.")
