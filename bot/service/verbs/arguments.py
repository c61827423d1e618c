"""A command's arguments, from a typed line to values."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.chat.verbs import Parameter, Verb
from relay.calendar import next_weekly, to_utc
from relay.errors import RefusedError

_WORD = r"\"([^\"]*)\"|[“„]([^”“]*)[”“]|(\S+)"
_PATTERNS = {
    "week": r"week\s*(\d+)\b",
    "time": r"(\+\s*\d+\s*[a-z]+|(?:\S+\s+)?\d{1,2}:\d\d\b|\S+)",
    "rest": r"(.+)",
}
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1)}


def named(verb: Verb, given: dict[str, str], line: str, team_names: Iterable[str]) -> dict[str, str]:
    values = {name: value.strip() for name, value in given.items() if value.strip()}
    rest, _, below = line.strip().partition("\n")
    # Longest first, so that "Claude Opus" needs no quotes.
    teams = "|".join(map(re.escape, sorted(team_names, key=len, reverse=True)))
    for parameter in verb.parameters:
        if parameter.name in values:
            continue
        if parameter.kind == "lines":
            values[parameter.name], below = below.strip(), ""
        elif found := re.match(_pattern(parameter, teams), rest, re.IGNORECASE):
            values[parameter.name] = next(group for group in found.groups() if group is not None).strip()
            rest = rest[found.end() :].lstrip()
    for parameter in verb.parameters:
        value = values.get(parameter.name, "")
        if parameter.required and not value:
            raise RefusedError(f"`{parameter.name}` is missing ({parameter.help}). Write: {verb.usage}")
        if parameter.choices and value:
            if value.lower() not in parameter.choices:
                raise RefusedError(f"`{parameter.name}` must be one of {', '.join(parameter.choices)}.")
            values[parameter.name] = value.lower()
    if rest or below.strip():
        raise RefusedError(f"{(rest or below.strip())[:40]!r} was not understood. Write: {verb.usage}")
    return values


def _pattern(parameter: Parameter, teams: str) -> str:
    if parameter.kind == "team":
        return rf"({teams})(?!\S)|{_WORD}"
    if parameter.choices and not parameter.required:
        return rf"({'|'.join(parameter.choices)})(?!\S)"
    return _PATTERNS.get(parameter.kind, _WORD)


def moment(written: str, current: datetime, now: datetime, zone: ZoneInfo) -> datetime:
    """A new time for a deadline that stands at `current`. A bare clock time is on the deadline's own day."""
    try:
        if later := re.fullmatch(r"\+\s*(\d{1,4})\s*([mhd])[a-z]*", written, re.IGNORECASE):
            return current + int(later[1]) * _UNITS[later[2].lower()]
        if re.fullmatch(r"\d{1,2}:\d\d", written):
            return to_utc(
                datetime.combine(current.astimezone(zone), time.fromisoformat(written.zfill(5))), zone
            )
        if written[0].isalpha():
            # The one nearest to the deadline.
            return next_weekly(written, max(now, current - timedelta(days=3.5)).astimezone(zone)).astimezone(
                UTC
            )
        if ":" in written:
            return to_utc(datetime.fromisoformat(written), zone)
    except (ValueError, OverflowError):
        pass
    raise RefusedError(f"{written!r} is not a time. Write it like +2h, 15:00, Wed 15:00 or 2027-01-06 15:00.")


def number(written: str, what: str) -> float:
    if not re.fullmatch(r"-?\d{1,7}([.,]\d{1,2})?", plain := written.removeprefix("$")):
        raise RefusedError(f"{written!r} is not {what}. Write a number, with at most two decimals.")
    return float(plain.replace(",", "."))
