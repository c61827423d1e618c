"""Which bid a fallback waits for."""

from itertools import pairwise

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, NUMBER, PLAYER, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.bids.drafts import RECENT, BidDraft, referred
from parsers.replies.moves.bids.terms import Terms
from parsers.replies.moves.conditions import Condition, Hinge
from parsers.replies.moves.source import Source

_ALL_FAIL = Cue("both | all | neither | those | these")
_BINDS = Cue(
    r"""^ only | only (\S+ ){0,3}(if|when|in|once|should|unless) | only $ | this | that (one|bid|claim)
    | fall ?back | conditional | contingent"""
)
_DESCRIBES = Cue(r"(the|my) (?!bid|claim|above|previous|preceding)\S+ | \( _ \)")
_POINTS_UP = Cue("that | this | which | above | previous | preceding | otherwise | else")
_OF_ITSELF = Cue("if (this|i (miss|lose) him|i am outbid) | otherwise")
_THE_CLAIM = Cue("(the|that|this|my) (claim|bid)")
_NO_FALLBACK = Cue("(no|not a|without a) (fall ?backs?|backup|plan)")
_LABELS_ONE = Cue("(backup|fall ?back|contingency|contingent)( bid| claim| plan| option)?( :)?")
_LABELS_SEVERAL = Cue(
    r"(backups|fall ?backs|(backup|fall ?back) (bids|claims)) ([,(] )?in (priority )?order( \))?( :)?"
)
_OF_THE_PLAYER = Cue(r"(his|'s) (role|value|upside|ceiling|workload|production) is( \w+)?")
_CHAINED = Cue(
    r"""(each|every) (\w+ ){0,4}(only (if|when|\w+ if)|(a )?fall ?backs?|conditional|contingent)
    | stop (at|after|once|as soon as|when) (the first|one) | (only want|want only|need only) one( of| [:.]
    | $)"""
)


