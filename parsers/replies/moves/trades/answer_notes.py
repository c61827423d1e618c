"""Notes what is said of the offer in focus: its verdicts, their conditions, and its drops."""

from collections import defaultdict
from dataclasses import replace

from parsers.replies.language.tokens import MONEY, OFFER, PLAYER, Field, Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.source import Source
from parsers.replies.moves.trades.accepted_terms import RELEASES, ROOM, check_terms
from parsers.replies.moves.trades.heard import Heard, Said
from parsers.replies.moves.trades.verdicts import Force, Verdict
from relay.basics import OfferId

TRADE_TALK = Cue(
    """answer to both | offer(s|ed|ing)? | proposals? | trades? | deal | package | swap | wants | inbox
    | PLAYER for PLAYER"""
)
_OTHERWISE = Cue(r"(otherwise|else|if not)( \S+){0,2}")
_DECLINING = Cue("(declin|reject)(e|ing)? OFFER")
_ASKS_IF_DECLINED = Cue(r"(decline|reject) \? : (yes|no)")
_KEEPS = Cue(
    r"""(i|we) (am|are|will) (\w+ ){0,2}(keep|keeping|hold(ing)? on to) PLAYER
    | (i|we) (am|are|will|can) not (giving up|give up|trading|trade|moving|move|spare|part with) PLAYER
    | (i|we) keep PLAYER | PLAYER (is not (for sale|available|moving)|stays)"""
)
_GRANTS = Cue(
    r"""(yes|yeah|sure|ok|okay|true|absolutely) , ((\S+ ){1,12}but|(\w+ )?not)
    | (sure|true|ok|okay) , \w+ \w+ \w+ | (yes|ok|okay) , (noted|(i )?(received|saw|see|got) (it|the))"""
)
_KEEP_HIM = Cue("(TEAM|they|you) (can|may) keep PLAYER")


class AnswerNotes:
    def __init__(self, source: Source, offering: set[int]) -> None:
        """`offering` holds the places of the clauses that make new offers."""
        self.heard: dict[OfferId, Heard] = defaultdict(Heard)
        self._source, self._league, self._offering = source, source.league, offering
        offers = source.league.context.offers
        self._waiting = [offer for offer in offers if offer.to == self._league.me and offer.awaits_answer]
        self._made = [offer for offer in offers if offer.proposer == self._league.me]
        self._focus: list[OfferId] = []
        self._focused: Clause | None = None
        self._corrected: Clause | None = None

    def _record(self, offer: OfferId, verdict: Verdict, clause: Clause) -> None:
        heard, corrected, words = self.heard[offer], self._corrected, clause.words
        if "off" in words[max(verdict.place - 2, 0) :][:1] and any(o.id == offer for o in self._made):
            verdict = replace(verdict, word="withdraw")
        since = heard.said[-1].clause.place if heard.said else -1
        corrects = (
            corrected is not None and corrected.paragraph == clause.paragraph and corrected.place >= since
        )
        corrects |= (
            words[verdict.place].field is Field.VERDICT
            and clause.opens_line
            and words.count_words() <= 3
            and not clause.is_row
        )
        direct = (
            self._focused is not None
            and self._focused.line is clause.line
            and (OFFER in self._focused.words or self._focused.words.has(TRADE_TALK))
        )
        if verdict.force is Force.BARE and verdict.word == "accept" and words[verdict.place :].opens(_GRANTS):
            # "Sure, he is good, but" grants a point and answers nothing.
            heard.raised = heard.raised or clause
            return
        if (verdict.force is Force.BARE or clause.is_row) and self._weighs_declining(clause):
            # "Should I decline? No." says no to the declining.
            heard.raised = heard.raised or clause
            return
        heard.said.append(Said(verdict.word, verdict.force, clause, direct, corrects))
        is_supposed = any(
            (c.words[0] is words[0] or 0 <= words.place(c.words[0]) - verdict.place < 5)
            and (c.hinge is Hinge.NEWS or (words[0].key == "if" and len(heard.said) == 1))
            for c in conditions(words)
        )
        if verdict.word == "decline" and (is_supposed or words[: verdict.place].closes(_OTHERWISE)):
            # It is one half of an answer that hangs on something.
            heard.said.append(Said("accept", verdict.force, clause, direct, corrects=False))
        is_repeated = verdict.force < Force.PLAIN and any(said.force is Force.PLAIN for said in heard.said)
        for condition in (
            conditions(words) if verdict.word in ("accept", "withdraw") and not is_repeated else ()
        ):
            place = words.place(condition.words[0])
            if (place == 0 or 0 <= place - verdict.place < 4) and not condition.words.has(ROOM):
                heard.condition = condition.words

    def _weighs_declining(self, clause: Clause) -> bool:
        if clause.is_row and clause.words.has(_ASKS_IF_DECLINED):
            return True
        words = clause.words if OFFER in clause.words else self._source.sentence_before(clause)
        return any(words[found.start].mood is Mood.TALK for found in words.find_all(_DECLINING))

    def _note_kept(self, clause: Clause) -> None:
        """To keep a player whom an offer asks for is to decline it."""
        theirs = clause.said.find(_KEEP_HIM)
        for offer in self._waiting if theirs else ():
            if (
                theirs
                and self._focus == [offer.id]
                and set(clause.said[theirs[-1]].name.everyone) >= {*offer.give}
            ):
                self.heard[offer.id].said.append(Said("decline", Force.BARE, clause, direct=False))
        found = clause.uttered.find(_KEEPS) if self._is_in_focus(clause) else None
        kept = clause.uttered[found.start : found.stop].of(PLAYER)[0].name.everyone if found else ()
        for offer in self._waiting if kept and not clause.words.of("lineup", "until", "if", "SLOT") else ():
            if self._focus == [offer.id] and not set(kept).isdisjoint(offer.get):
                self.heard[offer.id].said.append(Said("decline", Force.BARE, clause, direct=False))

    def _note_drops(self, clause: Clause) -> None:
        """A drop goes with an offer that is named beside it or has just been accepted, not with a claim."""
        if not (self._is_in_focus(clause) and len(self._focus) == 1 and clause.said.has(RELEASES)):
            return
        heard = self.heard[self._focus[0]]
        is_claim = clause.topic is Topic.BIDS or clause.words.of(MONEY, "add", "claim", "bid")
        makes_room = OFFER in clause.words or any(said.word == "accept" for said in heard.said)
        if makes_room and not is_claim and clause.place not in self._offering:
            drops = dropped(clause.said, self._league)
            heard.drops += drops
            clause.taken = bool(drops)

    def _note_terms(self, clause: Clause) -> None:
        for offer in self._waiting if clause.place not in self._offering else ():
            if self._focus == [offer.id] and offer.id in self.heard:
                check_terms(clause, offer, self.heard[offer.id], self._waiting)

    def _is_in_focus(self, clause: Clause) -> bool:
        if self._focused is None or not self._focus:
            return False
        unanswered = not any(
            said.force > Force.BARE for offer in self._focus for said in self.heard[offer].said
        )
        return self._focused.paragraph == clause.paragraph or (
            unanswered and clause.topic in (Topic.TRADES, Topic.NONE)
        )
