"""The trades of a reply: offers, answers, withdrawals and drops, with their conflicts settled."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from parsers.replies.language.league import Doubt, either
from parsers.replies.language.tokens import OFFER, PITCH, TEAM, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.followups import chosen, short_answers
from parsers.replies.moves.source import Source, ask, names
from parsers.replies.moves.trades.answers import AnswerFinder
from parsers.replies.moves.trades.heard import Heard, Said
from parsers.replies.moves.trades.offer_audit import unread_offers
from parsers.replies.moves.trades.offer_counters import inherit_terms
from parsers.replies.moves.trades.offer_drafts import FORM, OfferDraft
from parsers.replies.moves.trades.offer_intent import is_declared, is_disowned, is_recounted
from parsers.replies.moves.trades.offer_riders import settle_riders
from parsers.replies.moves.trades.offers import OfferFinder
from parsers.replies.moves.trades.verdicts import Force
from relay.basics import OfferId, PlayerId
from relay.moves import Answer, Proposal, Question, Span, TradeDrop, Withdrawal

_SUMS_UP = Cue("summary | recap | tl ; dr | offered | proposed | in short | bottom line | final answer")
_STATUS = Cue("(pending|open) offers? :")
_SHORT = 3


@dataclass
class TradesRead:
    offers: list[Proposal] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    withdrawals: list[Withdrawal] = field(default_factory=list)
    drops: list[TradeDrop] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    in_passing: list[Question] = field(default_factory=list)
    """On offers that only come up in passing. These are asked only of a reply that makes moves."""

    @property
    def dealt_with(self) -> set[OfferId]:
        return {answer.offer for answer in self.answers} | {drop.offer for drop in self.drops}


class TradeReader:
    def __init__(self, source: Source) -> None:
        self._source, self._league = source, source.league
        self._known = {offer.id: offer for offer in source.league.context.offers}
        self._read = TradesRead()

    def read(self) -> TradesRead:
        unanswered = self._complete_offers()
        found = OfferFinder(self._source).find()
        for counter in (draft for draft in found if draft.counters):
            inherit_terms(self._source, counter)
        found = self._meant(found)
        drafts = [draft for draft in found if self._is_new(draft)]
        settle_riders(self._source, drafts)
        offering = {place for draft in drafts for place in (draft.first.place, draft.last.place)}
        answers = AnswerFinder(self._source, offering)
        answers.find()
        self._settle_offers(drafts, answers.heard)
        for offer, heard in answers.heard.items():
            self._settle_answer(offer, heard)
        if not any(heard.said for heard in answers.heard.values()):
            self._read.questions += (
                ask("trades", d, self._source.span(c.words)) for d, c in answers.doubts[:1]
            )
        self._owed_drops()
        self._audit(drafts, announced=[draft for draft in found if not draft.players])
        if all("offer" in question.pending for question in self._read.questions):
            self._read.questions += unread_offers(self._source, drafts)
        self._repeat(unanswered)
        return self._read

    def _meant(self, drafts: list[OfferDraft]) -> list[OfferDraft]:
        """Without those that are only weighed. Whole terms of unclear standing are asked about."""
        meant: list[OfferDraft] = []
        for draft, following in zip_longest(drafts, drafts[1:]):
            is_whole = draft.is_whole(self._league)
            if not is_whole and draft.counters and following and following.counters:
                # It only announced the counter-offer.
                continue
            if is_disowned(draft, self._source, following):
                self._take(draft)
            elif is_declared(draft, self._source):
                meant.append(draft)
            elif is_whole and is_recounted(draft):
                self._take(draft)
            elif is_whole:
                draft.doubt = draft.doubt or "may be only an idea"
                meant.append(draft)
        return meant

    def _take(self, draft: OfferDraft) -> None:
        for clause in self._source.clauses[draft.first.place : draft.last.place + 1]:
            clause.taken = clause.taken or (clause.topic is not Topic.BIDS and OFFER not in clause.words)

    def _is_new(self, draft: OfferDraft) -> bool:
        if not draft.players or not (draft.firm or draft.is_whole(self._league)):
            return False
        me = self._league.me
        old = [o for o in self._known.values() if o.to == me or (o.proposer == me and not draft.firm)]
        return not any(draft.describes(offer) for offer in old)

    def _settle_offers(self, drafts: list[OfferDraft], heard: dict[OfferId, Heard]) -> None:
        kept: dict[object, Proposal] = {}
        for draft in drafts:
            for clause in self._source.clauses[draft.first.place : draft.last.place + 1]:
                clause.taken = clause.taken or clause.topic is not Topic.BIDS
            if draft.counters:
                self._counter(draft, heard)
            settled = draft.settle(self._league, self._source.quote(draft.first.words))
            if isinstance(settled, Question):
                self._read.questions.append(settled)
                continue
            if not draft.corrects and (rival := _restated(draft, settled, kept)):
                del kept[rival]
                text = f"You give two versions of your offer to {self._league.team_name(settled.to)}. {FORM}"
                self._read.questions.append(ask("trades", Doubt(text), settled.span))
                continue
            if draft.corrects:
                kept = {key: offer for key, offer in kept.items() if offer.to != settled.to}
            key = (settled.to, frozenset(settled.give), frozenset(settled.get))
            if (
                key not in kept
                or (settled.pitch and not kept[key].pitch)
                or (settled.dollars and not kept[key].dollars)
            ):
                kept[key] = settled
        self._read.offers += kept.values()

    def _counter(self, draft: OfferDraft, heard: dict[OfferId, Heard]) -> None:
        """A counter-offer goes to the team whose offer it declines."""
        team = draft.team(self._league)
        waiting = [o for o in self._known.values() if o.to == self._league.me and o.awaits_answer]
        answered = [
            o for o in waiting if o.id in heard and any(s.word == "decline" for s in heard[o.id].said)
        ]
        if isinstance(team, Doubt) and len(answered) == 1:
            draft.partner = (answered[0].proposer,)
        countered = [offer for offer in waiting if offer.proposer == team]
        if len(countered) == 1 and countered[0] not in answered:
            heard[countered[0].id].said.append(Said("decline", Force.PLAIN, draft.first))

    def _settle_answer(self, offer: OfferId, heard: Heard) -> None:
        said = heard.answers()
        words = {entry.word for entry in said}
        where = said[0].clause if said else heard.raised
        span = self._source.span(where.words if where else heard.drops)
        drops = self._link_drops(heard.drops, span, offer)
        known = self._known.get(offer)
        is_mine = known is not None and known.proposer == self._league.me
        if words == {"withdraw"} and is_mine and heard.condition:
            text = f"A withdrawal cannot depend on {self._source.quote(heard.condition)}. {offer} stays open."
            self._read.questions.append(ask("trades", Doubt(text), span))
        elif words == {"withdraw"} and (known is None or is_mine):
            self._read.withdrawals.append(Withdrawal(offer=offer, span=span))
        elif words == {"decline"}:
            self._read.answers.append(Answer(offer=offer, answer="decline", span=span))
        elif words == {"accept"} and heard.altered:
            quoted = self._source.quote(heard.altered)
            text = f"{quoted} does not match the terms of {offer}. Do you accept or decline it as it stands?"
            self._read.questions.append(ask("trades", Doubt(text, (offer,)), span, offer=offer))
        elif words == {"accept"} and not heard.condition:
            self._read.answers.append(Answer(offer=offer, answer="accept", drops=drops, span=span))
        elif drops and not words and (known is None or not known.awaits_answer or is_mine):
            self._read.drops.append(TradeDrop(offer=offer, players=drops, span=span))
        elif words or (
            where and not heard.is_put_off and not is_mine and (known is None or known.awaits_answer)
        ):
            reason = (
                f"An answer cannot depend on {self._source.quote(heard.condition)}. "
                if heard.condition
                else ""
            )
            doubt = Doubt(f"{reason}Do you accept or decline {offer}?", (offer,))
            heads = where is not None and (where.topic is Topic.TRADES or OFFER in where.words[:3])
            # In a reply of a few clauses, nothing comes up only in passing.
            heads |= len(self._source.clauses) <= _SHORT
            heads &= where is None or not where.words.opens(_STATUS)
            asked = self._read.questions if words or heads else self._read.in_passing
            asked.append(ask("trades", doubt, span, offer=offer))

    def _link_drops(self, tokens: list[Token], span: Span, offer: OfferId) -> tuple[PlayerId, ...]:
        players = list(dict.fromkeys(self._league.link(name, self._league.mine) for name in tokens))
        doubts = [player for player in players if isinstance(player, Doubt)]
        self._read.questions += (ask("trades", doubt, span, room=offer) for doubt in doubts)
        return () if doubts else tuple(player for player in players if isinstance(player, str))

    def _owed_drops(self) -> None:
        """`Drop Odom`, with no number, when a trade waits for room."""
        given = self._read.dealt_with
        owed = [offer.id for offer in self._known.values() if offer.drops_owed and offer.id not in given]
        for clause in self._source.clauses if owed else ():
            words = clause.said
            if (
                clause.taken
                or clause.topic not in (Topic.NONE, Topic.TRADES)
                or words.of("MONEY", "bid", "claim", OFFER)
            ):
                continue
            own = [name for name in names(words) if self._league.may_be_mine(name)]
            bare = (
                len(self._source.clauses) == 1
                and words.count_words() <= 1
                and not self._league.context.questions
            )
            if len(own) == len(names(words)) and (
                tokens := dropped(words, self._league) or (own if bare else [])
            ):
                clause.taken, span = True, self._source.span(words)
                if len(owed) > 1:
                    doubt = Doubt(
                        f"Which trade is the drop for: {either(owed)}? Write it as {owed[0]}: drop Player."
                    )
                    self._read.questions.append(ask("trades", doubt, span))
                elif players := self._link_drops(tokens, span, owed[0]):
                    self._read.drops.append(TradeDrop(offer=owed[0], players=players, span=span))

    def _complete_offers(self) -> list[Question]:
        """Completes the offers that lacked one name, and returns the questions that are still open."""
        unanswered = self._source.open_questions("trades")
        for clause in short_answers(self._source, Topic.TRADES) if unanswered else ():
            for question in [q for q in unanswered if "terms" in q.pending and len(names(clause.said)) < 2]:
                note: Any = question.pending
                terms, missing = dict(note["terms"]), note["missing"]
                if not (value := self._supplied(clause.said, question, missing)):
                    continue
                terms[missing] = value if missing == "to" else [*terms[missing], value]
                self._read.offers.append(
                    Proposal.model_validate({**terms, "span": self._source.span(clause.words)})
                )
                unanswered.remove(question)
                clause.taken = True
                break
        return unanswered

    def _supplied(self, words: Words, question: Question, missing: str) -> str | None:
        if missing != "to":
            return chosen(words, Doubt(question.text, question.candidates), self._league)
        teams = {t.teams[0] for t in words.of(TEAM) if len(t.teams) == 1} - {self._league.me}
        return teams.pop() if len(teams) == 1 else None

    def _audit(self, drafts: list[OfferDraft], announced: list[OfferDraft]) -> None:
        """A pitch that belongs to no offer, or a counter-offer with no terms, means that one was missed."""
        pitched = {draft.pitch for draft in drafts}
        lost = {draft.pitch for draft in announced}
        for clause in self._source.clauses:
            pitch = next(iter(clause.words.of(PITCH)), None)
            if (
                pitch
                and pitch.value not in pitched
                and not clause.is_talk
                and (
                    "pitch" in clause.words
                    or pitch.value in lost
                    or self._follows_terms(clause)
                    or self._is_for_a_stranger(clause)
                )
            ):
                doubt = Doubt(f"No offer was read for the pitch {self._source.quote(Words([pitch]))}. {FORM}")
                self._read.questions.append(ask("trades", doubt, self._source.span(clause.words)))
                return
        if not drafts and (counter := next((draft for draft in announced if draft.counters), None)):
            doubt = Doubt(f"No terms were read for your counter-offer. {FORM}")
            self._read.questions.append(ask("trades", doubt, counter.span))

    def _is_for_a_stranger(self, clause: Clause) -> bool:
        """A message for a team that has no offer open with this one can only go with a new offer."""
        parties = {
            team
            for offer in self._known.values()
            if offer.to == self._league.me
            for team in (offer.proposer, offer.to)
        }
        return any(parties.isdisjoint(token.teams) for token in clause.words.of(TEAM))

    def _follows_terms(self, clause: Clause) -> bool:
        """Whether one of the team's players, who is in no open offer, is named just before."""
        spoken_for = {player for offer in self._known.values() for player in (*offer.give, *offer.get)}
        spoken_for |= {player for offer in self._read.offers for player in offer.give}
        near = self._source.clauses[max(clause.place - 2, 0) : clause.place + 1]
        people = (name for c in near if not c.is_talk for name in names(c.mooted))
        return any(self._league.may_be_mine(n) and spoken_for.isdisjoint(n.name.everyone) for n in people)

    def _repeat(self, unanswered: list[Question]) -> None:
        read = self._read
        if read.offers or read.answers or read.withdrawals or read.drops or read.questions:
            dealt = read.dealt_with | {q.pending.get("offer") for q in read.questions}
            for question in unanswered:
                about = question.pending.get("offer") or question.pending.get("room")
                if (about and about not in dealt) or (
                    not about and "terms" in question.pending and not read.offers
                ):
                    read.questions.append(question)


def _restated(draft: OfferDraft, offer: Proposal, earlier: dict[object, Proposal]) -> object | None:
    """The key of an earlier offer that this one sums up with one side changed."""
    if not draft.first.words.has(_SUMS_UP):
        return None
    for key, other in earlier.items():
        if other.to == offer.to and (set(other.give) == set(offer.give)) != (
            set(other.get) == set(offer.get)
        ):
            return key
    return None
