"""What is remembered of each message heard: enough to know a false edit, and the next part of a paste."""

from telegram import Message

from bot.chat.telegram.league import League
from bot.chat.telegram.markdown import restore
from bot.chat.telegram.text import units
from relay.basics import Frozen, digest

# Telegram Desktop cuts at the best break past half of the 4096 limit, and trims the white space there.
SHORTEST_PART = 2000
PART_GAP_SECONDS = 8


class Trace(Frozen):
    """`cut_at` is the time of a message that may have had a next part."""

    fingerprint: str
    cut_at: float | None = None
    is_command: bool = False


def may_continue(message: Message) -> bool:
    """Measured with its marks, which a client may have counted before it made entities of them."""
    return units(restore(message.text or "", message.entities)) >= SHORTEST_PART


def fingerprint(message: Message) -> str:
    text = restore(message.text or message.caption or "", message.entities or message.caption_entities)
    file = message.document.file_unique_id if message.document else ""
    return digest(f"{file} {text}".encode(errors="replace"))[:16]


class Traces:
    """One sender's messages in one chat. A redelivered message finds here what it first did."""

    def __init__(self, league: League, message: Message, sender: int) -> None:
        self._notes = league.notes(f"said {message.chat_id} {sender}")
        self._message = message
        self.own: Trace | None = None
        self.cut_part: Trace | None = None

    async def load(self) -> None:
        known = {int(number): note for number, note in (await self._notes.all()).items()}
        number = self._message.message_id
        if number in known:
            self.own = Trace.model_validate_json(known[number])
        if earlier := [other for other in known if other < number]:
            before = Trace.model_validate_json(known[max(earlier)])
            if before.cut_at and self._message.date.timestamp() - before.cut_at <= PART_GAP_SECONDS:
                self.cut_part = before

    @property
    def is_old_news(self) -> bool:
        """A redelivery, or an edit that changes nothing, as Telegram may report after a reaction."""
        if self.own is None:
            return False
        return self._message.edit_date is None or self.own.fingerprint == fingerprint(self._message)

    async def record(self, is_command: bool = False) -> None:
        """An edit changes the fingerprint alone, as it cannot change how the paste was cut."""
        cut_at = self._message.date.timestamp() if may_continue(self._message) else None
        trace = self.own or Trace(fingerprint="", cut_at=cut_at, is_command=is_command)
        trace = trace.model_copy(update={"fingerprint": fingerprint(self._message)})
        await self._notes.put(self._message.message_id, trace.model_dump_json(exclude_defaults=True))
