"""Each league at a glance, holding only what its visitor may know."""

import logging
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from bot.config.league import LeagueConfig, TeamConfig
from bot.web.site import Visit
from bot.web.views.standing import Standing, standing
from bot.web.visitor import Visitor
from relay import agenda
from relay.basics import TeamId
from relay.calendar import INSTANTS
from relay.channels import team_of
from relay.errors import CommishError
from relay.state import State, Team
from relay.words import DEADLINE_NAMES, duration

log = logging.getLogger(__name__)

SOON = timedelta(hours=3)
OTHER_DEADLINES = {
    "draft": "The draft starts",
    "pick clock": "The pick closes",
    "kickoff": "The next kickoff is",
}


@dataclass(frozen=True)
class Row:
    """`path` is where the visitor follows the team, if anywhere. `standing` is for those who relay it."""

    league: str
    id: TeamId
    name: str
    control: bool
    record: str
    seat: str
    path: str | None
    chat_url: str | None
    standing: Standing | None


@dataclass(frozen=True)
class Milestone:
    name: str
    time: str
    passed: bool


@dataclass(frozen=True)
class Deadline:
    name: str
    time: str
    left: str
    soon: bool


@dataclass(frozen=True)
class Board:
    """A league that cannot be shown has no rows."""

    id: str
    name: str
    platform: str
    fault: str | None = None
    week: int | None = None
    paused: bool = False
    deadline: Deadline | None = None
    milestones: list[Milestone] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    cards: int = 0
    entries: int = 0
    is_study: bool = False
    champion: str | None = None


async def boards_for(visit: Visit) -> list[Board]:
    return [await _board_or_fault(visit, league) for league in visit.visitor.leagues]


async def _board_or_fault(visit: Visit, league: str) -> Board:
    bot = visit.site.bot
    config, fault = bot.config.leagues[league], bot.faults.get(league)
    if service := bot.leagues.get(league):
        fault = service.fault and visit.explain(service.fault)
        try:
            return await service.read(partial(_board, config, visit.visitor, service.now(), fault))
        except Exception as error:
            log.error("%s cannot be shown: %s", league, error, exc_info=not isinstance(error, CommishError))
            fault = str(error)
    return Board(league, config.name, config.platform, visit.explain(fault))


def _board(config: LeagueConfig, visitor: Visitor, now: datetime, fault: str | None, state: State) -> Board:
    return Board(
        id=config.id,
        name=state.rules.name,
        platform=config.platform,
        fault=fault,
        week=state.week.number if state.week else None,
        paused=state.paused_since is not None,
        deadline=_deadline(state, now),
        milestones=_milestones(state),
        rows=[_row(config, visitor, state, team) for team in state.teams.values()],
        cards=len(state.waiting) if visitor.commissioner else 0,
        entries=len(state.sheet) if visitor.commissioner else 0,
        is_study=state.study is not None,
        champion=state.teams[state.champion].name if state.champion else None,
    )


def _deadline(state: State, now: datetime) -> Deadline | None:
    due = next((due for due in agenda.upcoming(state) if due.what in ("instant", *OTHER_DEADLINES)), None)
    if due is None:
        return None
    left = due.at - now
    name = OTHER_DEADLINES.get(due.what, DEADLINE_NAMES[due.instant])
    return Deadline(name, state.words.time(due.at), duration(left), left < SOON)


def _milestones(state: State) -> list[Milestone]:
    number = state.week.number if state.week else state.next_week
    if number is None:
        return []
    times, passed = state.times(number), {"packet", *state.week.passed} if state.week else set()
    zone = state.rules.calendar.zone
    return [Milestone(i.title(), f"{times[i].astimezone(zone):%a %H:%M}", i in passed) for i in INSTANTS]


def _row(config: LeagueConfig, visitor: Visitor, state: State, team: Team) -> Row:
    own = config.teams.get(team.id, TeamConfig())
    channel = visitor.channel_for(config.id, team.id)
    relays = visitor.speaks_for(config.id, team.id) and not team.control
    return Row(
        league=config.id,
        id=team.id,
        name=team.name,
        control=team.control,
        record="" if state.study else str(team.record),
        seat=own.seat or team.id,
        path=channel and f"/leagues/{config.id}/{'teams' if team_of(channel) else 'mirrors'}/{team.id}",
        chat_url=str(own.chat_url) if relays and own.chat_url else None,
        standing=standing(state, team.id) if relays else None,
    )


def next_in_round(boards: list[Board], after: str = "") -> Row | None:
    """The next team that needs something, with one model's teams in a row."""
    rows = [row for board in boards for row in board.rows]
    seats = [row.seat for row in rows]
    rows.sort(key=lambda row: seats.index(row.seat))
    here = next((index for index, row in enumerate(rows) if row.path == after), None)
    others = rows if here is None else rows[here + 1 :] + rows[:here]
    return next((row for row in others if row.standing and row.standing.needs_something), None)
