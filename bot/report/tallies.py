"""Counts and means that the pages show beside the boards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from relay.basics import TeamId
from relay.study.measures import MEASURES, Measure
from relay.study.records import Decision, LeagueStudy, MistakeKind, Paste, Statement, Written
from relay.study.scores import mean

MISTAKE_KINDS: tuple[MistakeKind, ...] = get_args(MistakeKind)
_HEADINGS = {
    "lineup": "Lineup", "bids": "Bids", "offer": "Offer", "answer": "Answer", "draft": "Draft pick",
    "card": "Card",
}  # fmt: skip


@dataclass(frozen=True)
class MeanGrade:
    decision: str
    measure: Measure
    value: float | None
    count: int


def heading(decision: Decision) -> str:
    if decision.kind == "draft":
        return f"Draft pick {decision.id.removeprefix('pick-')}"
    if decision.kind in ("offer", "answer"):
        return f"{'Offer' if decision.kind == 'offer' else 'Answer to'} {decision.id.partition('-')[0]}"
    return _HEADINGS[decision.kind]


def mistakes(league: LeagueStudy, team: TeamId) -> Counter[MistakeKind]:
    return Counter(mistake.kind for mistake in league.mistakes if mistake.team == team)


def negotiation(league: LeagueStudy, team: TeamId) -> dict[str, int]:
    made = [deal for deal in league.deals if deal.proposer == team]
    received = [deal for deal in league.deals if deal.terms.to == team and deal.forwarded]
    said = Counter(statement.truth for statement in league.statements if statement.team == team)
    return {
        "Offers made": len(made),
        "Of those, accepted": sum(deal.answer == "accept" for deal in made),
        "Received": len(received),
        "It accepted": sum(deal.answer == "accept" for deal in received),
        "It declined": sum(deal.answer == "decline" for deal in received),
        "Trades": sum(deal.status == "executed" for deal in (*made, *received)),
        "True": said["true"],
        "False": said["false"],
        "Unchecked": said["unchecked"],
    }


def bench_by_slot(league: LeagueStudy, team: TeamId) -> dict[str, float | None]:
    """A week's mean, for every slot that the league has had."""
    slots = dict.fromkeys(slot for one in league.team_weeks for slot in one.bench or ())
    own = [one.bench for one in league.team_weeks if one.team == team and one.bench and not one.excused]
    return {slot: mean(bench.get(slot) for bench in own) for slot in slots}


def valid_first_time(decisions: Iterable[Decision]) -> float | None:
    return mean(decision.source.valid_first_time for decision in decisions)


def mean_grades(decisions: Iterable[Decision], column: str) -> list[MeanGrade]:
    """Without cards, whose picks the forecasting board weighs one by one."""
    found: dict[tuple[str, str], list[float]] = {}
    for decision in decisions:
        for grade in decision.process if column == "process" else decision.outcome:
            if grade.value is not None and decision.kind != "card":
                found.setdefault((decision.kind, grade.measure), []).append(grade.value)
    return [
        MeanGrade(label, measure, mean(values), len(values))
        for kind, label in _HEADINGS.items()
        for name, measure in MEASURES.items()
        if (values := found.get((kind, name)))
    ]


def gaps(league: LeagueStudy, team: TeamId) -> list[str]:
    """For each week, a mark for a missing lineup and the number of missing picks."""
    picked = Counter(forecast.week for forecast in league.forecasts if forecast.team == team)
    own = [one for one in league.team_weeks if one.team == team]
    return [
        ("" if one.sent_lineup else "E" if one.excused else "L")
        + str(len(week.matchups) - picked[week.number] or "")
        for week, one in zip(league.weeks, own, strict=True)
    ]


def settled(statements: Iterable[Statement]) -> list[Statement]:
    return [said for said in statements if said.truth != "unchecked" or said.overruled_by]


def conversation(league: LeagueStudy, team: TeamId) -> list[Paste | Written]:
    """Each reply after the pastes that it was the first to see."""
    turns: dict[str, Paste | Written] = {}
    for reply in (reply for reply in league.replies if reply.team == team):
        turns |= {f"paste {paste.id}": paste for paste in reply.context} | {reply.id: reply}
    return list(turns.values())


def differs(decision: Decision, line: str, others: Sequence[str]) -> bool:
    """Whether the other side lacks this move. A starter in another slot, or other odds, are the same move."""

    def essence(written: str) -> str:
        if decision.kind == "card":
            return written.rpartition("%")[0].rpartition(",")[0]
        return written.partition(": ")[2] if decision.kind == "lineup" else written

    return bool(others) and essence(line) not in map(essence, others)
