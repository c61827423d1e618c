"""The tables as they are today. `storage/migrations` brings any older database to this shape."""

import re
from datetime import UTC, datetime

from sqlalchemy import (
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite drops an offset without converting, so instants are stored as naive UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is None:
            raise ValueError(f"{value} has no time zone")
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class EscapedText(TypeDecorator[str]):
    """PostgreSQL's text cannot hold NUL, so it is written as a noncharacter and 0, and that one doubled."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\uffff", "\uffff\uffff").replace("\0", "\uffff0")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and re.sub("\uffff(.)", lambda found: "\0" if found[1] == "0" else found[1], value)


def any_text(usual_length: int | None = None) -> String:
    """Both databases take the same strings: SQLite ignores a length, so PostgreSQL is given none."""
    return (String(usual_length) if usual_length else Text()).with_variant(EscapedText(), "postgresql")


metadata = MetaData()

# The head of each chain is kept apart, so that losing the last events is noticed too.
leagues = Table(
    "leagues",
    metadata,
    Column("id", any_text(64), primary_key=True),
    Column("head_seq", Integer, nullable=False),
    Column("head_hash", any_text(64), nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("league", any_text(64), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", UtcDateTime, nullable=False),
    Column("type", any_text(64), nullable=False),
    Column("version", Integer, nullable=False),
    Column("previous", any_text(64), nullable=False),
    Column("data", any_text(), nullable=False),
)

blobs = Table(
    "blobs",
    metadata,
    Column("digest", any_text(64), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

inbox = Table(
    "inbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("league", any_text(64), nullable=False),
    Column("key", any_text(64), nullable=False),
    Column("at", UtcDateTime, nullable=False),
    Column("received_at", UtcDateTime, nullable=False),
    Column("status", any_text(16), nullable=False),
    Column("payload", any_text()),
    UniqueConstraint("league", "key", name="inbox_once"),
    Index("inbox_by_status", "league", "status"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("league", any_text(64), nullable=False),
    Column("channel", any_text(64), nullable=False),
    Column("kind", any_text(16), nullable=False),
    Column("written_at", UtcDateTime, nullable=False),
    Column("text", any_text(64), ForeignKey("blobs.digest"), nullable=False),
    Column("short", any_text(), nullable=False),
    Column("card", any_text(16)),
    Column("sent_at", UtcDateTime),
    Column("ref", any_text()),
    Index("outbox_unsent", "league", "sent_at"),
    Index("outbox_by_channel", "league", "channel", "id"),
    Index("outbox_by_card", "league", "card"),
)

# What an adapter must remember that is no part of the league: channel ids, cursors, links.
notes = Table(
    "notes",
    metadata,
    Column("league", any_text(64), primary_key=True),
    Column("key", any_text(200), primary_key=True),
    Column("value", any_text(), nullable=False),
)
