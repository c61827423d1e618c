"""From the database and the config to the study. It only reads, so it is safe while the bot runs."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from bot.config.league import LeagueConfig
from bot.config.load import Config
from bot.config.seats import SeatConfig
from parsers.claims import ClaimReader
from relay.errors import CommishError
from relay.state import State, Team
from relay.study.across import Study
from relay.study.assertions import StatementReader
from relay.study.league import study_league
from relay.study.records import Seat
from storage import blobs, log
from storage.database import Database


def open_study(config: Config, league: str | None = None) -> Study:
    chosen = config.choose(league)
    with closing(Database.open(config.database, create=False)) as database:
        return read_study(database, config, chosen)


def read_study(database: Database, config: Config, leagues: Sequence[LeagueConfig]) -> Study:
    """Of those leagues that have started, all as of one moment. A fixture study has no weeks or control."""
    studies = []
    with database.reading() as connection:
        for league in (league for league in leagues if not league.fixtures):
            if events := [(stored.at, stored.decode()) for stored in log.read(connection, league.id)]:
                lookup, seat_of = partial(blobs.get, connection), partial(_seat, config, league)
                studies.append(study_league(league.id, events, lookup, seat_of, _statement_reader))
    if not studies:
        raise CommishError(
            "No league with rosters has started, so there is nothing to study. Start one with `commish run`."
        )
    return Study(studies)


def _seat(config: Config, league: LeagueConfig, team: Team) -> Seat:
    named = league.teams[team.id].seat if team.id in league.teams else None
    seat = config.seats.get(named or team.id, SeatConfig())
    kind: Literal["model", "script"] = "script" if seat.script else "model"
    return Seat(named or team.id, seat.name or named or team.name, kind, seat.lab, seat.country, seat.tier)


def _statement_reader(state: State) -> StatementReader:
    names = {team.id: (team.name, *team.aliases) for team in state.teams.values()}
    return ClaimReader(state.rules.sport.id, state.players.values(), names).read
