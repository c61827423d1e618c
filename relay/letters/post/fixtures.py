"""Letters of a fixture study."""

from dataclasses import replace

from relay.channels import LEAGUE, QUEUE, team_channel
from relay.fixtures import events
from relay.letters import commissioner
from relay.letters.letter import Letter
from relay.letters.post.registry import Letters, on, to_all, views
from relay.letters.team import forecasting
from relay.turn import Turn
from relay.words import counted, listed, section


@on(events.FixturesPosted)
def _batch(turn: Turn, event: events.FixturesPosted) -> Letters:
    state, context = turn.state, turn.shelf.text(event.context)
    first = state.the_study.fixtures[event.fixtures[0]]
    closes = state.words.time(first.fixture.kickoff)
    title = f"{counted(len(event.fixtures), 'fixture')} to forecast, from {closes}"
    yield from (forecasting.batch(view, title, context) for view in views(state))


@on(events.ForecastersReminded)
def _reminders(turn: Turn, event: events.ForecastersReminded) -> Letters:
    state, fixtures = turn.state, turn.state.the_study.fixtures
    owed = {team: listed(fixtures[key].label for key in keys) for team, keys in event.owed.items()}
    for team, labels in owed.items():
        closes = state.words.time(fixtures[event.owed[team][0]].fixture.kickoff)
        body = f"Still owed: a card for {labels}. The first closes {closes}."
        yield Letter(team_channel(team), "reminder", f"Reminder for {state.teams[team].name}", body)
    if owed:
        lines = (f"- {state.teams[team].name}: {labels}" for team, labels in owed.items())
        yield Letter(QUEUE, "digest", "A batch closes soon", section("Still owed", lines))


@on(events.CatalogueRead)
def _results(turn: Turn, event: events.CatalogueRead) -> Letters:
    fixtures = turn.state.the_study.fixtures
    if lines := [f"- {fixtures[key]}, {home} to {away}" for key, (home, away) in event.scores.items()]:
        yield Letter(LEAGUE, "recap", "Results", "\n".join(lines))


@on(events.FixtureMoved)
def _moved(turn: Turn, event: events.FixtureMoved) -> Letters:
    tracked = turn.state.the_study.fixtures[event.fixture]
    if event.fixture in turn.state.the_study.open:
        notices = to_all(
            turn.state, f"{tracked} has moved", f"It closes {turn.state.words.time(event.kickoff)}."
        )
        yield from (replace(notice, relayed=False) for notice in notices)


@on(events.FixturePostponed)
def _postponed(turn: Turn, event: events.FixturePostponed) -> Letters:
    tracked = turn.state.the_study.fixtures[event.fixture]
    yield commissioner.alert(
        f"{tracked} has no result, so it counts as postponed until the files give a result or a new date. "
        f"If it will never be played, use `cancel {tracked.label}`."
    )
