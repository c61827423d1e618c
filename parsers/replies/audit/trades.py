"""What looks like an offer or an answer and was read as none."""

from collections.abc import Iterator

from parsers.replies.audit.unread import Unread, players
from parsers.replies.language.league import Doubt, either
from parsers.replies.language.tokens import (
    MONEY,
    OFFER,
    PERCENT,
    PLAYER,
    TEAM,
)
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import ask
from parsers.replies.moves.trades.offer_drafts import FORM
from parsers.replies.moves.trades.verdicts import WAITS, verdicts
from relay.basics import OfferId
from relay.context import KnownOffer
from relay.moves import Question, Reading

_TRADING = Cue(r"offer\w* | propos\w+ | trade | deal | package | swap | ask\w* | wants?")
_OF_OLD = Cue(r"(i|we) (also )?(thought(?! it over)|considered|remember|recall)")
_TAKES_ONE = Cue(r"(offers|proposals) (\S+ ){0,12}(tak|accept)(e|ing)? (one of|the \w+ one)")
_HAS_WEIGHED = Cue(r"^ (i|we) (have )?\w+ (\w+ ){0,2}OFFER")
_ANSWERS = Cue(r"(accept|declin|reject|refus)\w* OFFER | OFFER (\S+ ){0,2}(accept|declin|reject|refus)\w*")


class UnreadTrades(Unread):
    def answers(self) -> Iterator[Question]:
        """An offer that waits, whose team or players are spoken of, and that gets no answer."""
        league, reading = self._league, self._reading
        settled: set[object] = {answer.offer for answer in reading.answers}
        settled |= {question.pending.get("offer") for question in reading.questions}
        waiting = [o for o in league.context.offers if o.to == league.me and o.awaits_answer]
        if all(question.section != "trades" for question in reading.questions):
            yield from self._which_one(waiting)
        for offer in (offer for offer in waiting if offer.id not in settled):
            naming = [c for c in self._source.clauses if any(t.value == offer.id for t in c.words.of(OFFER))]
            if naming:
                yield from self._unread_answer(offer.id, naming)
                continue
            for paragraph in self._paragraphs():
                unread = (c for c in paragraph if not c.taken or _spells_out(c, offer, reading))
                words = Words(token for clause in unread for token in clause.words)
                named = players(words.of(PLAYER))
                team = any(offer.proposer in token.teams for token in words.of(TEAM))
                comes, goes = not named.isdisjoint(offer.give), not named.isdisjoint(offer.get)
                is_meant = (
                    team + comes + goes > 1
                    and MONEY not in words
                    and (comes or words.has(_TRADING))
                    and not words.has(_OF_OLD)
                )
                if is_meant and not any(verdict.word == "wait" for verdict in verdicts(words, league.me)):
                    doubt = Doubt(f"Do you accept or decline {offer.id}?", (offer.id,))
                    yield ask("trades", doubt, self._source.span(words), offer=offer.id)
                    break

    def _which_one(self, waiting: list[KnownOffer]) -> Iterator[Question]:
        """Several offers wait, and one of them is taken with no word of which."""
        for clause in self._open if len(waiting) > 1 and not self._reading.answers else ():
            if clause.said.has(_TAKES_ONE) and not clause.taken:
                doubt = Doubt(f"Which offer do you accept: {either([offer.id for offer in waiting])}?")
                yield ask("trades", doubt, self._source.span(clause.words))
                return

    def _unread_answer(self, offer: OfferId, naming: list[Clause]) -> Iterator[Question]:
        """A word for answering stands beside the offer's number, and was taken for talk."""
        reading = self._reading
        is_business = reading.bids or reading.lineup or reading.offers or reading.answers
        for clause in naming if is_business and not any(c.uttered.has(WAITS) for c in naming) else ():
            is_weighed = clause.words.has(_ANSWERS) or (clause.opens_line and clause.words.has(_HAS_WEIGHED))
            if is_weighed and not (clause.topic.is_talk or conditions(clause.words)):
                doubt = Doubt(f"Do you accept or decline {offer}?", (offer,))
                yield ask("trades", doubt, self._source.span(clause.words), offer=offer)
                return

    def questions(self) -> Iterator[Question]:
        """A team, one of its players and one of the writer's, in a sentence that no offer explains."""
        league = self._league
        dealt = {p for offer in self._reading.offers for p in offer.get}
        dealt |= {p for known in league.context.offers for p in (*known.give, *known.get)}
        offered = {league.me, *(offer.to for offer in self._reading.offers)}
        for paragraph in self._paragraphs():
            teams = {team for c in paragraph for token in c.words.of(TEAM) for team in token.teams} - offered
            for clause in paragraph if teams else ():
                people = [] if clause.words.holds("if", "whether", "would") else clause.said.of(PLAYER)
                theirs = {
                    p
                    for p in players([n for n in people if not league.may_be_mine(n)]) - dealt
                    if league.holder.get(p) in teams
                }
                gives = any(map(league.may_be_mine, people))
                if (
                    theirs
                    and gives
                    and not clause.taken
                    and PERCENT not in clause.words
                    and clause.words.holds("i", "me", "my", "we")
                ):
                    doubt = Doubt(f"Is {self._source.quote(clause.words)} a trade offer? {FORM}")
                    yield ask("trades", doubt, self._source.span(clause.words))


def _spells_out(clause: Clause, offer: KnownOffer, reading: Reading) -> bool:
    is_countered = any(new.to == offer.proposer for new in reading.offers)
    return not is_countered and players(clause.said.of(PLAYER)) >= {*offer.give, *offer.get}
