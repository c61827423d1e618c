"""What `commish doctor` checks. It writes nothing, so it is safe beside a running bot."""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime

from bot.chat.interface import Platform
from bot.chat.platforms import connect
from bot.chat.types import Finding
from bot.config import founding
from bot.config.fixtures import FixturesConfig
from bot.config.league import LeagueConfig
from bot.config.load import Config
from bot.feeds.choose import feed_of
from bot.feeds.football_data import read_folder
from bot.service.opening import opening_of
from relay import fold
from relay.calendar import INSTANTS
from relay.errors import CommishError
from relay.figures import Figures
from relay.state import State
from relay.words import DEADLINE_NAMES, counted, listed
from storage import log, notes, outbox
from storage.database import Database
from storage.errors import NoDatabaseError


async def examine(
    config: Config,
    chosen: LeagueConfig,
    now: datetime,
    platform_for: Callable[[LeagueConfig], Platform] = connect,
) -> list[Finding]:
    findings: list[Finding] = []
    remembered: dict[str, str] = {}
    teams = {key: team.name or key for key, team in chosen.teams.items()}
    try:
        state, remembered = _stored(config, chosen, findings)
        state = state or _as_it_would_start(chosen, now, findings)
        teams = {team.id: team.name for team in state.teams.values()}
        if chosen.fixtures:
            findings += _study(chosen.fixtures, state, now)
        else:
            findings += [*_teams(chosen, state), *_feed(chosen, state, now), *_deadlines(state, now)]
        findings += _models(chosen)
    except CommishError as error:
        findings.append(Finding("fault", str(error)))
    try:
        findings += await platform_for(chosen).diagnose(chosen, teams, remembered)
    except CommishError as error:
        findings.append(Finding("fault", str(error)))
    return findings


def _stored(
    config: Config, chosen: LeagueConfig, findings: list[Finding]
) -> tuple[State | None, dict[str, str]]:
    try:
        database = Database.open(config.database, create=False, migrate=False)
    except NoDatabaseError:
        return None, {}
    with closing(database), database.reading() as connection:
        state = fold.replay(log.history(connection, chosen.id))
        remembered, unsent = notes.read(connection, chosen.id), len(outbox.unsent(connection, chosen.id))
    if state:
        findings.append(Finding("ok", f"The league has started, and its log in {config.database} replays."))
        if founding.rules_now(chosen, state) != state.rules:
            findings.append(
                Finding("warning", "The config changes the rules. Restart `commish run` to adopt them.")
            )
        if unsent:
            findings.append(
                Finding("warning", f"Not sent yet: {counted(unsent, 'post')}. Is `commish run` running?")
            )
        findings += [Finding("warning", f"Open alert: {text}") for text in state.alerts.values()]
    return state, remembered


def _as_it_would_start(chosen: LeagueConfig, now: datetime, findings: list[Finding]) -> State:
    plan = opening_of(chosen, feed_of(chosen), now)
    state, _ = plan.found(now)
    draft = "a draft in chat" if plan.rules.draft else "a draft by rank"
    source = (
        "its cohort"
        if plan.cohort
        else draft
        if plan.draft_from
        else f"the snapshot of week {plan.snapshot.week}"
    )
    findings.append(Finding("ok", f"The league has not started. `commish run` will start it from {source}."))
    return state


def _teams(chosen: LeagueConfig, state: State) -> Iterator[Finding]:
    if state.control:
        yield Finding("ok", f"{len(state.teams)} teams, with {state.control.name} as the control.")
    else:
        yield Finding(
            "warning", "No team has `control: true`, so there is nothing to measure the models against."
        )
    for key, team in chosen.teams.items():
        if team.name and team.name != state.teams[key].name:
            yield Finding("warning", f"Team {key} keeps the name it started with, {state.teams[key].name}.")
    known = {name for player in state.players.values() for name in (player.id, player.name)}
    if strays := [nickname for nickname, player in chosen.nicknames.items() if player not in known]:
        yield Finding(
            "warning", f"These nicknames name no player: {listed(strays)}. Give a full name or an id."
        )


