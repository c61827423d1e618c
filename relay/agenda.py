"""What the clock has to do next. It is worked out from the state, so no timer needs to survive a restart."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from relay.calendar import DEADLINES, Instant, to_utc
from relay.facts import Purpose
from relay.rules import cards
from relay.state import FeedHistory, State, Week

FIRST_RETRY = timedelta(minutes=5)
LONGEST_RETRY = timedelta(hours=6)
# These go by what has not been said, which is known only once all from an outage has been heard.
ON_SILENCE = frozenset({"silence", "reminder", "batch reminder"})


class Due(NamedTuple):
    at: datetime
    what: Literal[
        "instant", "reminder", "silence", "trade deadline", "draft", "pick clock", "kickoff", "batch reminder"
    ]
    week: int = 0
    instant: Instant = "packet"


def upcoming(state: State) -> list[Due]:
    """In the order of firing. Of two at the same time, the earlier week's goes first."""
    if state.study:
        return sorted(_of_study(state), key=lambda item: item.at)  # No pause stops a kickoff.
    if state.paused_since:
        return []
    due = [
        item for week in state.weeks.values() if "final" not in week.passed for item in _of_week(state, week)
    ]
    if (following := state.next_week) is not None:
        due.append(Due(state.times(following)["packet"], "instant", following))
    if (end := state.rules.calendar.trades_end) and not state.trading_closed:
        due.append(Due(end, "trade deadline"))
    if state.rules.draft and state.drafting and not state.draft.opened:
        due.insert(0, Due(to_utc(state.rules.draft.starts, state.rules.calendar.zone), "draft"))
    if state.draft.clock:
        due.insert(0, Due(state.draft.clock.deadline, "pick clock"))
    return sorted(due, key=lambda item: item.at)


def first_due(state: State, until: datetime, heard_all: bool = True) -> Due | None:
    due = (
        item for item in upcoming(state) if item.at <= until and (heard_all or item.what not in ON_SILENCE)
    )
    return next(due, None)


def next_instant(state: State) -> Due | None:
    return next((due for due in upcoming(state) if due.what == "instant"), None)


def oldest_open(state: State) -> datetime:
    """Since when a message, or an edit of one, can still count."""
    if state.study:
        posted = (t.posted_at for t in state.study.fixtures.values() if t.status == "scheduled")
        return min(filter(None, posted), default=state.study.read_at or state.started_at)
    # An edit belongs to the week of its message, which begins as the window before it closes.
    weeks = list(state.weeks.values())
    ended = [week for week in weeks[:-1] if "final" in week.passed]
    return ended[-1].times["predictions"] if ended else state.started_at


def _of_study(state: State) -> Iterator[Due]:
    study, hours = state.the_study, state.rules.settings.reminder_hours
    unreminded = [tracked.fixture.kickoff for tracked in study.open.values() if not tracked.reminded]
    if unreminded and hours:
        yield Due(min(unreminded) - timedelta(hours=hours), "batch reminder")
    if kickoffs := [
        tracked.fixture.kickoff for group in (study.open, study.unposted) for tracked in group.values()
    ]:
        yield Due(min(kickoffs), "kickoff")


def _of_week(state: State, week: Week) -> Iterator[Due]:
    settings = state.rules.settings
    card = cards.waiting_card(state, "waivers", str(week.number))
    if card and settings.silence_approves_hours is not None:
        moment = week.times["lineups"] - timedelta(hours=settings.silence_approves_hours)
        # A card that came after that moment has had no silence.
        if card.opened_at < moment:
            yield Due(moment, "silence", week.number)
    notice = timedelta(hours=settings.reminder_hours)
    for instant in DEADLINES:
        if instant not in week.passed:
            reminder = week.times[instant] - notice
            if notice and instant not in week.reminded and reminder > week.opened_at:
                yield Due(reminder, "reminder", week.number, instant)
            yield Due(week.times[instant], "instant", week.number, instant)


class Read(NamedTuple):
    at: datetime
    week: int
    purpose: Purpose


def feed_reads(state: State, now: datetime) -> list[Read]:
    """The next read of the feed for each week and purpose that still needs one."""
    if not state.rules.has_feed:
        return []
    reads = [Read(history.asked_at, *key) for key, history in state.feed.items() if history.asked_at]
    for number in sorted({*state.weeks, *state.season_weeks}):
        week = state.weeks.get(number)
        if week and week.scored_at and _recheck_is_over(state, week):
            continue
        times = state.times(number)
        if moment := _next_projections(state, number, now):
            reads.append(Read(moment, number, "projections"))
        if not state.paused_since or (week and "final" in week.passed):
            reads.append(Read(_next_points(state, number), number, "points"))
        if times["packet"] > now:
            break
    earliest: dict[tuple[int, Purpose], Read] = {}
    for read in sorted(reads, key=lambda read: read.at):
        earliest.setdefault((read.week, read.purpose), read)
    return list(earliest.values())


def _retry(history: FeedHistory) -> datetime | None:
    if history.failures and history.tried_at:
        return history.tried_at + min(FIRST_RETRY * (1 << min(history.failures - 1, 10)), LONGEST_RETRY)
    return None


def _next_projections(state: State, number: int, now: datetime) -> datetime | None:
    times, history = state.times(number), state.feed_history(number, "projections")
    # After the last deadline only the control's answers need numbers, and any snapshot will do.
    if now >= times["final" if not history.reads else "predictions"]:
        return None
    ahead = timedelta(minutes=state.rules.settings.fetch_ahead_minutes)
    marks = [times["packet"], *(times[instant] - ahead for instant in ("bids", "lineups", "predictions"))]
    if number == state.founding.calendar.weeks[0]:
        marks.append(state.started_at)
        if state.rules.draft:
            marks.append(to_utc(state.rules.draft.starts, state.rules.calendar.zone) - ahead)
    waiting = [mark for mark in marks if history.tried_at is None or mark > history.tried_at]
    return min(filter(None, [*waiting, _retry(history)]), default=None)


def _next_points(state: State, number: int) -> datetime:
    final, history = state.times(number)["final"], state.feed_history(number, "points")
    if history.tried_at is None or history.tried_at < final:
        return final
    is_scored = number in state.weeks and state.weeks[number].scored_at
    hourly = not is_scored and history.tried_at - final < timedelta(days=1)
    return _retry(history) or history.tried_at + timedelta(hours=1 if hourly else 24)


def _recheck_is_over(state: State, week: Week) -> bool:
    tried_at = state.feed_history(week.number, "points").tried_at
    end = week.times["final"] + timedelta(days=state.rules.settings.recheck_days)
    return tried_at is not None and tried_at >= end
