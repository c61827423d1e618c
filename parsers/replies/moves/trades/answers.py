"""Follows which open offer a reply is speaking of, and so which one each verdict is on."""

from dataclasses import replace

from parsers.replies.language.league import Doubt, either
from parsers.replies.language.tokens import MONEY, OFFER, PERCENT, PITCH, PLAYER, TEAM, Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.source import Source, names
from parsers.replies.moves.trades import references as refer
from parsers.replies.moves.trades.answer_notes import TRADE_TALK, AnswerNotes
from parsers.replies.moves.trades.offer_cues import COUNTERS
from parsers.replies.moves.trades.references import Reference
from parsers.replies.moves.trades.verdicts import Force, Verdict, verdicts
from relay.basics import OfferId

_ALL = Cue(
    r"""both(?= ([,.;:!(-] |$|(\w+ )?(offers|proposals|trades|deals)|of (them|the|these|my)
    | are |is |get |down|\w+ed |pending)) | all (\w+ )?(offers|proposals|trades|of them|three|four)
    | the pair | each of them | (every|each) (\w+ )?(offer|proposal) | neither | the (two|three) offers
    | (two|three) (rejections|declines|refusals|noes|nos)"""
)
_OTHERS = Cue(r"the (other|rest)( one| offers?)? | everything else | all other")
_EVERY = Cue("all | everything | every")
_ONE_AND_OTHER = Cue("one | the other")
_PLACES = {" the first ": 0, " the former ": 0, " the second ": 1, " the latter ": 1, " the third ": 2}
_NAMES_A_DEAL = Cue("the PLAYER (offer|proposal|deal|trade)")
_PASSES_ON = Cue(r"(\S )?(pass|passing|passed)( on)? :")
_WHICHEVER = Cue("whichever | either | one of | the (better|best)")
_A_POINT = Cue("[✓✗]")
_JUST_ONE = Cue(r"(that|this|the \w+|only|just) one")
_ANSWER_FIRST = Cue("(decline|reject) OFFER")
_ASKED_OF_ITSELF = Cue(r"(\) )?\?")
_MY_OFFER = Cue(r"(my|our|that|the) (\w+ )?(offer|proposal|trade)")
_DITTO = Cue(
    r"""((same|ditto|likewise) (goes )?(for |on |with )?(, )?OFFER
    | OFFER [:-] (same|ditto|likewise))( \.)?"""
)
_UNSEEN = Cue(r"not (\S+ ){0,12}(terms|details) of | not (see|find|open|read) (\S+ ){0,4}OFFER")


