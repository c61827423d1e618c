"""`commish import`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile
from relay.errors import CommishError

if TYPE_CHECKING:
    from bot.config.imported import Imported


def import_league(
    espn: Annotated[
        int | None, typer.Option(metavar="ID", help="The leagueId in its address on ESPN.")
    ] = None,
    sport: Annotated[Literal["nfl", "nhl", "nba"] | None, typer.Option(help="With --espn.")] = None,
    season: Annotated[
        int | None, typer.Option(metavar="YEAR", help="With --espn. For nhl and nba, the year it ends in.")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="With --espn, if its API has moved.")
    ] = None,
    snapshot: Annotated[Path | None, typer.Option(metavar="FILE", help="As `commish export` writes.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="With --snapshot: a CSV feed.")] = None,
    control: Annotated[str | None, typer.Option(metavar="TEAM", help="The team that lookups run.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Bring in a league that is under way, from ESPN or a snapshot. Writes a new config and snapshot.

    A private ESPN league needs a member's cookies in ESPN_S2 and ESPN_SWID.
    """
    if config.exists():
        raise CommishError(f"{config} exists already. Name another file with --config.")
    if espn is not None and sport and season and not (snapshot or data):
        league = _from_espn(sport, {"league": espn, "season": season, "base_url": base_url})
    elif snapshot and espn is None and not (sport or season or base_url):
        league = _from_snapshot(snapshot, data, config.parent)
    else:
        raise CommishError(
            "Give either --espn ID with --sport and --season, or --snapshot FILE, which may have --data."
        )
    league = league.with_control(control) if control else league
    written = league.write(config)
    print(
        f"Wrote {config} and {written}: {league.rules.name}, {len(league.snapshot.teams)} teams, "
        f"from week {league.snapshot.week}."
    )
    for note in league.notes:
        print(f"- {note}")
    print(f"Read the config, then run `commish doctor --config {config}`.")


def _from_espn(sport: str, options: dict[str, object]) -> "Imported":
    from pydantic import ValidationError

    from bot.config.feed import EspnConfig
    from bot.feeds.espn.importing import from_espn
    from bot.files import explain
    from bot.service.clock import real_now

    try:
        espn = EspnConfig.model_validate({key: value for key, value in options.items() if value is not None})
    except ValidationError as error:
        raise CommishError(f"The options need mending:\n{explain(error, EspnConfig)}") from None
    return from_espn(espn, sport, real_now())


def _from_snapshot(path: Path, data: Path | None, folder: Path) -> "Imported":
    from dataclasses import replace

    from bot.config.imported import from_snapshot
    from bot.feeds.csv_folder import CsvFeed
    from bot.files import read_json
    from bot.service.clock import real_now
    from relay.exporting import Export

    last_week = max(CsvFeed(data).season().weeks, default=None) if data else None
    league = from_snapshot(read_json(path, Export), real_now(), last_week)
    if data:
        return replace(league, feed={"csv": os.path.relpath(data, folder)})
    return replace(league, notes=[*league.notes, "A snapshot brings no feed. Add one under `feed`."])
