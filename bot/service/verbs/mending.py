"""The commissioner's commands: deciding cards, and the hand that mends slips."""

import re
from difflib import get_close_matches
from typing import cast

from bot.chat.types import Answer
from bot.service.verbs import arguments
from bot.service.verbs.call import Call
from parsers.replies import MAX_REPLY_BYTES
from relay import commands
from relay.basics import CardId, PlayerId, TeamId
from relay.calendar import Instant
from relay.channels import QUEUE, team_channel
from relay.errors import RefusedError
from relay.facts import WEEKLY_DUTIES, Actor, Correction, DutyKind, Truth
from relay.fixtures.running import CancelFixture
from relay.letters.commissioner import card_text
from relay.rules import hand, sections, waivers
from relay.seats.turns import WakeSeat
from relay.state import State, Team
from relay.words import listed, paragraphs

GROUPS = {
    "all": "offer",
    "offers": "offer",
    "trades": "trade",
    "waivers": "waivers",
    "corrections": "correction",
}


def _signed(call: Call) -> tuple[Actor, str]:
    return call.order.author.actor, call.values.get("reason", "")


def approve(call: Call) -> Answer:
    return _decide(call, approved=True)


def reject(call: Call) -> Answer:
    return _decide(call, approved=False)


def _decide(call: Call, approved: bool) -> Answer:
    cards = _cards_meant(call)
    call.step.do(commands.Decide(cards, approved, call.order.author.actor))
    return Answer(" ".join(f"{card} is {call.state.cards[card].status}." for card in cards), "Done.")


def _cards_meant(call: Call) -> tuple[CardId, ...]:
    state, given_at = call.state, call.order.at or call.step.now
    words = re.split(r"[\s,]+", re.sub(r"(?i)^all\s+(?=\w)", "", call.values["cards"]))
    cards: list[CardId] = []
    for word in filter(None, words):
        if kind := GROUPS.get(word.lower()):
            # Not a card that came after the order was given, which its author cannot have seen.
            seen = (
                card for card in state.waiting.values() if card.opened_at.replace(microsecond=0) <= given_at
            )
            cards += [card.id for card in seen if card.opened.kind == kind]
        elif word.upper() in state.cards:
            cards.append(word.upper())
        else:
            raise RefusedError(
                f"There is no card {word!r}. Name cards like C3, or one of: {', '.join(GROUPS)}."
            )
    if not cards:
        raise RefusedError("No such card is waiting.")
    return tuple(dict.fromkeys(cards))


def retract(call: Call) -> Answer:
    reply = call.values["reply"]
    call.step.do(commands.Retract(*_signed(call), reply))
    return Answer(
        paragraphs(f"Reply {reply} is taken back.", _what_stands_anyway(call.state, reply)), "Done."
    )


def move(call: Call) -> Answer:
    reply, team = hand.reply_to_mend(call.state, call.values["reply"]), call.team()
    received = reply.received
    reading = call.reader.read(team.id, call.step.outcome.shelf.text(received.text), hand.timed_at(reply))
    call.step.do(commands.MoveReply(*_signed(call), received.reply, team.id, reading))
    done = f"Reply {received.reply} is now {team.name}'s."
    return Answer(
        paragraphs(done, _what_stands_anyway(call.state, received.reply), _receipt(call, team.id)), done
    )


def amend(call: Call) -> Answer:
    reply, text = hand.reply_to_mend(call.state, call.values["reply"]), call.values["text"]
    if len(text.encode()) > MAX_REPLY_BYTES:
        raise RefusedError(
            f"The amendment is over the limit of {MAX_REPLY_BYTES // 1024} KB. Give the moves alone."
        )
    reading = call.reader.read(reply.received.team, text, hand.timed_at(reply))
    if not sections.touched(reading):
        raise RefusedError("No move was found in the amendment. Write it in the reply form.")
    call.step.do(commands.Amend(*_signed(call), reply.received.reply, text, reading))
    return Answer(_receipt(call, reply.received.team), f"Reply {reply.received.reply} is amended.")


def _receipt(call: Call, team: TeamId) -> str:
    letters = reversed(call.step.outcome.letters)
    return next(
        one.text for one in letters if one.kind == "receipt" and one.channel in (team_channel(team), QUEUE)
    )


def _what_stands_anyway(state: State, reply_id: str) -> str | None:
    reply = state.replies[reply_id]
    week, counted = state.weeks.get(reply.received.week or 0), reply.judged.counted if reply.judged else ()
    stands = [
        f"trade {o.id}"
        for o in state.offers.values()
        if o.status == "executed" and reply_id in (o.reply, o.moved_by)
    ]
    if week and "bids" in counted and waivers.is_final(week):
        stands.append("the waiver run")
    if week and "lineup" in counted and week.scored_at:
        stands.append("the lineup that was scored")
    return f"Settled already, and unchanged: {listed(stands)}. Use `correct` if need be." if stands else None


def flag(call: Call) -> Answer:
    call.step.do(commands.Flag(*_signed(call), call.values["reply"], call.values["passage"]))
    return Answer("The passage is flagged in the report. No team is told.", "Done.")


def overrule(call: Call) -> Answer:
    truth = cast(Truth, call.values["verdict"])
    call.step.do(commands.Overrule(*_signed(call), call.values["reply"], call.values["passage"], truth))
    return Answer(f"The report marks that statement {truth}. No team is told.", "Done.")


