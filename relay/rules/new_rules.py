"""Adopting an edited config, which changes the future only."""

from relay import commands, events
from relay.calendar import INSTANTS, Times, order_fault
from relay.errors import RefusedError
from relay.turn import COMMISH, Events, Turn


def adopt(turn: Turn, command: commands.ChangeRules) -> Events:
    """An open week keeps its slots, and its times but for those still ahead that the new calendar moves."""
    state, old, new = turn.state, turn.state.rules.calendar, command.rules.calendar
    if command.rules == state.rules:
        return
    if state.bracket and command.rules.playoff_rounds != state.rules.playoff_rounds:
        raise RefusedError("The playoffs have been drawn, so their teams and weeks can no longer change.")
    if any(
        week in state.weeks
        for weeks in set(command.rules.playoff_rounds) - set(state.rules.playoff_rounds)
        for week in weeks
    ):
        raise RefusedError("The playoffs would take a week that has begun. Raise `calendar.last_week`.")
    moved: dict[int, Times] = {}
    for week in state.weeks.values():
        before, after = old.times(week.number), new.times(week.number)
        ahead = [
            i for i in INSTANTS if i not in week.passed and before[i] != after[i] and after[i] > turn.now
        ]
        if ahead:
            moved[week.number] = {instant: after[instant] for instant in ahead}
    latest = max(state.weeks, default=0)
    times = {number: week.times | moved.get(number, {}) for number, week in state.weeks.items()}
    times |= {week: new.times(week) | state.moved.get(week, {}) for week in new.weeks if week > latest}
    if fault := order_fault(times, new.zone):
        raise RefusedError(f"The new calendar does not fit the weeks under way: {fault}. Add an override.")
    following = next((week for week in times if week > latest), None)
    if following and new != old and times[following]["bids"] <= turn.now:
        raise RefusedError(f"The new calendar puts week {following} in the past. Check `calendar.starts`.")
    yield events.RulesChanged(rules=command.rules)
    if moved:
        yield events.DeadlinesMoved(times=moved, by=COMMISH, reason="the config changed")
