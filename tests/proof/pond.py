"""The simulated league: three teams that write, the control, and its calendar spelt out by hand."""

import shutil
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path

from sqlalchemy import event

from bot.config.founding import sport_of
from bot.service.opening import Opening
from relay.calendar import Calendar
from relay.commands import RecordFeed
from relay.settings import DraftRules, PlayoffRules, Rules
from relay.snapshot import Snapshot
from storage.database import Database
from tests.proof.faults import figures_of
from tests.support import tiny

LEAGUE = "pond"
WRITERS = ("otters", "herons", "wrens")
CONTROL = "abacus"
SNAPSHOT = tiny.snapshot(without=("foxes", "moles"))
PLAYERS = {player["id"]: player for player in SNAPSHOT["players"]}
START = tiny.at("10-05 08:00")
DRAFT_STARTS, PICK_CLOCK = tiny.at("10-05 23:00"), timedelta(minutes=30)
FIRST_WEEK = {
    "packet": "10-06 09:00",
    "bids": "10-07 12:00",
    "lineups": "10-08 12:00",
    "predictions": "10-08 20:00",
    "final": "10-13 06:00",
}


def instant(week, name):
    return tiny.at(FIRST_WEEK[name]) + timedelta(weeks=week - tiny.WEEKS[0])


@dataclass(frozen=True)
class League:
    """`by_hand`: the commissioner mends replies, moves deadlines and makes corrections."""

    weeks: tuple[int, ...] = (5, 6)
    by_hand: bool = False
    draft: bool = False
    playoff_teams: int = 0

    @property
    def teams(self):
        undrafted = {"roster": [], "lineup": []} if self.draft else {}
        return [team | undrafted for team in SNAPSHOT["teams"]]

    def opening(self):
        snapshot, first = Snapshot.model_validate(SNAPSHOT | {"teams": self.teams}), self.weeks[0]
        starts = instant(first, "packet").date()
        draft = DraftRules(starts=DRAFT_STARTS, pick_minutes=PICK_CLOCK / timedelta(minutes=1))
        rules = Rules(
            name="Pond League",
            sport=sport_of(snapshot),
            calendar=Calendar(
                timezone=tiny.ZONE.key, starts=starts, first_week=first, last_week=self.weeks[-1]
            ),
            has_feed=True,
            draft=draft if self.draft else None,
            playoffs=PlayoffRules(teams=self.playoff_teams) if self.playoff_teams else None,
        )
        ranks = RecordFeed("projections", START, figures_of(first)) if self.draft else None
        return Opening(rules, snapshot, ranks, brief=False)


def league_of(seed):
    """Seeds take turns at the kinds of season."""
    playoffs = League(playoff_teams=2 + seed // 4 % 3)
    return (League(), League(by_hand=True), League((5,), draft=True), playoffs)[seed % 4]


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
