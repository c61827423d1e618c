"""Accounts for what the bids left unread. A bid that such words may bear on is withheld and asked about."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, PLAYER, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.amounts import amounts
from parsers.replies.moves.bids.audit_turns import TurnAudit, which_drop
from parsers.replies.moves.bids.drafts import RECENT, BidDraft, referred
from parsers.replies.moves.bids.signs import is_told_as_withdrawn
from parsers.replies.moves.bids.terms import NO_DROP
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.source import Source, ask, names
from relay.moves import Question

_MAKES_ROOM = Cue(r"{drop} | room | (roster|one) (spot|place) | who (goes|leaves) | the swap", drop=DROP_WORD)
_KEPT = Cue("(is )?(stays?|staying|remains?|safe|keeps)")
_DESCRIBED = Cue(
    """is(?! (the|my) (\\w+ )?(one|guy|man|move)) | are | has | was | 's | had | will | can | looks
    | needs | on bye | hurt | out | injured"""
)
_COMPARED = Cue("(over|than|behind|like|alongside|beside|with|for|to|of|if|while|PLAYER and)( the| my)?")
_DROP_LEFT_OPEN = Cue(r"{drop} (some\w+|any\w+|who\w*|one) | who(m|ever)? to {drop}", drop=DROP_WORD)
_KEEPS = Cue("keep(ing)? | hold(ing)?")
_OTHER_SUM = Cue(
    """(go|going|stretch|raise|bump|push|increase|lower|reduce)( \\w+){0,2} to | up to | as (high|much) as
    | make (it|that) | (say|call it|or|maybe|perhaps|possibly|max|maximum|ceiling|cap)( :| of| is)?
    | go(ing)? with | instead :?"""
)
_RAISES = Cue("(, |then )(match|beat|top) (them|it|that) (plus|by)")
_I_PAY = Cue("(i|we) (will |am )?(go|going|say|pay|paying|offer|offering|do) | my (bid|number|offer) (is|:)")
_MY_BID = Cue(
    r"""(my|our|this|(the|my|our) PLAYER) (bid|claim) (of|is|at) MONEY | (my|our) MONEY (bid|claim)
    | (the|my|our) MONEY PLAYER (bid|claim)
    | (i|we) (am|are|will) (bid|spend|pay|put|(bidd|spend|pay|putt|go|offer|committ|invest|allocat|risk
    | throw)ing) MONEY | (the|this|my) MONEY (on|for) (him|PLAYER) | at MONEY (, )?(PLAYER|he) is
    | (my|our) (bid|claim) (on|for) (him|PLAYER) is MONEY | (i|we) have (got )?MONEY on (him|PLAYER)
    | the MONEY (that )?(i|we) (have |am |are )?(put|bid|spen|offer)\w*
    | (i|we) (\w+ ){0,3}(pay|spend) (\w+ ){0,2}MONEY (on|for) him
    | MONEY is ([a-z']+ ){1,8}what (i|we) (am|are) (bidding|paying)"""
)
_BESIDE = Cue("PLAYER (with|at|for) MONEY | MONEY (on|to|for) PLAYER")
_I_HAVE_PUT = Cue(r"(i|we) have (put|bid|spent|offered) | (am|are) willing to pay")
_SUMS_UP = Cue("sum up | summary | recap | in short | tl ; dr | bottom line")
_ON_HIM = Cue("(on|for) him")
_OUTBID = Cue(r"(were|suppose|supposing|if|say) (\S+ ){1,5}(outbid|miss|missed|lose|lost|fails?|failed)")
_RIVALS = Cue(
    r"""TEAM | they | he | some(one|body) | others? | rivals? | any(one|body) | managers? | expect\w*
    | would"""
)
_SPENDS = Cue(
    r"""(bucks?|dollars?|minimum|rest|remainder|left|leftovers?|change|everything|flier|flyer|something
    | MONEY)( \w+){0,2} (on|to|for|at|towards?) (the )?PLAYER
    | (with|and|plus|also) PLAYER (at |for )?MONEY (as|too)
    | (i|we) (would |will )?also (like|want|take) PLAYER
    | (miss|fails?|lose|outbid|not|otherwise|fall ?back) [,:→] (then )?((try|take|get|give me|go (for
    | with)) )?PLAYER"""
)
_ONE_MORE = Cue("(and|also|plus|then)( ,)? MONEY (on|for)")
PASSED_OVER = Cue(
    r"""too | not | no | pass\w* | skip\w* | avoid\w* | was | were | went | than | rather | over | instead
    | TEAM | they | some(one|body) | others? | rivals? | anyone | overp\w+ | wast\w+ | sav\w+ | keep\w*
    | later"""
)


class BidAudit:
    def __init__(
        self,
        source: Source,
        drafts: list[BidDraft],
        read: set[Token],
        weighed: set[Token],
        changed: set[Token],
    ) -> None:
        self._changed = changed
        read = read | changed
        self._source, self._league, self._drafts, self._read = source, source.league, drafts, read
        self._weighed = weighed
        self._drops = {draft.drop for draft in drafts if isinstance(draft.drop, str)}
        self._sums = {draft.amount for draft in drafts if isinstance(draft.amount, int)}
        self._total = sum(draft.amount for draft in drafts if isinstance(draft.amount, int))
        self._adds = {draft.add for draft in drafts if isinstance(draft.add, str)}
        self._turns = TurnAudit(source, drafts, read, weighed)
        self._questions: list[Question] = []

    def run(self) -> list[Question]:
        """Puts bids in doubt, and returns questions on what may be a bid that was missed."""
        region = list(self._region())
        for clause, near in region:
            self._check_amounts(clause, near)
            self._turns.check(clause, near)
        if not any(clause.words.has(NO_DROP) for clause, _ in region):
            self._check_drops(region)
        self._check_restated()
        return self._questions[:1]

    def _region(self) -> Iterator[tuple[Clause, BidDraft]]:
        """The clauses about the bids, each with the bid that it belongs to or follows."""
        starts = {draft.first.place: draft for draft in self._drafts if draft.first}
        if not starts:
            return
        near = starts[min(starts)]
        on_line = {id(draft.first.line): draft for draft in reversed(self._drafts) if draft.first}
        for clause in self._source.clauses:
            near = starts.get(clause.place) or (clause.opens_line and on_line.get(id(clause.line))) or near
            first = near.first
            leads_in = clause.place + 1 in starts and clause.words[-1].key == ":"
            leads_in |= bool(
                first
                and first.section == clause.section > 0
                and clause.place > first.place
                and clause.paragraph - first.paragraph == 1
            )
            beside = (
                first and (first.paragraph == clause.paragraph or leads_in) and clause.topic is Topic.NONE
            )
            if not clause.taken and (beside or clause.topic is Topic.BIDS):
                yield clause, near

    def _check_drops(self, region: list[tuple[Clause, BidDraft]]) -> None:
        """A bid has no drop only if every player of the team who is named near it is accounted for."""
        bare = [draft for draft in self._drafts if draft.drop is None]
        if not bare:
            return
        league = self._league
        needs_room = len(league.mine) >= league.sport.roster_size
        needs_room |= any(clause.words.has(_MAKES_ROOM) for clause, _ in region) and not self._drops
        for draft in bare if needs_room else ():
            is_fallback = isinstance(draft.unless, BidDraft) and draft.unless.drop
            if is_fallback or (self._drops and not draft.is_item):
                draft.drop = which_drop(draft, ())
        for clause, near in region:
            words = clause.mooted
            marked = dropped(words, league)
            for name in names(words):
                is_used = not self._drops.isdisjoint(name.name.everyone)
                if not league.may_be_mine(name) or (
                    is_used and not (near.first and clause.line is near.first.line and near.drop is None)
                ):
                    continue
                if words.after(name, 2).opens(_KEPT) or words.before(name, 1).closes(_KEEPS):
                    continue
                is_bare = name.key == PLAYER and words.count_words() <= 1 and not name.bracketed
                is_talk = words.after(name, 4).opens(_DESCRIBED) or words.before(name, 2).closes(_COMPARED)
                is_talk = (is_talk or clause.is_note) and not (needs_room or words.has(_MAKES_ROOM))
                # Where other bids have drops, a player in this one's own sentence may be its drop.
                is_talk &= not (self._drops and clause is near.first and not name.bracketed)
                if name in marked or is_bare or (name.key == PLAYER and not is_talk):
                    is_own = near.first is not None and near.first.line is clause.line
                    for draft in [near] if is_own and not isinstance(near.drop, str) else bare[:RECENT]:
                        draft.drop = draft.drop or which_drop(draft, name.name.players)
            if near.drop is None and words.has(_DROP_LEFT_OPEN):
                near.drop = which_drop(near, ())

    def _check_amounts(self, clause: Clause, near: BidDraft) -> None:
        words = clause.mooted
        if clause.is_note or clause.is_row:
            return
        if clause.words.has(_RAISES) and isinstance(near.amount, int):
            near.amount = Doubt(f"Bids are sealed. What one amount do you bid for {near.written}?")
        strangers = [name for name in names(words) if self._is_stranger(name)]
        unread = (
            [t for t in amounts(words, True) if t.key == MONEY and t not in self._read]
            if MONEY in words
            else []
        )
        for token in unread:
            if token.number in self._sums or strangers:
                continue
            about = (referred(words, self._drafts) or [near])[0]
            before = words.before(token, 10)
            is_mine = before.closes(_I_PAY) and token.mood is Mood.MEANT and token.number != self._total
            is_other = before.closes(_OTHER_SUM) and not before.has(_RIVALS)
            if (is_mine or is_other) and isinstance(about.amount, int):
                about.amount = Doubt(
                    f"You give ${about.amount} and {token.text} for {about.written}. Which is your bid?"
                )
            elif not referred(words.after(token, 3), self._drafts) and (
                words.opens(_ONE_MORE)
                or any(c.hinge is Hinge.FAILS and token not in c.words.tokens for c in conditions(words))
            ):
                self._ask_missed(words)
        self._check_mooted_fallback(clause)
        if strangers and not (clause.words.has(PASSED_OVER) or is_told_as_withdrawn(clause)):
            said = clause.said
            is_priced = any(t in said.tokens and not t.vague and t not in self._weighed for t in unread)
            is_priced &= (
                clause.opens_line
                and clause.line.ticked is None
                and any(map(self._league.may_be_mine, names(said)))
            )
            if is_priced or any(
                name in strangers for at in said.find_all(_SPENDS) for name in said[at.start : at.stop]
            ):
                self._ask_missed(words)

    def _check_restated(self) -> None:
        """The reasoning may give a bid an amount that no bid in the list has."""
        subject: Words | None = None
        paragraph = None
        for clause in self._source.clauses:
            if clause.taken or clause.topic is Topic.ASIDE:
                continue
            if clause.paragraph != paragraph:
                subject, paragraph = None, clause.paragraph
            turns = PLAYER in clause.words and (
                "he" not in clause.words or referred(clause.words, self._drafts)
            )
            subject = clause.words if turns else subject
            said = clause.mooted if clause.mooted.has(_I_HAVE_PUT) else clause.said
            bids = referred(subject, self._drafts) if subject and MONEY in said else []
            restated = [
                (said[at.start : at.stop].of(MONEY)[0], bids[0]) for at in said.find_all(_MY_BID) if bids
            ]
            for amount, about in restated or (self._priced(clause) if bids else ()):
                if (
                    (amount not in self._read or self._is_afterword(amount))
                    and amount.number not in self._sums
                    and (amount.number != self._total or said.after(amount, 3).has(_ON_HIM))
                    and isinstance(about.amount, int)
                ):
                    about.amount = Doubt(
                        f"You give ${about.amount} and {amount.text} for {about.written}. Which is your bid?"
                    )

    def _is_afterword(self, amount: Token) -> bool:
        """It was taken for one more bid after the last that stands, and sifted out as a remark."""
        return amount not in self._changed and all(
            token.start < amount.start for d in self._drafts for token in d.read
        )

    def _priced(self, clause: Clause) -> Iterator[tuple[Token, BidDraft]]:
        """Each sum that the team's own words set beside a player whom it bids on."""
        said = clause.said
        if (
            clause.is_row
            or (clause.words.has(PASSED_OVER) and not said.has(_SUMS_UP))
            or said.has(_RIVALS)
            or not (said.holds("i", "we", "my", "our") or said.has(_SUMS_UP))
        ):
            return
        for found in said.find_all(_BESIDE):
            pair = said[found.start : found.stop]
            if (about := referred(pair, self._drafts)) and pair.of(MONEY)[0] in amounts(said, in_bids=False):
                yield pair.of(MONEY)[0], about[0]

    def _check_mooted_fallback(self, clause: Clause) -> None:
        """`Were I to be outbid, ...` sounds like a what-if, and may hold a whole bid."""
        words = clause.words
        is_whole = words.opens(_OUTBID) and words.has(DROP_WORD) and MONEY in words
        is_whole &= self._read.isdisjoint(words.of(MONEY))
        if is_whole and any(map(self._is_stranger, words.of(PLAYER))):
            self._ask_missed(words)

    def _is_stranger(self, name: Token) -> bool:
        """Neither the team's own nor bid for."""
        return not (
            name in self._read
            or self._league.may_be_mine(name)
            or not self._adds.isdisjoint(name.name.everyone)
        )

    def _ask_missed(self, words: Words) -> None:
        doubt = Doubt(f"If {self._source.quote(words)} is a bid, write it as: $12 Player, drop Player.")
        self._questions.append(ask("bids", doubt, self._source.span(words)))
