"""Numbers, times and ids as people and spreadsheets write them. `ValueError` says the cause and the mend."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone
from typing import Literal, TypeAlias

DateOrder: TypeAlias = Literal["day first", "month first"]

UNKNOWN = frozenset({"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "tbd", "tba"})

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?")
_TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"[-+−]?\d*([.,])\d+ ?%?")


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells show to be decimal ones."""
    found = (_DECIMAL.fullmatch(cell) for cell in cells)
    return {match[1] for match in found if match and not _TWO_WAYS.fullmatch(match[0].rstrip(" %"))}


def read_number(written: str, marks: set[str]) -> float:
    """`marks` are the decimal marks that the rest of the file uses."""
    plain = re.sub(r"\s", " ", written.lower().replace("−", "-").removesuffix("%").strip())
    if found := _TWO_WAYS.fullmatch(plain):
        if marks != {found[1]}:
            raise ValueError(
                f"its {found[1]!r} may mark decimals or thousands; write thousands with no mark, "
                "and decimals with one mark throughout"
            )
    elif found := _GROUPED.fullmatch(plain):
        plain = plain.replace(found[1], "")
    plain = plain.replace(",", ".")
    if not _PLAIN.fullmatch(plain) or not math.isfinite(value := float(plain)):
        raise ValueError("write a number, or leave the cell empty")
    return value


_MANGLED = re.compile(r"-?\d([.,]\d+)?E\+\d+|-?\d+[.,]0+|-?\d{1,3}([,. ]\d{3})+|#+|#[A-Z/0]+[!?]?")


def check_id(written: str) -> None:
    if _MANGLED.fullmatch(written):
        raise ValueError(
            "a spreadsheet has taken it for a number; format the column as text and fill it again"
        )


_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +")
_CLOCK = re.compile(
    r"(?:t|,? +(?:at +)?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" *(?:(?P<half>[ap])\.?m\.?)? *(?:z|utc|gmt)? *(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
_YEAR_LAST = re.compile(r"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_HOW = "write it like 2026-10-08 17:00, in UTC"


def date_orders(cells: Iterable[str]) -> set[DateOrder]:
    """The orders that these cells can only be in."""
    orders: set[DateOrder] = set()
    for cell in cells:
        if found := _YEAR_LAST.match(_WEEKDAY.sub("", cell.lower())):
            if int(found[1]) > 12:
                orders.add("day first")
            if int(found[3]) > 12:
                orders.add("month first")
    return orders


def read_moment(written: str, orders: set[DateOrder]) -> datetime:
    """In UTC unless it has an offset. `orders` are those that the rest of the column is in."""
    text = _WEEKDAY.sub("", " ".join(written.lower().split()))
    clock = _CLOCK.search(text)
    if clock is None:
        raise ValueError(f"it is not a date with a time of day; {_HOW}, or leave the cell empty")
    year, month, day = _date(text[: clock.start()], orders)
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    try:
        zone = timezone(-offset if clock["sign"] == "-" else offset)
        moment = datetime(
            year, month, day, hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone
        )
        return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"there is no such time; {_HOW}") from None


def _date(text: str, orders: set[DateOrder]) -> tuple[int, int, int]:
    if found := re.fullmatch(r"(\d{4})([/.-])(\d\d?)\2(\d\d?)|(\d{4})(\d\d)(\d\d)", text):
        year, month, day = (int(part) for part in found.groups() if part and part.isdigit())
        return year, month, day
    if found := _YEAR_LAST.fullmatch(text):
        one, other = int(found[1]), int(found[3])
        if one != other and len(orders) != 1:
            raise ValueError(f"the file does not settle whether days or months come first; {_HOW}")
        month, day = (one, other) if orders == {"month first"} else (other, one)
        return _year(found[4]), month, day
    words = re.findall(r"[a-z]{3,}", text)
    months = [number for number, name in enumerate(_MONTHS, 1) for word in words if name.startswith(word)]
    numbers = re.findall(r"\d+", text)
    if len(months) != 1 or len(numbers) != 2:
        raise ValueError(f"its date cannot be read; {_HOW}")
    day_written, year_written = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _year(year_written), months[0], int(day_written)


def _year(written: str) -> int:
    return int(written) + (2000 if len(written) == 2 else 0)