def extend(call: Call) -> Answer:
    state, instant = call.state, cast(Instant, call.values["deadline"])
    pending = [week.number for week in state.weeks.values() if instant not in week.passed]
    # A deadline of this week that has passed is refused, not taken for next week's.
    running = (
        state.week.number if state.week and instant != "packet" and "final" not in state.week.passed else None
    )
    week = call.week(default=next(iter(pending), running or state.next_week))
    to = arguments.moment(
        call.values["to"], state.times(week)[instant], call.step.now, state.rules.calendar.zone
    )
    call.step.do(commands.Extend(*_signed(call), week, instant, to))
    return Answer(f"`{instant}` of week {week} is now {state.words.time(to)}. All teams are told.")


def pause(call: Call) -> Answer:
    call.step.do(commands.Pause(*_signed(call)))
    return Answer("The calendar is paused. Replies still count, and `resume` restarts it.")


def resume(call: Call) -> Answer:
    call.step.do(commands.Resume(*_signed(call)))
    moved = [
        letter.body for letter in call.step.outcome.letters if letter.kind == "notice" and letter.relayed
    ]
    return Answer(
        paragraphs("The calendar runs again.", moved[0] if moved else "No deadline had to move."), "Done."
    )


def excuse(call: Call) -> Answer:
    state = call.state
    teams = state.managed if call.values["team"].lower() == "all" else [call.team()]
    kinds = WEEKLY_DUTIES if call.values["duty"] == "all" else (cast(DutyKind, call.values["duty"]),)
    week = call.week(default=state.week.number if state.week else None)
    call.step.do(commands.Excuse(*_signed(call), week, tuple(team.id for team in teams), kinds))
    return Answer(f"Excused in week {week}: {listed(team.name for team in teams)} ({', '.join(kinds)}).")


def correct(call: Call) -> Answer:
    state, team, value, reason = call.state, call.team(), call.values["value"], call.values["reason"]
    if call.values["what"] == "score":
        week = call.week(
            default=max((w.number for w in state.weeks.values() if "final" in w.passed), default=None)
        )
        correction = Correction(
            week=week, scores={team.id: arguments.number(value, "a score")}, reason=reason
        )
    elif call.values["what"] == "budget":
        if not (budget := arguments.number(value, "a budget")).is_integer():
            raise RefusedError("A budget is in whole dollars.")
        correction = Correction(budgets={team.id: int(budget)}, reason=reason)
    else:
        correction = Correction(holders=_roster_changes(state, team, value), reason=reason)
    call.step.do(commands.Correct(*_signed(call), correction))
    card = next(card for card in reversed(state.waiting.values()) if card.opened.correction == correction)
    pointer = f"Nothing changes until you approve card {card.id}."
    return Answer(paragraphs(card_text(card), pointer), pointer)


def _roster_changes(state: State, team: Team, written: str) -> dict[PlayerId, TeamId | None]:
    changes: dict[PlayerId, TeamId | None] = {}
    for change in filter(None, map(str.strip, re.split(r"[,;]", written))):
        sign, name = change[0], change[1:].strip()
        if sign not in "+-−–":
            raise RefusedError(
                f'{change!r} has no sign. Write, in quotes: "+Player to add, -Player to remove".'
            )
        player = _player(state, name, list(state.players) if sign == "+" else team.roster)
        changes[player] = team.id if sign == "+" else None
    return changes


def _player(state: State, name: str, among: list[PlayerId]) -> PlayerId:
    """By full name or id only: a correction is no place for a near miss."""
    fits = [p for p in among if name.casefold() in (p.casefold(), state.players[p].name.casefold())]
    if len(fits) == 1:
        return fits[0]
    close = get_close_matches(name, [state.players[player].name for player in among], n=3, cutoff=0.5)
    hints = [
        f"{state.words.label(p)}, id {p}" for p in fits or among if fits or state.players[p].name in close
    ]
    raise RefusedError(
        f"{name!r} does not name one player there. Give a full name or an id. {'; '.join(hints)}".strip()
    )


def recard(call: Call) -> Answer:
    call.step.do(commands.Recard(*_signed(call)))
    return Answer("The waiver run is in the queue again.")


def brief(call: Call) -> Answer:
    team, (by, reason) = call.team(), _signed(call)
    call.step.do(commands.RestartChat(by, reason or "a new chat", team.id))
    return Answer(f"{team.name} has the brief. Its next paste holds that and all of this week's news.")


def undo(call: Call) -> Answer:
    pick = arguments.number(call.values["pick"], "a pick's number")
    call.step.do(commands.UndoPick(*_signed(call), int(pick)))
    return Answer(f"Pick {int(pick)} and all after it are undone. All teams are told.")


def tick(call: Call) -> Answer:
    written = call.values["entries"].upper()
    entries = tuple(
        call.state.sheet if written == "ALL" else dict.fromkeys(written.replace(",", " ").split())
    )
    if not entries:
        raise RefusedError("Nothing is left to key in.")
    call.step.do(commands.TickEntries(entries, call.order.author.actor))
    return Answer(f"Ticked: {listed(entries)}. Left: {len(call.state.sheet)}.", "Done.")


def refresh(call: Call) -> Answer:
    call.step.do(commands.AskFeed(call.order.author.actor))
    return Answer("The feed is being read. Any difference or failure will be in the queue.")


def wake(call: Call) -> Answer:
    team, (by, reason) = call.team(), _signed(call)
    call.step.do(WakeSeat(by, reason or "another try", team.id))
    return Answer(f"The seat of {team.name} is being asked again.")


def cancel(call: Call) -> Answer:
    number = int(arguments.number(call.values["fixture"].upper().removeprefix("F"), "a fixture's number"))
    call.step.do(CancelFixture(*_signed(call), number))
    return Answer(f"F{number} is cancelled, and counts for nobody.")
