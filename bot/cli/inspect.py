"""`commish verify` and `commish state`: looking into a league's log. Both are safe while the bot runs."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import DEFAULT_CONFIG, AsJson, ConfigFile, LeagueId
from relay.errors import CommishError

if TYPE_CHECKING:
    from datetime import datetime
    from zoneinfo import ZoneInfo

    from storage.verify import Verdict


def verify(config: ConfigFile = DEFAULT_CONFIG, league: LeagueId = None) -> None:
    """Check the hash chain and the blobs, and replay the log."""
    from contextlib import closing

    from bot.config.load import load_config
    from storage import verify as checks
    from storage.database import Database

    settings, sound = load_config(config), True
    with closing(Database.open(settings.database, create=False)) as database:
        for chosen in settings.choose(league):
            with database.reading() as connection:
                verdict = checks.verify(connection, chosen.id)
            sound &= not verdict.faults
            if verdict.faults:
                print(f"{chosen.id}: DAMAGED. Restore a backup.", *verdict.faults[:20], sep="\n  ")
            elif not verdict.events:
                print(f"{chosen.id}: has not started, so there is nothing to check.")
            else:
                print_sound(chosen.id, verdict)
    raise typer.Exit(0 if sound else 1)


def print_sound(league: str, verdict: "Verdict") -> None:
    print(
        f"{league}: sound. {verdict.events} events chained, {verdict.blobs} blobs whole, "
        f"{verdict.checkpoints} checkpoints replayed.\n"
        f"  log   {verdict.head}\n  state {verdict.state}"
    )


def state(
    config: ConfigFile = DEFAULT_CONFIG,
    league: LeagueId = None,
    at: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="Like '2027-01-06 12:00', in the league's time. Default: the end of the log."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the league as it was at any moment. It shows sealed bids too."""
    import json
    from contextlib import closing

    from bot.config.load import load_config
    from relay import fold
    from relay.letters.overview import overview
    from relay.summary import summary
    from storage import log
    from storage.database import Database

    settings = load_config(config)
    with closing(Database.open(settings.database, create=False)) as database:
        for chosen in settings.choose(league):
            until = _moment(at, chosen.calendar.zone) if at else None
            with database.reading() as connection:
                then = fold.replay(
                    (stored.at, stored.decode()) for stored in log.read(connection, chosen.id, until)
                )
            if then is None:
                raise CommishError(
                    f"League {chosen.id} had not started then. Try a later time or another --league."
                )
            print(json.dumps({"league": chosen.id, **summary(then)}) if as_json else overview(then))


def _moment(written: str, zone: "ZoneInfo") -> "datetime":
    from datetime import datetime

    from relay.calendar import to_utc

    try:
        return to_utc(datetime.fromisoformat(written), zone)
    except (ValueError, OverflowError):
        raise CommishError(f"--at {written!r} is not a time. Write it like '2027-01-06 12:00'.") from None
