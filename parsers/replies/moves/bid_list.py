"""Builds this reply's bids from the terms that its clauses hold."""

from itertools import pairwise

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, MONEY, NUMBER, PLAYER, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.moods import COMMITS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bid_drafts import BidDraft, read_amount, referred
from parsers.replies.moves.bid_terms import BID_VERB, Terms
from parsers.replies.moves.conditions import Condition, Hinge
from parsers.replies.moves.drops import DROP_WORD
from parsers.replies.moves.source import Source, names
from relay.basics import PlayerId

_FOR_ALL = Cue(r"(every|each|all|both|either|any)( \w+)? | throughout | in (all|every|each|both) cases?")
_CALLED_OFF = Cue("cancel(l?ed)? | withdrawn | removed | pass | skip | no bid | avoid | hold | watch")
_LABEL_NUMBER = Cue(r"^ (@ )*(bid|claim|priority|target|waiver|choice|option)( claim)? (# )?NUMBER")
_ALL_FAIL = Cue("both | all | neither | those | these")
_BINDS = Cue("only | this | that (one|bid|claim) | fall ?back | conditional | contingent")
_CHAINED = Cue(r"""(each|every) (\w+ ){0,4}(only (if|when|\w+ if)|(a )?fall ?backs?|conditional|contingent)
    | stop (at|after|once|as soon as|when) (the first|one) | (only want|want only|need only) one of""")
_OWN_AMOUNT = Cue(
    r"""(my|our) (MONEY (bid|claim)|bid of MONEY) | (i|we) (am |are |will |have )?(bid|bidding|spending|paying) MONEY
    | ^ MONEY (on|for) PLAYER | (the|this) MONEY (bid |claim )?(on|for) PLAYER"""
)
_ORDERS_A_DROP = Cue(
    r"(^ |, |(i|we) (am |are |will )?(also )?){drop} | (is|as) (the|my) {drop}", drop=DROP_WORD
)
_STRUCK = Cue(
    r"[;:] (✗|pass(ed)?|skip(ped)?|cancell?ed|withdrawn|removed|avoid|no bid|not (submit|bid|claim|pursu)\w*) ;"
)
_STATED = Cue("is | has | was | 's | stays | remains")
_ONE_FOR_ANOTHER = Cue("PLAYER for PLAYER")
_FEW_WORDS = 4


