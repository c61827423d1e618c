"""The built-in chat's conversation, printed for a person."""

from collections.abc import Iterable
from textwrap import fill, shorten

from rich.console import Console
from rich.text import Text

from bot.chat.builtin import Line
from relay.channels import team_of
from relay.words import Words

LONGEST_WHOLE = 1800
ROWS_OF_A_PASSAGE = 3


def print_conversation(console: Console, lines: Iterable[Line], words: Words, abridged: bool = False) -> None:
    for line in lines:
        team = team_of(line.channel)
        speaker = (line.author.name if line.author else "Commish") + (
            " (edited)" if line.kind == "edit" else ""
        )
        style = "bold green" if line.author else "bold cyan" if team else "bold magenta"
        console.print(
            Text.assemble((f"{words.time(line.at)}  #{team or line.channel}  ", "dim"), (speaker, style))
        )
        text, width = line.text.strip(), max(20, console.width - 4)
        rows = _abridged(text, width) if abridged and len(text) > LONGEST_WHOLE else text.splitlines()
        for row in rows:
            console.print(Text(fill(row, width + 4, initial_indent="    ", subsequent_indent="      ")))
        console.print()


def _abridged(text: str, width: int) -> list[str]:
    """The top of each passage."""
    rows: list[str] = []
    for passage in (passage.splitlines() for passage in text.split("\n\n")):
        shown = passage if len(passage) <= ROWS_OF_A_PASSAGE + 2 else passage[:ROWS_OF_A_PASSAGE]
        rows += [shorten(row, width, placeholder=" …") for row in shown]
        rows += [f"… {len(passage) - len(shown)} more lines", ""] if shown != passage else [""]
    return rows[:-1]
