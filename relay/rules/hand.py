"""The commissioner's hand. Each mend is a new event with a reason; none edits the log."""

from collections import defaultdict
from datetime import datetime

from relay import commands, events
from relay.basics import ReplyId, TeamId
from relay.calendar import INSTANTS, Instant, Times, in_sequence, order_fault
from relay.errors import RefusedError
from relay.rules import cards, duties, lineups, replies, trades, waivers
from relay.state import Reply, State
from relay.turn import Events, Turn


def reply_to_mend(state: State, reply_id: ReplyId) -> Reply:
    reply = state.replies.get(reply_id)
    if reply is None:
        raise RefusedError(f"There is no reply {reply_id}. Its receipt names it, and `replies` lists them.")
    if reply.retracted:
        raise RefusedError(f"Reply {reply_id} has been taken back already.")
    if reply.received.origin == "control":
        raise RefusedError(f"Reply {reply_id} is the control's, which follows its rule alone.")
    return reply


def retract(
    turn: Turn, command: commands.Retract | commands.MoveReply, moved_to: TeamId | None = None
) -> Events:
    state = turn.state
    reply = reply_to_mend(state, command.reply)
    team, week = reply.received.team, state.weeks.get(reply.received.week or 0)
    yield events.ReplyRetracted(reply=command.reply, by=command.by, reason=command.reason, moved_to=moved_to)
    yield from cards.close_card(state, "doubt", command.reply, f"{command.by.name} took the reply back")
    yield from trades.undo(state, command.reply)
    if week:
        yield from lineups.keep_current(state, week, team)
        for instant in INSTANTS:
            if instant in week.passed and not (instant == "bids" and week.waivers_settled):
                yield from duties.log_missed(state, week, [team], instant)


def move_reply(turn: Turn, command: commands.MoveReply) -> Events:
    reply = reply_to_mend(turn.state, command.reply)
    received, team = reply.received, turn.state.teams[command.to]
    if team.control or team.id == received.team:
        raise RefusedError(f"Reply {command.reply} cannot be moved to {team.name}. Name another team.")
    yield from retract(turn, command, moved_to=team.id)
    moved = commands.TakeReply(
        team.id, received.author, timed_at(reply), turn.shelf.text(received.text), command.reading,
        origin="moved", thinking_cut=received.thinking_cut, follows=command.reply, reason=command.reason,
    )  # fmt: skip
    yield from replies.take(turn, moved)


def amend(turn: Turn, command: commands.Amend) -> Events:
    """The amendment has its reply's time and is later in the log, so its sections stand over those."""
    reply = reply_to_mend(turn.state, command.reply)
    amended = commands.TakeReply(
        reply.received.team, command.by, timed_at(reply), command.text, command.reading,
        origin="amended", follows=command.reply, reason=command.reason,
    )  # fmt: skip
    yield from cards.close_card(turn.state, "doubt", command.reply, f"{command.by.name} amended the reply")
    yield from replies.take(turn, amended)


def timed_at(reply: Reply) -> datetime:
    return reply.held.sent_at if reply.held else reply.received.sent_at


def _season(state: State) -> dict[int, Times]:
    return {week: dict(state.times(week)) for week in sorted({*state.weeks, *state.season_weeks})}


def _has_passed(state: State, week: int, instant: Instant) -> bool:
    return week in state.weeks and instant in state.weeks[week].passed


def extend(turn: Turn, command: commands.Extend) -> Events:
    state, season = turn.state, _season(turn.state)
    if command.week not in season:
        raise RefusedError(
            f"Week {command.week} is not played. The season has weeks {min(season)} to {max(season)}."
        )
    if _has_passed(state, command.week, command.instant):
        raise RefusedError(
            f"`{command.instant}` of week {command.week} has passed, and what was sealed may have been seen. "
            "Use `amend` or `excuse` for a team that lost by it."
        )
    to, standing = state.words.time(command.to), season[command.week][command.instant]
    if command.to <= command.sent_at:
        raise RefusedError(f"{to} is in the past. Give a later time.")
    if command.to <= turn.now and command.to < standing:
        raise RefusedError(
            f"{to} passed before this reached the bot, so no team could be warned. "
            f"`{command.instant}` of week {command.week} stays at {state.words.time(standing)}."
        )
    season[command.week][command.instant] = command.to
    if fault := order_fault(season, state.rules.calendar.zone):
        raise RefusedError(f"{fault}. Move the later one first.")
    times = {command.week: {command.instant: command.to}}
    yield events.DeadlinesMoved(times=times, by=command.by, reason=command.reason)


