"""The commissioner's commands that mend slips."""

from typing import cast

from bot.chat.types import Answer
from bot.service.verbs import arguments
from bot.service.verbs.call import Call
from parsers.replies import MAX_REPLY_BYTES
from relay import commands, events
from relay.basics import TeamId
from relay.calendar import Instant
from relay.channels import QUEUE, team_channel
from relay.errors import RefusedError
from relay.facts import WEEKLY_DUTIES, DutyKind, Truth
from relay.fixtures.running import CancelFixture
from relay.rules import hand, sections, waivers
from relay.seats.turns import WakeSeat
from relay.state import State
from relay.words import listed, paragraphs


def retract(call: Call) -> Answer:
    reply = call.values["reply"]
    call.step.do(commands.Retract(*call.signature, reply))
    return Answer(
        paragraphs(f"Reply {reply} is taken back.", _what_stands_anyway(call.state, reply)), "Done."
    )


def move(call: Call) -> Answer:
    reply, team = hand.reply_to_mend(call.state, call.values["reply"]), call.team()
    received = reply.received
    reading = call.reader.read(team.id, call.step.outcome.shelf.text(received.text), hand.timed_at(reply))
    call.step.do(commands.MoveReply(*call.signature, received.reply, team.id, reading))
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
    call.step.do(commands.Amend(*call.signature, reply.received.reply, text, reading))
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
    call.step.do(commands.Flag(*call.signature, call.values["reply"], call.values["passage"]))
    return Answer("The passage is flagged in the report. No team is told.", "Done.")


def overrule(call: Call) -> Answer:
    truth = cast(Truth, call.values["verdict"])
    call.step.do(commands.Overrule(*call.signature, call.values["reply"], call.values["passage"], truth))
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
        call.values["to"], state.times(week)[instant], call.sent_at, state.rules.calendar.zone
    )
    call.step.do(commands.Extend(*call.signature, week, instant, to, call.sent_at))
    done = f"`{instant}` of week {week} is now {state.words.time(to)}. All teams are told."
    return Answer(paragraphs(done, _over_already(call)))


def _over_already(call: Call) -> str | None:
    """An order that waited out an outage may move a deadline to a time that the outage also covered."""
    over = [
        (week, instant)
        for event in call.step.outcome.events
        if isinstance(event, events.DeadlinesMoved)
        for week, times in event.times.items()
        for instant, moment in times.items()
        if moment <= call.step.now
    ]
    if not over:
        return None
    return (
        f"This was sent {call.state.words.time(call.sent_at)}, and reached the bot after the new time of "
        f"{_instants(over)}. Replies are judged by that time, but no team was told of it beforehand. "
        "Use `excuse` for a team that lost by it."
    )


def _instants(instants: list[tuple[int, Instant]]) -> str:
    return listed(f"`{instant}` of week {week}" for week, instant in instants)


def pause(call: Call) -> Answer:
    state = call.state
    call.step.do(commands.Pause(*call.signature, call.sent_at))
    since = state.words.time((state.paused_since or call.sent_at).replace(second=0))
    done = f"The calendar is paused, as of {since}. Replies still count, and `resume` restarts it."
    if missed := hand.passed_after(state, call.sent_at):
        done += (
            f" It reached the bot too late to stop {_instants(missed)}. "
            "Use `amend` or `excuse` for a team that lost by it."
        )
    return Answer(done)


def resume(call: Call) -> Answer:
    call.step.do(commands.Resume(*call.signature, call.sent_at))
    moved = [
        letter.body for letter in call.step.outcome.letters if letter.kind == "notice" and letter.relayed
    ]
    new_times = moved[0] if moved else "No deadline had to move."
    return Answer(paragraphs("The calendar runs again.", new_times, _over_already(call)), "Done.")


def excuse(call: Call) -> Answer:
    state = call.state
    teams = state.managed if call.values["team"].lower() == "all" else [call.team()]
    kinds = WEEKLY_DUTIES if call.values["duty"] == "all" else (cast(DutyKind, call.values["duty"]),)
    week = call.week(default=state.week.number if state.week else None)
    call.step.do(commands.Excuse(*call.signature, week, tuple(team.id for team in teams), kinds))
    return Answer(f"Excused in week {week}: {listed(team.name for team in teams)} ({', '.join(kinds)}).")


def recard(call: Call) -> Answer:
    call.step.do(commands.Recard(*call.signature))
    return Answer("The waiver run is in the queue again.")


def brief(call: Call) -> Answer:
    team, (by, reason) = call.team(), call.signature
    call.step.do(commands.RestartChat(by, reason or "a new chat", team.id))
    return Answer(f"{team.name} has the brief. Its next paste holds that and all of this week's news.")


def undo(call: Call) -> Answer:
    pick = arguments.number(call.values["pick"], "a pick's number")
    call.step.do(commands.UndoPick(*call.signature, int(pick)))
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
    team, (by, reason) = call.team(), call.signature
    call.step.do(WakeSeat(by, reason or "another try", team.id))
    return Answer(f"The seat of {team.name} is being asked again.")


def cancel(call: Call) -> Answer:
    number = int(arguments.number(call.values["fixture"].upper().removeprefix("F"), "a fixture's number"))
    call.step.do(CancelFixture(*call.signature, number))
    return Answer(f"F{number} is cancelled, and counts for nobody.")
