"""What goes to the commissioner's queue channel. No team reads these."""

from collections.abc import Iterable

from relay import events
from relay.channels import QUEUE
from relay.facts import Entry
from relay.letters.letter import Letter
from relay.state import Card, State
from relay.words import DEADLINE_NAMES, counted, paragraphs, section


def card_text(card: Card) -> str:
    return f"{card.id} · {card.opened.title}\n{card.opened.text}"


def card(opened: events.CardOpened) -> Letter:
    summary = "Read the attached card, then react 👍 or 👎."
    return Letter(
        QUEUE, "card", f"{opened.card} · {opened.title}", opened.text, summary=summary, card=opened.card
    )


def verdict(decided: Card, why_closed: str = "") -> Letter:
    opened = decided.opened
    if decided.by is None:
        line = f"Closed: {why_closed}."
    else:
        line = f"{'👍 Approved' if decided.status == 'approved' else '👎 Rejected'} by {decided.by.name}."
    if opened.kind == "waivers" and decided.status == "rejected":
        line += " Mend it with `retract`, `amend` or `correct` and a new card follows; `recard` repeats it."
    title = f"{opened.card} · {opened.title}"
    return Letter(QUEUE, "verdict", title, paragraphs(opened.text, line), summary=line, card=opened.card)


def digest(state: State, sent: events.RemindersSent) -> Letter:
    words = state.words
    deadline = words.time(state.weeks[sent.week].times[sent.instant])
    body = paragraphs(
        section(
            "Still owed", (f"- {words.teams[team]}: {words.duties(owed)}" for team, owed in sent.owed.items())
        ),
        f"Waiting for you: {counted(len(state.waiting), 'card')}." if state.waiting else None,
    )
    return Letter(QUEUE, "digest", f"{DEADLINE_NAMES[sent.instant]} {deadline}", body)


def alert(text: str) -> Letter:
    return Letter(QUEUE, "alert", "⚠️ For the commissioner", text)


def starters_without_points(state: State, scored: events.WeekScored) -> Letter:
    words = state.words
    lines = (
        f"- {words.teams[team]}: {words.labels(players)}" for team, players in scored.without_points.items()
    )
    return alert(
        section(f"These starters have no points in the feed for week {scored.week}, and score zero:", lines)
    )


def entry_sheet(entries: Iterable[Entry]) -> Letter:
    lines = "\n".join(f"{entry.id}. {entry.text}" for entry in entries)
    return Letter(QUEUE, "sheet", "To key in on the league site, in this order", lines)
