"""The simulated league: three teams that write, the control, and its calendar spelt out by hand."""

import shutil
import tempfile
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path

from sqlalchemy import event

from bot.config.founding import sport_of
from bot.service.opening import Opening
from relay.calendar import Calendar
from relay.settings import Rules
from relay.snapshot import Snapshot
from storage.database import Database
from tests.support import tiny

LEAGUE = "pond"
WRITERS = ("otters", "herons", "wrens")
CONTROL = "abacus"
SNAPSHOT = tiny.snapshot(without=("foxes", "moles"))
PLAYERS = {player["id"]: player for player in SNAPSHOT["players"]}
START = tiny.at("10-06 08:00")
FIRST_WEEK = {
    "packet": "10-06 09:00",
    "bids": "10-07 12:00",
    "lineups": "10-08 12:00",
    "predictions": "10-08 20:00",
    "final": "10-13 06:00",
}


def instant(week, name):
    return tiny.at(FIRST_WEEK[name]) + timedelta(weeks=week - tiny.WEEKS[0])


def opening(weeks):
    snapshot = Snapshot.model_validate(SNAPSHOT)
    calendar = Calendar(timezone=tiny.ZONE.key, starts=START.date(), first_week=weeks[0], last_week=weeks[-1])
    rules = Rules(name="Pond League", sport=sport_of(snapshot), calendar=calendar, has_feed=True)
    return Opening(rules, snapshot, brief=False)


def skip_fsync(database):
    """No simulated crash takes the operating system with it."""
    database.engine.dispose()
    event.listen(database.engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous=OFF"))


@cache
def empty_database():
    with tempfile.TemporaryDirectory() as folder:
        Database.open(path := Path(folder, "empty.db")).close()
        return path.read_bytes()


@contextmanager
def scratch_database():
    path = Path(tempfile.mkdtemp(), "pond.db")
    path.write_bytes(empty_database())
    database = Database.open(path)
    skip_fsync(database)
    try:
        yield database
    finally:
        database.close()
        shutil.rmtree(path.parent)
