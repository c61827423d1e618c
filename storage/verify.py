"""Checks a league's stored record: the hash chain, the blobs, and a replay."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from relay import audit, fold
from relay.basics import Digest, digest
from relay.errors import CommishError
from relay.events import Checkpoint, LeagueStarted
from relay.state import State
from storage import blobs, log
from storage.errors import StorageError


@dataclass
class Verdict:
    events: int = 0
    blobs: int = 0
    checkpoints: int = 0
    head: Digest = ""
    state: Digest = ""
    faults: list[str] = field(default_factory=list)


def verify(connection: Connection, league: str) -> Verdict:
    verdict = Verdict()
    _check_chain(connection, league, verdict)
    if not verdict.faults:
        _check_blobs(connection, _check_replay(connection, league, verdict), verdict)
    return verdict


def _check_chain(connection: Connection, league: str, verdict: Verdict) -> None:
    last = log.Head()
    for stored in log.read(connection, league):
        if stored.seq != last.seq + 1:
            verdict.faults.append(f"event {last.seq + 1} is missing")
        elif stored.previous != last.hash:
            verdict.faults.append(f"event {last.seq} is not what event {stored.seq} was chained to")
        last = log.Head(stored.seq, stored.hash)
    if last != (recorded := log.head(connection, league)):
        verdict.faults.append(f"the log does not end as recorded, with event {recorded.seq} and its hash")
    verdict.events, verdict.head = last


def _check_replay(connection: Connection, league: str, verdict: Verdict) -> set[Digest]:
    state: State | None = None
    named: set[Digest] = set()
    for stored in log.read(connection, league):
        try:
            event = stored.decode()
            if isinstance(event, LeagueStarted):
                state = fold.begin(event, stored.at)
            elif state:
                fold.apply(state, event, stored.at)
        except (CommishError, LookupError, ValueError) as error:
            verdict.faults.append(f"event {stored.seq} ({stored.type}) cannot be replayed: {error}")
            return named
        named.update(event.blobs())
        if state and isinstance(event, Checkpoint):
            verdict.checkpoints += 1
            if event.fingerprint != audit.fingerprint(state):
                verdict.faults.append(f"the replay differs from the live league at event {stored.seq}")
    if state:
        verdict.faults += audit.breaches(state)
        verdict.state = audit.fingerprint(state)
    return named


def _check_blobs(connection: Connection, named: set[Digest], verdict: Verdict) -> None:
    verdict.blobs = len(named)
    for name in sorted(named):
        try:
            if digest(blobs.get(connection, name)) != name:
                verdict.faults.append(f"blob {name} has been changed")
        except StorageError:
            verdict.faults.append(f"blob {name} is missing or damaged")
