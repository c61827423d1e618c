"""Changing a score, roster or budget. The card is the preview: nothing changes until it is approved."""

from collections.abc import Iterator

from relay import standings
from relay.errors import RefusedError
from relay.events import AlertRaised, CardOpened, CorrectionMade
from relay.facts import Actor, Correction
from relay.rules import cards
from relay.state import State, Week
from relay.turn import Events
from relay.words import paragraphs, points, section


def from_feed(week: Week) -> str:
    return f"feed:{week.number}"


def withdraw_feed_cards(state: State, week: Week) -> Events:
    yield from cards.close_card(state, "correction", from_feed(week), "the feed changed its points again")


def propose(state: State, correction: Correction, about: str = "hand") -> Events:
    if fault := _fault(state, correction):
        raise RefusedError(fault)
    text = paragraphs(
        section("Would change", (f"- {change}" for change in _changes(state, correction))),
        section("Records", _record_changes(state, correction)),
        f"Reason: {correction.reason}. Past waiver runs stand, and the next packet tells the teams.",
    )
    title = (
        "The league site differs: follow it? (👎: mend the site)"
        if correction.from_site
        else "Correction: make it?"
    )
    yield from cards.open_card(state, "correction", about, title, text, correction)


def make(state: State, card: CardOpened, by: Actor) -> Events:
    assert card.correction
    if fault := _fault(state, card.correction):
        yield AlertRaised(text=f"Card {card.card} was not applied, as the league has changed since. {fault}")
    else:
        words = "; ".join(_changes(state, card.correction))
        yield CorrectionMade(correction=card.correction, by=by, words=words)


def _fault(state: State, correction: Correction) -> str | None:
    week = state.weeks.get(correction.week or 0)
    if correction.holders and state.drafting:
        return "The draft is under way. Use `undo` to mend a pick."
    if correction.scores and (week is None or "final" not in week.passed):
        return f"Week {correction.week} has not ended. Correct its scores after its `final`."
    if any(budget < 0 for budget in correction.budgets.values()):
        return "A budget cannot be below $0."
    for team in state.teams.values():
        kept = [player for player in team.roster if player not in correction.holders]
        size = len(kept) + list(correction.holders.values()).count(team.id)
        size -= sum(player in kept for player in team.reserve)
        # The site's rosters are real, and its differences come one card at a time.
        if not correction.from_site and size > max(state.rules.sport.roster_size, len(team.active)):
            return f"{team.name} would hold {size} players. Remove one in the same correction."
    return None if any(_changes(state, correction)) else "That would change nothing."


def _changes(state: State, correction: Correction) -> Iterator[str]:
    words = state.words
    for team, score in correction.scores.items():
        old = state.weeks[correction.week or 0].scores.get(team)
        if old != score:
            was = "" if old is None else f", not {points(old)}"
            yield f"{words.teams[team]} scored {points(score)} in week {correction.week}{was}"
    for team, budget in correction.budgets.items():
        if change := budget - state.teams[team].budget:
            yield f"{words.teams[team]}'s budget goes {'up' if change > 0 else 'down'} by ${abs(change)}"
    for player, holder in correction.holders.items():
        if (former := state.holder(player)) != holder:
            source, target = (words.teams[team] if team else "free agency" for team in (former, holder))
            yield f"{words.label(player)} goes from {source} to {target}"


def _record_changes(state: State, correction: Correction) -> Iterator[str]:
    for team in state.teams.values():
        after = standings.records(state, {correction.week or 0: correction.scores})[team.id]
        if str(after) != str(team.record):
            yield f"- {team.name}: {team.record} becomes {after}"
