"""From a league's config to its rules, and to the snapshot that it starts from."""

from pydantic import ValidationError

from bot.config.league import LeagueConfig
from bot.files import explain, read_json
from relay.basics import Player, TeamId
from relay.calendar import Calendar, to_utc
from relay.errors import CommishError
from relay.fixtures.model import Cohort
from relay.settings import Backend, Rules
from relay.snapshot import Snapshot, SnapshotTeam
from relay.sports import PRESETS, SOCCER, Sport
from relay.state import State

MOST_SLOT_NAMES = 12


def sport_of(snapshot: Snapshot) -> Sport:
    if snapshot.sport not in PRESETS:
        raise CommishError(
            f"The snapshot's sport {snapshot.sport!r} is unknown. Use one of {', '.join(PRESETS)}."
        )
    return PRESETS[snapshot.sport].model_copy(
        update={"slots": snapshot.slots, "roster_size": snapshot.roster_size}
    )


def opening_snapshot(config: LeagueConfig) -> Snapshot | None:
    """The snapshot file, with the names and aliases that the config gives its teams."""
    if config.snapshot is None:
        return None
    snapshot = read_json(config.snapshot, Snapshot)
    _check_teams(config, [team.id for team in snapshot.teams])
    teams = []
    for team in snapshot.teams:
        if own := config.teams.get(team.id):
            control = own.control if "control" in own.model_fields_set else team.control
            changes = {
                "name": own.name or team.name,
                "aliases": (*team.aliases, *own.aliases),
                "control": control,
            }
            team = team.model_copy(update=changes)
        teams.append(team)
    if sum(team.control for team in teams) > 1:
        raise CommishError(f"leagues.{config.id}.teams: the snapshot has another control team. Keep one.")
    return snapshot.model_copy(update={"teams": tuple(teams)})


def undrafted_snapshot(config: LeagueConfig, rules: Rules, players: tuple[Player, ...]) -> Snapshot:
    teams = tuple(
        SnapshotTeam(
            id=key,
            name=team.name or key,
            aliases=team.aliases,
            control=team.control,
            budget=config.rules.budget,
        )
        for key, team in config.teams.items()
    )
    sport, week = rules.sport, rules.calendar.weeks[0]
    return Snapshot(
        sport=sport.id,
        week=week,
        slots=sport.slots,
        roster_size=sport.roster_size,
        teams=teams,
        players=players,
    )


def _check_teams(config: LeagueConfig, known: list[str]) -> None:
    if unknown := [team for team in config.teams if team not in known]:
        raise CommishError(
            f"leagues.{config.id}.teams.{unknown[0]}: the league has no such team, and its teams are fixed "
            f"when it starts. Use one of {', '.join(known)}."
        )


def first_rules(config: LeagueConfig, snapshot: Snapshot | None) -> Rules:
    if snapshot is None:
        return _rules_of(config, PRESETS[config.sport], config.calendar.first_week, len(config.teams))
    return _rules_of(config, sport_of(snapshot), snapshot.week, len(snapshot.teams))


def rules_now(config: LeagueConfig, state: State) -> Rules:
    if bool(state.study) != bool(config.fixtures):
        raise CommishError(
            f"leagues.{config.id}: this one started as {state.founding.sport.id}. Give a new one another key."
        )
    if state.study:
        return study_rules(config, state.study.cohort)
    _check_teams(config, list(state.teams))
    rules = _rules_of(config, state.founding.sport, state.founding.calendar.first_week, len(state.teams))
    # Whether there is a draft in chat is settled at the start; its time and clock may change.
    return rules.model_copy(
        update={
            "draft": state.founding.draft and (config.draft or state.rules.draft),
            "backtest": state.founding.backtest,
        }
    )


def study_rules(config: LeagueConfig, cohort: Cohort) -> Rules:
    assert config.fixtures
    for member in cohort.panel:
        played_by = config.models.get(member.team)
        if (
            played_by
            and member.model
            and member.model not in (played_by.name, played_by.name.partition("/")[2])
        ):
            raise CommishError(
                f"leagues.{config.id}.teams.{member.team}.model: the panel was frozen with {member.model}. "
                "Keep that, and add the new model as another team."
            )
    return _with_seats(
        config,
        Rules(
            name=config.name,
            sport=SOCCER,
            calendar=Calendar(**dict(config.calendar)),
            fixtures=config.fixtures.rules,
        ),
    )


