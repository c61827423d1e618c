"""The five instants of each week, from weekdays and wall-clock times to UTC."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, Self, TypeAlias
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from relay.basics import Frozen

Instant: TypeAlias = Literal["packet", "bids", "lineups", "predictions", "final"]
Times: TypeAlias = dict[Instant, datetime]

INSTANTS: tuple[Instant, ...] = ("packet", "bids", "lineups", "predictions", "final")
DEADLINES = INSTANTS[1:]

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKLY = re.compile(r"([a-z]{3,9})\.? +([01]?\d|2[0-3]):([0-5]\d)(?: *\+ *(\d) *weeks?)?")


def _split(weekly: str) -> tuple[int, time, int]:
    if found := _WEEKLY.fullmatch(weekly.strip().lower()):
        for weekday, name in enumerate(_DAYS):
            if name.startswith(found[1]):
                return weekday, time(int(found[2]), int(found[3])), int(found[4] or 0)
    raise ValueError(f"{weekly!r} is not a weekday and a 24-hour time; write it like 'Wed 12:00'")


def _checked_weekly(weekly: str) -> str:
    _split(weekly)
    return weekly


def _checked_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; use an IANA name like 'America/New_York'") from None
    return name


Weekly = Annotated[str, AfterValidator(_checked_weekly)]
ZoneName = Annotated[str, AfterValidator(_checked_zone)]


def next_weekly(weekly: str, after: datetime) -> datetime:
    """The first such weekday and time later than `after`, on the same wall clock."""
    weekday, clock, extra_weeks = _split(weekly)
    day = after.date() + timedelta(days=(weekday - after.weekday()) % 7)
    moment = datetime.combine(day, clock, after.tzinfo)
    return moment + timedelta(weeks=extra_weeks + (moment <= after))


def to_utc(moment: datetime, zone: ZoneInfo) -> datetime:
    """A time without an offset is local. One that occurs twice in autumn is the first of the two."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def local_words(moment: datetime, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    clock = f"{local:%H:%M:%S}" if local.second else f"{local:%H:%M}"
    return f"{local:%a} {local.day} {local:%b} {clock} {local:%Z}"


@lru_cache(maxsize=1024)
def _usual_times(day: date, zone: ZoneInfo, *weeklies: str) -> tuple[datetime, ...]:
    """Each in turn, from the start of `day`. Cached, since every tick asks for the next week's."""
    moment, times = datetime.combine(day, time.min, zone) - timedelta(microseconds=1), []
    for weekly in weeklies:
        moment = next_weekly(weekly, moment)
        times.append(to_utc(moment, zone))
    return tuple(times)


class Calendar(Frozen):
    model_config = ConfigDict(extra="forbid")

    timezone: ZoneName
    starts: date = Field(description="The first packet goes out on this day, or on the first that fits")
    first_week: int = Field(default=1, ge=1)
    last_week: int = Field(ge=0, le=60, description="0 in a fixture study, which has no weeks")
    packet: Weekly = "Tue 09:00"
    bids: Weekly = "Wed 12:00"
    lineups: Weekly = "Thu 12:00"
    predictions: Weekly = "Thu 20:00"
    final: Weekly = "Tue 06:00"
    breaks: tuple[int, ...] = ()
    overrides: dict[int, dict[Instant, datetime]] = Field(default_factory=dict)
    trade_deadline: datetime | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def weeks(self) -> list[int]:
        return [week for week in range(self.first_week, self.last_week + 1) if week not in self.breaks]

    @property
    def trades_end(self) -> datetime | None:
        return to_utc(self.trade_deadline, self.zone) if self.trade_deadline else None

    def times(self, week: int) -> Times:
        day = self.starts + timedelta(weeks=week - self.first_week)
        usual = _usual_times(
            day, self.zone, self.packet, self.bids, self.lineups, self.predictions, self.final
        )
        times = dict(zip(INSTANTS, usual, strict=True))
        for instant, moment in self.overrides.get(week, {}).items():
            times[instant] = to_utc(moment, self.zone)
        return times

    @model_validator(mode="after")
    def _runs_in_order(self) -> Self:
        if fault := self._fault():
            raise ValueError(fault)
        return self

    def _fault(self) -> str | None:
        if self.last_week and not self.weeks:
            return f"no week is played; set last_week to {self.first_week} or later"
        if stray := sorted(set(self.overrides) - set(self.weeks)):
            return f"week {stray[0]} has an override but is not played; remove the override"
        fault = order_fault({week: self.times(week) for week in self.weeks}, self.zone)
        return fault and f"{fault}; move one of them"


def in_sequence(season: dict[int, Times]) -> list[tuple[tuple[int, Instant], tuple[int, Instant]]]:
    """Pairs of instants that must come in this order. Only `final` may fall inside the next week."""
    pairs = [((week, one), (week, other)) for week in season for one, other in pairwise(INSTANTS)]
    for week, following in pairwise(season):
        pairs += [((week, "predictions"), (following, "packet")), ((week, "final"), (following, "final"))]
    return pairs


def order_fault(season: dict[int, Times], zone: ZoneInfo) -> str | None:
    for (week, one), (later_week, other) in in_sequence(season):
        first, second = season[week][one], season[later_week][other]
        if first >= second:
            return (
                f"`{one}` of week {week} ({local_words(first, zone)}) must come before "
                f"`{other}` of week {later_week} ({local_words(second, zone)})"
            )
    return None
