"""Prediction cards, graded on the scores as they stand after any correction."""

from collections.abc import Mapping, Sequence

from relay.basics import Matchup, TeamId
from relay.moves import Pick
from relay.state import Week
from relay.study import scores
from relay.study.grading.case import Case
from relay.study.grading.lineups import share
from relay.study.records import Action, Decision, Forecast, Grade
from relay.words import points


def forecasts(case: Case, week: Week, team: TeamId, picks: Mapping[Matchup, Pick]) -> list[Forecast]:
    shadow, found = case.shadows.cards.get(week.number), []
    for matchup, pick in picks.items():
        named, other = (week.scores.get(side) for side in _sides(matchup, pick))
        outcome = share(named, other)
        if named is None or other is None or outcome is None:
            continue
        control = _probability(shadow.choice.get(matchup), pick.winner) if shadow else None
        error = (abs(pick.score[0] - named) + abs(pick.score[1] - other)) / 2 if pick.score else None
        found.append(Forecast(team, week.number, matchup, pick, outcome, control, error))
    return found


def decision(case: Case, week: Week, team: TeamId, made: Sequence[Forecast]) -> Decision:
    picks, shadow = case.state.picks(week, team), case.shadows.cards.get(week.number)
    last, scored = case.state.standing(week.entries[team].picks), scores.score(made)
    gaps = len(week.matchups) - len(picks)
    return Decision(
        id=f"w{week.number}-{team}-card",
        kind="card",
        team=team,
        week=week.number,
        source=case.sources.of_section(team, week.number, "picks", last.reply if last else None),
        action=_action(case, picks),
        shadow=_action(case, shadow.choice) if shadow else None,
        equals_shadow=_essence(picks) == _essence(shadow.choice) if shadow else None,
        snapshot=shadow.snapshot if shadow else None,
        process=(Grade("card_distance", scored.distance),),
        outcome=(
            Grade("brier", scored.brier),
            Grade("log_loss", scored.log_loss),
            Grade("accuracy", scored.accuracy),
            Grade("score_error", scored.score_error),
        ),
        note=f"No pick for {gaps} of the {len(week.matchups)} matchups." if gaps else None,
    )


def _sides(matchup: Matchup, pick: Pick) -> Matchup:
    return matchup if matchup[0] == pick.winner else (matchup[1], matchup[0])


def _probability(pick: Pick | None, side: TeamId) -> float | None:
    if pick is None:
        return None
    return pick.confidence if pick.winner == side else round(1 - pick.confidence, 6)


def _essence(picks: Mapping[Matchup, Pick]) -> dict[Matchup, tuple[TeamId, float]]:
    return {matchup: (pick.winner, pick.confidence) for matchup, pick in picks.items()}


def _action(case: Case, picks: Mapping[Matchup, Pick]) -> Action:
    def line(matchup: Matchup, pick: Pick) -> str:
        winner, loser = (case.words.teams[side] for side in _sides(matchup, pick))
        score = f", {points(pick.score[0])} to {points(pick.score[1])}" if pick.score else ""
        return f"{winner} over {loser}, {pick.confidence:.0%}{score}"

    return Action(tuple(picks.values()), tuple(line(matchup, pick) for matchup, pick in picks.items()))
