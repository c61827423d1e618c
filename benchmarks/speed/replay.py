"""Replaying a season's log, against the `eventsourcing` package replaying as many small events."""

from collections.abc import Iterator
from contextlib import closing

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.speed.result import Result, seconds
from benchmarks.speed.season import Season
from bot.demo.setting import LEAGUE
from bot.service.clock import real_now
from bot.service.ledger import Ledger
from storage import log
from storage.database import Database

ROUNDS = 25


class Tally(Aggregate):
    def __init__(self) -> None:
        self.total = 0

    @event("Added")
    def add(self, team: str, amount: int) -> None:
        self.total += amount


def measure(season: Season) -> Iterator[Result]:
    with closing(Database.open(season.whole)) as database:
        with database.reading() as connection:
            events = log.head(connection, LEAGUE).seq
        application = Application(
            env={
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "SQLITE_DBNAME": str(season.folder / "yardstick.db"),
            }
        )
        tally = Tally()
        for _ in range(events - 1):
            tally.add("sharp", 1)
        application.save(tally)
        assert application.repository.get(tally.id).total == events - 1
        rounds = [
            (
                seconds(lambda: Ledger(database, LEAGUE, real_now).state),
                seconds(lambda: application.repository.get(tally.id)),
            )
            for _ in range(ROUNDS)
        ]
        application.close()
    # Both sides of one round, since their best times may come from a quiet spell and a busy one.
    middle = sorted(rounds, key=lambda times: times[1] / times[0])[ROUNDS // 2]
    ours, theirs = (events / time for time in middle)
    detail = f"{ours:,.0f} and {theirs:,.0f} events a second, {events} events"
    yield Result("Replay speed / the eventsourcing package's", ours / theirs, "at least", 2, detail)
