"""The tables as they are today. `storage/migrations` brings any older database to this shape."""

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


metadata = MetaData()

# The head of each chain is kept apart, so that losing the last events is noticed too.
leagues = Table(
    "leagues",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("head_seq", Integer, nullable=False),
    Column("head_hash", String(64), nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("league", String(64), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", UtcDateTime, nullable=False),
    Column("type", String(64), nullable=False),
    Column("version", Integer, nullable=False),
    Column("previous", String(64), nullable=False),
    Column("data", Text, nullable=False),
)

blobs = Table(
    "blobs",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

inbox = Table(
    "inbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("league", String(64), nullable=False),
    Column("key", String(64), nullable=False),
    Column("at", UtcDateTime, nullable=False),
    Column("received_at", UtcDateTime, nullable=False),
    Column("status", String(16), nullable=False),
    Column("payload", Text),
    UniqueConstraint("league", "key", name="inbox_once"),
    Index("inbox_by_status", "league", "status"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("league", String(64), nullable=False),
    Column("channel", String(64), nullable=False),
    Column("kind", String(16), nullable=False),
    Column("written_at", UtcDateTime, nullable=False),
    Column("text", String(64), ForeignKey("blobs.digest"), nullable=False),
    Column("short", Text, nullable=False),
    Column("card", String(16)),
    Column("sent_at", UtcDateTime),
    Column("ref", Text),
    Index("outbox_unsent", "league", "sent_at"),
    Index("outbox_by_channel", "league", "channel", "id"),
    Index("outbox_by_card", "league", "card"),
)

# What an adapter must remember that is no part of the league: channel ids, cursors, links.
notes = Table(
    "notes",
    metadata,
    Column("league", String(64), primary_key=True),
    Column("key", String(200), primary_key=True),
    Column("value", Text, nullable=False),
)
