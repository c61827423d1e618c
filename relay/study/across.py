"""All leagues together: mean ranks, the spread in each sport, and the answer in one sentence."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from relay.study.boards import GROUPINGS, JOBS, VIEWS, Boards, Job, View, boards
from relay.study.intervals import FEWEST_WEEKS, Verdict
from relay.study.records import LeagueStudy, Seat
from relay.study.scores import mean
from relay.words import counted, listed

MOST_NAMED = 3


@dataclass(frozen=True)
class Standing:
    """`ranks` is by league id."""

    seat: Seat
    ranks: Mapping[str, float]

    @property
    def mean_rank(self) -> float:
        return fmean(self.ranks.values())


@dataclass(frozen=True)
class Spread:
    """Standard deviations between the panel's means, each as a share of the league's mean score."""

    league: LeagueStudy
    job: Job
    weeks: int
    best_to_worst: float
    observed: float
    by_chance: float


class Study:
    def __init__(self, leagues: Sequence[LeagueStudy]) -> None:
        self.leagues = list(leagues)
        self.boards: dict[tuple[str, View], Boards] = {
            (league.id, view): boards(league, view) for league in leagues for view in VIEWS
        }
        self.seats: dict[str, Seat] = {}
        for seat in (seat for league in leagues for seat in league.seats.values()):
            self.seats.setdefault(seat.id, seat)

    @property
    def noun(self) -> str:
        """What the panel is made of. A script is never called a model."""
        kinds = {seat.kind for seat in self.seats.values()} - {"control"}
        return kinds.pop() if len(kinds) == 1 else "manager"

    def standings(self, job: Job, view: View) -> list[Standing]:
        found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for league in self.leagues:
            for row in self.boards[league.id, view].rows(job):
                if row.rank is not None:
                    found[league.seats[row.team].id][league.id].append(row.rank)
        standings = [
            Standing(self.seats[seat], {league: fmean(ranks) for league, ranks in by_league.items()})
            for seat, by_league in found.items()
        ]
        return sorted(standings, key=lambda one: (one.mean_rank, one.seat.id))

    def group_ranks(self, view: View) -> dict[tuple[str, str], dict[Job, float]]:
        """For each lab, country and tier, the mean of its seats' mean ranks."""
        found: dict[tuple[str, str], dict[Job, list[float]]] = defaultdict(lambda: defaultdict(list))
        for job in JOBS:
            for one in self.standings(job, view):
                for by in GROUPINGS:
                    if name := getattr(one.seat, by):
                        found[by, name][job].append(one.mean_rank)
        return {key: {job: fmean(ranks) for job, ranks in found[key].items()} for key in sorted(found)}

    def spreads(self) -> list[Spread]:
        found = (self._spread(league, job) for job in JOBS for league in self.leagues)
        return [spread for spread in found if spread]

    def _spread(self, league: LeagueStudy, job: Job) -> Spread | None:
        """On the weeks that all took part in. Chance is what is left once each week's mean is taken out."""
        full = self.boards[league.id, "full record"]
        series = [one for one in full.series[job].values() if one]
        weeks = sorted(set.intersection(*map(set, series))) if len(series) > 1 else []
        level = (
            mean(row.points for row in full.managing)
            if job == "managing"
            else mean(row.scores.brier for row in full.forecasting)
        )
        if len(weeks) < FEWEST_WEEKS or not level:
            return None
        table = [[fmean(one[week]) for week in weeks] for one in series]
        means, by_week = [fmean(row) for row in table], [fmean(column) for column in zip(*table, strict=True)]
        within = fmean(variance([v - w for v, w in zip(row, by_week, strict=True)]) for row in table)
        chance = math.sqrt(within * len(table) / (len(table) - 1) / len(weeks))
        observed = math.sqrt(variance(means))
        return Spread(
            league, job, len(weeks), *(v / level for v in (max(means) - min(means), observed, chance))
        )

    def called(self, verdict: Verdict) -> list[tuple[LeagueStudy, Job, Seat]]:
        return [
            (league, job, league.seats[row.team])
            for league in self.leagues
            for job in JOBS
            for row in self.boards[league.id, "full record"].rows(job)
            if row.difference and row.difference.verdict == verdict
        ]

    @property
    def answer(self) -> str:
        if ahead := self.called("ahead"):
            return f"Yes: {self._winners(ahead)}."
        judged = {job for _, job, _ in (*self.called("behind"), *self.called("statistically level"))}
        if judged:
            jobs = " or ".join(job for job in JOBS if job in judged)
            waiting = {job for _, job, _ in self.called("too early")} - judged
            rest = f"; for {waiting.pop()} it is too early" if waiting else ""
            return f"No {self.noun} is measurably ahead of the control at {jobs}{rest}."
        if any(league.weeks for league in self.leagues) and not self.called("too early"):
            return "There is nothing to compare: the study needs a control, projections and answers."
        return f"Too early to say: a verdict needs at least {FEWEST_WEEKS} finished weeks."

    @property
    def caveats(self) -> list[str]:
        """A lead on points may be the roster's luck, so it is never stated without the like-for-like test."""
        found = [
            f"Contaminated: {league.name} is a backtest of a past season, which a model may remember."
            for league in self.leagues
            if league.backtest
        ]
        for league in self.leagues:
            rows = self.boards[league.id, "full record"].managing
            if ahead := [row for row in rows if row.difference and row.difference.verdict == "ahead"]:
                place = next(n for n, row in enumerate(rows, start=1) if row.team == league.control)
                confirmed = sum(bool(r.lineup_points and r.lineup_points.verdict == "ahead") for r in ahead)
                found.append(
                    "A lead on points includes the luck of the draft and of injuries. The control's own team "
                    f"is number {place} of {len(rows)} in {league.name}. Leaders whose lineups also beat the "
                    f"control's on the same roster: {confirmed} of {len(ahead)}."
                )
        return found

    def _winners(self, ahead: Sequence[tuple[LeagueStudy, Job, Seat]]) -> str:
        names: dict[str, list[str]] = defaultdict(list)
        for league, job, seat in ahead:
            where = f"at {job} in {league.name}" if len(self.leagues) > 1 else f"at {job}"
            labelled = seat.kind == "script" and self.noun != "script"
            names[where].append(f"{seat.name} (a script)" if labelled else seat.name)
        return listed(
            f"{listed(won) if len(won) <= MOST_NAMED else counted(len(won), self.noun)} "
            f"{'is' if len(won) == 1 else 'are'} ahead of the control {where}"
            for where, won in names.items()
        )
