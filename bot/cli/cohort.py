"""`commish cohort`."""

import json
import re
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from relay.errors import CommishError

if TYPE_CHECKING:
    from relay.fixtures.model import Member

MEMBER_FORM = "TEAM=PROVIDER[/MODEL][+TOOL...]"
_MEMBER = re.compile(r"(?P<team>[^=\s]+)=(?P<provider>[^/+=]+)(?:/(?P<model>[^+]+))?(?P<tools>(?:\+[^+]+)*)")

cohort = typer.Typer(
    name="cohort",
    help="Freeze the fixtures and the panel of a study.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@cohort.command()
def draw(
    data: Annotated[Path, typer.Option(metavar="DIR", help="A folder of Football-Data CSV files.")],
    competition: Annotated[list[str], typer.Option(metavar="DIV", help="Such as E0. Repeat it for more.")],
    starts: Annotated[str, typer.Option("--from", metavar="DATE", help="The first day, as 2025-08-15.")],
    size: Annotated[int, typer.Option(metavar="N", help="How many fixtures.")],
    member: Annotated[
        list[str], typer.Option(metavar=MEMBER_FORM, help="A model of the panel. Repeat it for each.")
    ],
    closes: Annotated[
        str | None, typer.Option(metavar="DATE", help="After this day the hypothesis is judged as it stands.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="It must not exist yet.")] = Path("cohort.json"),
) -> None:
    """Take the first N fixtures of the competitions from a day, and write them with the panel and a hash."""
    from bot.feeds.football_data import cohort_json, read_folder
    from bot.files import write_new
    from relay.fixtures import cohort as rule
    from relay.fixtures.seasons import day_of

    first_day, last_day = _day("--from", starts), _day("--closes", closes) if closes else None
    panel = [_member(written) for written in member]
    listings, _ = read_folder(data)
    drawn = rule.draw(listings, [name.upper() for name in competition], first_day, size, panel, last_day)
    write_new({out: cohort_json(drawn)})
    days = [day_of(fixture.kickoff) for fixture in drawn.fixtures]
    print(f"Wrote {out}: {size} fixtures from {days[0]} to {days[-1]}, and a panel of {len(panel)}.")
    if last_day and (late := sum(day > last_day for day in days)):
        print(f"Mind that {late} of them fall after the closing date, and so outside the research results.")
    print(f"Hash: {drawn.hash}")
    print("Publish the hash before the first kickoff. Add this to the config, with paths from its folder:\n")
    print(f"sport: soccer\nfixtures: {{cohort: {_in_yaml(out)}, data: {_in_yaml(data)}}}")


def _day(option: str, written: str) -> date:
    try:
        return date.fromisoformat(written)
    except ValueError:
        raise CommishError(f"{option} is {written!r}. Write the year first, as in 2025-08-15.") from None


def _member(written: str) -> "Member":
    from relay.fixtures.model import Member

    parts = _MEMBER.fullmatch(written.strip())
    if not parts or not parts["provider"].strip():
        raise CommishError(f"--member is {written!r}. Write {MEMBER_FORM}, as in owls=acme/large+search.")
    tools = tuple(tool.strip() for tool in parts["tools"].split("+")[1:])
    model = (parts["model"] or "").strip()
    return Member(team=parts["team"], provider=parts["provider"].strip(), model=model, tools=tools)


def _in_yaml(path: Path) -> str:
    plain = re.fullmatch(r"[\w./-]+", path.as_posix())
    return path.as_posix() if plain else json.dumps(path.as_posix(), ensure_ascii=False)