def _feed(chosen: LeagueConfig, state: State, now: datetime) -> Iterator[Finding]:
    feed = feed_of(chosen)
    if feed is None:
        yield Finding(
            "warning", "There is no `feed`, so the control makes no moves and scores are entered by hand."
        )
        return
    ahead = [week for week in state.season_weeks if state.times(week)["lineups"] > now]
    week = ahead[0] if ahead else state.season_weeks[-1]
    try:
        fetched = feed.fetch(week)
    except CommishError as error:
        yield Finding("fault", str(error))
        return
    projected = sum(line.projected is not None for line in fetched.figures.lines.values())
    text = f"The feed has {len(fetched.players)} players, {projected} with a projection for week {week}."
    yield Finding("ok" if projected else "warning", text)
    if not fetched.figures.has_ownership:
        yield Finding(
            "warning", "The feed has no ownership figures, so the control uses rank in their place."
        )
    yield from _games(state, fetched.figures)
    held = [player for team in state.teams.values() for player in team.roster]
    if absent := [state.words.name(player) for player in held if player not in fetched.figures.lines]:
        names = listed(absent[:3])
        yield Finding(
            "warning",
            f"The feed lacks {counted(len(absent), 'rostered player')}, such as {names}. Check the ids.",
        )


def _models(chosen: LeagueConfig) -> Iterator[Finding]:
    """No model is called, as a call costs money."""
    models = [model for model in (*chosen.models.values(), chosen.second_reader) if model]
    for variable in sorted(
        {model.key_variable for model in models if model.key_variable and not model.key()}
    ):
        yield Finding("fault", f"A model needs its key. Set the environment variable {variable}.")
    if chosen.models:
        yield Finding(
            "ok", f"Played by API: {listed(chosen.models)}, each capped at ${chosen.api.spending_cap:g}."
        )


def _study(config: FixturesConfig, state: State, now: datetime) -> Iterator[Finding]:
    study, listed_now = state.the_study, {item.fixture.id for item in read_folder(config.data)[0]}
    ahead = sorted(
        tracked.fixture.kickoff for tracked in study.fixtures.values() if tracked.fixture.kickoff > now
    )
    yield Finding(
        "ok",
        f"Cohort {study.cohort.hash[:12]} has {len(study.fixtures)} fixtures, {len(ahead)} of them ahead.",
    )
    if ahead:
        yield Finding("ok", f"The next kickoff is {state.words.time(ahead[0])}.")
    if missing := len(study.fixtures.keys() - listed_now):
        yield Finding(
            "warning", f"The files lack {counted(missing, 'fixture')} of the cohort. Download them again."
        )


def _games(state: State, figures: Figures) -> Iterator[Finding]:
    week, time, times = figures.week, state.words.time, state.times(figures.week)
    starts = sorted(filter(None, figures.kickoffs.values()))
    if starts and times["lineups"] > starts[0]:
        harm = (
            "so teams could set lineups knowing results"
            if state.rules.settings.lock == "week"
            else "which locks some players"
        )
        text = f"`lineups` of week {week} falls after its first game ({time(starts[0])}), {harm}."
        yield Finding("warning", f"{text} Move it, or add an override.")
    if starts and times["final"] < starts[-1]:
        yield Finding(
            "warning", f"`final` of week {week} falls before a game ({time(starts[-1])}). Move it later."
        )
    if not starts and state.rules.settings.lock == "game":
        yield Finding(
            "warning", "The feed has no game times, so under `lock: game` every player locks at `lineups`."
        )


def _deadlines(state: State, now: datetime) -> Iterator[Finding]:
    instants = sorted(
        (moment, week, INSTANTS.index(instant))
        for week in state.season_weeks
        for instant, moment in state.times(week).items()
        if moment > now
    )
    for moment, week, index in instants[: len(INSTANTS)]:
        yield Finding("ok", f"Week {week}. {DEADLINE_NAMES[INSTANTS[index]]}: {state.words.time(moment)}")
    if state.paused_since:
        yield Finding("warning", "The calendar is paused. `resume` restarts it.")
    elif not instants:
        yield Finding("ok", "The season's last week has ended.")
