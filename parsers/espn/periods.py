"""Which weeks each of a league's remaining matchup periods covers.

Football's are listed. For hockey and basketball ESPN lists only how many of its own "weeks" each period has,
and stretches some of those over a break or over the season's last days. They are placed by counting: the
current period is known, so is the last day, and weeks that are left over join up where games are fewest.
"""

from itertools import islice

from parsers.espn.league import League
from parsers.espn.schedule import ProSchedule
from parsers.espn.shapes import changed_shape


def remaining_periods(league: League, schedule: ProSchedule) -> dict[int, list[int]]:
    listed = league.settings.schedule_settings.matchup_periods
    current = league.status.current_matchup_period
    remaining = {period: sorted(listed[period]) for period in sorted(listed) if period >= current}
    if not all(remaining.values()):
        raise changed_shape("league", "a matchup period has no weeks")
    if not schedule.codes.daily or not remaining:
        return remaining
    today = min(league.days_scored(current), default=league.status.latest_scoring_period)
    weeks = range(schedule.week_of(today), schedule.week_of(league.status.final_scoring_period) + 1)
    stretches = iter(_stretches(schedule, weeks, sum(map(len, remaining.values()))))
    return {
        period: [week for stretch in islice(stretches, len(own)) for week in stretch]
        for period, own in remaining.items()
    }


def _stretches(schedule: ProSchedule, weeks: range, count: int) -> list[list[int]]:
    if len(weeks) < count:
        raise changed_shape("league", f"it has {count} weeks to play in the {len(weeks)} that are left")
    stretches = [[week] for week in weeks]

    def games(index: int) -> int:
        return sum(len(schedule.games_of(week)) for week in stretches[index])

    while len(stretches) > count:
        lightest = min(range(len(stretches)), key=games)
        neighbour = min(
            (index for index in (lightest - 1, lightest + 1) if 0 <= index < len(stretches)), key=games
        )
        first = min(lightest, neighbour)
        stretches[first : first + 2] = [stretches[first] + stretches[first + 1]]
    return stretches
