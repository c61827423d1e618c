"""The cards of a fixture study. Each closes at its own fixture's kickoff."""

from collections.abc import Sequence
from datetime import datetime

from relay.basics import TeamId
from relay.events import ReplyReceived
from relay.facts import Remark
from relay.fixtures.events import ForecastsMade
from relay.fixtures.model import Match
from relay.fixtures.state import Tracked
from relay.moves import Forecast, Reading
from relay.state import State
from relay.turn import Events


def standing(state: State, tracked: Tracked) -> dict[TeamId, Forecast]:
    """A card sent after the real kickoff falls away, should the match have been brought forward."""
    in_time = (made for made in tracked.cards if made.sent_at < tracked.fixture.kickoff)
    return {
        made.team: forecast
        for made in state.in_force(in_time)
        for forecast in made.forecasts
        if forecast.fixture == tracked.fixture.id
    }


def owed(state: State, team: TeamId) -> list[Tracked]:
    return [
        tracked
        for tracked in state.the_study.open.values()
        if team in tracked.asked and not state.in_force(made for made in tracked.cards if made.team == team)
    ]


def is_late(state: State, forecast: Forecast, sent_at: datetime) -> bool:
    return sent_at >= state.the_study.fixtures[forecast.fixture].fixture.kickoff


def take(
    state: State,
    received: ReplyReceived,
    reading: Reading,
    sent_at: datetime,
    remarks: list[Remark],
    in_doubt: bool,
) -> Events:
    counted = []
    for forecast in reading.forecasts:
        tracked = state.the_study.fixtures[forecast.fixture]
        if refusal := _refusal(state, tracked, sent_at, in_doubt):
            remarks.append(Remark(section="picks", kind="refused", text=f"{tracked}. {refusal}"))
        else:
            counted.append(forecast)
            remarks.append(Remark(section="picks", kind="done", text=f"{tracked}, {described(forecast)}"))
    remarks += [Remark(section="picks", kind="fault", text=question.text) for question in reading.questions]
    if counted:
        yield ForecastsMade(
            team=received.team, reply=received.reply, sent_at=sent_at, forecasts=tuple(counted)
        )


def _refusal(state: State, tracked: Tracked, sent_at: datetime, in_doubt: bool) -> str | None:
    if tracked.status == "cancelled":
        return "It is cancelled."
    if sent_at >= tracked.fixture.kickoff:
        return f"Too late: it kicked off {state.words.time(tracked.fixture.kickoff)}."
    # Some platforms stamp whole seconds.
    if tracked.posted_at is None or sent_at < tracked.posted_at.replace(microsecond=0):
        return "Too early: send its card once it has been posted."
    return "Its result came before the doubt was decided." if in_doubt and tracked.score else None


def described(forecast: Forecast) -> str:
    home, draw, away = (f"{100 * probability:.3g}%" for probability in forecast.probabilities)
    score = f", {forecast.score[0]} to {forecast.score[1]}" if forecast.score else ""
    return f"home {home}, draw {draw}, away {away}{score}"


def matches(state: State) -> Sequence[Match]:
    """The study as grading needs it."""
    return [
        Match(
            number=tracked.number,
            fixture=tracked.fixture,
            status=tracked.status,
            asked=tracked.posted_at is not None,
            odds=next((odds for at, odds in reversed(tracked.odds) if at < tracked.fixture.kickoff), None),
            score=tracked.score,
            cards=standing(state, tracked),
        )
        for tracked in state.the_study.fixtures.values()
    ]
