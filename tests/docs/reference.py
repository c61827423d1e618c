"""Writes the reference pages from the code itself: `make docs`."""

from pathlib import Path
from typing import Literal, get_args, get_origin

from typer.core import TyperArgument
from typer.main import get_command

from bot.chat.verbs import VERBS, applies
from bot.cli.main import app
from tests.docs import data_dictionary

DOCS = Path(__file__).parents[2] / "docs"


def cell(text):
    return " ".join(str(text).split()).replace("|", "\\|")


def command_line(name, command):
    if command.callback and (name != "commish"):
        yield f"### `{name}`\n\n{cell(command.help)}\n"
        rows = [option(parameter) for parameter in command.params]
        yield from ["| Option | Meaning | Default |", "|---|---|---|", *rows, ""] if rows else ()
    for child, sub in getattr(command, "commands", {}).items():
        yield from command_line(f"{name} {child}", sub)


def option(parameter):
    annotation = parameter.type_descriptor.annotation
    choices = "|".join(get_args(annotation)) if get_origin(annotation) is Literal else ""
    if isinstance(parameter, TyperArgument):
        written = parameter.metavar or choices or parameter.name.upper()
    else:
        written = parameter.opts[0] + (
            "" if parameter.is_flag else f" {parameter.metavar or choices or 'VALUE'}"
        )
    default = (
        "required"
        if parameter.required
        else ""
        if parameter.default in (None, False)
        else f"`{parameter.default}`"
    )
    return f"| `{cell(written)}` | {cell(parameter.help or '')} | {default} |"


def chat(commissioners_only):
    yield from ("| Command | What it does | In |", "|---|---|---|")
    for verb in VERBS.values():
        if verb.commissioners_only == commissioners_only:
            where = [kind for kind, study in (("leagues", False), ("studies", True)) if applies(verb, study)]
            yield f"| `/{cell(verb.usage)}` | {cell(verb.help)} | {', '.join(where)} |"


def commands():
    return "\n".join([
        "# Commands\n",
        "`make docs` writes this page from the code. Config keys are in",
        "[config.example.yaml](../config.example.yaml).\n",
        "## In chat and on the desk\n",
        "Each answer shows only what its caller may know. On a typed line, put quotes around a value with",
        "spaces; a team's name and the last argument need none.\n",
        "### For everyone in the league\n", *chat(False), "",
        "### For commissioners\n", *chat(True), "",
        "## On the command line\n",
        "A known error prints its cause and its mend, and exits with 1. Wrong usage exits with 2.\n",
        *command_line("commish", get_command(app)),
    ])  # fmt: skip


PAGES = {"commands.md": commands, "data-dictionary.md": data_dictionary.render}

if __name__ == "__main__":
    for name, render in PAGES.items():
        (DOCS / name).write_text(render(), encoding="utf-8")
