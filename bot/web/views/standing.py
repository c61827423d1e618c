"""Where one team stands in the relay: what it has yet to be sent, and what it has yet to send."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from relay.basics import TeamId
from relay.facts import DUE_AT, DutyKind
from relay.letters.paste import unsent
from relay.rules import duties
from relay.state import State, Week
from relay.viewing import team_view

Progress: TypeAlias = Literal["owed", "done", "missed", "excused"]

DUTY_LABELS: dict[DutyKind, str] = {
    "bids": "Bids",
    "lineup": "Lineup",
    "offer": "Offer",
    "pick": "Picks",
    "answer": "Answer",
}
LETTER_NAMES = {
    "brief": "the brief",
    "packet": "the packet",
    "receipt": "a receipt to answer",
    "waivers": "waiver results",
    "offer": "trade news",
    "trade": "trade news",
    "lineups": "the published lineups",
    "draft": "the latest picks",
    "fixtures": "fixtures to forecast",
}
NEWS = ("waivers", "offer", "trade")


@dataclass(frozen=True)
class Standing:
    """With `can_wait`, nothing is due before a later paste, which will hold this one too."""

    paste: tuple[str, ...]
    can_wait: bool
    by_api: bool
    duties: dict[str, Progress]
    owes: str
    questions: int
    in_doubt: bool
    last_reply: str

    @property
    def is_settled(self) -> bool:
        return not (self.paste or self.owes or self.questions)

    @property
    def needs_something(self) -> bool:
        return not (self.is_settled or self.can_wait or self.by_api)

    @property
    def status(self) -> str:
        if self.in_doubt:
            return "doubt"
        if self.by_api:
            return "api"
        if self.is_settled:
            return "done"
        return "later" if self.can_wait else "paste" if self.paste else "awaited"


def standing(state: State, team: TeamId) -> Standing:
    view, week, letters = team_view(state, team), state.week, unsent(state, team)
    replies = [state.replies[reply] for reply in state.teams[team].replies]
    drops = [f"a drop for {o.id}" for o in view.offers if o.status == "accepted" and o.drops_owed]
    lineups_to_come = week is not None and week.published_at is None
    only_news = all(letter.kind in NEWS for letter in letters)
    due_first = [duty for duty in view.owes if not (lineups_to_come and DUE_AT[duty.kind] == "final")]
    return Standing(
        paste=tuple(dict.fromkeys(LETTER_NAMES.get(letter.kind, "a notice") for letter in letters)),
        can_wait=only_news and not (due_first or drops or view.questions),
        by_api=team in state.rules.models,
        duties=dict(_progress(state, week, team)) if week else {},
        owes="; ".join([*([state.words.duties(view.owes)] if view.owes else []), *drops]),
        questions=len(view.questions),
        in_doubt=any(
            card.opened.kind == "doubt" and state.replies[card.opened.about].received.team == team
            for card in state.waiting.values()
        ),
        last_reply=state.words.time(replies[-1].received.sent_at) if replies else "",
    )


def _progress(state: State, week: Week, team: TeamId) -> Iterator[tuple[str, Progress]]:
    entries = week.entries[team]
    owed = {duty.kind for duty in duties.owed_now(state, team)}
    undelivered = {duty.kind for duty in duties.undelivered(state, week, team)}
    delivered = {
        "bids": True,
        "lineup": True,
        "offer": bool(state.in_force(entries.offers)),
        "pick": week.published_at is not None,
    }
    for kind, label in DUTY_LABELS.items():
        if kind in undelivered:
            yield label, "owed" if kind in owed else "missed"
        elif kind in entries.excused:
            yield label, "excused"
        elif delivered.get(kind):
            yield label, "done"
