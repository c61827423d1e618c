"""The built-in chat's conversation, printed for a person."""

from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.chat.builtin import Line
from relay.channels import team_of
from relay.words import Words


def print_conversation(
    console: Console, lines: Iterable[Line], words: Words, longest: int | None = None
) -> None:
    for line in lines:
        team = team_of(line.channel)
        speaker = line.author.name if line.author else "Commish"
        style = "bold green" if line.author else "bold cyan" if team else "bold magenta"
        edited = " (edited)" if line.kind == "edit" else ""
        console.print(
            Text.assemble(
                (f"{words.time(line.at)}  #{team or line.channel}  ", "dim"), (speaker + edited, style)
            )
        )
        rows = line.text.strip().splitlines()
        if longest and len(rows) > longest + 1:
            rows[longest:] = [f"… {len(rows) - longest} more lines"]
        console.print(Padding(Text("\n".join(rows)), (0, 0, 1, 4), expand=False))
