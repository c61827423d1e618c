"""From the database and the config to the study. It only reads, so it is safe while the bot runs."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from bot.config.league import LeagueConfig
from bot.config.load import Config
from bot.config.seats import SeatConfig
from bot.report.panels import Panel
from parsers.claims import ClaimReader
from relay import fold
from relay.errors import CommishError
from relay.rules import forecasts
from relay.state import State, Team
from relay.study.across import Study
from relay.study.assertions import StatementReader
from relay.study.league import study_league
from relay.study.records import Seat
from storage import blobs, log
from storage.database import Database


def open_all(config: Config, league: str | None = None) -> tuple[Study, dict[str, Panel]]:
    chosen = config.choose(league)
    with closing(Database.open(config.database, create=False)) as database:
        return read_all(database, config, chosen)


def read_all(
    database: Database, config: Config, leagues: Sequence[LeagueConfig]
) -> tuple[Study, dict[str, Panel]]:
    """The study of the leagues with rosters, and each fixture study by its id."""
    study, panels = read_study(database, config, leagues), {}
    with database.reading() as connection:
        for league in (league for league in leagues if league.fixtures):
            events = list(log.history(connection, league.id))
            if state := fold.replay(events):
                names = {team.id: team.name for team in state.teams.values()}
                matches = forecasts.matches(state)
                panels[league.id] = Panel(
                    state.rules.name, state.the_study.cohort, matches, names, events[-1][0]
                )
    if not study.leagues and not panels:
        raise CommishError(
            "No league has started, so there is nothing to study. Start one with `commish run`."
        )
    return study, panels


def read_study(database: Database, config: Config, leagues: Sequence[LeagueConfig]) -> Study:
    """Of those leagues that have started, all as of one moment. A fixture study has no weeks or control."""
    studies = []
    with database.reading() as connection:
        for league in (league for league in leagues if not league.fixtures):
            if events := list(log.history(connection, league.id)):
                lookup, seat_of = partial(blobs.get, connection), partial(_seat, config, league)
                studies.append(study_league(league.id, events, lookup, seat_of, _statement_reader))
    return Study(studies)


def _seat(config: Config, league: LeagueConfig, team: Team) -> Seat:
    named = league.teams[team.id].seat if team.id in league.teams else None
    seat = config.seats.get(named or team.id, SeatConfig())
    kind: Literal["model", "script"] = "script" if seat.script else "model"
    return Seat(named or team.id, seat.name or named or team.name, kind, seat.lab, seat.country, seat.tier)


def _statement_reader(state: State) -> StatementReader:
    names = {team.id: (team.name, *team.aliases) for team in state.teams.values()}
    return ClaimReader(state.rules.sport.id, state.players.values(), names).read