def forecasters(config: LeagueConfig, cohort: Cohort) -> dict[TeamId, str]:
    """The panel, then those that the config adds."""
    names = {key: team.name or key for key, team in config.teams.items()}
    return {member.team: member.team for member in cohort.panel} | names


def _with_seats(config: LeagueConfig, rules: Rules) -> Rules:
    """What leagues and fixture studies have in common."""
    models = {
        team: Backend(model=model.name, provider=model.provider) for team, model in config.models.items()
    }
    return rules.model_copy(
        update={"settings": config.rules, "observers": config.observers, "api": config.api, "models": models}
    )


def _rules_of(config: LeagueConfig, founding: Sport, first_week: int, team_count: int) -> Rules:
    """The config laid over what the league started with."""
    where = f"leagues.{config.id}"
    if founding.id != config.sport:
        raise CommishError(f"{where}.sport: this league plays {founding.id}. Write `sport: {founding.id}`.")
    changes = {
        "slots": config.roster.slots,
        "flex": founding.flex | config.roster.flex,
        "roster_size": config.roster.size,
        "injured_reserve": config.roster.injured_reserve,
        "limits": config.roster.limits,
        "sigma": config.sigma,
        "scoring": config.scoring,
    }
    sport = founding.model_copy(update={key: value for key, value in changes.items() if value})
    _check_slots(sport, f"{where}.roster")
    try:
        calendar = Calendar.model_validate({**config.calendar.model_dump(), "first_week": first_week})
    except ValidationError as error:
        raise CommishError(explain(error, Calendar, f"{where}.calendar")) from None
    playoff_weeks = sum(config.playoffs.lengths) if config.playoffs else 0
    if playoff_weeks >= len(calendar.weeks) + bool(config.snapshot):
        raise CommishError(f"{where}.playoffs: they take {playoff_weeks} weeks. Raise `calendar.last_week`.")
    if config.playoffs and config.playoffs.teams > team_count:
        raise CommishError(f"{where}.playoffs.teams: the league has only {team_count} teams. Lower it.")
    if calendar.trade_deadline is None:
        regular = calendar.weeks[: len(calendar.weeks) - playoff_weeks]
        end = calendar.times(regular[-1])["final"] if regular else calendar.times(calendar.weeks[0])["packet"]
        calendar = calendar.model_copy(update={"trade_deadline": end})
    if (
        config.draft
        and to_utc(config.draft.starts, calendar.zone) >= calendar.times(calendar.weeks[0])["packet"]
    ):
        raise CommishError(
            f"{where}.draft.starts: the draft must come before the first packet. Move one of them."
        )
    rules = Rules(
        name=config.name,
        sport=sport,
        calendar=calendar,
        has_feed=config.feed is not None,
        draft=config.draft,
        playoffs=config.playoffs,
        on_site=bool(config.feed and config.feed.has_site),
        site_scores=config.authority == "espn",
    )
    return _with_seats(config, rules)


def _check_slots(sport: Sport, where: str) -> None:
    for slot in sport.slots:
        if not set(sport.positions_for(slot)) <= set(sport.positions):
            raise CommishError(
                f"{where}.slots: no player can fill {slot!r}. Use "
                f"{', '.join([*sport.positions, *sport.flex])}, or say under `flex` which positions it takes."
            )
    for position, most in sport.limits.items():
        if position not in sport.positions or most < sport.slots.count(position):
            raise CommishError(
                f"{where}.limits.{position}: name one of {', '.join(sport.positions)}, "
                "and allow one for each slot."
            )
    if len(set(sport.slots)) > MOST_SLOT_NAMES:
        raise CommishError(f"{where}.slots: use at most {MOST_SLOT_NAMES} different slots.")
    if len(sport.slots) > sport.roster_size:
        raise CommishError(f"{where}.size: {len(sport.slots)} slots need a roster at least that large.")
