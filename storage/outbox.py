"""Posts, written in the same transaction as their events and sent afterwards, in order within a channel."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from relay.basics import CardId, Digest
from storage.blobs import inflate
from storage.prepared import Change, Query
from storage.schema import blobs, outbox


class Outgoing(NamedTuple):
    channel: str
    kind: str
    text: Digest
    short: str
    card: CardId | None = None


class StoredPost(NamedTuple):
    id: int
    channel: str
    kind: str
    written_at: datetime
    content: bytes
    short: str
    card: CardId | None


_ADD = Change(insert(outbox).inline(), ["league", "written_at", *Outgoing._fields])
_POSTS = (
    select(*(blobs.c.content if name == "content" else outbox.c[name] for name in StoredPost._fields))
    .join_from(outbox, blobs)
    .where(outbox.c.league == bindparam("league"))
)
_UNSENT = Query(_POSTS.where(outbox.c.sent_at.is_(None)))
_SENT = Change(update(outbox).where(outbox.c.id == bindparam("post")), ["sent_at", "ref"])


def add(connection: Connection, league: str, at: datetime, posts: Sequence[Outgoing]) -> None:
    _ADD.run(connection, *({"league": league, "written_at": at, **post._asdict()} for post in posts))


def unsent(connection: Connection, league: str) -> list[StoredPost]:
    return _posts(_UNSENT.rows(connection, league=league))


def oldest_unsent(connection: Connection, leagues: Collection[str]) -> datetime | None:
    query = select(func.min(outbox.c.written_at)).where(
        outbox.c.league.in_(leagues), outbox.c.sent_at.is_(None)
    )
    oldest: datetime | None = connection.scalar(query)
    return oldest


def mark_sent(connection: Connection, post: int, at: datetime, ref: str) -> None:
    _SENT.run(connection, {"post": post, "sent_at": at, "ref": ref})


def history(
    connection: Connection, league: str, channel: str, limit: int, before: int | None = None
) -> list[StoredPost]:
    """The latest posts of a channel, sent or not, oldest first."""
    query = _POSTS.where(outbox.c.channel == channel).order_by(outbox.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(outbox.c.id < before)
    return _posts(connection.execute(query, {"league": league}))


def card_refs(connection: Connection, league: str, cards: Collection[CardId]) -> dict[CardId, str]:
    """The platform's name for the post of each of these cards, where it has been sent."""
    query = select(outbox.c.card, outbox.c.ref).where(
        outbox.c.league == league,
        outbox.c.card.in_(cards),
        outbox.c.kind == "card",
        outbox.c.ref.is_not(None),
    )
    return {row.card: row.ref for row in connection.execute(query)}


def _posts(rows: Iterable[Sequence[Any]]) -> list[StoredPost]:
    return sorted(post._replace(content=inflate(post.content)) for post in map(StoredPost._make, rows))
