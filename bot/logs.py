"""The process's log, as text or as JSON lines. No secret and no sealed bid reaches it.

Secrets are known, and are struck out. A bid could be in any value, so nothing that Commish did not word is
quoted: an unforeseen exception is given by its type and its frames, and a library's line without its values.
"""

import json
import logging
import re
import traceback
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from urllib.parse import quote

from pydantic import ValidationError

from relay.errors import CommishError, RefusedError

OUR_LOGGERS = ("bot", "storage")
WITHHELD = "[withheld]"
_LINK_OR_COOKIE = r"\b[0-9a-f]{40}\b"
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def describe(error: BaseException) -> str:
    """What can be said of an error without quoting the values that caused it."""
    kind = type(error).__name__
    if isinstance(error, CommishError) and not isinstance(error, RefusedError):  # A refusal names the move.
        return str(error)
    if isinstance(error, ValidationError):
        return f"{kind} of {error.title}: {', '.join(sorted({fault['type'] for fault in error.errors()}))}"
    if isinstance(error, OSError) and error.strerror:
        return f"{kind}: {error.strerror}"
    return kind


class Redacting(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__(datefmt="%Y-%m-%d %H:%M:%S")
        spellings = {form for s in secrets if s for form in (s, quote(s), quote(s, safe=""), repr(s)[1:-1])}
        longest_first = sorted(spellings, key=len, reverse=True)
        self._secrets = re.compile("|".join([*map(re.escape, longest_first), _LINK_OR_COOKIE]))

    def format(self, record: logging.LogRecord) -> str:
        text = "\n".join(filter(None, (self._message(record), self._traceback(record))))
        # Indented, so that a name with a line break in it cannot pass for an entry.
        text = _CONTROL.sub(" ", text).replace("\n", "\n  ")
        return f"{self.formatTime(record, self.datefmt)} {record.levelname:7} {text}"

    def _message(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[secret]", _worded(record))

    def _traceback(self, record: logging.LogRecord) -> str | None:
        error = record.exc_info[1] if record.exc_info else None
        return self._secrets.sub("[secret]", "\n".join(_traced(error, set()))) if error else None


class JsonLines(Redacting):
    def __init__(self, secrets: Iterable[str], leagues: Collection[str] = ()) -> None:
        super().__init__(secrets)
        self._leagues = leagues

    def format(self, record: logging.LogRecord) -> str:
        message = self._message(record)
        subject = message.partition(" ")[0].removesuffix(":")  # A league's lines begin with its id.
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "league": subject if subject in self._leagues else None,
            "message": message,
            "traceback": self._traceback(record),
        }
        return json.dumps({key: value for key, value in entry.items() if value is not None})


def start_logging(secrets: Iterable[str], as_json: bool = False, leagues: Collection[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(secrets, leagues) if as_json else Redacting(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in OUR_LOGGERS:
        logging.getLogger(name).setLevel(logging.INFO)


def _worded(record: logging.LogRecord) -> str:
    is_ours = record.name.partition(".")[0] in OUR_LOGGERS
    text = describe(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    if record.args and not isinstance(record.args, Mapping):
        try:
            text %= tuple(_shown(value, is_ours) for value in record.args)
        except (TypeError, ValueError):
            text += " (its values do not fit)"  # Left to raise, logging would print them all.
    # asyncio and warnings come ready worded, with their values in brackets or on later lines.
    return text if is_ours else re.split(r"[\n(<{]", text, maxsplit=1)[0].rstrip()


def _shown(value: object, is_ours: bool) -> object:
    if isinstance(value, BaseException):
        return describe(value)
    return value if is_ours or isinstance(value, int | float) else WITHHELD


def _traced(error: BaseException, seen: set[int]) -> Iterator[str]:
    """Causes first, as Python prints them."""
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for inner in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if inner is not None and id(inner) not in seen:
            yield from _traced(inner, seen)
    yield "Traceback (most recent call last):"
    for frame, line in traceback.walk_tb(error.__traceback__):
        yield f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
    yield describe(error)
