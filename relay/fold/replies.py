"""Applies the events of a reply and its sections."""

from datetime import datetime

from relay import events
from relay.fold import mail
from relay.fold.registry import applies
from relay.state import Reply, State


@applies(events.ReplyReceived)
def _received(state: State, event: events.ReplyReceived, at: datetime) -> None:
    state.replies[event.reply] = Reply(event)
    state.teams[event.team].replies.append(event.reply)
    for part in event.parts:
        known = state.messages.get(part.message)
        if known is None or state.replies[known].received.sent_at <= event.sent_at:
            state.messages[part.message] = event.reply
    if event.fingerprint and event.week is not None:
        seen = state.weeks[event.week].fingerprints
        if event.fingerprint not in seen or state.replies[seen[event.fingerprint]].retracted:
            seen[event.fingerprint] = event.reply


@applies(events.ReplyHeld)
def _held(state: State, event: events.ReplyHeld, at: datetime) -> None:
    state.replies[event.reply].held = event


@applies(events.ReplyJudged)
def _judged(state: State, event: events.ReplyJudged, at: datetime) -> None:
    reply = state.replies[event.reply]
    received = reply.received
    if reply.judged is None:
        mail.withhold_reply(state, received)
    reply.judged = event
    if received.week is not None:
        state.weeks[received.week].entries[received.team].attempted.update(event.first_attempts)
    mail.forget_mended_receipts(state, received.team, event.counted)


@applies(events.ReplyRetracted)
def _retracted(state: State, event: events.ReplyRetracted, at: datetime) -> None:
    reply = state.replies[event.reply]
    reply.retracted = True
    received = reply.received
    if reply.judged and received.week is not None:
        state.weeks[received.week].entries[received.team].attempted -= set(reply.judged.first_attempts)
    mail.forget_reply(state, received.team, event.reply)


@applies(events.BidsPlaced)
def _bids_placed(state: State, event: events.BidsPlaced, at: datetime) -> None:
    state.weeks[event.week].entries[event.team].bids.append(event)


@applies(events.LineupSet)
def _lineup_set(state: State, event: events.LineupSet, at: datetime) -> None:
    state.weeks[event.week].entries[event.team].lineups.append(event)


@applies(events.ReserveNamed)
def _reserve_named(state: State, event: events.ReserveNamed, at: datetime) -> None:
    state.weeks[event.week].entries[event.team].reserve.append(event)


@applies(events.PicksMade)
def _picks_made(state: State, event: events.PicksMade, at: datetime) -> None:
    state.weeks[event.week].entries[event.team].picks.append(event)


@applies(events.QuestionsAsked)
def _questions_asked(state: State, event: events.QuestionsAsked, at: datetime) -> None:
    state.weeks[event.week].entries[event.team].questions.append(event)
