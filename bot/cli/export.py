"""`commish export`. It only reads the log, so it is safe while the bot runs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile, LeagueId
from relay.errors import CommishError

if TYPE_CHECKING:
    from bot.config.load import Config


def export(
    form: Annotated[
        Literal["snapshot", "csv", "jsonl"], typer.Option("--format", help="What to write.")
    ] = "snapshot",
    config: ConfigFile = DEFAULT_CONFIG,
    league: LeagueId = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="A snapshot's file (default: standard output), or the tables' folder."
        ),
    ] = None,
) -> None:
    """Write the study's tables, or a snapshot. `commish import` and `commish parse` take a snapshot."""
    from bot.config.load import load_config

    if form == "snapshot":
        _export_snapshot(load_config(config), league, out)
    else:
        _export_tables(load_config(config), league, form, out or Path("tables"))


def _export_tables(settings: "Config", league: str | None, form: Literal["csv", "jsonl"], out: Path) -> None:
    from bot.report.exporting import table_files
    from bot.report.folder import write_folder
    from bot.report.loading import open_all

    study, panels = open_all(settings, league)
    files = table_files(study, form, panels)
    write_folder(files, out, f".commish-{form}")
    print(f"Wrote {len(files)} tables to {out}. docs/data-dictionary.md describes their columns.")


def _export_snapshot(settings: "Config", league: str | None, out: Path | None) -> None:
    from contextlib import closing

    from bot.files import write_new
    from relay import exporting, fold
    from storage import log
    from storage.database import Database

    chosen, *others = settings.choose(league)
    if others:
        raise CommishError(f"A snapshot holds one league. Pass --league: {', '.join(settings.leagues)}.")
    with closing(Database.open(settings.database, create=False)) as database, database.reading() as reading:
        state = fold.replay(log.history(reading, chosen.id))
    if state is None:
        raise CommishError(f"League {chosen.id} has not started. Start it with `commish run`.")
    if state.study:
        raise CommishError(
            f"{chosen.id} is a fixture study, which has no rosters. Use --format csv or jsonl."
        )
    snapshot = exporting.snapshot_of(state)
    if out:
        write_new({out: snapshot.to_json()})
        print(f"Wrote {out}: {chosen.name} at the start of week {snapshot.week}.")
    else:
        sys.stdout.buffer.write(snapshot.to_json().encode())  # UTF-8 whatever the terminal's encoding
    for note in exporting.left_out(state):
        print(note, file=sys.stderr)
