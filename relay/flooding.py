"""The limit on a flooding channel. It spares receipts, and never a move: a reply with one always counts."""

from datetime import timedelta

from relay import events
from relay.commands import TakeReply
from relay.rules import replies, sections
from relay.state import State
from relay.turn import Events, Turn

REPLIES_A_MINUTE = 20
CALM_AGAIN = timedelta(minutes=10)


def take_reply(turn: Turn, command: TakeReply) -> Events:
    state, key = turn.state, f"flood {command.team}"
    if key in state.alerts and not _wrote_within(state, command, 1, CALM_AGAIN):
        yield events.AlertCleared(key=key)
    is_flood = _wrote_within(state, command, REPLIES_A_MINUTE, timedelta(minutes=1))
    if is_flood and key not in state.alerts:
        yield events.AlertRaised(
            key=key,
            text=f"The channel of {state.teams[command.team].name} has had over {REPLIES_A_MINUTE} messages "
            "in a minute. More get a receipt only if they hold a move. Stop whatever is writing there.",
        )
    if is_flood and not sections.touched(command.reading) and not command.reading.ranking:
        text = turn.shelf.put(command.text)
        yield events.MessageUnanswered(
            team=command.team, sent_at=command.sent_at, author=command.author, text=text
        )
    else:
        yield from replies.take(turn, command)


def _wrote_within(state: State, command: TakeReply, count: int, period: timedelta) -> bool:
    earlier = state.teams[command.team].replies
    return (
        len(earlier) >= count
        and abs(command.sent_at - state.replies[earlier[-count]].received.sent_at) < period
    )
