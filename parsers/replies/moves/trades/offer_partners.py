"""Which team words are meant for, and which offer a pitch goes with."""

from parsers.replies.language.tokens import OFFER, PITCH, TEAM
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.source import Source
from parsers.replies.moves.trades import offer_cues as cues
from parsers.replies.moves.trades.offer_drafts import OfferDraft
from relay.basics import TeamId

_PLACES = ("first", "second", "third")
_BY_PLACE = Cue("(first|second|third) (offer|proposal|one)")


def attach_pitch(source: Source, drafts: list[OfferDraft], clause: Clause) -> None:
    """To the offer just before it, or to the one whose team its label names."""
    pitch = clause.words.of(PITCH)[0]
    addressed = named_partner(clause.words.before(pitch, 5), source.league.me)
    if (number := _numbered(clause.words.before(pitch, 5))) and 1 < len(drafts) >= number:
        drafts[number - 1].pitch = drafts[number - 1].pitch or pitch.value
        return
    for draft in reversed([draft for draft in drafts[-8:] if draft.players] or drafts[-1:]):
        team = draft.team(source.league)
        if not addressed or team in addressed or not isinstance(team, str):
            near = clause.paragraph - draft.last.paragraph <= 2 and not _answers_between(
                source, draft.last, clause
            )
            if draft.pitch is None and (near or addressed) and pitch.value:
                draft.pitch, draft.span = pitch.value, source.span([pitch], draft.span)
            return


def _answers_between(source: Source, start: Clause, end: Clause) -> bool:
    """A message under the answer to another offer is for that team, and must not go to this one."""
    text = source.clauses
    between = text[start.place + 1 : end.place + 1]
    return any(OFFER in clause.words and clause.opens_line for clause in between[-12:])


def named_partner(words: Words, me: TeamId) -> tuple[TeamId, ...]:
    teams = [token for token in words.of(TEAM) if token.teams != (me,)]
    marked = [token for token in teams if words.before(token, 3).has(cues.TO)]
    first = next(iter(marked or teams), None)
    if first is None:
        return ()
    fits = {team for team in first.teams if team != me}
    for token in teams:
        fits = fits.intersection(token.teams) or fits
    return tuple(sorted(fits))


def _numbered(label: Words) -> int:
    """2 for `Pitch for B` or `Pitch for offer 2`, and else 0."""
    if place := label.find(_BY_PLACE):
        return _PLACES.index(label[place.start].key) + 1
    found = label.find(cues.FOR_ONE_OF_SEVERAL)
    mark = label[found[-1]].text.upper() if found else ""
    return "123".find(mark) + 1 or "ABC".find(mark) + 1 if len(mark) == 1 else 0
