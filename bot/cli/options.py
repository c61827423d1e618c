"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_CONFIG = Path("config.yaml")

ConfigFile = Annotated[Path, typer.Option("--config", metavar="FILE", help="The config file.")]
LeagueId = Annotated[str | None, typer.Option("--league", metavar="ID", help="One league of the config.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
