"""What the demo prints as it plays."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import track
from rich.table import Table

from bot.chat.builtin import Line
from bot.demo.managers import SCRIPTS
from bot.demo.play import Demo
from bot.demo.setting import Setting
from bot.transcript import print_conversation
from relay import standings
from relay.channels import QUEUE, team_channel
from relay.state import State
from storage.database import Database

FOLLOWED = SCRIPTS[0]
CARDS_SHOWN = 2
REPLIED_WHEN_LIVE = 5


async def play_season(setting: Setting, console: Console) -> None:
    with closing(Database.open(setting.config.database, exclusive=True)) as database:
        demo = await Demo.open(setting, database)
        with console.status("Drafting in chat"):
            await demo.draft()
        drafted, (first, *others) = len(demo.chat.lines), setting.weeks
        console.rule(f"Week {first}, in the channel of {FOLLOWED.name} and the commissioner's queue")
        console.print(f"The {len(SCRIPTS)} managers are scripts, not models.\n", style="italic")
        await demo.play_week(first)
        print_conversation(console, _excerpt(demo.chat.lines[drafted:]), demo.state.words, abridged=True)
        for week in track(others, "Playing the season", console=console, disable=not others):
            await demo.play_week(week)
        await demo.end_week(setting.weeks[-1])
        console.print(_standings(demo.state))
        if champion := demo.state.champion:
            console.print(f"Champion, after the playoffs: {demo.state.teams[champion].name}", style="bold")


async def play_up_to_now(setting: Setting, console: Console, replies: Path) -> None:
    """Leaves the last week half relayed, and the other scripts' replies in files to paste."""
    with closing(Database.open(setting.config.database, exclusive=True)) as database:
        demo = await Demo.open(setting, database)
        with console.status("Drafting in chat"):
            await demo.draft()
        for week in track(setting.weeks[:-1], "Playing the weeks before", console=console):
            await demo.play_week(week)
        await demo.open_week(setting.weeks[-1], SCRIPTS[:REPLIED_WHEN_LIVE])
        _write_replies(demo, replies)


def _write_replies(demo: Demo, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for script in SCRIPTS[REPLIED_WHEN_LIVE:]:
        if reply := demo.reply_of(script):
            (folder / f"{script.id}.txt").write_text(reply, encoding="utf-8")


def _excerpt(lines: Sequence[Line]) -> list[Line]:
    own = [line for line in lines if line.channel == team_channel(FOLLOWED.id) and line.kind != "trade"]
    cards = [line for line in lines if line.channel == QUEUE and line.card and FOLLOWED.name in line.text]
    shown = {id(line) for line in (*own, *cards[:1], *cards[1:][1 - CARDS_SHOWN :])}
    return [line for line in lines if id(line) in shown]


def _standings(state: State) -> Table:
    table = Table("", "Team", "Played by", title=f"Final standings: {escape(state.rules.name)}")
    for heading in ("Record", "Points", "Budget"):
        table.add_column(heading, justify="right")
    for place, team in enumerate((state.teams[key] for key in standings.table(state)), start=1):
        table.add_row(
            str(place), team.name, "the control's rule" if team.control else "a script",
            str(team.record), f"{team.record.points_for:.1f}", f"${team.budget}",
            style="bold" if team.control else None,
        )  # fmt: skip
    return table
