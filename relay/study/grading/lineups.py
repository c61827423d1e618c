"""Lineups, and each team's week."""

from relay.basics import PlayerId, TeamId
from relay.facts import Lineup
from relay.moves import Start
from relay.state import Week
from relay.study import hindsight
from relay.study.grading.case import Case
from relay.study.records import Action, Decision, Grade, Result, TeamWeek
from relay.study.scores import mean


def decision(case: Case, week: Week, team: TeamId) -> Decision:
    sent = case.state.standing(week.entries[team].lineups)
    shadow = case.shadows.lineups.get((week.number, team))
    published, scored = week.published[team], week.lineups[team]
    weeks = [week.number] if week.number in case.hindsight.points else []
    projected = points = None
    if shadow:
        # The control takes an unknown projection as zero, so its own measure must too.
        projected = case.known_margin(shadow.snapshot, published, shadow.choice, lambda n: n.expected or 0)
        points = case.hindsight.margin(scored, shadow.choice, weeks)
    passed_over = _passed_over(case, week, team)
    against_alternatives = [
        Grade("lineup_alternative", case.hindsight.margin([start], [sit], weeks), case.versus(start, sit))
        for start, sit in passed_over
    ]
    return Decision(
        id=f"w{week.number}-{team}-lineup",
        kind="lineup",
        team=team,
        week=week.number,
        source=case.sources.of_section(team, week.number, "lineup", sent.reply if sent else None),
        action=_action(case, week, scored),
        shadow=_action(case, week, shadow.choice) if shadow else None,
        equals_shadow=set(scored) == set(shadow.choice) if shadow else None,
        snapshot=shadow.snapshot if shadow else None,
        process=(Grade("lineup_projected", projected),),
        outcome=(
            Grade("lineup_points", points),
            *(against_alternatives or [Grade("lineup_alternative", None)]),
        ),
        alternatives=tuple(case.versus(start, sit) for start, sit in passed_over),
        note=_note(case, week, team, sent is not None),
    )


def _passed_over(case: Case, week: Week, team: TeamId) -> list[tuple[PlayerId, PlayerId]]:
    """Only an alternative that the team really had, and really left on the bench."""
    starters = week.lineups[team]
    bench = [player for player in week.rosters_at_lock[team] if player not in starters]
    stated = case.sources.alternatives(case.sources.of_week(team, week.number))
    return [(start, sit) for start, sit in stated if start in starters and sit in bench]


def _action(case: Case, week: Week, lineup: Lineup) -> Action:
    seated = list(zip(week.sport.slots, lineup, strict=True))
    return Action(
        tuple(Start(slot=slot, player=player) for slot, player in seated if player),
        tuple(f"{slot}: {case.words.label(player) if player else 'empty'}" for slot, player in seated),
    )


def _note(case: Case, week: Week, team: TeamId, sent: bool) -> str | None:
    if not sent:
        return "No lineup of the team's own stands for this week, so this is the one that carried over."
    if week.published[team] != week.lineups[team]:
        at_deadline = "; ".join(_action(case, week, week.published[team]).lines)
        return (
            f"Changed after the deadline. The process grade is of the lineup published then: {at_deadline}."
        )
    return None


def team_week(case: Case, week: Week, lineup: Decision) -> TeamWeek:
    team, entries = lineup.team, week.entries[lineup.team]
    own, matchup = week.scores.get(team), week.matchup_of(team)
    opponent = next((side for side in matchup or () if side != team), None)
    sent = case.state.standing(entries.lineups) is not None
    rivals = [score for rival, score in week.scores.items() if rival != team]
    results: dict[float | None, Result] = {1: "win", 0.5: "tie", 0: "loss"}
    return TeamWeek(
        team=team,
        week=week.number,
        playoff=week.playoff_round is not None,
        points=own,
        opponent=opponent,
        result=results.get(share(own, week.scores.get(opponent or ""))),
        all_play=mean(share(own, rival) for rival in rivals),
        sent_lineup=sent,
        excused=not sent and "lineup" in entries.excused,
        projected_vs_shadow=lineup.grade("lineup_projected"),
        points_vs_shadow=lineup.grade("lineup_points"),
        bench=_bench(case, week, team),
    )


def share(own: float | None, rival: float | None) -> float | None:
    """Of one win."""
    if own is None or rival is None:
        return None
    return 0.5 if own == rival else float(own > rival)


def _bench(case: Case, week: Week, team: TeamId) -> dict[str, float] | None:
    points = case.hindsight.points.get(week.number)
    if points is None:
        return None
    roster = [case.state.players[player] for player in week.rosters_at_lock[team]]
    best = hindsight.best_lineup(week.sport, roster, points)
    return hindsight.left_on_bench(week.sport.slots, week.lineups[team], best, points)
