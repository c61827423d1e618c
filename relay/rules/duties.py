"""What a team owes, and the record of what it never delivered."""

from collections.abc import Iterator

from relay.basics import TeamId
from relay.calendar import Instant
from relay.events import DutyMissed
from relay.facts import DUE_AT, Duty
from relay.rules import forecasts
from relay.state import State, Week
from relay.turn import Events


def undelivered(state: State, week: Week, team: TeamId) -> list[Duty]:
    """All of the week's duties that the team has neither met nor been excused, due or not."""
    if state.teams[team].control:
        return []
    return [duty for duty in _unmet(state, week, team) if duty.kind not in week.entries[team].excused]


def due_at(state: State, week: Week, team: TeamId, instant: Instant) -> tuple[Duty, ...]:
    return tuple(
        duty
        for duty in undelivered(state, week, team)
        if DUE_AT[duty.kind] == instant and not _is_a_later_weeks(state, week, duty)
    )


def _is_a_later_weeks(state: State, week: Week, duty: Duty) -> bool:
    """Where weeks overlap, next week's offers are open at this week's end, and are not due yet."""
    return duty.kind == "answer" and state.offers[duty.about[0]].week > week.number


def owed_now(state: State, team: TeamId) -> tuple[Duty, ...]:
    """What the team can and should still send."""
    week = state.week
    if state.study:
        return tuple(Duty(kind="forecast", about=(tracked.label,)) for tracked in forecasts.owed(state, team))
    if week is None:
        return (Duty(kind="draft"),) if state.draft.clock and state.draft.clock.team == team else ()
    # An offer can be answered until it expires, also between one week's end and the next packet.
    return tuple(
        duty
        for duty in undelivered(state, week, team)
        if duty.kind == "answer" or DUE_AT[duty.kind] not in week.passed
    )


def _unmet(state: State, week: Week, team: TeamId) -> Iterator[Duty]:
    entries = week.entries[team]
    bids = state.standing(entries.bids)
    if bids is None or not (bids.bids or bids.no_bids):
        yield Duty(kind="bids")
    if state.standing(entries.lineups) is None:
        yield Duty(kind="lineup")
    if state.rules.settings.offer_owed and not state.trading_closed and not _has_offered(state, week, team):
        yield Duty(kind="offer")
    for offer in state.open_offers.values():
        if offer.status == "forwarded" and offer.terms.to == team:
            yield Duty(kind="answer", about=(offer.id,))
    if week.published_at:
        picked = state.picks(week, team)
        yield from (Duty(kind="pick", about=matchup) for matchup in week.matchups if matchup not in picked)


def _has_offered(state: State, week: Week, team: TeamId) -> bool:
    """Weeks may overlap, so an offer counts for each week that is running when it is made."""
    nearby = (state.weeks[number] for number in (week.number, week.number + 1) if number in state.weeks)
    offers = state.in_force(offer for other in nearby for offer in other.entries[team].offers)
    return any(state.on_time(offer.sent_at, week.times["final"]) for offer in offers)


def log_missed(state: State, week: Week, teams: list[TeamId], instant: Instant) -> Events:
    for team in teams:
        for duty in due_at(state, week, team, instant):
            logged = state.offers[duty.about[0]].answer_missed if duty.kind == "answer" else False
            if not logged and duty not in week.entries[team].missed:
                yield DutyMissed(week=week.number, team=team, duty=duty)
