"""`commish rehearse`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson


def rehearse(
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help="A YAML script of one week.")],
    as_json: AsJson = False,
) -> None:
    """Play a scripted week through the real bot. Needs no token and no network."""
    import asyncio
    import json
    from tempfile import TemporaryDirectory

    from bot.files import read_yaml
    from bot.rehearsal.outcome import outcome
    from bot.rehearsal.script import Script
    from bot.rehearsal.stage import Stage

    with TemporaryDirectory() as folder:
        stage = Stage(read_yaml(script, Script), Path(folder))
        state = asyncio.run(stage.play())
    if as_json:
        print(json.dumps(outcome(state, stage.chat.lines)))
    else:
        from rich.console import Console

        from bot.transcript import print_conversation

        print_conversation(Console(), stage.chat.lines, state.words)
