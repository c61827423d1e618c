"""Holds a finished season against what the platform and the people know. A finding is (kind, words)."""

from collections import Counter, defaultdict

from relay import events
from relay.basics import digest
from relay.channels import QUEUE
from storage import log
from storage.verify import verify
from tests.proof import pond
from tests.proof.flaky_chat import revision
from tests.proof.referee import Referee


def findings(league, database, state, chat, notes, commissioner):
    with database.reading() as connection:
        record = [(stored.at, stored.decode()) for stored in log.read(connection, pond.LEAGUE)]
        yield from (("replay", fault) for fault in verify(connection, pond.LEAGUE).faults)
    logged = defaultdict(list)
    referee = Referee(league, notes, commissioner.orders)
    for at, event in record:
        logged[type(event)].append(event)
        referee.follow(at, event)
    referee.compare(state)
    yield from referee.findings
    yield from _replies(logged, chat, notes)
    yield from _cards(logged, commissioner.verdicts)
    yield from _orders(commissioner.orders, referee.obeyed, chat)
    yield from _deadlines(logged, state.rules.calendar.weeks)
    yield from _posts(logged, chat)


def _replies(logged, chat, notes):
    """An overwritten text may go unheard, but not once the bot has acknowledged it."""
    received = [event for event in logged[events.ReplyReceived] if event.parts]
    times = Counter((event.parts[0].message, event.sent_at) for event in received)
    answered = {letter.reply for letter in logged[events.LetterWritten] if letter.kind == "receipt"}
    for note in notes:
        key = revision(note.message)
        if times[key] > 1:
            yield "twice", f"{key} was taken {times[key]} times"
        if not times[key] and (chat.history[note.message.id] == note.message or key in chat.acknowledged):
            yield "lost", f"{key} is not in the log"
    yield from (
        ("lost", f"{event.reply} has no receipt") for event in received if event.reply not in answered
    )


def _cards(logged, verdicts):
    ends = Counter(event.card for event in (*logged[events.CardDecided], *logged[events.CardClosed]))
    yield from (("lost", f"the word on {card} ended nothing") for card in verdicts if not ends[card])
    yield from (("twice", f"{card} ended {count} times") for card, count in ends.items() if count > 1)
    for event in logged[events.CardDecided]:
        if verdicts.get(event.card) != event.approved:
            yield "moves", f"{event.card} was not decided as the commissioner said"


def _orders(orders, obeyed, chat):
    """Other orders may rightly be refused, as they depend on when they reach the bot."""
    for key, given in orders.items():
        if obeyed[key] > 1:
            yield "twice", f"order {key} was obeyed {obeyed[key]} times"
        if not obeyed[key] and given.order.verb in ("retract", "move", "amend", "excuse", "brief"):
            yield "lost", f"order {key}, {given.order.verb}, was not obeyed"
    if (answers := sum(post.kind == "answer" for post in chat.posts[QUEUE])) != len(orders):
        yield "twice" if answers > len(orders) else "lost", f"{len(orders)} orders have {answers} answers"


def _deadlines(logged, weeks):
    passed = [(event.week, event.instant) for event in logged[events.DeadlinePassed]]
    if passed != [(week, name) for week in weeks for name in list(pond.FIRST_WEEK)[1:]]:
        yield "deadline", f"the deadlines passed as {passed}"
    if (scored := sorted(event.week for event in logged[events.WeekScored])) != weeks:
        yield "deadline", f"the weeks scored were {scored}"


def _posts(logged, chat):
    written = defaultdict(list)
    for letter in logged[events.LetterWritten]:
        written[letter.channel].append(letter.text)
    for channel in sorted({*written, *chat.posts}):
        shown = [digest(post.text) for post in chat.posts[channel] if post.kind != "answer"]
        if shown != written[channel]:
            yield (
                "posts",
                f"{channel} shows {len(shown)} posts, which are not its {len(written[channel])} letters",
            )
