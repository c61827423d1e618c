"""The whole league in words, for the commissioner. It holds what is sealed, so no team may get it."""

from collections import Counter

from relay.letters.team import public
from relay.state import State
from relay.viewing import league_view, team_view
from relay.views import LeagueView, TeamView, WeekView
from relay.words import paragraphs, section


def overview(state: State) -> str:
    if state.study:
        return _of_study(state)
    league, words = league_view(state), state.words
    week, views = league.week, [team_view(state, team) for team in state.teams]
    return paragraphs(
        f"{league.name}, " + (f"week {week.number}" if week else "before the first packet"),
        _this_week(league, week, views) if week else None,
        f"Champion: {words.teams[state.champion]}" if state.champion else None,
        public.standings(league),
        public.rosters(league),
        section("Budgets", [", ".join(f"{view.name} ${view.budget}" for view in views)]),
        section(
            "Open offers",
            (
                f"- {o.id} ({o.status}): {words.terms(o.proposer, o.terms)}"
                for o in state.open_offers.values()
            ),
        ),
        section("Still owed", (f"- {view.name}: {words.duties(view.owes)}" for view in views if view.owes)),
        section("Waiting cards", (f"- {card.id}: {card.opened.title}" for card in state.waiting.values())),
    )


def _this_week(league: LeagueView, week: WeekView, views: list[TeamView]) -> str:
    words = league.words
    return paragraphs(
        public.deadlines(words, week),
        public.results(words, week) if week.ended else public.matchups(league, week),
        section("Bids", (f"- {view.name}: {words.bid(bid)}" for view in views for bid in view.bids or ())),
        public.starters(words, week),
    )


def _of_study(state: State) -> str:
    study, views = state.the_study, [team_view(state, team) for team in state.teams]
    statuses = Counter(tracked.status for tracked in study.fixtures.values())
    return paragraphs(
        f"{state.rules.name}, cohort {study.cohort.hash}",
        "Fixtures: " + ", ".join(f"{count} {status}" for status, count in statuses.items()),
        section("Open", (f"- {t}, until {state.words.time(t.fixture.kickoff)}" for t in study.open.values())),
        section("Still owed", (f"- {v.name}: {state.words.duties(v.owes)}" for v in views if v.owes)),
    )
