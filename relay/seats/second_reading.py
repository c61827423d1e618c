"""A model's proposed reading of an unclear reply. Only the commissioner can make it count."""

from dataclasses import dataclass

from relay import commands
from relay.basics import ReplyId
from relay.events import ReplyHeld
from relay.letters.evidence import evidence
from relay.moves import Question, Reading
from relay.rules import cards, hand
from relay.seats.events import SecondReadingTried, Usage
from relay.state import State
from relay.turn import Events, Turn
from relay.words import paragraphs, quoted, section


@dataclass(frozen=True)
class ProposeReading(commands.Command):
    """Without a `reading`, `why` says why there is none."""

    reply: ReplyId
    answer: str
    usage: Usage
    reading: Reading | None = None
    quotes: tuple[str, ...] = ()
    why: str | None = None


def open_questions(state: State, reply: ReplyId) -> list[Question]:
    received = state.replies[reply].received
    week = state.weeks.get(received.week or 0)
    asked = state.questions(week, received.team) if week else ()
    return [question for question in asked if question.span and question.span.reply == reply]


def unclear_replies(state: State) -> list[ReplyId]:
    """Those with open questions that have had no second reading."""
    week = state.week
    spans = (
        (question.span for team in state.teams for question in state.questions(week, team)) if week else ()
    )
    replies = dict.fromkeys(span.reply for span in spans if span and span.reply in state.replies)
    return [
        reply for reply in replies if reply not in state.seats.read_twice and not state.replies[reply].held
    ]


def propose(turn: Turn, command: ProposeReading) -> Events:
    state, reply = turn.state, turn.state.replies[command.reply]
    questions = [] if reply.held else open_questions(state, command.reply)
    why = command.why or (None if questions else "its questions have been answered")
    text = turn.shelf.put(command.answer) if command.answer else None
    yield SecondReadingTried(reply=command.reply, text=text, usage=command.usage, why=why)
    if why or command.reading is None:
        return
    team = state.teams[reply.received.team]
    yield ReplyHeld(
        reply=command.reply, reading=command.reading, sent_at=hand.timed_at(reply), doubt="second reading"
    )
    card = paragraphs(
        section("The reader asked", (f"- {question.text}" for question in questions)),
        section(
            "A model proposes",
            (f"- {i.kind}: {i.meaning}" for i in evidence(command.reading, state.words, team.id)),
        ),
        section("From these words of the reply", map(quoted, command.quotes)),
        "Approve to count this as the team's. Reject to leave the question with the team.",
    )
    yield from cards.open_card(
        state, "doubt", command.reply, f"Second reading of {team.name}'s reply {command.reply}", card
    )
