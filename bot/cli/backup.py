"""`commish backup` and `commish restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.inspect import print_sound
from bot.cli.options import DEFAULT_CONFIG, ConfigFile


def backup(
    to: Annotated[
        Path, typer.Argument(metavar="[PATH]", help="A new file, or a folder to make a dated one in.")
    ] = Path(),
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Copy the whole database into one verified file. It is safe while the bot runs."""
    import os
    from contextlib import closing
    from datetime import UTC, datetime

    from bot.config.load import load_config
    from storage.backup import back_up
    from storage.database import Database

    is_folder = os.path.isdir(to)  # noqa: PTH112, as Path.is_dir raises where it may not look
    path = to / f"commish-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.db" if is_folder else to
    with closing(Database.open(load_config(config).database, create=False)) as database:
        for league, verdict in back_up(database, path).items():
            print_sound(league, verdict)
    print(f"The backup is {path}. It holds sealed bids and the links, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `commish backup` made.")],
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """Put the leagues of a backup into the config's database. It overwrites nothing."""
    from bot.config.load import load_config
    from storage import backup as backups

    settings = load_config(config)
    restored = backups.restore(file, settings.database)
    for league, verdict in restored.items():
        print_sound(league, verdict)
    print(f"Restored into {settings.database}. Links are as they were when the backup was made.")
    if strangers := [league for league in restored if league not in settings.leagues]:
        print(f"Not in the config, so `commish run` will not run: {', '.join(strangers)}.")
