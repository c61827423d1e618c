"""The demo's season, kept as it stood at three moments, and copies of it to reply to."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, groupby
from pathlib import Path

from bot.chat.browser import BrowserChat
from bot.chat.types import Message
from bot.config.league import LeagueConfig
from bot.demo.managers import SCRIPTS
from bot.demo.play import COMMISSIONER, Demo
from bot.demo.setting import LEAGUE, Setting, prepare
from bot.service.league import LeagueService
from bot.wiring import league_service
from relay.channels import team_channel
from storage import log
from storage.database import Database

REPLY_BYTES = 5000
TALK = (
    "I looked hard at **{0}** this week, and the matchup is a little better than it first appears. "
    "The usage has been steady for a month, although the offence around him has been uneven at best, "
    "and {1} remains the sort of player who can swing a week either way.\n\n"
)
_SERIAL = count()


@dataclass(frozen=True)
class Moment:
    """Just after a packet: the database then, and what each script would reply."""

    database: Path
    at: datetime
    events: int
    replies: dict[str, str]

    def message(self, team: str, sent_at: datetime | None = None) -> Message:
        serial = next(_SERIAL)
        text = f"Take {serial}.\n\n{self.replies[team]}"
        return Message(f"m{serial}", team_channel(team), COMMISSIONER, text, sent_at or self.at)


@dataclass(frozen=True)
class Season:
    folder: Path
    config: LeagueConfig
    early: Moment
    late: Moment  # with at least ten times the events of `early`
    whole: Path


async def played_season(folder: Path, data: Path | None) -> Season:
    setting, moments = prepare(folder / "season", None, data, None, seed=1), []
    # A draft by rank keeps the first week's log short.
    setting.config.leagues[LEAGUE] = setting.config.leagues[LEAGUE].model_copy(update={"draft": None})
    with closing(Database.open(setting.config.database)) as database:
        demo = await Demo.open(setting, database)
        for week in setting.weeks:
            await demo.open_week(week, [])
            with database.reading() as connection:
                events = log.head(connection, LEAGUE).seq
            if not moments or (len(moments) == 1 and events >= 10 * moments[0].events):
                moments.append(_moment(demo, setting, folder / f"week-{week}.db", events))
            await demo.play_week(week)
        await demo.end_week(setting.weeks[-1])
    return Season(folder, setting.config.leagues[LEAGUE], *moments, setting.config.database)


def _moment(demo: Demo, setting: Setting, path: Path, events: int) -> Moment:
    copy(setting.config.database, path)
    state, replies = demo.state, {}
    for script in SCRIPTS:
        moves, names = (
            demo.reply_of(script) or "BIDS\nNo bids",
            list(map(state.words.name, state.teams[script.id].roster)),
        )
        talk = "".join(TALK.format(one, other) for one, other in zip(names * 3, names[::-1] * 3, strict=True))
        replies[script.id] = f"{talk[: talk.rfind('.', 0, REPLY_BYTES - len(moves)) + 1]}\n\n{moves}"
    return Moment(path, state.week.times["packet"] + timedelta(hours=1), events, replies)


def copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def cloned(moment: Moment, leagues: int) -> Path:
    """A new database with that many copies of the league."""
    path = moment.database.with_name(f"clone-{next(_SERIAL)}.db")
    copy(moment.database, path)
    with closing(Database.open(path)) as database, database.writing() as connection:
        events = [(stored.at, stored.decode()) for stored in log.read(connection, LEAGUE)]
        for number in range(1, leagues):
            head = log.Head()
            for at, batch in groupby(events, key=lambda event: event[0]):
                head = log.append(connection, f"{LEAGUE}-{number}", head, at, [event for _, event in batch])
    return path


@asynccontextmanager
async def running(config: LeagueConfig, path: Path, leagues: int, now) -> AsyncIterator[list[LeagueService]]:
    with closing(Database.open(path)) as database:
        names = [LEAGUE, *(f"{LEAGUE}-{number}" for number in range(1, leagues))]
        services = [
            await league_service(config.model_copy(update={"id": name}), database, BrowserChat(), now)
            for name in names
        ]
        for service in services:
            await service.settle()
        yield services
        for service in services:
            await service.stop()
