"""An ESPN league in mid-season, as the snapshot and the rules that start it here."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from parsers.espn.codes import CODES, Codes
from parsers.espn.league import League, LeagueTeam
from parsers.espn.pool import players_of
from parsers.espn.schedule import ProSchedule
from parsers.espn.scoring import scoring_words
from parsers.espn.season import rest_of_season
from parsers.espn.shapes import Athlete, changed_shape
from relay.basics import Matchup, TeamId
from relay.calendar import Instant
from relay.errors import CommishError
from relay.exporting import Export
from relay.moves import Start
from relay.settings import Rules, Settings
from relay.snapshot import SnapshotTeam
from relay.sports import PRESETS, Sport


@dataclass(frozen=True)
class EspnImport:
    """`notes` say where the league will differ from ESPN's."""

    snapshot: Export
    rules: Rules
    espn_ids: dict[TeamId, int]
    notes: list[str]


def import_league(
    league: League,
    athletes: Sequence[Athlete],
    schedule: ProSchedule,
    sport_id: str,
    usual_week: Mapping[Instant, str],
    now: datetime,
) -> EspnImport:
    """Raises `ValidationError` where ESPN allows what a snapshot or the rules do not."""
    if not league.draft_detail.drafted:
        raise CommishError("This ESPN league has not drafted yet. Import it once it has.")
    sport, settings = _sport(league, sport_id), _settings(league)
    season = rest_of_season(league, schedule, usual_week, now)
    teams = _teams(league, schedule.codes, settings.budget)
    ids = {number: team.id for number, team in teams.items()}
    fixtures = {week: _matchups(league, period, ids) for week, period in season.regular.items()}
    snapshot = Export(
        sport=sport.id,
        week=season.calendar.first_week,
        slots=sport.slots,
        roster_size=sport.roster_size,
        teams=tuple(teams.values()),
        matchups=fixtures.pop(season.calendar.first_week, ()),
        schedule=fixtures,
        players=players_of([*league.athletes, *athletes], schedule),
    )
    rules = Rules(
        name=league.settings.name.strip()[:80] or "ESPN league",
        sport=sport,
        calendar=season.calendar,
        settings=settings,
        playoffs=season.playoffs,
    )
    espn_ids = {team: number for number, team in ids.items()}
    return EspnImport(snapshot, rules, espn_ids, [*season.notes, *_differences(league, sport_id)])


def _sport(league: League, sport_id: str) -> Sport:
    codes, preset, roster = CODES[sport_id], PRESETS[sport_id], league.settings.roster_settings
    counts = Counter({slot: count for slot, count in roster.lineup_slot_counts.items() if count > 0})
    if strange := sorted(counts.keys() - codes.slots.keys() - {codes.bench, codes.reserve}):
        raise CommishError(
            f"This league has ESPN's lineup slot {strange[0]}, which Commish cannot fill. It knows "
            f"{', '.join(codes.slots.values())}. Remove the others in ESPN's roster settings."
        )
    slots = tuple(name for slot, name in codes.slots.items() for _ in range(counts[slot]))
    limits = {name: roster.position_limits.get(position, 0) for position, name in codes.positions.items()}
    return preset.model_copy(
        update={
            "slots": slots,
            "flex": preset.flex | {slot: takes for slot, takes in codes.flex.items() if slot in slots},
            "roster_size": len(slots) + counts[codes.bench],
            "injured_reserve": counts[codes.reserve],
            "limits": {name: most for name, most in limits.items() if most > 0},
            "scoring": scoring_words(sport_id, league.settings.scoring_settings.scoring_items)[0],
        }
    )


def _settings(league: League) -> Settings:
    waivers = league.settings.acquisition_settings
    by_player = league.settings.roster_settings.lineup_locktime_type.startswith("INDIVIDUAL")
    usual = Settings(lock="game" if by_player else "week")
    if not waivers.is_using_acquisition_budget:
        return usual
    least = waivers.minimum_bid
    return usual.model_copy(
        update={
            "budget": waivers.acquisition_budget,
            "minimum_bid": least,
            "control_bid": max(least, usual.control_bid),
        }
    )


def _teams(league: League, codes: Codes, usual_budget: int) -> dict[int, SnapshotTeam]:
    """By ESPN's id, in draft order."""
    order = {team: place for place, team in enumerate(league.settings.draft_settings.pick_order)}
    slugs = Counter(_slug(team.title) for team in league.teams)
    titles = Counter(team.title.casefold() for team in league.teams)
    teams = {}
    for team in sorted(league.teams, key=lambda team: order.get(team.id, len(order))):
        slug, title, left = _slug(team.title), team.title[:70], league.budget_left(team)
        tally, entries = team.record.overall, team.roster.entries
        teams[team.id] = SnapshotTeam(
            id=slug if slugs[slug] == 1 else f"{slug}-{team.id}",
            name=title if titles[team.title.casefold()] == 1 else f"{title} {team.id}",
            budget=usual_budget if left is None else left,
            wins=tally.wins,
            losses=tally.losses,
            ties=tally.ties,
            points_for=round(tally.points_for, 2),
            roster=tuple(str(entry.athlete.id) for entry in entries),
            reserve=tuple(
                str(entry.athlete.id) for entry in entries if entry.lineup_slot_id == codes.reserve
            ),
            lineup=_lineup(team, codes),
        )
    return teams


def _slug(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().replace("'", "")
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:30].rstrip("-") or "team"


def _lineup(team: LeagueTeam, codes: Codes) -> tuple[Start, ...]:
    return tuple(
        Start(slot=name, player=str(entry.athlete.id))
        for slot, name in codes.slots.items()
        for entry in team.roster.entries
        if entry.lineup_slot_id == slot
    )


def _matchups(league: League, period: int, ids: Mapping[int, TeamId]) -> tuple[Matchup, ...]:
    pairs = [
        (game.home.team_id, game.away.team_id) for game in league.fixtures(period) if game.home and game.away
    ]
    if not pairs or any(team not in ids for pair in pairs for team in pair):
        raise changed_shape("league", f"matchup period {period} does not pair its teams")
    return tuple((ids[home], ids[away]) for home, away in pairs)


def _differences(league: League, sport_id: str) -> Iterator[str]:
    settings = league.settings
    scoring, schedule = settings.scoring_settings, settings.schedule_settings
    if not settings.acquisition_settings.is_using_acquisition_budget:
        yield f"ESPN's league has no waiver budget. Here each team bids from ${Settings().budget}."
    if CODES[sport_id].daily and "WEEKLY" not in settings.roster_settings.lineup_locktime_type:
        yield "ESPN's league changes lineups daily. Here one lineup stands for a week."
    if len(schedule.divisions) > 1 or schedule.playoff_reseed:
        yield "Playoffs are seeded by record, then points, in a fixed bracket: no divisions, no reseeding."
    if scoring.matchup_tie_rule != "NONE" or scoring.home_team_bonus or scoring.playoff_home_team_bonus:
        yield "ESPN's tie-breaker and home bonus are not applied to the scores that Commish works out."
    if unspoken := scoring_words(sport_id, scoring.scoring_items)[1]:
        yield f"`scoring` leaves {unspoken} of ESPN's rules unnamed. They count, so add them."
