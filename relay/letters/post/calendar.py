"""Letters of the calendar, waivers, lineups and scores."""

from dataclasses import replace

from relay import events
from relay.channels import LEAGUE
from relay.letters import commissioner
from relay.letters.letter import Letter
from relay.letters.post.registry import Letters, on, to_all, views
from relay.letters.recap import recap
from relay.letters.team import forecasting, public, weekly
from relay.letters.team.brief import brief
from relay.turn import Turn
from relay.viewing import league_view, team_view, trade_record, week_view
from relay.words import DEADLINE_NAMES


@on(events.BriefSent)
def _brief(turn: Turn, event: events.BriefSent) -> Letters:
    yield (forecasting.brief if turn.state.study else brief)(team_view(turn.state, event.team))


@on(events.WeekOpened)
def _packets(turn: Turn, event: events.WeekOpened) -> Letters:
    state, week = turn.state, week_view(turn.state.weeks[event.week])
    shared = public.packet(league_view(state), week)
    yield from (weekly.packet(view, week, shared, trade_record(state, view.id)) for view in views(state))
    summary = public.matchups(league_view(state), week)
    yield Letter(LEAGUE, "packet", f"Week {week.number}", shared, summary=summary, shared=shared)


@on(events.RemindersSent)
def _reminders(turn: Turn, event: events.RemindersSent) -> Letters:
    state, week = turn.state, week_view(turn.state.weeks[event.week])
    for team, owed in event.owed.items():
        yield weekly.reminder(team_view(state, team), week, event.instant, owed)
    # The commissioner may owe something though no team does.
    if event.owed or (state.waiting and turn.now < week.times[event.instant]):
        yield commissioner.digest(state, event)


@on(events.DeadlinesMoved)
def _deadlines_moved(turn: Turn, event: events.DeadlinesMoved) -> Letters:
    time = turn.state.words.time
    lines = [
        f"- Week {week}. {DEADLINE_NAMES[instant]}: {time(moment)}"
        for week, times in event.times.items()
        if week in turn.state.weeks or week == turn.state.next_week
        for instant, moment in times.items()
    ]
    if lines:
        yield from to_all(turn.state, "New times, for all teams alike", "\n".join(lines))


@on(events.CalendarPaused)
def _paused(turn: Turn, event: events.CalendarPaused) -> Letters:
    notices = to_all(turn.state, "The calendar is paused", "No deadline passes until it is resumed.")
    yield from (replace(notice, relayed=False) for notice in notices)


@on(events.CalendarResumed)
def _resumed(turn: Turn, event: events.CalendarResumed) -> Letters:
    notices = to_all(turn.state, "The calendar runs again", "Deadlines apply from now on.")
    yield from (replace(notice, relayed=False) for notice in notices)


@on(events.RulesChanged)
def _rules_changed(turn: Turn, event: events.RulesChanged) -> Letters:
    yield commissioner.alert("The config has changed the league's rules, from now on. `brief` tells a team.")


@on(events.WaiversSettled)
def _waiver_results(turn: Turn, event: events.WaiversSettled) -> Letters:
    state = turn.state
    won = [claim for claim in event.claims if claim.fate == "won"]
    for view in views(state, state.weeks[event.week]):
        own = [claim for claim in event.claims if claim.team == view.id]
        # Without either, even an empty letter would show that a rival had bid and failed.
        if won or own:
            yield weekly.waiver_results(view, event.week, won, own)
    if won:
        yield Letter(
            LEAGUE, "waivers", f"Waiver results, week {event.week}", public.winning_bids(state.words, won)
        )


@on(events.LineupsPublished)
def _lineups(turn: Turn, event: events.LineupsPublished) -> Letters:
    state, week = turn.state, turn.state.weeks[event.week]
    shared = public.published_lineups(league_view(state, week), week_view(week))
    yield from (weekly.lineups(view, week_view(week), shared) for view in views(state, week))
    yield Letter(LEAGUE, "lineups", f"Lineups, week {event.week}", shared, shared=shared)


@on(events.LineupRepublished)
def _lineup_republished(turn: Turn, event: events.LineupRepublished) -> Letters:
    state = turn.state
    starters = public.lineup(state.words, state.weeks[event.week].sport.slots, event.lineup)
    body = f"The lineup of {state.teams[event.team].name} as of the deadline was: {starters}"
    yield from to_all(state, f"A correction to the lineups of week {event.week}", body)


@on(events.WeekProvisional)
def _provisional(turn: Turn, event: events.WeekProvisional) -> Letters:
    yield commissioner.alert(f"Week {event.week} is provisional. {event.why}")


@on(events.WeekScored)
def _scored(turn: Turn, event: events.WeekScored) -> Letters:
    yield recap(league_view(turn.state), week_view(turn.state.weeks[event.week]))
    if event.without_points:
        yield commissioner.starters_without_points(turn.state, event)


@on(events.CorrectionMade)
def _corrected(turn: Turn, event: events.CorrectionMade) -> Letters:
    yield Letter(LEAGUE, "notice", "Correction", f"{event.words}.")


@on(events.WeekSkipped)
def _week_skipped(turn: Turn, event: events.WeekSkipped) -> Letters:
    notices = to_all(
        turn.state, f"Week {event.week} is not played", "It has no games, so nothing is owed for it."
    )
    yield from (replace(notice, relayed=False) for notice in notices)


@on(events.ReserveSettled)
def _reserve_settled(turn: Turn, event: events.ReserveSettled) -> Letters:
    if event.placed or event.activated or event.refused:
        yield weekly.reserve(team_view(turn.state, event.team), event.placed, event.activated, event.refused)