def passed_after(state: State, moment: datetime) -> list[tuple[int, Instant]]:
    return [
        (week.number, instant)
        for week in state.weeks.values()
        for instant in INSTANTS
        if instant in week.passed and week.times[instant] > moment
    ]


def _refuse_if_overtaken(state: State, sent_at: datetime, by: str) -> None:
    # Some platforms stamp whole seconds.
    if state.switched_at and sent_at < state.switched_at.replace(microsecond=0):
        raise RefusedError(
            f"This was sent before the `{by}` of {state.words.time(state.switched_at)}, which stands. "
            "Send it again if you still mean it."
        )


def pause(turn: Turn, command: commands.Pause) -> Events:
    """It counts from when it was sent, but reopens nothing: what was sealed may have been seen."""
    state, sent_at = turn.state, command.sent_at
    if state.paused_since:
        raise RefusedError(f"The calendar has been paused since {state.words.time(state.paused_since)}.")
    _refuse_if_overtaken(state, sent_at, by="resume")
    since = max([sent_at, *(state.times(week)[instant] for week, instant in passed_after(state, sent_at))])
    yield events.CalendarPaused(sent_at=sent_at, since=since, by=command.by, reason=command.reason)


def resume(turn: Turn, command: commands.Resume) -> Events:
    """An instant that fell in the pause moves by its length, and so does any that it would overtake."""
    state, season = turn.state, _season(turn.state)
    if (since := state.paused_since) is None:
        raise RefusedError("The calendar is not paused.")
    _refuse_if_overtaken(state, command.sent_at, by="pause")
    # A reply that overtook the order was judged as in the pause, so the pause lasted that long for all.
    judged = (reply.received for reply in state.replies.values() if reply.received.origin != "control")
    until = max([since, command.sent_at, *(min(reply.sent_at, turn.now) for reply in judged)])
    moved: dict[int, Times] = defaultdict(dict)
    before = defaultdict(list)
    for earlier, later in in_sequence(season):
        before[later].append(earlier)
    for week in season:
        for instant in INSTANTS:
            floor = max([until, *(season[w][i] for w, i in before[week, instant])])
            if not _has_passed(state, week, instant) and since < season[week][instant] <= floor:
                season[week][instant] = moved[week][instant] = season[week][instant] + (until - since)
    if moved:
        yield events.DeadlinesMoved(times=dict(moved), by=command.by, reason=command.reason)
    yield events.CalendarResumed(sent_at=command.sent_at, by=command.by, reason=command.reason)


def excuse(turn: Turn, command: commands.Excuse) -> Events:
    if command.week not in turn.state.weeks:
        raise RefusedError(f"Week {command.week} has not begun, so nothing is owed for it.")
    yield events.DutiesExcused(
        week=command.week, teams=command.teams, kinds=command.kinds, by=command.by, reason=command.reason
    )


def recard(turn: Turn, command: commands.Recard) -> Events:
    state = turn.state
    week = next((week for week in state.weeks.values() if week.waivers_undecided), None)
    if week is None or cards.waiting_card(state, "waivers", str(week.number)):
        raise RefusedError("No rejected waiver run is waiting to be carded again.")
    yield events.RunRecarded(week=week.number, by=command.by, reason=command.reason)
    yield from waivers.open_card(state, week)


def restart_chat(turn: Turn, command: commands.RestartChat) -> Events:
    if turn.state.teams[command.team].control:
        raise RefusedError("The control has no chat to brief.")
    yield events.BriefSent(team=command.team, restarted_by=command.by, reason=command.reason)
