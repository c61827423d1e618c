"""One league's two boards, on the full record or on the games that the whole panel answered."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from relay.basics import Record, TeamId
from relay.study import scores
from relay.study.intervals import Difference, Series, compare
from relay.study.records import Forecast, LeagueStudy, TeamWeek
from relay.study.scores import Scores, brier, mean

View: TypeAlias = Literal["full record", "same games"]
Job: TypeAlias = Literal["managing", "forecasting"]

VIEWS: tuple[View, ...] = ("full record", "same games")
JOBS: tuple[Job, ...] = ("managing", "forecasting")
GROUPINGS = ("lab", "country", "tier")


@dataclass(frozen=True)
class Row:
    """`difference` is None for the control, and where there is none to compare with."""

    team: TeamId
    rank: float | None
    difference: Difference | None
    answered: int
    asked: int


@dataclass(frozen=True)
class ManagingRow(Row):
    record: Record
    all_play: float | None
    points: float | None
    lineup_projected: Difference | None
    lineup_points: Difference | None
    bench: float | None


@dataclass(frozen=True)
class ForecastingRow(Row):
    scores: Scores


@dataclass(frozen=True)
class Group:
    by: str
    name: str
    teams: tuple[TeamId, ...]
    managing: Difference
    forecasting: Difference


@dataclass(frozen=True)
class Boards:
    """`series` holds the weekly differences behind each job's headline."""

    view: View
    managing: list[ManagingRow]
    forecasting: list[ForecastingRow]
    groups: list[Group]
    series: Mapping[Job, Mapping[TeamId, Series]]

    def rows(self, job: Job) -> Sequence[Row]:
        return self.managing if job == "managing" else self.forecasting


def boards(study: LeagueStudy, view: View) -> Boards:
    weeks, forecasts = _weeks_in(study, view), _forecasts_in(study, view)
    series: dict[Job, Mapping[TeamId, Series]] = {
        "managing": _points_series(study, weeks),
        "forecasting": {team: _brier_series(forecasts[team]) for team in study.panel},
    }
    return Boards(
        view,
        _managing(study, weeks, series["managing"]),
        _forecasting(study, forecasts, series["forecasting"]),
        [group for by in GROUPINGS for group in _groups(study, by, series)],
        series,
    )


def _weeks_in(study: LeagueStudy, view: View) -> dict[TeamId, list[TeamWeek]]:
    gaps = {one.week for one in study.team_weeks if not one.sent_lineup and one.team != study.control}
    kept = [one for one in study.team_weeks if view == "full record" or one.week not in gaps]
    return {team: [one for one in kept if one.team == team] for team in study.seats}


def _forecasts_in(study: LeagueStudy, view: View) -> dict[TeamId, list[Forecast]]:
    made = [forecast for forecast in study.forecasts if forecast.team != study.control]
    answers = Counter((forecast.week, forecast.matchup) for forecast in made)
    kept = [
        forecast
        for forecast in study.forecasts
        if view == "full record" or answers[forecast.week, forecast.matchup] == len(study.panel)
    ]
    return {team: [forecast for forecast in kept if forecast.team == team] for team in study.seats}


def _regular(weeks: Iterable[TeamWeek]) -> list[TeamWeek]:
    """Who plays in the playoffs depends on earlier luck, and the others have nothing at stake."""
    return [one for one in weeks if not one.playoff]


def _points_series(study: LeagueStudy, weeks: Mapping[TeamId, list[TeamWeek]]) -> dict[TeamId, Series]:
    control = {
        one.week: one.points for one in _regular(weeks.get(study.control or "", ())) if one.points is not None
    }
    return {
        team: {
            one.week: [round(one.points - control[one.week], 2)]
            for one in weeks[team]
            if one.week in control and one.points is not None and not one.excused
        }
        for team in study.panel
    }


def _brier_series(forecasts: Iterable[Forecast]) -> Series:
    """The control's Brier score less the team's, so that above zero is better here too."""
    series = defaultdict(list)
    for one in forecasts:
        if one.control_probability is not None:
            gain = brier(one.control_probability, one.outcome) - brier(one.pick.confidence, one.outcome)
            series[one.week].append(round(gain, 12))
    return dict(series)


