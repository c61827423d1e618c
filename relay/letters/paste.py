"""The next paste: all that a team's model has not been sent and needs, with the form for what it owes."""

from relay.basics import TeamId
from relay.letters.letter import framed
from relay.letters.team import forms
from relay.state import Enclosure, State
from relay.turn import Shelf
from relay.viewing import team_view
from relay.words import paragraphs


def unsent(state: State, team: TeamId) -> list[Enclosure]:
    """What a person has yet to relay. An API seat fetches its own."""
    return [] if team in state.rules.models else _not_handed(state, team)


def _not_handed(state: State, team: TeamId) -> list[Enclosure]:
    return [letter for letter in state.teams[team].enclosures if not letter.handed]


def next_paste(state: State, shelf: Shelf, team: TeamId) -> str | None:
    letters = _not_handed(state, team)
    if not letters:
        return None
    view = team_view(state, team)
    form = forms.owed(view) or ("" if view.questions else "You owe nothing now, so no reply is needed.")
    body = paragraphs(*(shelf.text(letter.body) for letter in letters), form)
    return framed(f"{view.league.name}: for {view.name}", body)
