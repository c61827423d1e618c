"""`commish demo`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.report import report


def demo(
    sport: Annotated[
        str | None, typer.Option(metavar="S", help="nfl, nhl or nba. Default: the data's, or nfl.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A CSV feed. Default: a made-up season.")
    ] = None,
    weeks: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=40, help="How many weeks to play.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same season.")] = 1,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the config, database and report go.")
    ] = Path("commish-demo"),
    serve: Annotated[
        bool, typer.Option("--serve", help="Open a live week on the desk, to play with.")
    ] = False,
) -> None:
    """Play a season of scripted managers against the control. Needs no token and no network."""
    import asyncio
    import shlex

    from rich.console import Console

    from bot.demo import show
    from bot.demo.setting import prepare
    from bot.service.clock import real_now

    console, config = Console(highlight=False), shlex.quote(str(out / "config.yaml"))
    setting = prepare(out, sport, data, weeks, seed, live_at=real_now() if serve else None)
    if not serve:
        asyncio.run(show.play_season(setting, console))
        report(out / "config.yaml", out / "report")
        print(f"The config and the database are in {out}. Try:")
        print(
            f"  commish verify --config {config}\n  commish state --config {config}\n  commish demo --serve"
        )
        return

    from bot.logs import start_logging
    from bot.running import run_until_stopped

    asyncio.run(show.play_up_to_now(setting, console, out / "replies"))
    print(
        f"Week {setting.weeks[-1]} is live, with a deadline every 20 minutes."
        f" Replies to paste are in {out / 'replies'}."
    )
    start_logging(())
    asyncio.run(run_until_stopped(setting.config, show_link=True))
