"""Reads reply files with the reader and the context that the bot would have at the start of a week."""

import json
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from textwrap import indent

from bot.chat.types import MAX_FILE_BYTES
from bot.config.founding import sport_of
from bot.files import read_json
from parsers.replies import Reader, cut_thinking
from parsers.text import decode
from relay import events, fold
from relay.calendar import Calendar
from relay.errors import CommishError
from relay.letters.evidence import Evidence, evidence, side_by_side
from relay.moves import Question, Reading
from relay.settings import Rules
from relay.snapshot import Snapshot
from relay.viewing import reply_context

log = logging.getLogger(__name__)

# What a reply says does not depend on the time.
ANY_TIME = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class FileReading:
    path: Path
    text: str
    reading: Reading
    found: list[Evidence]
    error: str | None

    def as_json(self) -> str:
        shown = self.reading.model_dump(mode="json", exclude={"questions": {"__all__": {"pending"}}})
        shown["bids"] = shown["bids"] or ([] if self.reading.no_bids else None)
        return json.dumps(shown | ({"error": self.error} if self.error else {}))

    def in_words(self) -> str:
        return f"{self.path}\n{indent(side_by_side(self.found, self.text), '  ')}\n"


class FileReader:
    def __init__(self, path: Path, team: str) -> None:
        snapshot = read_json(path, Snapshot)
        if team not in (teams := [entry.id for entry in snapshot.teams]):
            raise CommishError(f"There is no team {team!r} in {path}. Use one of {', '.join(teams)}.")
        calendar = Calendar(
            timezone="UTC", starts=ANY_TIME.date(), first_week=snapshot.week, last_week=snapshot.week
        )
        rules = Rules(name=path.stem, sport=sport_of(snapshot), calendar=calendar)
        state = fold.begin(events.LeagueStarted(rules=rules, snapshot=snapshot), ANY_TIME)
        self._words, self._context = state.words, reply_context(state, team, None)
        self._reader = Reader(rules.sport, snapshot.players)

    def read(self, path: Path) -> FileReading:
        """Whatever the file holds gives a reading. Only a file that cannot be opened is an error."""
        try:
            with path.open("rb") as file:
                raw = file.read(MAX_FILE_BYTES + 2)
        except OSError as error:
            raise CommishError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
        text, why = "", None
        try:
            if len(raw) > MAX_FILE_BYTES:
                raise CommishError("this reply is far over 200 KB; send the moves alone")
            text, _ = cut_thinking(decode(raw))
            reading = self._reader.read(text, self._context)
        except Exception as error:
            if not isinstance(error, CommishError):
                log.exception("%s met a fault in the reader", path)
            why = str(error) if isinstance(error, CommishError) else "the reader failed on it"
            reading = Reading(questions=(Question(section="bids", text=f"Nothing was read: {why}."),))
        return FileReading(
            path, text, reading, evidence(reading, self._words, self._context.team, self._context.reply), why
        )
