"""From a command to the events that it causes."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from relay import commands, events, flooding, season
from relay.errors import RefusedError
from relay.fixtures import running
from relay.letters.paste import next_paste
from relay.rules import (
    alerts,
    annotations,
    corrections,
    draft,
    entry_sheet,
    feed,
    hand,
    new_rules,
    replies,
    trades,
    waivers,
)
from relay.seats import recall, second_reading, turns
from relay.turn import Events, Turn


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


_HANDLERS: dict[type[commands.Command], Callable[[Turn, Any], Events]] = {
    commands.Tick: season.tick,
    commands.ChangeRules: new_rules.adopt,
    commands.RecordFeed: feed.record,
    commands.RecordFeedFailure: feed.record_failure,
    commands.TakeReply: flooding.take_reply,
    commands.RefuseMessage: _refuse_message,
    commands.Decide: _decide_cards,
    commands.HandOver: _hand_over,
    commands.Alert: lambda turn, command: alerts.raise_once(turn.state, command.text, command.key),
    commands.ClearAlert: lambda turn, command: alerts.clear(turn.state, command.key),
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
    commands.AskFeed: feed.ask,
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
