"""What is left of an ESPN league's season, as a calendar, a schedule and playoffs."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from parsers.espn.league import League
from parsers.espn.periods import remaining_periods
from parsers.espn.schedule import ProSchedule
from parsers.espn.shapes import moment
from relay.calendar import Calendar, Instant, next_weekly
from relay.errors import CommishError
from relay.settings import PlayoffRules

ZONE = "America/New_York"
# A week with less than this before its first game is left to ESPN.
LEAST_NOTICE = timedelta(hours=3)


@dataclass(frozen=True)
class RestOfSeason:
    calendar: Calendar
    regular: dict[int, int]  # week -> ESPN's matchup period
    playoffs: PlayoffRules | None
    notes: list[str]


def rest_of_season(
    league: League, schedule: ProSchedule, usual_week: Mapping[Instant, str], now: datetime
) -> RestOfSeason:
    undecided = {
        period: played
        for period, weeks in remaining_periods(league, schedule).items()
        if not league.is_decided(period) and (played := [week for week in weeks if schedule.games_of(week)])
    }
    to_come = {
        period: weeks
        for period, weeks in undecided.items()
        if _first_game(schedule, weeks[0]) > now + LEAST_NOTICE
    }
    _check_can_join(league, undecided, to_come)
    regular = {
        max(weeks, key=lambda week: len(schedule.games_of(week))): period
        for period, weeks in to_come.items()
        if not league.is_playoff(period)
    }
    rounds = [weeks for period, weeks in to_come.items() if league.is_playoff(period)]
    weeks = [*regular, *(week for own in rounds for week in own)]
    notes = [
        f"ESPN's matchup {period} is under way, so its result is NOT in the records. To have it, import "
        "again between its end and the next week's first game."
        for period in undecided.keys() - to_come.keys()
    ] + [
        f"ESPN's matchup {period} seems to cover weeks {to_come[period][0]} to {to_come[period][-1]}. It is "
        f"played in week {week} alone. Compare `calendar.breaks` with ESPN's schedule."
        for week, period in regular.items()
        if len(to_come[period]) > 1
    ]
    calendar = _calendar(league, schedule, weeks, usual_week)
    if calendar.times(weeks[0])["bids"] < now + LEAST_NOTICE / 2:
        calendar = _hurried(calendar, now, _first_game(schedule, weeks[0]))
        notes.append(f"Week {weeks[0]} is close, so `calendar.overrides` fits it in. Start the bot now.")
    return RestOfSeason(calendar, regular, _playoffs(league, rounds), notes)


def _first_game(schedule: ProSchedule, week: int) -> datetime:
    return moment(schedule.games_of(week)[0].date)


def _check_can_join(league: League, undecided: dict[int, list[int]], to_come: dict[int, list[int]]) -> None:
    settings = league.settings.schedule_settings
    if any(len(own) > 1 for period, own in settings.matchup_periods.items() if not league.is_playoff(period)):
        raise CommishError(
            "This league's regular matchups last over a week, and Commish plays one a week. "
            "Change that in ESPN's schedule settings."
        )
    if not to_come:
        raise CommishError("This league has no week left to play. Check --season.")
    first = min(to_come)
    if first > settings.matchup_period_count + 1 or (league.is_playoff(first) and min(undecided) < first):
        raise CommishError(
            "This league's playoffs have begun, or their seeds wait for a result. A league can be imported "
            "until the first playoff game, once the week before it is decided."
        )


def _calendar(
    league: League, schedule: ProSchedule, weeks: list[int], usual_week: Mapping[Instant, str]
) -> Calendar:
    a_week_before = datetime.combine(schedule.first_day(weeks[0]) - timedelta(days=6), time.min)
    deadline = league.settings.trade_settings.deadline_date
    return Calendar.model_validate(
        {
            **{str(instant): weekly for instant, weekly in usual_week.items()},
            "timezone": ZONE,
            "starts": next_weekly(usual_week["packet"], a_week_before).date(),
            "first_week": weeks[0],
            "last_week": weeks[-1],
            "breaks": [week for week in range(weeks[0], weeks[-1]) if week not in weeks],
            "trade_deadline": moment(deadline) if deadline else None,
        }
    )


def _hurried(calendar: Calendar, now: datetime, first_game: datetime) -> Calendar:
    """The first week's deadlines, spread between now and its first game."""
    week = calendar.first_week
    end = min(first_game, calendar.times(week + 1)["packet"] - timedelta(minutes=1))
    shares: dict[Instant, float] = {"packet": 0, "bids": 0.5, "lineups": 0.8, "predictions": 1}
    times = {at: (now + (end - now) * share).replace(second=0, microsecond=0) for at, share in shares.items()}
    return Calendar.model_validate({**calendar.model_dump(), "overrides": {week: times}})


def _playoffs(league: League, rounds: list[list[int]]) -> PlayoffRules | None:
    teams = league.settings.schedule_settings.playoff_team_count
    return PlayoffRules(teams=teams, round_weeks=tuple(map(len, rounds))) if rounds else None
