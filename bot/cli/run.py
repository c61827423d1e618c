"""`commish run`."""

from enum import StrEnum
from typing import Annotated

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile
from relay.errors import CommishError


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def run(
    config: ConfigFile = DEFAULT_CONFIG,
    standby: Annotated[
        bool, typer.Option("--standby", help="If another Commish runs these leagues, wait and take over.")
    ] = False,
    log_format: Annotated[LogFormat, typer.Option(help="How the log is written.")] = LogFormat.TEXT,
) -> None:
    """Run every league of the config until stopped."""
    import asyncio
    import logging

    from bot.config.load import load_config
    from bot.logs import start_logging
    from bot.running import run_until_stopped

    settings = load_config(config)
    start_logging(settings.secrets(), log_format is LogFormat.JSON, settings.leagues)
    try:
        asyncio.run(run_until_stopped(settings, standby=standby))
    except Exception as error:
        # Through the log, as Python's own report of a crash would quote values.
        logging.getLogger(__name__).critical("%s", error, exc_info=not isinstance(error, CommishError))
        raise typer.Exit(1) from None
