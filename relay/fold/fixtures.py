"""Applies the events of a fixture study."""

from datetime import datetime

from relay.basics import Record
from relay.fixtures import events
from relay.fixtures.state import Study, Tracked
from relay.fold.registry import applies
from relay.state import State, Team


@applies(events.CohortFrozen)
def _frozen(state: State, event: events.CohortFrozen, at: datetime) -> None:
    fixtures = {fixture.id: Tracked(n, fixture) for n, fixture in enumerate(event.cohort.fixtures, start=1)}
    state.study = Study(event.cohort, fixtures, dict(fixtures))


@applies(events.ForecasterJoined)
def _joined(state: State, event: events.ForecasterJoined, at: datetime) -> None:
    state.teams[event.team] = Team(event.team, event.name, (), False, 0, [], Record(), (), Record())


@applies(events.CatalogueRead)
def _read(state: State, event: events.CatalogueRead, at: datetime) -> None:
    study = state.the_study
    study.read_at, study.read_failed = at, False
    for fixture, odds in event.odds.items():
        study.fixtures[fixture].odds.append((at, odds))
    for fixture, score in event.scores.items():
        study.fixtures[fixture].score, study.fixtures[fixture].status = score, "played"


@applies(events.CatalogueFailed)
def _failed(state: State, event: events.CatalogueFailed, at: datetime) -> None:
    state.the_study.read_at, state.the_study.read_failed = at, True


@applies(events.FixturesPosted)
def _posted(state: State, event: events.FixturesPosted, at: datetime) -> None:
    study = state.the_study
    for fixture in event.fixtures:
        tracked = study.open[fixture] = study.unposted.pop(fixture)
        tracked.posted_at, tracked.asked = at, tuple(state.teams)
    # A letter is of use to a new chat only while its fixtures may be open.
    still_open = len({tracked.posted_at for tracked in study.open.values()})
    for team in state.teams.values():
        batches = [letter for letter in team.enclosures if letter.kind == "fixtures"]
        live = batches[max(0, len(batches) + 1 - still_open) :]
        others = [
            letter for letter in team.enclosures if not letter.handed and letter.kind in ("brief", "receipt")
        ]
        team.enclosures = [letter for letter in team.enclosures if letter in live or letter in others]


@applies(events.ForecastersReminded)
def _reminded(state: State, event: events.ForecastersReminded, at: datetime) -> None:
    for fixture in event.fixtures:
        state.the_study.fixtures[fixture].reminded = True


@applies(events.ForecastsMade)
def _forecasts_made(state: State, event: events.ForecastsMade, at: datetime) -> None:
    for forecast in event.forecasts:
        state.the_study.fixtures[forecast.fixture].cards.append(event)


@applies(events.FixturesClosed)
def _closed(state: State, event: events.FixturesClosed, at: datetime) -> None:
    for fixture in event.fixtures:
        _set_aside(state.the_study, fixture)


@applies(events.FixtureMoved)
def _moved(state: State, event: events.FixtureMoved, at: datetime) -> None:
    study, old = state.the_study, state.the_study.fixtures[event.fixture]
    old.fixture, old.status = old.fixture.model_copy(update={"kickoff": event.kickoff}), "scheduled"
    if event.ask_again:
        _set_aside(study, event.fixture)
        study.fixtures[event.fixture] = study.unposted[event.fixture] = Tracked(old.number, old.fixture)
    elif old.posted_at and event.kickoff > at:
        study.open[event.fixture] = old


@applies(events.FixturePostponed)
def _postponed(state: State, event: events.FixturePostponed, at: datetime) -> None:
    state.the_study.fixtures[event.fixture].status = "postponed"


@applies(events.FixtureCancelled)
def _cancelled(state: State, event: events.FixtureCancelled, at: datetime) -> None:
    state.the_study.fixtures[event.fixture].status = "cancelled"
    _set_aside(state.the_study, event.fixture)


def _set_aside(study: Study, fixture: str) -> None:
    study.open.pop(fixture, None)
    study.unposted.pop(fixture, None)
