"""The log, blobs, inbox, outbox and adapters' notes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _string(length: int) -> sa.String:
    return sa.String(length).with_variant(sa.Text(), "postgresql")


def upgrade() -> None:
    op.create_table(
        "leagues",
        sa.Column("id", _string(64), primary_key=True),
        sa.Column("head_seq", sa.Integer, nullable=False),
        sa.Column("head_hash", _string(64), nullable=False),
    )
    op.create_table(
        "events",
        sa.Column("league", _string(64), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("type", _string(64), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("previous", _string(64), nullable=False),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "blobs",
        sa.Column("digest", _string(64), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "inbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("league", _string(64), nullable=False),
        sa.Column("key", _string(64), nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("received_at", sa.DateTime, nullable=False),
        sa.Column("status", _string(16), nullable=False),
        sa.Column("payload", sa.Text),
        sa.UniqueConstraint("league", "key", name="inbox_once"),
    )
    op.create_index("inbox_by_status", "inbox", ["league", "status"])
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("league", _string(64), nullable=False),
        sa.Column("channel", _string(64), nullable=False),
        sa.Column("kind", _string(16), nullable=False),
        sa.Column("written_at", sa.DateTime, nullable=False),
        sa.Column("text", _string(64), sa.ForeignKey("blobs.digest"), nullable=False),
        sa.Column("short", sa.Text, nullable=False),
        sa.Column("card", _string(16)),
        sa.Column("sent_at", sa.DateTime),
        sa.Column("ref", sa.Text),
    )
    op.create_index("outbox_unsent", "outbox", ["league", "sent_at"])
    op.create_index("outbox_by_channel", "outbox", ["league", "channel", "id"])
    op.create_index("outbox_by_card", "outbox", ["league", "card"])
    op.create_table(
        "notes",
        sa.Column("league", _string(64), primary_key=True),
        sa.Column("key", _string(200), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
