"""The event log: append-only, with each event carrying the hash of the stored bytes of the one before."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import chain
from typing import NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, insert, select, update

from relay import upgrades
from relay.basics import Digest, digest
from relay.events import Event
from storage.errors import StorageError
from storage.prepared import Change, Query
from storage.schema import events, leagues

# Few enough that a replay uses the same memory for them again and again.
EVENTS_AT_ONCE = 250


class Head(NamedTuple):
    seq: int = 0
    hash: Digest = "0" * 64


class StoredEvent(NamedTuple):
    league: str
    seq: int
    at: datetime
    type: str
    version: int
    previous: Digest
    data: str

    @property
    def hash(self) -> Digest:
        at = self.at.astimezone(UTC).isoformat(timespec="microseconds")
        fields = (self.league, self.seq, at, self.type, self.version, self.previous, self.data)
        return digest("\n".join(map(str, fields)))

    def decode(self) -> Event:
        try:
            return upgrades.decoder(self.type, self.version)(self.data)
        except ValidationError:
            raise _damaged(self.league, self.seq) from None


_ADVANCE = Change(
    update(leagues)
    .where(leagues.c.id == bindparam("league"), leagues.c.head_seq == bindparam("old"))
    .values(head_seq=bindparam("seq"), head_hash=bindparam("hash"))
)
_APPEND = Change(insert(events), StoredEvent._fields)
_HISTORY = Query(
    select(events.c.seq, events.c.at, events.c.type, events.c.version, events.c.data)
    .where(events.c.league == bindparam("league"), events.c.seq > bindparam("after"))
    .order_by(events.c.seq)
    .limit(EVENTS_AT_ONCE)
)


def head(connection: Connection, league: str) -> Head:
    row = connection.execute(
        select(leagues.c.head_seq, leagues.c.head_hash).where(leagues.c.id == league)
    ).first()
    return Head(*row) if row else Head()


def last_time(connection: Connection, league: str) -> datetime | None:
    query = select(events.c.at).where(events.c.league == league).order_by(events.c.seq.desc()).limit(1)
    at: datetime | None = connection.scalar(query)
    return at


def append(connection: Connection, league: str, after: Head, at: datetime, new: Sequence[Event]) -> Head:
    """Refuses if the log has moved on from `after`, since the events were decided on that state."""
    if not new:
        return after
    rows, last = [], after
    for event in new:
        name = type(event).__name__
        rows.append(
            StoredEvent(league, last.seq + 1, at, name, event.version, last.hash, upgrades.encode(event))
        )
        last = Head(rows[-1].seq, rows[-1].hash)
    if after.seq == 0:
        connection.execute(insert(leagues), {"id": league, "head_seq": 0, "head_hash": after.hash})
    if not _ADVANCE.run(connection, {"league": league, "old": after.seq, **last._asdict()}):
        raise StorageError(f"Another process has written to league {league}. Run only one Commish on it.")
    _APPEND.run(connection, *(row._asdict() for row in rows))
    return last


def read(connection: Connection, league: str, until: datetime | None = None) -> Iterator[StoredEvent]:
    query = select(events).where(events.c.league == league).order_by(events.c.seq)
    if until:
        query = query.where(events.c.at <= until)
    batches = connection.execute(query.execution_options(yield_per=1000)).partitions()
    return map(StoredEvent._make, chain.from_iterable(batches))


def history(connection: Connection, league: str) -> Iterator[tuple[datetime, Event]]:
    """Each event with its time, as a replay takes them."""
    decoder, seq = cache(upgrades.decoder), 0
    while rows := list(_HISTORY.rows(connection, league=league, after=seq)):
        for seq, at, name, version, data in rows:
            try:
                yield at, decoder(name, version)(data)
            except ValidationError:
                raise _damaged(league, seq) from None


def _damaged(league: str, seq: int) -> StorageError:
    return StorageError(f"Event {seq} of {league} is damaged. Restore a backup.")
