"""What the chat has handed over, stored once under its key before anything is done about it."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from relay.basics import digest
from storage.prepared import Change, Query
from storage.schema import inbox
from storage.statements import insert_unless_present


class Waiting(NamedTuple):
    id: int
    at: datetime
    received_at: datetime
    payload: str


_ADD = Change(insert_unless_present(inbox), ["league", "key", "at", "received_at", "status", "payload"])
_WAITING = Query(
    select(inbox.c.id, inbox.c.at, inbox.c.received_at, inbox.c.payload)
    .where(inbox.c.league == bindparam("league"), inbox.c.status == "waiting")
    .order_by(inbox.c.at, inbox.c.id)
)
# The log now holds what may be kept of it; the key stays, to know a redelivery.
_FINISH = Change(update(inbox).where(inbox.c.id == bindparam("row")).values(status="done", payload=None))


def add(
    connection: Connection, league: str, key: str, at: datetime, received_at: datetime, payload: str
) -> bool:
    """False for a redelivery."""
    row = {"league": league, "key": digest(key), "at": at, "received_at": received_at, "payload": payload}
    return bool(_ADD.run(connection, {**row, "status": "waiting"}))


def waiting(connection: Connection, league: str) -> list[Waiting]:
    """Oldest first by the platform's clock."""
    return [Waiting(*row) for row in _WAITING.rows(connection, league=league)]


def oldest_waiting(connection: Connection, leagues: Collection[str]) -> datetime | None:
    query = select(func.min(inbox.c.received_at)).where(
        inbox.c.league.in_(leagues), inbox.c.status == "waiting"
    )
    oldest: datetime | None = connection.scalar(query)
    return oldest


def finish(connection: Connection, rows: Collection[int]) -> None:
    _FINISH.run(connection, *({"row": row} for row in rows))


def set_aside(connection: Connection, rows: Collection[int]) -> None:
    """Keeps the payload of an item that could not be handled, so that it holds up nothing else."""
    connection.execute(update(inbox).where(inbox.c.id.in_(rows)).values(status="failed"))