def _compared(series: Mapping[TeamId, Series]) -> dict[TeamId, Difference]:
    return compare(series) if any(series.values()) else {}


def _managing(
    study: LeagueStudy, weeks: Mapping[TeamId, list[TeamWeek]], series: Mapping[TeamId, Series]
) -> list[ManagingRow]:
    counted = {team: [one for one in own if not one.excused] for team, own in weeks.items()}

    def against_shadow(number: Callable[[TeamWeek], float | None]) -> dict[TeamId, Difference]:
        return _compared(
            {
                team: {one.week: [value] for one in counted[team] if (value := number(one)) is not None}
                for team in study.panel
            }
        )

    differences = _compared(series)
    projected = against_shadow(lambda one: one.projected_vs_shadow)
    actual = against_shadow(lambda one: one.points_vs_shadow)
    points = {team: mean(one.points for one in _regular(own)) for team, own in counted.items()}
    places = ranks(_estimates(study, differences) if differences else points)
    rows = [
        ManagingRow(
            team=team,
            rank=places.get(team),
            difference=differences.get(team),
            answered=sum(one.sent_lineup for one in study.team_weeks if one.team == team),
            asked=len(study.weeks),
            record=_record(_regular(weeks[team])),
            all_play=mean(one.all_play for one in _regular(counted[team])),
            points=points[team],
            lineup_projected=_at_most_zero(projected.get(team)),
            lineup_points=actual.get(team),
            bench=mean(one.left_on_bench for one in counted[team]),
        )
        for team in study.seats
    ]
    return sorted(rows, key=_place)


def _forecasting(
    study: LeagueStudy, forecasts: Mapping[TeamId, list[Forecast]], series: Mapping[TeamId, Series]
) -> list[ForecastingRow]:
    differences = _compared(series)
    scored = {team: scores.score(own) for team, own in forecasts.items()}
    by_brier = {team: None if one.brier is None else -one.brier for team, one in scored.items()}
    # Teams answer different games, so the paired difference ranks them more fairly than the raw score.
    places = ranks(_estimates(study, differences) if differences else by_brier)
    answered = Counter(forecast.team for forecast in study.forecasts)
    games = sum(len(week.matchups) for week in study.weeks)
    rows = [
        ForecastingRow(team, places.get(team), differences.get(team), answered[team], games, scored[team])
        for team in study.seats
    ]
    return sorted(rows, key=_place)


def _at_most_zero(difference: Difference | None) -> Difference | None:
    """The shadow's lineup has the highest projection there is, so no true value lies above zero."""
    if difference is None or difference.high is None or (difference.estimate or 0) > 0:
        return difference
    return replace(difference, high=min(difference.high, 0.0))


def _estimates(study: LeagueStudy, differences: Mapping[TeamId, Difference]) -> dict[TeamId, float | None]:
    return {team: differences[team].estimate if team in differences else 0.0 for team in study.seats}


def ranks(values: Mapping[TeamId, float | None]) -> dict[TeamId, float]:
    """The highest is 1. Equals share the mean of their places, and an unknown has none."""
    known = [value for value in values.values() if value is not None]
    return {
        team: sum(other > value for other in known) + (known.count(value) + 1) / 2
        for team, value in values.items()
        if value is not None
    }


def _place(row: Row) -> tuple[bool, float, TeamId]:
    return row.rank is None, row.rank or 0, row.team


def _record(weeks: Sequence[TeamWeek]) -> Record:
    results = Counter(one.result for one in weeks)
    return Record(wins=results["win"], losses=results["loss"], ties=results["tie"])


def _groups(study: LeagueStudy, by: str, series: Mapping[Job, Mapping[TeamId, Series]]) -> list[Group]:
    members: dict[str, list[TeamId]] = defaultdict(list)
    for team in study.panel:
        if name := getattr(study.seats[team], by):
            members[name].append(team)
    managing, forecasting = (
        compare({name: _pooled(series[job][team] for team in teams) for name, teams in members.items()})
        for job in JOBS
    )
    return [
        Group(by, name, tuple(members[name]), managing[name], forecasting[name]) for name in sorted(members)
    ]


def _pooled(members: Iterable[Series]) -> Series:
    pooled: dict[int, list[float]] = defaultdict(list)
    for series in members:
        for week, values in series.items():
            pooled[week] += values
    return pooled