class AnswerFinder(AnswerNotes):
    def __init__(self, source: Source, offering: set[int]) -> None:
        super().__init__(source, offering)
        clauses = source.clauses
        self.doubts: list[tuple[Doubt, Clause]] = []
        self._is_card = any(PERCENT in clause.words for clause in clauses) and not any(
            c.topic is Topic.TRADES or OFFER in c.words or c.words.has(TRADE_TALK) for c in clauses
        )
        self._is_all_of_offers = any(OFFER in c.words for c in clauses) and all(
            c.topic in (Topic.NONE, Topic.TRADES) for c in clauses
        )
        self._heading: tuple[Verdict, Clause] | None = None
        self._last: Verdict | None = None
        self._is_unsure = False
        """One of several offers was answered with no word of which, so `the other` is unknown too."""
        self._is_faint = False
        """The offer in focus was brought up by no more than its team's name."""

    def find(self) -> None:
        clauses = self._source.clauses
        if not (self._waiting or self._made or any(OFFER in clause.words for clause in clauses)):
            return
        for clause in clauses:
            if not clause.taken and (clause.topic is not Topic.ASIDE or self._heads_line(clause)):
                self._corrected = clause if clause.corrects else self._corrected
                is_elsewhere = (
                    clause.topic in (Topic.BIDS, Topic.LINEUP, Topic.WHY, Topic.BENCH) and not clause.corrects
                )
                if is_elsewhere and not (
                    clause.words.of(OFFER, TEAM) or self._is_in_focus(clause) or clause.words.has(TRADE_TALK)
                ):
                    continue
                is_table_head = clause.line.is_header and len(clause.words) > 3
                found = [] if is_table_head else verdicts(clause.words, self._league.me)
                is_blank_form = clause.line.quoted and len({verdict.word for verdict in found}) > 1
                self._take(clause, [] if is_blank_form else found)

    def _heads_line(self, clause: Clause) -> bool:
        is_labelled = clause.words.opens(_PASSES_ON)
        return clause.opens_line and any(
            offer.id == clause.words[0].value
            or (clause.words.opens(_ANSWER_FIRST) and offer.id == clause.words[1].value)
            or (is_labelled and self._spells_out(clause, offer.id))
            for offer in self._waiting
        )

    def _take(self, clause: Clause, found: list[Verdict]) -> None:
        words = clause.words
        if clause.place in self._offering and OFFER not in words and not found:
            self._focus = []
            return
        references = [r for r in self._references(clause, found) if not refer.is_in_passing(words, r, found)]
        if (
            not (clause.opens_line or any(v.word == "withdraw" or v.force is Force.PLAIN for v in found))
            and self._focus
        ):
            # The team's own offer, where it comes up in the reasons, does not change the subject.
            references = [
                r
                for r in references
                if all(r[1] != offer.id for offer in self._made) or dropped(words, self._league)
            ]
        if references:
            self._focus, self._focused = list(dict.fromkeys(offer for _, offer in references)), clause
            self._is_faint = not (found or self._is_plainly_about(clause, references))
            self._note_raised(clause, references)
            if not found and self._heading and self._heading[1].paragraph == clause.paragraph:
                found = [replace(self._heading[0], place=0)]
        elif len(found) == 1 and (words[-1].key == ":" or clause.line.is_header) and len(words) <= 3:
            self._heading, self._focus = (found[0], clause), []
            return
        if not references and clause.opens_line and words.opens(_A_POINT) and words.count_words() > 2:
            # A tick before a point for or against the offer.
            found = [verdict for verdict in found if verdict.place > 0]
        if references and not found and words.is_just(_DITTO) and self._last:
            found = [replace(self._last, place=0)]
        self._last = found[0] if len(found) == 1 else None if found else self._last
        for verdict in found:
            for offer in self._answered(verdict, found, references, clause):
                self._record(offer, verdict, clause)
        self._note_drops(clause)
        self._note_kept(clause)
        self._note_terms(clause)

    def _references(self, clause: Clause, found: list[Verdict]) -> list[Reference]:
        words = clause.words
        if OFFER in words or PERCENT in words:
            return refer.numbered(words)
        if (found or clause.is_heading) and (bare := refer.bare_numbers(words, self._waiting)):
            return bare
        if clause.topic in (Topic.TRADES, Topic.NONE, Topic.ASIDE):
            may_describe = (not clause.is_note or "please" in words) and bool(
                found or clause.topic is Topic.TRADES or MONEY not in words
            )
        else:
            may_describe = words.has(TRADE_TALK) and bool(found or (TEAM in words and not clause.is_talk))
        offers = self._made if any(verdict.word == "withdraw" for verdict in found) else self._waiting
        references = refer.described(words, offers, self._league.me) if may_describe else []
        if found and all(verdict.force is Force.BARE for verdict in found) and not _is_of_trades(clause):
            # A tick or a yes beside one name is too little.
            references = [r for r in references if self._spells_out(clause, r[1])]
        if self._is_in_focus(clause) and not found:
            # Another offer that comes up in a what-if does not change the subject.
            supposed = {token for condition in conditions(words) for token in condition.words}
            references = [r for r in references if words[r[0]] not in supposed]
        if self._is_in_focus(clause) and not clause.opens_line and TEAM not in words and "for" not in words:
            # A player who comes up in the reasons does not change the subject.
            return [reference for reference in references if reference[1] in self._focus]
        return references

    def _is_plainly_about(self, clause: Clause, references: list[Reference]) -> bool:
        words = clause.words
        if (
            clause.topic is Topic.TRADES
            or OFFER in words
            or words.has(TRADE_TALK)
            or (words.count_words() <= 6 and not words.holds("NUMBER", PERCENT))
        ):
            return True
        return any(self._spells_out(clause, offer) for _, offer in references)

    def _note_raised(self, clause: Clause, references: list[Reference]) -> None:
        is_talk = clause.topic.is_talk or (clause.is_note and OFFER not in clause.words)
        if is_talk or clause.place in self._offering or conditions(clause.words):
            return
        for place, offer in references:
            token = clause.words[place]
            heads = place == 0 and clause.opens_line and clause.words[1:2].holds(":", "-")
            heads |= token.key == OFFER and clause.words[place + 1 :].is_just(_ASKED_OF_ITSELF)
            heads |= token.key == OFFER and token.mood is Mood.HEDGED and clause.topic is Topic.TRADES
            if (
                (heads or token.mood in (Mood.MEANT, Mood.NEGATED))
                and not clause.words.has(_UNSEEN)
                and (token.key == OFFER or clause.words.has(TRADE_TALK) or self._spells_out(clause, offer))
            ):
                self.heard[offer].raised = self.heard[offer].raised or clause

    def _spells_out(self, clause: Clause, offer: OfferId) -> bool:
        """Whether the clause names a player that the offer brings, and its team or the player asked for."""
        named = {player for name in names(clause.words) for player in name.name.everyone}
        teams = {team for token in clause.words.of(TEAM) for team in token.teams}
        return any(
            o.id == offer
            and named.intersection(o.give)
            and (o.proposer in teams or named.intersection(o.get))
            for o in self._waiting
        )

    def _answered(
        self, verdict: Verdict, found: list[Verdict], references: list[Reference], clause: Clause
    ) -> list[OfferId]:
        words = clause.words
        after = words[verdict.place + 1 :]
        is_left_open = verdict.force > Force.BARE and after.opens(_WHICHEVER) and len(self._waiting) > 1
        if not references and (is_left_open or (self._are_split(found) and words.has(_ONE_AND_OTHER))):
            waiting = [offer.id for offer in self._waiting]
            self.doubts.append((Doubt(f"Which offer do you {verdict.word}: {either(waiting)}?"), clause))
            return []
        if spared := refer.left_out(verdict, references, words):
            references = [reference for reference in references if reference[1] not in spared]
            if not references:
                return self._unanswered(spared) if after.opens(_EVERY) else []
        if after.opens(_OTHERS):
            return self._unanswered({offer for _, offer in references})
        if len(references) > 1 and len(found) == 1 and words[max(verdict.place - 2, 0) :].has(_ALL):
            return list(dict.fromkeys(offer for _, offer in references))
        listed = list(dict.fromkeys(offer for _, offer in references))
        if len(listed) > 1 and (place := _PLACES.get(after[:2].shape)) is not None:
            return listed[place : place + 1]
        if references:
            offers = refer.answered_by(verdict, found, references, words)
            if not offers and verdict.force is Force.PLAIN and verdict.word != "withdraw":
                named = list(dict.fromkeys(offer for _, offer in references))
                self.doubts.append((Doubt(f"Which offer do you {verdict.word}: {either(named)}?"), clause))
            return offers
        place = _PLACES.get(after[:2].shape, _PLACES.get(words[:2].shape) if len(found) == 1 else None)
        if place is not None and place < len(self._focus) and (len(self._focus) > 1 or "the" in after[:1]):
            return [self._focus[place]]
        if clause.is_talk and not clause.corrects and not (clause.is_note and verdict.force is Force.PLAIN):
            return []
        if verdict.word == "withdraw":
            return [
                offer.id
                for offer in self._made
                if len(self._made) == 1 and words.has(_MY_OFFER) and TEAM not in words
            ]
        return [] if self._is_card else self._implied(verdict, clause)

    def _are_split(self, found: list[Verdict]) -> bool:
        """`Accept the better one and decline the other`, before either has been named."""
        words = {verdict.word for verdict in found if verdict.force is Force.PLAIN}
        return words >= {"accept", "decline"} and len(self._unanswered(set())) == len(self._waiting) > 1

    def _is_answered(self, offer: OfferId) -> bool:
        said = self.heard[offer].said if offer in self.heard else ()
        return any(entry.force > Force.BARE and entry.word != "wait" for entry in said)

    def _implied(self, verdict: Verdict, clause: Clause) -> list[OfferId]:
        """The offers that a verdict is on, in a clause that names none."""
        words, waiting = clause.words, [offer.id for offer in self._waiting]
        on_trades = clause.topic is Topic.TRADES or words.has(TRADE_TALK) or words.count_words() <= 6
        on_trades |= self._is_all_of_offers and words.has(_ALL)
        on_trades |= verdict.force is Force.PLAIN and words[verdict.place + 1 :].opens(_ALL)
        on_trades |= words.has(_ALL) and (
            clause.place == 0 or (len(self._focus) > 1 and self._is_in_focus(clause))
        )
        is_answer = verdict.force > Force.BARE and on_trades
        if is_answer and words.has(_OTHERS) and not self._is_unsure:
            return self._unanswered(set())
        if is_answer and words.has(_ALL) and words[verdict.place + 1 :].opens(_JUST_ONE):
            self.doubts.append((Doubt(f"Which offer do you {verdict.word}: {either(waiting)}?"), clause))
            self._is_unsure = True
        if self._is_unsure:
            return []
        if is_answer and words.has(_ALL):
            return self._focus if len(self._focus) > 1 and self._is_in_focus(clause) else waiting
        if (
            is_answer
            and self._focused
            and self._focused.line is clause.line
            and self._focused.words.has(_ALL)
        ):
            return self._unanswered({*waiting} - {*self._focus})
        if self._focused and self._is_in_focus(clause) and len(self._focus) == 1:
            is_near = clause.paragraph - self._focused.paragraph <= 1
            if self._is_faint and verdict.force is not Force.PLAIN and not is_answer:
                return []
            return self._focus if verdict.force > Force.BARE or is_near else []
        if (
            is_answer
            and self._focused
            and len(self._focus) == 1
            and clause.place - self._focused.place <= 2
            and clause.corrects
        ):
            return self._focus
        asked = [q.candidates[0] for q in self._source.open_questions("trades") if "offer" in q.pending]
        if len(asked) == 1 and asked[0] in waiting and on_trades and clause.place == 0:
            return asked
        if (
            not is_answer
            or verdict.word == "wait"
            or "if" in words[:1]
            or (clause.is_row and PLAYER in words)
            or clause.topic not in (Topic.TRADES, Topic.NONE)
        ):
            return []
        is_own = words.count_words() <= 6 or words[: verdict.place][-4:].holds("i", "we")
        is_own |= words.has(_NAMES_A_DEAL)
        if len(waiting) == 1 and not words.of(PITCH, TEAM):
            # Far from an offer that has its answer, only the team's own plain word can unsettle it.
            return waiting if is_own or clause.corrects or not self._is_answered(waiting[0]) else []
        if (
            len(waiting) > 1
            and is_own
            and (verdict.force is Force.PLAIN or words.has(_NAMES_A_DEAL))
            and not (words.has(COUNTERS) or clause.is_heading)
        ):
            self.doubts.append((Doubt(f"Which offer do you {verdict.word}: {either(waiting)}?"), clause))
        return []

    def _unanswered(self, named: set[OfferId]) -> list[OfferId]:
        return [o.id for o in self._waiting if o.id not in named and not self.heard[o.id].said]


def _is_of_trades(clause: Clause) -> bool:
    return clause.topic is Topic.TRADES or TEAM in clause.words or clause.words.has(TRADE_TALK)
