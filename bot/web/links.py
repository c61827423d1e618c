"""The links that open the pages: one for each commissioner, team and observer.

They are notes in the database, read anew for every request, so another process's change counts at once.
"""

import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from pydantic import Field

from bot.config.load import Config
from relay.basics import Frozen, TeamId, digest
from relay.errors import CommishError
from storage import notes
from storage.database import Database

ROLES = ("commissioner", "team", "observer")
FIRST_LINK = "commissioner"
LONGEST_NAME = 60

# No league can have this id.
_ALL_LEAGUES = "*"
_LINK = "link "
_ADDRESS = "address"


def ticket_for(secret: str) -> str:
    """What a browser keeps in its cookie. The link cannot be worked out from it."""
    return digest(f"ticket {secret}".encode(errors="replace"))[:40]


def _new_secret() -> str:
    return secrets.token_hex(20)


class Link(Frozen):
    """With no `league` it is for all. A revoked link stays, with no secret, so that none is made anew."""

    id: str
    role: Literal["commissioner", "team", "observer"]
    name: str
    league: str | None = None
    team: TeamId | None = None
    secret: str | None = Field(default_factory=_new_secret, repr=False)

    @property
    def ticket(self) -> str | None:
        return self.secret and ticket_for(self.secret)

    def url(self, address: str) -> str | None:
        # Browsers send no fragment, so the secret is in no proxy's log, Referer or link preview.
        return self.secret and f"{address}/enter#{self.secret}"


class LinkBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Link]:
        with self._database.reading() as connection:
            links = _parsed(notes.read(connection, _ALL_LEAGUES, _LINK)).values()
        return sorted(links, key=lambda link: (ROLES.index(link.role), link.id))

    def opened_by(self, tickets: list[str]) -> list[Link]:
        offered = [ticket.encode(errors="replace") for ticket in tickets]
        return [
            link
            for link in self.all()
            if link.ticket and any(secrets.compare_digest(link.ticket.encode(), one) for one in offered)
        ]

    def provide(self, address: str, teams: Mapping[str, Mapping[TeamId, str]]) -> None:
        """As the server starts: a first commissioner, and each of these leagues' teams that has no link."""
        with self._editing() as links:
            links.setdefault(FIRST_LINK, Link(id=FIRST_LINK, role="commissioner", name="Commissioner"))
            for league, names in teams.items():
                for team, name in names.items():
                    link = Link(id=f"{league}/{team}", role="team", name=name, league=league, team=team)
                    links.setdefault(link.id, link)
        with self._database.writing() as connection:
            notes.write(connection, _ALL_LEAGUES, _ADDRESS, address)

    def last_address(self) -> str | None:
        with self._database.reading() as connection:
            return notes.read(connection, _ALL_LEAGUES, _ADDRESS).get(_ADDRESS)

    def add(self, role: str, name: str, league: str | None = None) -> Link:
        name = " ".join(name.split())
        link_id = "-".join(re.findall(r"\w+", name.casefold()))
        if role not in ("commissioner", "observer"):
            raise CommishError("The role is `commissioner` or `observer`. Each team has its link already.")
        if not link_id or len(name) > LONGEST_NAME or not name.isprintable():
            raise CommishError(f"Give a name with a letter or digit, of at most {LONGEST_NAME} characters.")
        if role == "commissioner" and league:
            raise CommishError("A commissioner's link is for every league. Leave the league out.")
        with self._editing() as links:
            if link_id in (*links, FIRST_LINK):
                raise CommishError(f"There is a link {link_id!r} already. Renew it, or use another name.")
            links[link_id] = Link.model_validate(
                {"id": link_id, "role": role, "name": name, "league": league}
            )
            return links[link_id]

    def revoke(self, link_id: str) -> Link:
        return self._give(link_id, None)

    def renew(self, link_id: str) -> Link:
        return self._give(link_id, _new_secret())

    def _give(self, link_id: str, secret: str | None) -> Link:
        with self._editing() as links:
            if link_id not in links:
                # The id is not repeated: it may be a whole link, given by mistake.
                raise CommishError(f"No link has that id. There are: {', '.join(links)}.")
            links[link_id] = links[link_id].model_copy(update={"secret": secret})
            return links[link_id]

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Link]]:
        with self._database.writing() as connection:
            before = _parsed(notes.read(connection, _ALL_LEAGUES, _LINK))
            links = dict(before)
            yield links
            for link in links.values():
                if link != before.get(link.id):
                    notes.write(connection, _ALL_LEAGUES, _LINK + link.id, link.model_dump_json())


def check_observable(config: Config, league: str | None) -> None:
    if all(chosen.platform != "web" for chosen in config.choose(league)):
        raise CommishError(
            "An observer's link needs a league with `platform: web`. Others are followed in chat."
        )


def _parsed(stored: Mapping[str, str]) -> dict[str, Link]:
    return {link.id: link for link in map(Link.model_validate_json, stored.values())}
