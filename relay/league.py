"""The one way in: a command and the time go in; events, blobs and letters come out."""

from dataclasses import dataclass, field
from datetime import datetime

from relay import commands, events, fold
from relay.decide import decide, with_entries
from relay.events import Event
from relay.fixtures.events import CohortFrozen
from relay.fixtures.model import Cohort
from relay.letters.letter import Letter
from relay.letters.post import letters_for
from relay.rules import draft
from relay.settings import Rules
from relay.snapshot import Snapshot
from relay.state import State
from relay.turn import Events, Shelf, Turn


@dataclass
class Outcome:
    """All that one step has to store, in one transaction."""

    shelf: Shelf
    events: list[Event] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)


def handle(state: State, command: commands.Command, now: datetime, outcome: Outcome) -> None:
    """Changes `state` as it fills `outcome`. If that is not then stored, the state must be replayed."""
    turn = Turn(state, now, outcome.shelf)
    _play(turn, decide(turn, command), outcome)


def found(
    rules: Rules,
    snapshot: Snapshot,
    now: datetime,
    draft_from: commands.RecordFeed | None = None,
    brief: bool = True,
    cohort: Cohort | None = None,
) -> tuple[State, Outcome]:
    """Start a league. With `draft_from`, the rosters are empty, and are drafted now or later in chat."""
    started = events.LeagueStarted(rules=rules, snapshot=snapshot)
    state, outcome = fold.begin(started, now), Outcome(Shelf(), [started])
    turn = Turn(state, now, outcome.shelf)
    if draft_from:
        _play(turn, decide(turn, draft_from), outcome)
        if rules.draft is None:
            _play(turn, with_entries(turn, draft.Board(turn).run()), outcome)
    if cohort:
        _play(turn, iter([CohortFrozen(cohort=cohort, hash=cohort.hash)]), outcome)
    if brief:
        _play(turn, (events.BriefSent(team=team.id) for team in state.managed), outcome)
    return state, outcome


def _play(turn: Turn, happenings: Events, outcome: Outcome) -> None:
    def record(event: Event) -> None:
        outcome.events.append(event)
        fold.apply(turn.state, event, turn.now)

    put = turn.shelf.put
    for event in happenings:
        record(event)
        for letter in list(letters_for(turn, event)):
            outcome.letters.append(letter)
            record(
                events.LetterWritten(
                    channel=letter.channel,
                    kind=letter.kind,
                    text=put(letter.text),
                    body=put(letter.enclosure) if letter.relayed else None,
                    shared=put(letter.shared) if letter.shared else None,
                    reply=letter.reply,
                )
            )