class BidList:
    def __init__(self, source: Source, standing: list[BidDraft]) -> None:
        self.drafts: list[BidDraft] = []
        self._source, self._league, self._standing = source, source.league, standing
        self._shared_drop: Token | None = None
        self._loose_drop: Token | None = None
        self._chained = False
        self._unsure: BidDraft | None = None
        self._ahead: tuple[Terms, Clause] | None = None
        self._forward: list[tuple[BidDraft, Token]] = []
        self._introduced = _introduced(source)

    def take(self, terms: Terms, clause: Clause) -> None:
        if clause.words.has(_CHAINED) and clause.topic is not Topic.ASIDE:
            self._chained, terms.conditions = True, []
        if clause.is_row and clause.words.has(_STRUCK):
            return
        if clause.is_talk and not self._is_made_anyway(terms, clause):
            self._check_restated(clause)
            self._take_remark(terms, clause)
        elif terms.add and terms.amount:
            self._take_bid(terms, clause)
        elif terms.add:
            self._take_name(terms, clause)
        else:
            self._check_restated(clause)
            self._take_rest(terms, clause)

    def link_add(self, name: Token) -> PlayerId | Doubt:
        """Against the whole pool, helped only by a full name that this reply gives for the same claim."""
        player = self._league.link(name)
        if isinstance(player, Doubt) and not name.name.doubtful:
            given = [p for p in player.candidates if p in self._introduced]
            return given[0] if len(given) == 1 else player
        return player

    def stray_drop(self) -> Token | None:
        """A drop that belongs to no bid, which suggests that a bid was missed."""
        drop = self._loose_drop
        return None if drop is None or any(isinstance(draft.drop, Doubt) for draft in self.drafts) else drop

    def finished(self) -> list[BidDraft]:
        drafts = [draft for draft in self.drafts if draft.firm]
        if self._loose_drop and any(draft.drop in self._loose_drop.name.everyone for draft in drafts):
            self._loose_drop = None
        for earlier, draft in pairwise(drafts if self._chained else ()):
            draft.unless = draft.unless or earlier
        for draft, name in self._forward:
            draft.unless = next((d for d in referred(Words([name]), drafts) if d is not draft), draft.unless)
        for draft in drafts:
            if draft.drop is None and self._loose_drop and not self._shared_drop:
                draft.drop = Doubt(
                    f"Do you drop {self._loose_drop.text} for {draft.written}? Name the drop, or say none."
                )
            if draft.drop is None and self._shared_drop:
                draft.drop = self._league.link(self._shared_drop, self._league.mine)
        return drafts

    def _check_restated(self, clause: Clause) -> None:
        """A reason that gives one of the bids another amount puts that bid in doubt."""
        words = clause.said
        found = words.find(_OWN_AMOUNT)
        if not found or clause.topic is Topic.ASIDE:
            return
        amount = words[found.start : found.stop].of(MONEY)[0]
        about = (
            referred(words.after(amount, 4), self.drafts) or referred(words[: found.start], self.drafts)[:1]
        )
        if (
            about
            and isinstance(about[0].amount, int)
            and all(d.amount != amount.number for d in self.drafts[-60:])
        ):
            text = f"You give ${about[0].amount} and {amount.text} for {about[0].written}. Which is your bid?"
            about[0].amount = Doubt(text)

    def _is_made_anyway(self, terms: Terms, clause: Clause) -> bool:
        """Among reasons, only a whole bid that the team commits to counts."""
        whole = bool(terms.add and terms.amount and terms.drops) and not terms.hedged
        return whole and clause.topic is not Topic.ASIDE and (clause.corrects or terms.words.has(COMMITS))

    def _open(self, clause: Clause) -> BidDraft | None:
        """The last bid, if this clause can still add to it."""
        last = self.drafts[-1] if self.drafts else None
        if last is None or last.clause is None:
            return None
        if clause.is_row:
            names_no_add = all(map(self._league.may_be_mine, names(clause.words)))
            return (
                last
                if names_no_add
                and last.clause.place == clause.place - 1
                and (last.clause.line.is_header or Field.PLAYER in clause.fields)
                else None
            )
        if clause.opens_line and clause.line.number is not None and not clause.fields:
            return None
        labelled = not clause.fields.isdisjoint((Field.DROP, Field.AMOUNT, Field.CONDITION, Field.ADD))
        near = last.clause.paragraph == clause.paragraph or labelled or last.clause.is_heading
        together = last.clause.section == clause.section or (
            labelled and last.clause.paragraph == clause.paragraph
        )
        return last if near and (together or last.clause.is_heading) else None

    def _take_bid(self, terms: Terms, clause: Clause) -> None:
        assert terms.add
        bare = terms.words.unbracketed().count_words() <= _FEW_WORDS and not terms.words.of("is", "was", "'s")
        in_bids, has_verb = clause.topic is Topic.BIDS, terms.words.has(BID_VERB)
        sure = (
            terms.drops
            or terms.same_drop
            or terms.conditions
            or has_verb
            or (in_bids and (clause.is_item or bare))
        )
        sure = sure or (
            clause.opens_line and (terms.amount is clause.words[0] or (bare and clause.topic is Topic.NONE))
        )
        last = self._open(clause)
        if last and last.amount is None and last.may_be(terms.add) and not clause.is_item:
            self._fill(last, terms, clause)
        elif sure and not terms.hedged:
            if terms.drops or not self._league.may_be_mine(terms.add) or (in_bids and clause.is_item):
                self._fill(self._new(terms, clause), terms, clause)
        elif referred(Words([terms.add]), self.drafts):
            self._check_restated(clause)
        elif not referred(Words([terms.add]), self._standing):
            # The audit: an amount beside a player, among bids, that is not clearly one of them.
            if not self._league.may_be_mine(terms.add) and (
                not terms.hedged or clause.is_item or terms.drops
            ):
                self._fill(draft := self._new(terms, clause), terms, clause)
                draft.doubt = Doubt(f"Is {self._source.quote(terms.words)} a bid? Say yes or no.")
                draft.firm = in_bids or bool(terms.drops)
                self._unsure = None if terms.hedged else draft

    def _take_name(self, terms: Terms, clause: Clause) -> None:
        assert terms.add
        last = self._open(clause)
        known = referred(Words([terms.add]), self.drafts)
        if known and not (clause.is_item and clause.topic is Topic.BIDS and terms.drops):
            self._add_to(known[-1], terms, clause)
        elif (
            last
            and last.add is None
            and (terms.add.field is Field.ADD or terms.words.unbracketed().count_words() <= 2)
        ):
            self._fill(last, terms, clause)
        elif (
            clause.topic in (Topic.BIDS, Topic.NONE)
            or (clause.topic is Topic.LINEUP and clause.words.opens(_ADDS))
        ) and not (clause.is_row and clause.words.has(_CALLED_OFF)):
            marked = terms.add.field is Field.ADD or terms.words.before(terms.add, 3).has(_ADDS)
            dropping = bool(terms.drops) and (clause.topic is Topic.BIDS or terms.words.has(DROP_WORD))
            listed = clause.topic is Topic.BIDS and clause.opens_line and clause.line.number is not None
            firm = not terms.hedged and (
                marked or listed or bool(dropping and (not last or clause.opens_line))
            )
            firm |= not terms.hedged and bool(terms.drops) and terms.words.has(BID_VERB)
            if (
                not firm
                and last
                and last.firm
                and (last.amount is None or terms.drops)
                and not clause.is_item
            ):
                self._take_rest(terms, clause)
            elif firm or not (
                last and last.clause and last.clause.line is clause.line and last.amount is None
            ):
                self._fill(draft := self._new(terms, clause), terms, clause)
                draft.firm = firm and not (
                    clause.is_row and Field.AMOUNT not in clause.fields and not terms.drops
                )

    def _take_rest(self, terms: Terms, clause: Clause) -> None:
        last = self._open(clause)
        firm = next((draft for draft in reversed(self.drafts[-4:]) if draft.firm), None)
        if last and last is self._unsure and terms.drops and last.drop is None:
            last.firm, last.doubt = True, None
        if last and not last.firm and not terms.amount and Field.DROP not in clause.fields:
            last = firm if firm and firm.clause and firm.clause.paragraph == clause.paragraph else last
        if terms.drops and not terms.amount and clause.words.has(_FOR_ALL):
            self._shared_drop = terms.drops[0]
        elif terms.amount and not terms.hedged:
            self._take_amount(terms, clause, last)
        elif len(terms.drops) > 1 and len(
            bare := [d for d in self.drafts[-9:] if d.firm and not d.drop]
        ) == len(terms.drops):
            for draft, name in zip(bare, terms.drops, strict=True):
                draft.drop = self._league.link(name, self._league.mine)
        elif terms.drops or terms.same_drop or terms.unread_drop:
            if last and last.drop is None and not _is_sibling(clause, last):
                self._fill(last, terms, clause)
            elif clause.topic in (Topic.BIDS, Topic.NONE):
                self._ahead = (terms, clause)
                if terms.drops and terms.drops[0].mood is Mood.MEANT and terms.words.has(_ORDERS_A_DROP):
                    self._loose_drop = terms.drops[0]
        elif terms.conditions and self._leads_in(terms, clause):
            self._ahead = (terms, clause)
        elif last and last.drop is None and _is_minus_line(clause, last) and (own := names(clause.words)):
            last.drop = self._league.link(own[0], self._league.mine)
        else:
            self._take_remark(terms, clause)
            self._doubt_drop(last, clause)

    def _leads_in(self, terms: Terms, clause: Clause) -> bool:
        """Whether a condition on its own is for the bid below it, and not for the one above."""
        condition = terms.conditions[0]
        alone = (
            clause.words.count_words() - condition.words.count_words() <= 1 and condition.hinge is Hinge.FAILS
        )
        apart = clause.opens_line and (clause.line.after_gap or clause.line.is_header or clause.words[0].bold)
        return clause.words[-1].key in ":?" or (
            alone and Field.CONDITION not in clause.fields and (apart or len(self.drafts) == 1)
        )

    def _doubt_drop(self, last: BidDraft | None, clause: Clause) -> None:
        """One of the team's players is named right after a bid that has no drop, in words that are not known."""
        if last and last.firm and last.drop is None and last.clause and last.clause.place == clause.place - 1:
            words, league = clause.said, self._league
            own = [name for name in words.of(PLAYER) if league.may_be_mine(name)]
            is_full = len(league.mine) >= league.sport.roster_size
            if (
                own
                and not clause.is_talk
                and (is_full or (own[0] is words[0] and not words[1:].opens(_STATED)))
            ):
                last.drop = Doubt(
                    f"Do you drop {own[0].text} for {last.written}? Name the drop, or say none."
                )

    def _take_amount(self, terms: Terms, clause: Clause, last: BidDraft | None) -> None:
        assert terms.amount
        meant = (
            terms.amount.field is Field.AMOUNT or terms.words.has(BID_VERB) or terms.words.count_words() <= 3
        )
        if last and last.amount is None and (meant or terms.drops):
            self._fill(last, terms, clause)
        elif clause.topic in (Topic.BIDS, Topic.NONE):
            strange = any(token.strange for token in terms.words)
            listed = clause.topic is Topic.BIDS and clause.is_item
            firm = bool(terms.drops) or (
                listed and (strange or clause.is_row or clause.line.number is not None)
            )
            firm |= strange and clause.topic is Topic.BIDS and terms.words.after(terms.amount, 2).opens(_ON)
            if firm or (
                clause.topic is Topic.BIDS and terms.words.count_words() <= 2 and not terms.amount.bracketed
            ):
                self._fill(draft := self._new(terms, clause), terms, clause)
                draft.firm = firm

    def _take_remark(self, terms: Terms, clause: Clause) -> None:
        """A note may say that a bid is a fallback, or that it hangs on news."""
        if not (self.drafts and terms.conditions) or clause.topic not in (Topic.BIDS, Topic.NONE):
            return
        condition, last = terms.conditions[0], self.drafts[-1]
        lead = terms.words[: terms.words.place(condition.words[0])]
        alone = clause.words.count_words() - condition.words.count_words() <= 1
        if condition.hinge is Hinge.FAILS and (subjects := referred(lead, self.drafts, bare_numbers=True)):
            for draft in subjects:
                self._set_condition(draft, condition)
        elif last.clause and last.clause.paragraph == clause.paragraph:
            if (
                (alone and condition.hinge is Hinge.FAILS and not terms.words.has(_ALL_FAIL))
                or Field.CONDITION in clause.fields
                or (clause.words if condition.hinge is Hinge.FAILS else condition.words).has(_BINDS)
            ):
                self._set_condition(last, condition)

    def _add_to(self, draft: BidDraft, terms: Terms, clause: Clause) -> None:
        """A later sentence about a bid may give its drop or make it a fallback."""
        if terms.drops and draft.drop is None:
            draft.drop = self._drop(terms, draft)
        for found in clause.said.find_all(_ONE_FOR_ANOTHER) if terms.drops else ():
            out, bids = (
                clause.said[found.start],
                referred(clause.said[found.stop - 1 : found.stop], self.drafts),
            )
            if bids and bids[0].drop is None and self._league.may_be_mine(out):
                bids[0].drop = self._league.link(out, self._league.mine)
        for condition in terms.conditions:
            if condition.hinge is Hinge.FAILS and clause.words.has(_BINDS):
                self._set_condition(draft, condition)

    def _new(self, terms: Terms, clause: Clause) -> BidDraft:
        last = self._open(clause)
        if last and last.add is None and last.amount is None:
            return last
        draft = BidDraft(number=clause.line.number if clause.opens_line else None, is_item=clause.is_item)
        draft.indent = clause.line.indent
        order = [token for token in clause.under(Field.ORDER) if token.key == NUMBER]
        if label := clause.words.find(_LABEL_NUMBER):
            order.append(clause.words[label.stop - 1])
        draft.number = int(order[0].number) if order else draft.number
        if self.drafts and not self.drafts[-1].firm:
            self.drafts.pop()
        self.drafts.append(draft)
        if (
            self._ahead
            and clause.paragraph - self._ahead[1].paragraph <= bool(self._ahead[0].conditions)
            and not (terms.drops and self._ahead[0].drops)
        ):
            self._fill(draft, *self._ahead)
        self._ahead = None
        return draft

    def _fill(self, draft: BidDraft, terms: Terms, clause: Clause) -> None:
        draft.span, draft.clause = self._source.span(terms.words, draft.span), clause
        if terms.add and not isinstance(draft.add, str):
            draft.add, draft.written = self.link_add(terms.add), terms.add.text
            if terms.two_adds:
                draft.add = Doubt(f"Which one player is {self._source.quote(terms.words)} for?")
        draft.written = draft.written or self._source.quote(terms.words)
        if terms.amount and draft.amount is None:
            draft.amount = read_amount(terms.amount, draft.written, terms.two_amounts)
        draft.firm |= draft.add is not None and draft.amount is not None
        draft.firm |= draft.add is not None and Field.DROP in clause.fields and not clause.is_row
        if draft.drop is None:
            draft.drop = self._drop(terms, draft)
        for condition in terms.conditions:
            self._set_condition(draft, condition)
        if (clause.line.cut_off and draft.drop is None) or self._is_cut_short(clause):
            draft.doubt = Doubt(f"Your bid {self._source.quote(terms.words)} is cut off. Send it again.")

    def _is_cut_short(self, clause: Clause) -> bool:
        return self._source.ends_reply(clause) and clause.words.closes(_UNFINISHED)

    def _drop(self, terms: Terms, draft: BidDraft) -> PlayerId | Doubt | None:
        players = list(dict.fromkeys(self._league.link(name, self._league.mine) for name in terms.drops))
        if len(players) == 1:
            return players[0]
        if terms.same_drop:
            earlier = [d.drop for d in (*self._standing, *self.drafts[-9:]) if d is not draft and d.drop]
            if earlier:
                return earlier[-1]
        if players or terms.same_drop or terms.unread_drop:
            candidates = tuple(player for player in players if isinstance(player, str))
            return Doubt(f"Which one player do you drop for {draft.written}, if any?", candidates)
        return None

    def _set_condition(self, draft: BidDraft, condition: Condition) -> None:
        words = condition.words
        earlier = [d for d in self.drafts[-60:] if d is not draft and d.firm]
        targets = referred(words, earlier or self._standing, bare_numbers=True) or referred(
            words, self._standing
        )
        if condition.hinge is Hinge.WINS and not targets:
            return
        # Two bids with one drop cannot both win, so a condition on the earlier one is its failing.
        before = targets or earlier[-1:]
        rivals = condition.hinge is Hinge.OTHER and bool(before) and before[-1].drop == draft.drop is not None
        if (condition.hinge is Hinge.FAILS or rivals) and (
            claim := self._failing_claim(words, targets, earlier, draft)
        ):
            draft.unless = claim
        elif condition.hinge is Hinge.FAILS and not targets and (later := words.of(PLAYER)):
            draft.unless = Doubt(f"Which of your bids must fail before the one for {draft.written}?")
            self._forward.append((draft, later[0]))
        elif draft.unless is None:
            draft.doubt = Doubt(
                f"A bid can depend only on one other bid failing, so {self._source.quote(words)} cannot be "
                f"entered. Do you bid for {draft.written} regardless? Say yes or no."
            )

    def _failing_claim(
        self, words: Words, targets: list[BidDraft], earlier: list[BidDraft], draft: BidDraft
    ) -> BidDraft | None:
        if draft in self.drafts[-60:] and not targets:
            earlier = [d for d in self.drafts[-60:][: self.drafts[-60:].index(draft)] if d.firm]
        if not targets and not words.of(PLAYER, CLUB, NUMBER):
            pool = earlier or self._standing
            targets = pool[-2:] if words.has(_ALL_FAIL) else pool[-1:]
        # Of a chain of fallbacks, the last fails only when all have.
        chained = all(later.unless is before for before, later in zip(targets, targets[1:], strict=False))
        return targets[-1] if targets and chained else None


