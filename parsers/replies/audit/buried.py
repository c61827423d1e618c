"""A whole section that was taken for talk, because of the heading that it stands under."""

from collections.abc import Iterator
from functools import cached_property

from parsers.replies.audit.unread import Unread, players
from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, PERCENT, PLAYER, SLOT, TEAM, Field
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.source import ask, names
from relay.basics import Section
from relay.moves import Question

_DISOWNS = Cue(
    r"""considered | pass(ed|ing)? | reject\w* | not | no | reference | watch\w* | avoid\w* | examples?
    | skip\w* | hypothetical\w* | what if | superseded | recap | draft | next week | future | looked at
    | ideas? | (last week|week NUMBER)( 's)? (line ?up|bids?|picks|card|starters)? ?[:(]? $ | did
    | results? | review | their | opponent 's"""
)
_HEADINGS = {"bids": "BIDS", "lineup": "LINEUP", "trades": "TRADES", "picks": "PREDICTIONS"}
_WORDS_IN_AN_ENTRY = 4
_LEAST_PICKS = 2


class Buried(Unread):
    def questions(self, section: Section) -> Iterator[Question]:
        """Only where the reply has nothing else of that section, and the heading does not disown it."""
        entries = self._entries
        found = {"bids": self._bids, "lineup": self._lineup, "trades": self._trades, "picks": self._picks}
        for clause in found[section](entries)[:1] if entries else ():
            quoted, heading = self._source.quote(clause.words), _HEADINGS[section]
            text = f"{quoted} was read as a remark. If it is meant, send it again under {heading}."
            yield ask(section, Doubt(text), self._source.span(clause.words))

    @cached_property
    def _entries(self) -> list[Clause]:
        entries: list[Clause] = []
        is_disowned = False
        for clause in self._source.clauses:
            leads = (
                clause.is_heading and not clause.line.is_header and PERCENT not in clause.words
            ) or clause.words[-1].key == ":"
            if leads:
                is_disowned = clause.words.has(_DISOWNS)
            elif (
                clause.topic.is_talk
                and clause.opens_line
                and not (is_disowned or clause.taken or clause.is_note)
            ):
                entries += [clause] if _is_terse(clause) else []
        return entries

    def _bids(self, entries: list[Clause]) -> list[Clause]:
        if self._reading.bids is not None or self._league.context.bids is not None:
            return []
        return [
            clause
            for clause in entries
            if MONEY in clause.said and self._sides(clause.said) == {"mine", "free"}
        ]

    def _lineup(self, entries: list[Clause]) -> list[Clause]:
        placed = [
            c
            for c in entries
            if 0 < len(c.said.of(SLOT)) <= 2 and self._sides(c.said) == {"mine"} and c.topic is not Topic.WHY
        ]
        slots = {slot.value for clause in placed for slot in clause.said.of(SLOT)}
        is_whole = len(slots) >= len(set(self._league.context.slots)) - 1
        return placed if is_whole and self._reading.lineup is None else []

    def _trades(self, entries: list[Clause]) -> list[Clause]:
        league, reading = self._league, self._reading
        known = {player for offer in league.context.offers for player in (*offer.give, *offer.get)}
        offers = [
            clause
            for clause in entries
            if Field.GET in clause.fields
            or (TEAM in clause.said and self._sides(clause.said) == {"mine", "theirs"})
            if players(clause.said.of(PLAYER)) - known
        ]
        return [] if reading.offers else offers

    def _picks(self, entries: list[Clause]) -> list[Clause]:
        picks = [
            clause for clause in entries if PERCENT in clause.said and self._names_a_matchup(clause.said)
        ]
        return picks if len(picks) >= _LEAST_PICKS and not self._reading.picks else []

    def _sides(self, words: Words) -> set[str]:
        league = self._league
        return {
            "mine"
            if league.may_be_mine(name)
            else "free"
            if league.holder.keys().isdisjoint(name.name.players)
            else "theirs"
            for name in names(words)
        }


def _is_terse(clause: Clause) -> bool:
    return clause.is_row or clause.words.unbracketed().count_words() <= _WORDS_IN_AN_ENTRY
