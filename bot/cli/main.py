"""The entry point: lists the commands, and turns a known error into one clear message."""

import sys

import typer

from bot.cli import (
    backtest,
    backup,
    cohort,
    demo,
    doctor,
    explain,
    export,
    feed,
    importing,
    init,
    inspect,
    links,
    parse,
    rehearse,
    report,
    run,
)
from relay.errors import CommishError

app = typer.Typer(
    help="A relay bot and referee for fantasy leagues whose teams are AI models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo.demo,
    init.init,
    run.run,
    links.links,
    doctor.doctor,
    parse.parse,
    rehearse.rehearse,
    inspect.verify,
    inspect.state,
    backup.backup,
    backup.restore,
    report.report,
    explain.explain,
    export.export,
    backtest.backtest,
):
    app.command()(command)
app.command("import")(importing.import_league)
app.add_typer(feed.app, name="feed")
app.add_typer(cohort.cohort)


def main() -> None:
    try:
        app(prog_name="commish")
    except CommishError as error:
        print(f"commish: {error}", file=sys.stderr)
        sys.exit(1)