_ADDS = Cue(r"add(ing)? | claim(ing)? | (bid|bidding) (on|for) | pick(ing)? up | sign(ing)? | grab(bing)?")
_ON = Cue("on | for")
_UNFINISHED = Cue(r", | and | drop(ping)?( :)? | if | only | \$")


def _is_sibling(clause: Clause, last: BidDraft) -> bool:
    """Another item of the same list, as against a detail that is nested under the bid."""
    nested = clause.line.number is None and (last.number is not None or clause.line.indent > last.indent)
    return clause.is_item and last.is_item and not clause.fields and not nested


def _is_minus_line(clause: Clause, last: BidDraft) -> bool:
    return clause.line.bullet == "-" and last.clause is not None and last.clause.line.bullet == "+"


def _introduced(source: Source) -> set[PlayerId]:
    """Players whom the reply names in full as the object of a claim, or of a swap that hangs on one."""
    return {
        name.name.players[0]
        for clause in source.clauses
        if clause.topic is not Topic.TRADES and not clause.taken
        for name in clause.said.of(PLAYER)
        if name.name.full
        and len(name.name.players) == 1
        and (
            clause.said.before(name, 3).closes(_CLAIMED)
            or (clause.topic is Topic.BIDS and MONEY not in clause.said)
        )
        and not clause.said.before(name, 3).has(_PASSED)
        and name.name.players[0] not in source.league.mine
    }


_CLAIMED = Cue(r"(i|we) (get|win|land|want) | (target|choice|priority) is | MONEY( on| for)?")
_PASSED = Cue("over | than | behind | with | like")
