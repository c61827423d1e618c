"""The `correct` command, from its words to a card."""

import re
from difflib import get_close_matches

from bot.chat.types import Answer
from bot.service.verbs import arguments
from bot.service.verbs.call import Call
from relay import commands
from relay.basics import PlayerId, TeamId
from relay.errors import RefusedError
from relay.facts import Correction
from relay.letters.commissioner import card_text
from relay.state import State, Team
from relay.words import paragraphs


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
    call.step.do(commands.Correct(*call.signature, correction))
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
