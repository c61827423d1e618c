"""From a command to the events that it causes."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from relay import commands, events, flooding, season
from relay.calendar import INSTANTS, Times, order_fault
from relay.errors import RefusedError
from relay.fixtures import running
from relay.letters.paste import next_paste
from relay.rules import (
    annotations,
    corrections,
    draft,
    drift,
    entry_sheet,
    hand,
    replies,
    scoring,
    trades,
    waivers,
)
from relay.seats import recall, second_reading, turns
from relay.turn import COMMISH, Events, Turn

NO_OWNERSHIP = "feed has no ownership"


def decide(turn: Turn, command: commands.Command) -> Events:
    return with_entries(turn, chain(_HANDLERS[type(command)](turn, command), season.advance(turn)))


def with_entries(turn: Turn, happenings: Events) -> Events:
    """Each event, followed by what it leaves to key in on a league site."""
    for event in happenings:
        yield event
        yield from entry_sheet.follow(turn.state, event)


def _decide_cards(turn: Turn, command: commands.Decide) -> Events:
    """The first word on a card decides it. A later one, or one on a closed card, changes nothing."""
    state = turn.state
    for card_id in command.cards:
        if card_id not in state.waiting:
            continue
        card = state.waiting[card_id].opened
        yield events.CardDecided(card=card_id, approved=command.approve, by=command.by)
        match card.kind, command.approve:
            case "offer", approved:
                yield from trades.move(
                    state, state.offers[card.about], "forwarded" if approved else "rejected"
                )
            case "trade", True:
                yield from trades.approve(state, state.offers[card.about])
            case "trade", False:
                yield from trades.move(state, state.offers[card.about], "vetoed")
            case "waivers", True:
                yield from waivers.settle(state.weeks[int(card.about)])
            case "doubt", True if held := state.replies[card.about].held:
                yield from replies.take_held(state, held)
            case "correction", True:
                yield from corrections.make(state, card, command.by)
        # The next card must be judged on what this one has changed.
        yield from season.advance(turn)


def _change_rules(turn: Turn, command: commands.ChangeRules) -> Events:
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


def _record_feed(turn: Turn, command: commands.RecordFeed) -> Events:
    state, figures = turn.state, command.figures
    if changed := tuple(player for player in command.players if state.players.get(player.id) != player):
        yield events.PlayersUpdated(players=changed)
    yield events.FeedRead(
        week=figures.week,
        purpose=command.purpose,
        fetched_at=command.fetched_at,
        figures=turn.shelf.put(
            (figures if command.purpose == "points" else figures.without_points()).to_bytes()
        ),
        sources={name: turn.shelf.put(raw) for name, raw in command.sources.items()},
        kickoffs=figures.kickoffs,
        gameless=figures.is_gameless,
        site_scores=command.site.scores if command.site else {},
    )
    yield from _clear_alert(turn, commands.ClearAlert("feed"))
    if state.control and figures.has_projections and not figures.has_ownership:
        text = "The feed has no ownership figures, so the control uses rank in their place."
        yield from _alert(turn, commands.Alert(text, NO_OWNERSHIP))
    elif figures.has_ownership:
        yield from _clear_alert(turn, commands.ClearAlert(NO_OWNERSHIP))
    week = state.weeks.get(figures.week) if command.purpose == "points" else None
    if week:
        yield from scoring.recheck(turn, week) if week.scored_at else scoring.score(turn, week, True)
    if command.site:
        yield from drift.check(state, command.site)


def _ask_feed(turn: Turn, command: commands.AskFeed) -> Events:
    if not turn.state.rules.has_feed:
        raise RefusedError("This league has no feed. Give it one under `feed` in the config.")
    yield events.FeedReadAsked(by=command.by)


def _record_feed_failure(turn: Turn, command: commands.RecordFeedFailure) -> Events:
    yield events.FeedFailed(week=command.week, purpose=command.purpose, why=command.why)
    text = f"The feed could not be read for week {command.week}, so the last snapshot stands. {command.why}"
    yield from _alert(turn, commands.Alert(text, "feed"))


def _refuse_message(turn: Turn, command: commands.RefuseMessage) -> Events:
    yield events.MessageUnreadable(
        team=command.team, message=command.message, sent_at=command.sent_at, why=command.why
    )


def _hand_over(turn: Turn, command: commands.HandOver) -> Events:
    if command.team in turn.state.rules.models:
        raise RefusedError(f"{turn.state.teams[command.team].name} is played by API, and needs no paste.")
    paste = next_paste(turn.state, turn.shelf, command.team)
    if paste is None:
        again = " `next again` repeats the last paste." if turn.state.teams[command.team].last_paste else ""
        raise RefusedError(f"There is nothing new for {turn.state.teams[command.team].name}.{again}")
    yield events.PasteHandedOver(team=command.team, text=turn.shelf.put(paste), by=command.by)


def _alert(turn: Turn, command: commands.Alert) -> Events:
    if command.key not in turn.state.alerts:
        yield events.AlertRaised(text=command.text, key=command.key)


def _clear_alert(turn: Turn, command: commands.ClearAlert) -> Events:
    if command.key in turn.state.alerts:
        yield events.AlertCleared(key=command.key)


_HANDLERS: dict[type[commands.Command], Callable[[Turn, Any], Events]] = {
    commands.Tick: season.tick,
    commands.ChangeRules: _change_rules,
    commands.RecordFeed: _record_feed,
    commands.RecordFeedFailure: _record_feed_failure,
    commands.TakeReply: flooding.take_reply,
    commands.RefuseMessage: _refuse_message,
    commands.Decide: _decide_cards,
    commands.HandOver: _hand_over,
    commands.Alert: _alert,
    commands.ClearAlert: _clear_alert,
    commands.Retract: hand.retract,
    commands.MoveReply: hand.move_reply,
    commands.Amend: hand.amend,
    commands.Flag: annotations.flag,
    commands.Overrule: annotations.overrule,
    commands.Extend: hand.extend,
    commands.Pause: hand.pause,
    commands.Resume: hand.resume,
    commands.Excuse: hand.excuse,
    commands.Correct: lambda turn, command: corrections.propose(turn.state, command.correction),
    commands.Recard: hand.recard,
    commands.UndoPick: draft.undo,
    commands.TickEntries: entry_sheet.tick,
    commands.AskFeed: _ask_feed,
    turns.AskSeat: turns.ask,
    turns.RecordAnswer: turns.record_answer,
    turns.RecordFailure: turns.record_failure,
    turns.WakeSeat: turns.wake,
    second_reading.ProposeReading: second_reading.propose,
    recall.RecordRecall: recall.record,
    running.RecordCatalogue: running.record,
    running.RecordCatalogueFailure: running.record_failure,
    running.JoinStudy: running.join,
    running.CancelFixture: running.cancel,
    commands.RestartChat: hand.restart_chat,
}