class Fallbacks:
    def __init__(self, source: Source, drafts: list[BidDraft], standing: list[BidDraft]) -> None:
        self._source, self._drafts, self._standing = source, drafts, standing
        self._chained = False
        self._run: BidDraft | None = None
        self._forward: list[tuple[BidDraft, Token]] = []

    def note_chain(self, terms: Terms, clause: Clause) -> None:
        """`Each only if the one before fails` is said of the whole list."""
        if clause.words.has(_CHAINED) and not any(c.hinge is Hinge.WINS for c in terms.conditions):
            self._chained, terms.conditions = True, []

    def attach(self, draft: BidDraft, condition: Condition) -> None:
        words = condition.words
        recent = self._drafts[-RECENT:]
        others = [other for other in recent if other is not draft and other.firm]
        named = referred(words, others or self._standing, bare_numbers=True) or referred(
            words, self._standing
        )
        earlier = [
            other for other in others if draft not in recent or recent.index(other) < recent.index(draft)
        ]
        meant = named or (
            []
            if words.of(PLAYER, CLUB, NUMBER)
            else (earlier or self._standing)[-2 if words.has(_ALL_FAIL) else -1 :]
        )
        if not named and any(token.strange for token in words):
            # It goes by a name that is not known, and only a drop that two bids share can tell.
            meant = [other for other in earlier if other.drop == draft.drop][-1:] or meant
        # Two bids with one drop cannot both win, so a condition on the earlier one can only be its failing.
        rivals = condition.hinge is Hinge.OTHER and bool(meant) and meant[-1].drop == draft.drop is not None
        # Of a chain of fallbacks, the last fails only when all have.
        is_one = bool(meant) and all(later.unless is before for before, later in pairwise(meant))
        if meant and meant[-1].add == draft.add:
            return
        if (
            is_one
            and condition.hinge is Hinge.FAILS
            and not named
            and _may_skip(words, draft, earlier, meant)
        ):
            draft.unless = Doubt(f"Which of your bids must fail before the one for {draft.written}?")
        elif is_one and not named and _may_be_its_own(words, draft, meant[-1]):
            draft.doubt = Doubt(f"Do you bid for {draft.written} whatever your other bids do? Say yes or no.")
        elif is_one and (condition.hinge is Hinge.FAILS or rivals):
            draft.unless = meant[-1]
        elif condition.hinge is Hinge.FAILS and not named and PLAYER in words:
            draft.unless = Doubt(f"Which of your bids must fail before the one for {draft.written}?")
            self._forward.append((draft, words.of(PLAYER)[0]))
        elif draft.unless is None and (named or condition.hinge is not Hinge.WINS):
            draft.doubt = Doubt(
                f"A bid can depend only on one other bid failing, so {self._source.quote(words)} cannot be "
                f"entered. Do you bid for {draft.written} regardless? Say yes or no."
            )

    def take_remark(self, terms: Terms, clause: Clause, subject: BidDraft | None = None) -> None:
        """A sentence or a note after a bid may say that it is a fallback, or that it hangs on news."""
        if not (self._drafts and terms.conditions):
            return
        condition, last = terms.conditions[0], self._drafts[-1]
        fails = condition.hinge is Hinge.FAILS
        binds = (clause.words if fails else condition.words).has(_BINDS) or Field.CONDITION in clause.fields
        if terms.words.has(_NO_FALLBACK):
            return
        lead = terms.words[: terms.words.place(condition.words[0])]
        if not fails and lead.closes(_OF_THE_PLAYER):
            return
        if fails and condition.words.has(_THE_CLAIM) and len(self._drafts) == 1 and lead.count_words() > 3:
            return
        before = (
            referred(self._source.sentence_before(clause), self._drafts)
            if clause.words[:4].holds("it")
            else []
        )
        if fails and clause.is_note and clause.line.cells and last.clause and last.clause.line is clause.line:
            subjects = (
                [last]
                if binds or condition.words[0] is clause.words[0] or "backup" in clause.words[:1]
                else []
            )
        elif fails and binds and len(before) == 1 and not subject:
            subjects = before
        elif subject:
            subjects = [subject] if fails and binds else []
        elif not (subjects := referred(lead, self._drafts, bare_numbers=True) if fails else []):
            alone = is_alone(condition, clause) and not clause.words.has(_ALL_FAIL)
            is_near = last.clause is not None and last.clause.paragraph == clause.paragraph
            # `Fallback: Wexford` begins another bid, and says nothing of the last.
            is_new = fails and any(not referred(Words([n]), self._drafts) for n in terms.words.of(PLAYER))
            is_new &= not condition.words.of(PLAYER) and terms.words.count_words() <= 2
            subjects = [last] if is_near and (binds or alone) and not is_new else []
        for draft in subjects:
            self.attach(draft, condition)

    def finish(self, drafts: list[BidDraft]) -> None:
        for earlier, draft in pairwise(drafts):
            self._read_label(earlier, draft)
        for earlier, draft in pairwise(drafts if self._chained else ()):
            draft.unless = draft.unless or earlier
        for draft, name in self._forward:
            draft.unless = next((d for d in referred(Words([name]), drafts) if d is not draft), draft.unless)

    def _read_label(self, earlier: BidDraft, draft: BidDraft) -> None:
        """A line such as `Backup claim` makes a fallback of the bid below; `Fallbacks, in order`, of each."""
        if draft.unless or not (draft.first and earlier.first):
            return
        above = self._source.clauses[draft.first.place - 1].words
        in_run = earlier is self._run and draft.first.paragraph == earlier.first.paragraph
        if in_run or above.is_just(_LABELS_SEVERAL):
            draft.unless, self._run = earlier, draft
        elif above.is_just(_LABELS_ONE):
            draft.unless = earlier


def _may_skip(words: Words, draft: BidDraft, earlier: list[BidDraft], meant: list[BidDraft]) -> bool:
    """Whether a condition that names no bid may be on another than the one just above."""
    if len(earlier) < 2 or len(meant) > 1 or meant[0].drop == draft.drop is not None:
        return False
    has_twin = any(other.drop == draft.drop is not None for other in earlier)
    return words.has(_DESCRIBES) or (has_twin and not words.has(_POINTS_UP))


def _may_be_its_own(words: Words, draft: BidDraft, above: BidDraft) -> bool:
    """After a bid's terms, `if I miss him` may be about losing that very bid."""
    trails = bool(draft.read) and all(token.start < words[0].start for token in draft.read)
    return trails and above.drop != draft.drop and words.opens(_OF_ITSELF)


def is_alone(condition: Condition, clause: Clause) -> bool:
    """Whether the clause says no more than that something fails."""
    return condition.hinge is Hinge.FAILS and clause.words.count_words() - condition.words.count_words() <= 1
