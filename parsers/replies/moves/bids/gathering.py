"""Builds this reply's bids from the terms that its clauses hold. One bid may take several clauses."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, PLAYER, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.drafts import RECENT, BidDraft, read_amount, referred
from parsers.replies.moves.bids.drops import BidDrops
from parsers.replies.moves.bids.fallbacks import Fallbacks, is_alone
from parsers.replies.moves.bids.signs import (
    ADDS,
    BIDS,
    asks_for,
    introduced,
    is_made_anyway,
    is_put_as_a_bid,
    is_rivals,
    is_struck,
    is_surely_a_bid,
    is_told_as_withdrawn,
)
from parsers.replies.moves.bids.terms import BID_VERB, Terms
from parsers.replies.moves.conditions import Condition, Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD
from parsers.replies.moves.source import Source, names
from relay.basics import PlayerId
from relay.moves import Question

_TITLE = Cue(r"(bid|claim|priority|target|plan|option) _ \(")
_LABEL_NUMBER = Cue(r"^ (@ )*(bid|claim|priority|target|waiver|choice|option|lot)( claim)? (# )?NUMBER")
_RESTATED = Cue(
    """(my|our) (MONEY (bid|claim)|bid of MONEY)
    | (i|we) (am |are |will |have )?(bid|bidding|spending|paying) MONEY | ^ MONEY (on|for) PLAYER
    | (the|this) MONEY (bid |claim )?(on|for) PLAYER"""
)
_UNFINISHED = Cue(r", | and | (?<!same )(?<!no )(?<!the )drop(ping)?( :)? | if | only | \$")
_HEADS_A_FALLBACK = Cue("(contingency|fall ?back|backup)(?! (for|to|of) :)")
_IS_THE_DROP = Cue("PLAYER is (the|my) (drop|cut)")
_IN_ITS_PLACE = Cue("in (its|his) place")
_OF_A_CLUB = Cue("(the )?CLUB (is|are|has|have|was|were)")
_APART = Cue("separately | independently | regardless | either way")
_PARTS = frozenset({Field.ADD, Field.DROP, Field.AMOUNT, Field.CONDITION})
_OPEN_TO_BIDS = (Topic.BIDS, Topic.NONE)


class BidList:
    def __init__(self, source: Source, standing: list[BidDraft]) -> None:
        self.drafts: list[BidDraft] = []
        self.weighed: set[Token] = set()
        """The words of bids that were struck out, and the sums of those that may yet be."""
        self._source, self._league, self._standing = source, source.league, standing
        self._drops = BidDrops(source, self.drafts, standing)
        self._fallbacks = Fallbacks(source, self.drafts, standing)
        self.introduced = introduced(source)
        self._ahead: tuple[Terms, Clause] | None = None
        """A drop or a condition that comes before its bid."""
        self._unsure: BidDraft | None = None
        self._vacated: int | None = None
        self._stand_in: tuple[BidDraft, int] | None = None
        """A bid that is made in the place of one that was withdrawn, and that place."""

    def take(self, terms: Terms, clause: Clause) -> None:
        if clause.topic is Topic.ASIDE:
            return
        self._name_fallback(terms, clause)
        if clause.topic is Topic.LINEUP and not (terms.amount or clause.words.opens(ADDS) or terms.drops):
            return
        if terms.add and clause.topic is not Topic.BIDS and not terms.drops and self._is_traded(terms.add):
            return
        if terms.add and clause.topic is Topic.NONE and self._is_asked_of_his_team(terms.add, clause):
            return
        if (
            terms.add
            and self._is_held(terms.add)
            and not (clause.topic is Topic.BIDS or is_put_as_a_bid(clause))
        ):
            return
        if terms.add and (is_struck(clause) or is_rivals(terms) or self._is_bygone(terms.add, clause)):
            self.weighed.update(terms.words)
            return
        self._fallbacks.note_chain(terms, clause)
        if clause.is_note and self._is_row_drop(terms, clause):
            self._fill(self.drafts[-1], terms, clause)
        elif clause.is_talk and not is_made_anyway(terms, clause):
            self._check_restated(clause)
            if not clause.topic.is_talk:
                self._fallbacks.take_remark(terms, clause)
        elif terms.add and terms.amount:
            self._take_bid(terms, terms.add, clause)
        elif terms.add:
            self._take_name(terms, terms.add, clause)
        elif terms.amount and not terms.hedged:
            self._check_restated(clause)
            self._take_amount(terms, terms.amount, clause)
        else:
            self._take_rest(terms, clause)

    def assign_drops(self, clause: Clause) -> bool:
        """Whether the clause does no more than give earlier bids their drops."""
        return clause.topic in _OPEN_TO_BIDS and self._drops.assign(clause)

    def withdraw(self, draft: BidDraft) -> None:
        self._vacated = self.drafts.index(draft)
        self.drafts.remove(draft)

    def link_add(self, name: Token) -> PlayerId | Doubt:
        """Against the whole pool, helped only by a full name that this reply gives for the same claim."""
        player = self._league.link(name)
        if isinstance(player, Doubt) and not name.name.doubtful:
            known = self.introduced | {draft.add for draft in self.drafts[-RECENT:] if draft.is_item}
            given = [candidate for candidate in player.candidates if candidate in known]
            return given[0] if len(given) == 1 else player
        return player

    def finish(self) -> tuple[list[BidDraft], list[Question]]:
        if self._stand_in and self._stand_in[0] in self.drafts:
            self.drafts.remove(self._stand_in[0])
            self.drafts.insert(self._stand_in[1], self._stand_in[0])
        drafts = [draft for draft in self.drafts if draft.firm]
        self._fallbacks.finish(drafts)
        return drafts, self._drops.finish(drafts)

    def _name_fallback(self, terms: Terms, clause: Clause) -> None:
        """After `Contingency:`, a player who is in no bid yet is the fallback, and not its condition."""
        words = terms.words
        if terms.add or clause.is_row or not (terms.conditions and self.drafts and words.of(":")):
            return
        colon = words.place(words.of(":")[0])
        name = words[colon + 1 : colon + 2].of(PLAYER)
        if (
            name
            and name[0].field is Field.CONDITION
            and words.opens(_HEADS_A_FALLBACK)
            and not (self._league.may_be_mine(name[0]) or referred(Words(name), self.drafts))
        ):
            terms.add, terms.conditions = name[0], [Condition(Hinge.FAILS, words[:colon])]

    def _is_row_drop(self, terms: Terms, clause: Clause) -> bool:
        """A cell that opens with an order to drop is one, whatever its column is called."""
        last = self.drafts[-1] if self.drafts else None
        in_its_row = last and last.drop is None and last.clause and last.clause.line is clause.line
        return bool(in_its_row and terms.drops and not terms.add and clause.said.opens(DROP_WORD))

    def _open(self, clause: Clause) -> BidDraft | None:
        """The last bid, if this clause can still add to it."""
        last = self.drafts[-1] if self.drafts else None
        if last is None or (above := last.clause) is None:
            return None
        if clause.is_row:
            is_its_row = above.place == clause.place - 1 and (
                above.line.is_header or Field.PLAYER in clause.fields
            )
            return last if is_its_row and all(map(self._league.may_be_mine, names(clause.words))) else None
        if clause.opens_line and clause.line.number is not None and not clause.fields:
            return None
        labelled = not clause.fields.isdisjoint(_PARTS)
        signs = (above.paragraph == clause.paragraph, above.section == clause.section, labelled)
        return last if above.is_heading or sum(signs) >= 2 else None

    def _take_bid(self, terms: Terms, add: Token, clause: Clause) -> None:
        last, is_mine = self._open(clause), self._league.may_be_mine(add)
        if last and last.amount is None and last.may_be(add) and not clause.is_item:
            self._fill(last, terms, clause)
        elif is_surely_a_bid(terms, clause):
            if terms.drops or not is_mine or (clause.topic is Topic.BIDS and clause.is_item):
                self._begin(terms, clause)
        elif referred(Words([add]), [*self._standing, *self.drafts[-RECENT:]]):
            self._check_restated(clause)
        elif not (is_mine or (add.key != PLAYER and clause.words.opens(_OF_A_CLUB))) and (
            clause.is_item or terms.drops or not (terms.hedged or clause.words.of("was", "not"))
        ):
            # An amount beside a player that is not clearly a bid: asked about, unless a drop follows it.
            draft = self._begin(terms, clause)
            draft.doubt = Doubt(f"Is {self._source.quote(terms.words)} a bid? Say yes or no.")
            draft.firm = (
                clause.topic is Topic.BIDS
                or (clause.line.number is not None and any(d.firm and d.number for d in self.drafts[-3:-1]))
                or bool(terms.drops)
                or (terms.unread_drop and clause.opens_line and not terms.hedged)
            )
            self._unsure = None if terms.hedged else draft

    def _take_name(self, terms: Terms, add: Token, clause: Clause) -> None:
        last, known = self._open(clause), referred(Words([add]), self.drafts)
        is_bare = add.field is Field.ADD or terms.words.unbracketed().count_words() <= 2
        if known and not (clause.is_item and clause.topic is Topic.BIDS and terms.drops):
            if terms.drops:
                was = known[-1].drop
                known[-1].drop = was if isinstance(was, str) else self._drops.of(terms, known[-1])
                self._drops.pair_off(clause)
            self._fallbacks.take_remark(terms, clause, subject=known[-1])
        elif last and last.add is None and is_bare:
            self._fill(last, terms, clause)
        elif clause.topic in _OPEN_TO_BIDS or (clause.topic is Topic.LINEUP and clause.words.opens(ADDS)):
            above = self.drafts[-1].clause if self.drafts and self.drafts[-1].amount is not None else None
            lost_its_amount = (
                clause.is_row
                and add.field is Field.ADD
                and above is not None
                and above.is_row
                and above.paragraph == clause.paragraph
            )
            firm = lost_its_amount or asks_for(terms, add, clause, last is not None, self._is_traded(add))
            firm |= self._is_next_item(terms, add, clause)
            lacks_amount = last is not None and last.amount is None
            stands_apart = clause.is_item or clause.words.opens(_LABEL_NUMBER)
            if not firm and last and last.firm and (lacks_amount or terms.drops) and not stands_apart:
                self._take_rest(terms, clause)
            elif firm or not (lacks_amount and not clause.opens_line):
                self._begin(terms, clause).firm = firm

    def _is_next_item(self, terms: Terms, add: Token, clause: Clause) -> bool:
        """In a list of bids, an item that begins with a free agent and names one of the team's players."""
        above = self.drafts[-1] if self.drafts else None
        if not (above and above.firm and above.is_item and above.first and clause.is_item) or terms.hedged:
            return False
        is_sibling = above.first.paragraph == clause.paragraph and above.indent == clause.line.indent
        return (
            is_sibling and add is clause.words[0] and any(map(self._league.may_be_mine, names(clause.words)))
        )

    def _is_bygone(self, name: Token, clause: Clause) -> bool:
        """A bid that is said to be withdrawn, and that no list holds."""
        return is_told_as_withdrawn(clause) and not referred(Words([name]), [*self._standing, *self.drafts])

    def _is_held(self, name: Token) -> bool:
        return bool(name.name.players) and all(player in self._league.holder for player in name.name.players)

    def _is_asked_of_his_team(self, name: Token, clause: Clause) -> bool:
        """A rival's player, with that rival named and no word of bidding, is wanted in a trade."""
        holders = {self._league.holder.get(player) for player in name.name.players} - {self._league.me}
        teams = [*self._source.sentence_before(clause).of(TEAM), *clause.words.of(TEAM)]
        return any(holders.intersection(token.teams) for token in teams) and not clause.words.has(BIDS)

    def _is_traded(self, name: Token) -> bool:
        """Whether he comes with an offer that is open, which explains his being named beside one who goes."""
        return any(not set(offer.give).isdisjoint(name.name.players) for offer in self._league.context.offers)

    def _take_amount(self, terms: Terms, amount: Token, clause: Clause) -> None:
        last, words = self._open(clause), terms.words
        is_meant = (
            amount.field is Field.AMOUNT or words.has(BID_VERB) or words.count_words() <= 3 or terms.drops
        )
        if last and last.amount is None and is_meant:
            self._fill(last, terms, clause)
        elif clause.topic in _OPEN_TO_BIDS and not (clause.is_heading and amount.bracketed):
            strange = any(token.strange for token in words)
            listed = clause.is_item and (strange or clause.is_row or clause.line.number is not None)
            for_a_stranger = strange and bool(words.after(amount, 1).of("on", "for"))
            firm = bool(terms.drops) or (clause.topic is Topic.BIDS and (listed or for_a_stranger))
            if firm or (words.count_words() <= 2 and not amount.bracketed):
                self._begin(terms, clause).firm = firm

    def _take_rest(self, terms: Terms, clause: Clause) -> None:
        last = self._owner_of_drop(terms, clause)
        if self._drops.share(terms, clause):
            return
        if terms.drops or terms.same_drop or terms.unread_drop:
            if (
                last
                and terms.drops
                and isinstance(last.drop, Doubt)
                and last.first
                and last.first.line is clause.line
                and Field.DROP in clause.fields
            ):
                last.drop = None
            if last and last.drop is None and not _is_sibling(clause, last):
                self._fill(last, terms, clause)
            elif clause.topic in _OPEN_TO_BIDS:
                if self._ahead and self._ahead[1].paragraph == clause.paragraph:
                    terms.conditions = terms.conditions or self._ahead[0].conditions
                self._ahead = (terms, clause)
                self._drops.note_loose(terms)
        elif terms.conditions and self._leads_in(terms, clause):
            self._ahead = (terms, clause)
        elif clause.topic in _OPEN_TO_BIDS:
            self._fallbacks.take_remark(terms, clause)
            if last:
                self._drops.follow(last, clause)

    def _owner_of_drop(self, terms: Terms, clause: Clause) -> BidDraft | None:
        """The open bid, passing over a player who was only mentioned since."""
        last = self._open(clause)
        if last and last is self._unsure and terms.drops and last.drop is None:
            last.firm, last.doubt = True, None
        is_aside = last is not None and last.first is not None and not last.first.opens_line
        if last and not (last.firm or last.is_item) and (is_aside or Field.DROP not in clause.fields):
            firm = (
                d for d in self.drafts[-2:] if d.firm and d.clause and d.clause.paragraph == clause.paragraph
            )
            return next(firm, last)
        return last

    def _leads_in(self, terms: Terms, clause: Clause) -> bool:
        """Whether a condition on its own is for the bid below it, and not for the one above."""
        apart = clause.opens_line and (clause.line.after_gap or clause.line.is_header or clause.words[0].bold)
        alone = is_alone(terms.conditions[0], clause) and Field.CONDITION not in clause.fields
        is_title = clause.is_heading and clause.words.opens(_TITLE)
        return is_title or clause.words[-1].key in (":", "?") or (alone and (apart or len(self.drafts) == 1))

    def _check_restated(self, clause: Clause) -> None:
        """A reason that gives one of the bids another amount puts that bid in doubt."""
        if not clause.said.has(_RESTATED):
            return
        words = clause.said.without(token for found in conditions(clause.said) for token in found.words)
        if not (found := words.find(_RESTATED)):
            return
        amount = words[found.start : found.stop].of(MONEY)[0]
        about = referred(words.after(amount, 4), self.drafts) or referred(words[: found.start], self.drafts)
        is_new = all(draft.amount != amount.number for draft in self.drafts[-RECENT:])
        if about and is_new and isinstance(about[0].amount, int):
            text = f"You give ${about[0].amount} and {amount.text} for {about[0].written}. Which is your bid?"
            about[0].amount = Doubt(text)

    def _begin(self, terms: Terms, clause: Clause) -> BidDraft:
        if self.drafts and not self.drafts[-1].firm:
            self.drafts.pop()
        draft = BidDraft(number=_number_of(clause), is_item=clause.is_item, indent=clause.line.indent)
        draft.first = clause
        if self._vacated is not None and clause.words.has(_IN_ITS_PLACE):
            self._stand_in = draft, self._vacated
        self.drafts.append(draft)
        ahead, self._ahead = self._ahead, None
        self._fill(draft, terms, clause)
        if ahead and clause.is_item and not (ahead[1].opens_line or ahead[0].conditions):
            # The tail of one item is no part of the next.
            return draft
        if (
            ahead
            and not clause.words.opens(_APART)
            and clause.paragraph - ahead[1].paragraph <= bool(ahead[0].conditions)
        ):
            self._fill(draft, ahead[0], clause)
        return draft

    def _fill(self, draft: BidDraft, terms: Terms, clause: Clause) -> None:
        quoted = self._source.quote(terms.words)
        draft.span, draft.clause = self._source.span(terms.words, draft.span), clause
        if terms.add and not isinstance(draft.add, str):
            draft.add = (
                Doubt(f"Which one player is {quoted} for?") if terms.two_adds else self.link_add(terms.add)
            )
            draft.written = terms.add.text
        draft.written = draft.written or quoted
        if terms.amount and draft.amount is None:
            draft.amount = read_amount(terms.amount, draft.written, terms.two_amounts)
        is_labelled = not clause.is_row and (
            Field.DROP in clause.fields
            or (bool(terms.drops) and (clause.words.opens(DROP_WORD) or clause.words.opens(_IS_THE_DROP)))
        )
        draft.firm |= draft.add is not None and (draft.amount is not None or is_labelled)
        self.weighed.update(filter(None, [terms.amount] if draft.firm or terms.drops else []))
        draft.read += (token for token in (terms.add, terms.amount) if token)
        draft.drop = draft.drop or self._drops.of(terms, draft)
        for condition in terms.conditions:
            self._fallbacks.attach(draft, condition)
        breaks_off = self._source.ends_reply(clause) and clause.words.closes(_UNFINISHED)
        if breaks_off or (clause.line.cut_off and draft.drop is None):
            draft.doubt = Doubt(f"Your bid {quoted} is cut off. Send it again.")


def _is_sibling(clause: Clause, last: BidDraft) -> bool:
    """Another item of the same list, as against a detail that is nested under the bid."""
    nested = clause.line.number is None and (last.number is not None or clause.line.indent > last.indent)
    return clause.is_item and last.is_item and not clause.fields and not nested


def _number_of(clause: Clause) -> int | None:
    order = [token for token in clause.under(Field.ORDER) if token.key == NUMBER]
    if label := clause.words.find(_LABEL_NUMBER):
        order.append(clause.words[label.stop - 1])
    return int(order[0].number) if order else clause.line.number if clause.opens_line else None
