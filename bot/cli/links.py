"""`commish links`: who can open the desk and the browser platform. A running bot follows at once."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import DEFAULT_CONFIG, ConfigFile, LeagueId
from relay.errors import CommishError

if TYPE_CHECKING:
    from bot.config.load import Config
    from bot.web.links import Link, LinkBook

USAGE = "Write one of: links, links add commissioner|observer NAME, links revoke ID, links renew ID."


def links(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[add commissioner|observer NAME | revoke ID | renew ID]", show_default=False),
    ] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    league: LeagueId = None,
) -> None:
    """List, add, revoke or renew the links that open the pages."""
    from contextlib import closing

    from bot.config.load import load_config
    from bot.web.links import LinkBook
    from storage.database import Database

    settings = load_config(config)
    settings.choose(league)
    if not settings.web.enabled:
        raise CommishError("No pages are served, so no link would open. Set `web.enabled: true`.")
    with closing(Database.open(settings.database, create=False)) as database:
        book = LinkBook(database)
        shown = _carry_out(words or [], book, settings, league)
        address = settings.web.address(settings.web.port)
        if settings.web.port == 0:
            address = book.last_address() or address
    if not shown:
        raise CommishError("There are no links yet. `commish run` makes the first ones.")
    width = max(len(link.id) for link in shown)
    for link in shown:
        print(f"{link.id:{width}}  {link.role:12}  {link.url(address) or 'revoked'}")


def _carry_out(words: list[str], book: "LinkBook", settings: "Config", league: str | None) -> list["Link"]:
    from bot.web.links import check_observable

    match words:
        case [] | ["list"]:
            return [link for link in book.all() if league is None or link.league in (None, league)]
        case ["add", role, first, *rest]:
            if role == "observer":
                check_observable(settings, league)
            return [book.add(role, " ".join([first, *rest]), league)]
        case ["revoke", link_id]:
            return [book.revoke(link_id)]
        case ["renew", link_id]:
            return [book.renew(link_id)]
    raise CommishError(USAGE)
