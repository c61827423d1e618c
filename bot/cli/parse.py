"""`commish parse`."""

from pathlib import Path
from typing import Annotated

import typer


def parse(
    replies: Annotated[list[Path], typer.Argument(help="Text files, one reply in each.")],
    snapshot: Annotated[Path, typer.Option(metavar="FILE", help="The league at the start of the week.")],
    team: Annotated[str, typer.Option(metavar="ID", help="The team that wrote the replies.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Read replies as the bot would. Prints the moves and questions in each."""
    from bot.parsing import FileReader

    reader = FileReader(snapshot, team)
    for reading in [reader.read(path) for path in replies]:
        print(reading.as_json() if as_json else reading.in_words())
