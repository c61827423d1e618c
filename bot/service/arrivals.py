"""What is kept in the inbox, and how the parts of a split paste find each other there."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, TypeAdapter

from bot.chat.types import MAX_FILE_BYTES, READABLE_SUFFIXES, Attachment, Message, Order, Reaction
from parsers.replies import MAX_REPLY_BYTES, cut_thinking
from parsers.text import decode
from relay.basics import Frozen, TeamId, digest
from relay.errors import CommishError
from relay.facts import Actor
from relay.words import listed
from storage.inbox import Waiting

# How long after one part of a split paste the next may come.
PART_GAP = timedelta(seconds=8)
TOO_LONG = f"The reply is over the limit of {MAX_REPLY_BYTES // 1024} KB. Send the moves without the rest."


class Said(Frozen):
    """A message with its files decoded. `skipped` says what could not be read, and why."""

    type: Literal["said"] = "said"
    message: str
    team: TeamId
    author: Actor
    text: str
    sent_at: datetime
    edited_at: datetime | None = None
    skipped: tuple[str, ...] = ()
    thinking_cut: int = 0
    may_continue: bool = False

    @property
    def at(self) -> datetime:
        return self.edited_at or self.sent_at


Arrival: TypeAlias = Said | Reaction | Order
_ARRIVAL: TypeAdapter[Arrival] = TypeAdapter(Annotated[Arrival, Field(discriminator="type")])


def said(message: Message, team: TeamId, waiting: Iterable[Waiting]) -> Said:
    """`waiting` is gone through only for a text with thinking in it."""
    texts, skipped = [_storable(message.text)], []
    for file in message.files:
        try:
            texts.append(_storable(_text_of(file)))
        except CommishError as error:
            skipped.append(f"The file {_storable(file.name)!r} was not read. {error}")
    text, cut = "\n\n".join(text for text in texts if text.strip()), 0
    if len(text) > MAX_FILE_BYTES:
        text, skipped = "", [*skipped, TOO_LONG]
    elif not message.may_continue:
        answer, thinking = cut_thinking(text)
        # A block may run from one part into the next, so a split paste is cut once it is whole.
        if thinking and not _awaits_a_part(team, waiting):
            text, cut = answer, thinking
    return Said(
        message=message.id, team=team, author=message.author.actor, text=text, skipped=tuple(skipped),
        sent_at=message.sent_at, edited_at=message.edited_at, thinking_cut=cut,
        may_continue=message.may_continue,
    )  # fmt: skip


def _awaits_a_part(team: TeamId, waiting: Iterable[Waiting]) -> bool:
    earlier = (_ARRIVAL.validate_json(row.payload) for row in waiting)
    return any(isinstance(part, Said) and part.team == team and part.may_continue for part in earlier)


def _text_of(file: Attachment) -> str:
    if not file.is_text:
        raise CommishError(f"Only {listed(READABLE_SUFFIXES)} files are: paste its text instead.")
    if not file.is_wanted:
        raise CommishError(TOO_LONG)
    if file.content is None:
        raise CommishError("It could not be downloaded: send it again.")
    return decode(file.content)


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "").replace("\r\n", "\n")


def key_of(arrival: Arrival) -> str:
    """What makes two deliveries the same."""
    match arrival:
        case Said():
            return f"said {arrival.message} {arrival.at.timestamp()} {digest(arrival.text)}"
        case Reaction():
            return f"reaction {arrival.card} {arrival.author.id} {arrival.approve}"
        case Order():
            return f"order {arrival.id}"


@dataclass
class Batch:
    """One thing to handle: a reaction, an order, or a reply with all its parts. It is timed by the first."""

    at: datetime
    rows: list[int] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    complete_at: datetime | None = None  # set while another part may still come


def batches(waiting: Iterable[Waiting]) -> list[Batch]:
    found: list[Batch] = []
    unfinished: dict[tuple[TeamId, str], tuple[Batch, Said]] = {}
    for row in waiting:
        arrival, batch = _ARRIVAL.validate_json(row.payload), None
        if isinstance(arrival, Said):
            batch, previous = unfinished.pop((arrival.team, arrival.author.id), (None, None))
            if batch and previous and not _continues(previous, arrival):
                batch.complete_at, batch = None, None
        if batch is None:
            found.append(batch := Batch(row.at))
        batch.rows.append(row.id)
        batch.arrivals.append(arrival)
        batch.complete_at = None
        if isinstance(arrival, Said) and arrival.may_continue:
            batch.complete_at = None if arrival.edited_at else row.received_at + PART_GAP
            unfinished[arrival.team, arrival.author.id] = batch, arrival
    return found


def _continues(previous: Said, following: Said) -> bool:
    is_edit = previous.edited_at or following.edited_at
    return not is_edit and following.sent_at - previous.sent_at <= PART_GAP
