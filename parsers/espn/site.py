"""An ESPN league under the log's team ids, to be compared with the log."""

import math
from collections.abc import Mapping

from parsers.espn.league import League, Side
from parsers.espn.schedule import ProSchedule
from relay.basics import TeamId
from relay.errors import CommishError
from relay.figures import SiteLeague


def site_league(
    league: League, schedule: ProSchedule, week: int, espn_ids: Mapping[TeamId, int | None]
) -> SiteLeague:
    ours = _our_ids(league, espn_ids)
    return SiteLeague(
        rosters={
            ours[team.id]: tuple(str(entry.athlete.id) for entry in team.roster.entries)
            for team in league.teams
        },
        budgets={
            ours[team.id]: left for team in league.teams if (left := league.budget_left(team)) is not None
        },
        scores={
            ours[team]: score for team, score in week_scores(league, schedule, week).items() if team in ours
        },
    )


def _our_ids(league: League, espn_ids: Mapping[TeamId, int | None]) -> dict[int, TeamId]:
    titles = {team.id: team.title for team in league.teams}
    known = ", ".join(f"{number} ({title})" for number, title in titles.items())
    ours: dict[int, TeamId] = {}
    for team, number in espn_ids.items():
        if number not in titles:
            cause = "is missing" if number is None else f"is {number}, which is no team of the ESPN league"
            raise CommishError(f"`teams.{team}.espn_id` {cause}. Set it to one of {known}.")
        if number in ours:
            raise CommishError(f"Teams {ours[number]} and {team} have one `espn_id`. Choose from {known}.")
        ours[number] = team
    for number, title in titles.items():
        if number not in ours:
            raise CommishError(f"ESPN's {title} is no team of the config. Give its team `espn_id: {number}`.")
    return ours


def week_scores(league: League, schedule: ProSchedule, week: int) -> dict[int, float]:
    """By ESPN's team id, and empty until the week is complete there.

    A regular matchup is one result, so it is reported whole. A playoff round is reported week by week,
    because the bracket adds its weeks up.
    """
    days = schedule.periods(week)
    period = _matchup_period(league, schedule, days)
    if period is None:
        return {}
    sides = [side for fixture in league.fixtures(period) if not fixture.is_bye for side in fixture.sides]
    span = _span(league, schedule, period)
    if not league.is_playoff(period):
        return {side.team_id: round(side.total_points, 2) for side in sides if league.is_decided(period)}
    if not span <= set(days) and not league.days_scored(period):
        return {}  # ESPN gives the round's total alone
    if league.is_decided(period) and max(span) in days:
        # The last week takes what the days do not explain, such as a commissioner's adjustment.
        return {side.team_id: round(side.total_points - _sum(side, range(days[0])), 2) for side in sides}
    if max(span) > days[-1] and league.status.latest_scoring_period > days[-1]:
        return {side.team_id: round(_sum(side, days), 2) for side in sides}
    return {}


def _matchup_period(league: League, schedule: ProSchedule, days: range) -> int | None:
    periods = league.settings.schedule_settings.matchup_periods
    return next((period for period in periods if _span(league, schedule, period) & set(days)), None)


def _span(league: League, schedule: ProSchedule, period: int) -> set[int]:
    """A matchup's scoring periods. ESPN lists football's ahead, but days only once they have been played."""
    if schedule.codes.daily:
        return league.days_scored(period)
    return set(league.settings.schedule_settings.matchup_periods[period])


def _sum(side: Side, days: range) -> float:
    return math.fsum(points for day, points in side.points_by_scoring_period.items() if day in days)
