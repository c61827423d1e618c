"""Football-Data.co.uk's CSV files, results and upcoming fixtures alike, into one catalogue."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import zip_longest

from parsers.names.folding import name_words
from parsers.tables import Row, read_table
from relay.fixtures.model import Fixture, Listing, Triple
from relay.fixtures.seasons import UK, UNTIMED, day_of, season_of

REQUIRED = ("Div", "Date", "HomeTeam", "AwayTeam")
# Files from before 2019 have the second names. The closing odds, `AvgCH` and so on, are never read.
AVERAGE_ODDS = (("AvgH", "AvgD", "AvgA"), ("BbAvH", "BbAvD", "BbAvA"))
OPTIONAL = ("Time", "FTHG", "FTAG", *AVERAGE_ODDS[0], *AVERAGE_ODDS[1])
SAME_MEETING = timedelta(days=14)
"""No league repeats a pairing at one ground so soon, so a row this near to a result is that match."""

_DAY_FIRST = re.compile(r"(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>\d{4}|\d\d)")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?)")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::00)?\s*([ap]m)?", re.IGNORECASE)
_FIRST_YEAR = 1990


@dataclass(frozen=True)
class _Entry:
    row: Row
    listing: Listing

    @property
    def kickoff(self) -> datetime:
        return self.listing.fixture.kickoff


def read_catalogue(files: Mapping[str, bytes]) -> tuple[Listing, ...]:
    """One listing for each match, by kickoff, competition and id.

    An id is made of the competition, the season and the clubs, as in `E0:2025:arsenal:chelsea`. Where a
    league repeats a pairing within a season, the later meetings end in `:2` and so on.
    """
    pairings: dict[str, list[_Entry]] = defaultdict(list)
    for name in sorted(files):
        for row in read_table(name, files[name], REQUIRED, OPTIONAL):
            listing = Listing(fixture=_fixture(row), odds=_odds(row), score=_score(row))
            pairings[listing.fixture.id].append(_Entry(row, listing))
    listings = (listing for entries in pairings.values() for listing in _meetings(entries))
    return tuple(sorted(listings, key=lambda it: (it.fixture.kickoff, it.fixture.competition, it.fixture.id)))


def _meetings(entries: Sequence[_Entry]) -> Iterator[Listing]:
    """The matches that the rows of one pairing stand for."""
    in_order = sorted(entries, key=lambda it: (it.kickoff, it.row.table.file, it.listing.odds or ()))
    played = _played([entry for entry in in_order if entry.listing.score])
    unplayed = [entry for entry in in_order if not entry.listing.score]
    if played:
        unplayed = [entry for entry in unplayed if entry.kickoff > played[-1].kickoff + SAME_MEETING]
    for number, entry in enumerate([*played, *_upcoming(unplayed)], start=1):
        fixture = entry.listing.fixture
        renamed = {"fixture": fixture.model_copy(update={"id": f"{fixture.id}:{number}"})}
        yield entry.listing if number == 1 else entry.listing.model_copy(update=renamed)


def _played(results: Sequence[_Entry]) -> list[_Entry]:
    by_day: dict[date, _Entry] = {}
    for entry in results:
        other = by_day.setdefault(day_of(entry.kickoff), entry)
        if other.listing.score != entry.listing.score:
            raise entry.row.fault(
                f"{other.row.table.file}, line {other.row.line}, has another score for this match; keep one"
            )
        if entry.listing.odds:
            by_day[day_of(entry.kickoff)] = entry
    return list(by_day.values())


def _upcoming(entries: Sequence[_Entry]) -> list[_Entry]:
    """Far-apart rows of one file are separate meetings. Where files differ, a match was put back."""
    by_file: dict[str, list[_Entry]] = defaultdict(list)
    for entry in entries:
        meetings = by_file[entry.row.table.file]
        if meetings and entry.kickoff - meetings[-1].kickoff <= SAME_MEETING:
            meetings.pop()
        meetings.append(entry)
    return [
        max(
            filter(None, versions),
            key=lambda it: (day_of(it.kickoff), bool(it.listing.odds), it.row.table.file),
        )
        for versions in zip_longest(*by_file.values())
    ]


def _fixture(row: Row) -> Fixture:
    home, away = (" ".join(row.required(column).split()) for column in ("HomeTeam", "AwayTeam"))
    clubs = ["-".join(name_words(club)) for club in (home, away)]
    if clubs[0] == clubs[1]:
        raise row.fault(f"{home} is on both sides; mend `HomeTeam` or `AwayTeam`")
    kickoff = datetime.combine(_day(row), _clock(row), UK).astimezone(UTC)
    fixture = Fixture(id="", competition=row.required("Div").upper(), kickoff=kickoff, home=home, away=away)
    return fixture.model_copy(update={"id": ":".join((fixture.competition, str(season_of(fixture)), *clubs))})


def _day(row: Row) -> date:
    written = row.required("Date")
    if parts := _DAY_FIRST.fullmatch(written) or _YEAR_FIRST.fullmatch(written):
        year = int(parts["year"])
        if len(parts["year"]) == 2:
            year = _FIRST_YEAR + (year - _FIRST_YEAR) % 100
        with suppress(ValueError):
            if 1900 <= year < 2100:
                return date(year, int(parts["month"]), int(parts["day"]))
    raise row.fault(f"`Date` is {written!r}; write the day first, as in 16/08/2025")


def _clock(row: Row) -> time:
    written = row.text("Time")
    if row.is_unknown("Time"):
        return UNTIMED
    if parts := _CLOCK.fullmatch(written):
        hour = int(parts[1])
        if parts[3]:
            hour = hour % 12 + (12 if parts[3].lower() == "pm" else 0)
        with suppress(ValueError):
            return time(hour, int(parts[2]))
    raise row.fault(f"`Time` is {written!r}; write UK time, as in 15:00, or leave the cell empty")


def _odds(row: Row) -> Triple | None:
    """None unless all three prices are there. The publisher marks a gap with nothing, or with a zero."""
    for columns in AVERAGE_ODDS:
        home, draw, away = map(row.number, columns)
        if home and draw and away:
            if min(home, draw, away) <= 1:
                raise row.fault(f"the average odds are {home:g}, {draw:g}, {away:g}; each must be above 1")
            return home, draw, away
    return None


def _score(row: Row) -> tuple[int, int] | None:
    home, away = row.whole("FTHG"), row.whole("FTAG")
    if home is None and away is None:
        return None
    if home is None or away is None:
        raise row.fault("`FTHG` and `FTAG` must both hold goals, or both be empty")
    return home, away
