"""When each section of a reply counts. Only the platform's timestamp is judged, never the arrival."""

from datetime import datetime

from relay.basics import Section
from relay.state import State, Week

NAMES: dict[Section, str] = {"bids": "Bids", "lineup": "Lineups", "trades": "Trades", "picks": "Predictions"}


def refusal(state: State, week: Week | None, section: Section, sent_at: datetime) -> str | None:
    """Why this section does not count at this time, with the deadline or the opening; None if it does."""
    name, time = NAMES[section], state.words.time
    if week is None:
        times = state.times(next(iter(state.weeks), state.rules.calendar.weeks[0]))
        return f"Too early: {name.lower()} open {time(times['lineups' if section == 'picks' else 'packet'])}."
    closes = week.closes(section)
    if closes is None:
        end = state.rules.calendar.trades_end
        if state.trading_closed or (end and not state.on_time(sent_at, end)):
            return f"Too late: trading closed{f' {time(end)}' if end else ''}."
        return None
    deadline = week.times[closes]
    if not state.on_time(sent_at, deadline):
        closed = f"{name.lower()} for week {week.number} closed {time(deadline)}"
        return f"Too late: {closed}.{_reopening(state, week)}"
    # Some platforms stamp whole seconds.
    if section == "picks" and (
        week.published_at is None or sent_at < week.published_at.replace(microsecond=0)
    ):
        return (
            f"Too early: predictions open once lineups are published, at {time(week.times['lineups'])} or "
            "after. Send them again then."
        )
    return None


def _reopening(state: State, week: Week) -> str:
    if "predictions" not in week.passed or week is not state.week or state.next_week is None:
        return ""
    return f" Week {state.next_week} opens {state.words.time(state.times(state.next_week)['packet'])}."
