"""Receipts, cards, alerts and the observers' mirror."""

from dataclasses import replace

from relay import events
from relay.basics import ReplyId, TeamId
from relay.channels import QUEUE, mirror_channel, team_channel
from relay.letters import commissioner
from relay.letters.letter import Letter
from relay.letters.post.registry import Letters, on
from relay.letters.team.receipt import receipt
from relay.seats.events import SeatAnswered
from relay.state import State
from relay.turn import COMMISH, Turn
from relay.viewing import team_view


def _as_receipt(state: State, letter: Letter) -> Letter:
    return (
        replace(letter, channel=QUEUE, relayed=False)
        if state.rules.settings.receipts == "commissioner"
        else letter
    )


def _about_reply(state: State, team: TeamId, reply: ReplyId | None, body: str) -> Letter:
    title = f"Receipt for {state.teams[team].name}" + (f", reply {reply}" if reply else "")
    return _as_receipt(state, Letter(team_channel(team), "receipt", title, body, reply=reply))


@on(events.ReplyJudged)
def _receipt(turn: Turn, event: events.ReplyJudged) -> Letters:
    state, received = turn.state, turn.state.replies[event.reply].received
    view = team_view(state, received.team, state.weeks.get(received.week or 0))
    letter = receipt(view, event.reply, event.counted, event.remarks)
    if received.origin == "amended":
        letter = replace(letter, title=f"{letter.title} (the commissioner's reading of {received.follows})")
    yield _as_receipt(state, replace(letter, relayed=letter.relayed and received.origin != "control"))


@on(events.ReplyHeld)
def _held(turn: Turn, event: events.ReplyHeld) -> Letters:
    if event.doubt == "second reading":
        return  # The team's question stands until the commissioner decides.
    what = "The late-edited part of this reply" if event.doubt == "late edit" else "This reply"
    body = f"{what} is held for the commissioner, and does not count unless approved."
    yield _about_reply(turn.state, turn.state.replies[event.reply].received.team, event.reply, body)


@on(events.MessageUnreadable)
def _unreadable(turn: Turn, event: events.MessageUnreadable) -> Letters:
    yield _about_reply(
        turn.state, event.team, None, f"Nothing was read, and nothing has changed. {event.why}"
    )


@on(events.ReplyRetracted)
def _retracted(turn: Turn, event: events.ReplyRetracted) -> Letters:
    body = "The commissioner has taken this reply back. What stood before it stands again."
    yield _about_reply(turn.state, turn.state.replies[event.reply].received.team, event.reply, body)


@on(events.CardOpened)
def _card(turn: Turn, event: events.CardOpened) -> Letters:
    yield commissioner.card(event)


@on(events.CardDecided)
def _card_decided(turn: Turn, event: events.CardDecided) -> Letters:
    card = turn.state.cards[event.card]
    yield commissioner.verdict(card)
    held = turn.state.replies[card.opened.about].held if card.opened.kind == "doubt" else None
    if held and held.doubt != "second reading" and not event.approved:
        reply = held.reply
        body = "The commissioner has ruled that what was held does not count."
        yield _about_reply(turn.state, turn.state.replies[reply].received.team, reply, body)


@on(events.CardClosed)
def _card_closed(turn: Turn, event: events.CardClosed) -> Letters:
    yield commissioner.verdict(turn.state.cards[event.card], event.why)


@on(events.AlertRaised)
def _alert(turn: Turn, event: events.AlertRaised) -> Letters:
    yield commissioner.alert(event.text)


@on(events.DutiesExcused)
def _excused(turn: Turn, event: events.DutiesExcused) -> Letters:
    if event.by == COMMISH:
        yield commissioner.alert(
            f"Week {event.week}: all are excused ({', '.join(event.kinds)}), as {event.reason}."
        )


@on(events.MirrorReleased)
def _mirror(turn: Turn, event: events.MirrorReleased) -> Letters:
    title = f"{event.author}, {turn.state.words.time(event.sent_at)}"
    yield Letter(mirror_channel(event.team), "mirror", title, turn.shelf.text(event.text))


@on(events.EntriesListed)
def _entries_listed(turn: Turn, event: events.EntriesListed) -> Letters:
    yield commissioner.entry_sheet(event.entries)


@on(SeatAnswered)
def _seat_answered(turn: Turn, event: SeatAnswered) -> Letters:
    title = f"{turn.state.rules.models[event.team].model} answers"
    yield Letter(team_channel(event.team), "seat", title, turn.shelf.text(event.text or ""))
