"""Reads a team's text in the league's present context, and makes the command that takes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.service.arrivals import TOO_LONG, Said
from bot.service.ledger import Ledger
from parsers.forecasts import read_forecasts
from parsers.replies import MAX_REPLY_BYTES, Reader, cut_thinking
from relay.basics import SECTIONS, ReplyId, TeamId
from relay.commands import RefuseMessage, TakeReply
from relay.events import ReplyReceived
from relay.fixtures.model import Fixture
from relay.fixtures.state import Study
from relay.moves import Reading
from relay.rules import sections
from relay.rules.replies import week_of
from relay.state import State
from relay.viewing import reply_context, without_replies

STILL_KNOWN = timedelta(days=4)
NO_TEXT = "The message holds no text. Paste the reply, or attach it as a .txt file."
PART_EDITED = "It edits one part of a split paste that cannot be put together again. Send the change anew."


class ReplyReader:
    def __init__(self, ledger: Ledger, nicknames: Mapping[str, str]) -> None:
        self._ledger, self._nicknames = ledger, nicknames
        self._built: tuple[object, Reader] | None = None

    def read(
        self,
        team: TeamId,
        text: str,
        sent_at: datetime,
        first_sent_at: datetime | None = None,
        edits: ReplyReceived | None = None,
    ) -> Reading:
        state = self._ledger.state
        if state.study:
            forecasts, questions = read_forecasts(
                text, _posted_lately(state.study, sent_at), state.next_reply(team)
            )
            return Reading(forecasts=forecasts, questions=questions)
        posts = self._ledger.texts(state.teams[team].recent_posts)
        week = week_of(state, sent_at, first_sent_at)
        if week and edits:
            # An edited follow-up takes the place of its earlier text, and does not add to it.
            week = without_replies(week, team, set(_revisions(state, edits)))
        return self._reader().read(text, reply_context(state, team, week, posts))

    def command_for(self, parts: Sequence[Said]) -> TakeReply | RefuseMessage | None:
        """None when the platform reports a change that left the text as it was."""
        first = parts[0]
        texts = {part.message: part.text for part in parts}
        earlier = self._earlier_revision(first)
        if earlier:
            known = {part.message: part.text and self._ledger.text(part.text) for part in earlier.parts}
            if None in known.values():
                return RefuseMessage(first.team, first.message, first.at, PART_EDITED)
            texts = {message: text or "" for message, text in known.items()} | texts

        text, cut = cut_thinking(self._joined(texts))
        skipped = tuple(note for part in parts for note in part.skipped)
        if earlier and text == self._ledger.text(earlier.text):
            return None
        if len(text.encode()) > MAX_REPLY_BYTES:
            return RefuseMessage(first.team, first.message, first.at, TOO_LONG)
        if not text.strip():
            return RefuseMessage(first.team, first.message, first.at, " ".join(skipped) or NO_TEXT)

        first_sent_at = first.sent_at if first.edited_at else None
        command = TakeReply(
            team=first.team,
            author=first.author,
            sent_at=first.at,
            text=text,
            reading=self.read(first.team, text, first.at, first_sent_at, earlier),
            parts=self._storable_parts(texts, text),
            thinking_cut=cut + sum(part.thinking_cut for part in parts),
            skipped=skipped,
            first_sent_at=first_sent_at,
        )
        if earlier is None:
            return self._unless_overtaken(command, first)
        # What never counted cannot be left standing, so then the whole edited text is taken.
        stood = self._ledger.state.replies[earlier.reply]
        old_text = self._ledger.text(earlier.text) if stood.judged and not stood.retracted else ""
        before = self.read(first.team, old_text, first.at, first_sent_at, earlier)
        return replace(command, before=before, follows=earlier.reply)

    def _unless_overtaken(self, command: TakeReply, said: Said) -> TakeReply:
        """Trade moves add up, so a text that arrives after its own edit must not make them again."""
        if said.message not in self._ledger.state.messages:
            return command
        others = [section for section in SECTIONS if section != "trades"]
        return replace(command, reading=sections.only(command.reading, others), before=Reading())

    def _earlier_revision(self, said: Said) -> ReplyReceived | None:
        state = self._ledger.state
        known = (
            state.replies[state.messages[said.message]].received if said.message in state.messages else None
        )
        return known if known and known.sent_at <= said.at else None

    def _storable_parts(self, texts: Mapping[str, str], whole: str) -> dict[str, str | None]:
        """Parts are kept so that one can be edited later, unless that would keep a thinking block."""
        if len(texts) == 1:
            return dict.fromkeys(texts, whole)
        parts = {message: cut_thinking(text)[0] for message, text in texts.items()}
        return dict(parts) if self._joined(parts) == whole else dict.fromkeys(parts)

    def _joined(self, texts: Mapping[str, str]) -> str:
        parts = list(texts.values())
        return parts[0] if len(parts) == 1 else self._reader().join(parts)

    def _reader(self) -> Reader:
        state = self._ledger.state
        version = state.players_version, state.rules.sport
        if self._built is None or self._built[0] != version:
            self._built = version, Reader(state.rules.sport, state.players.values(), self._nicknames)
        return self._built[1]


def _revisions(state: State, latest: ReplyReceived) -> Iterator[ReplyId]:
    yield latest.reply
    while latest.follows:
        latest = state.replies[latest.follows].received
        yield latest.reply


def _posted_lately(study: Study, moment: datetime) -> dict[int, Fixture]:
    """Those just closed too, so that a late card is told that it is late."""
    posted = (tracked for tracked in study.fixtures.values() if tracked.posted_at)
    return {t.number: t.fixture for t in posted if t.fixture.kickoff > moment - STILL_KNOWN}
