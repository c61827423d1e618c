"""Words that may make a bid conditional, correct it or call it off, and that were not read so."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, PLAYER, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.bids.drafts import RECENT, BidDraft, referred
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD
from parsers.replies.moves.source import Source
from relay.basics import PlayerId

_SECOND_THOUGHT = Cue(
    r"^ (or|maybe|perhaps|possibly)( maybe| perhaps| possibly)?( {drop})? PLAYER", drop=DROP_WORD
)
# Some of these words describe players too, and so count only as a label or as what a bid is.
_SECOND_BEST = Cue(
    r"""fall ?backs? | conditional | consolation | safety net | fail ?safe | plan (b|c|SLOT)
    | {second} ([:()-]|bids?|claims?|is PLAYER|PLAYER) | (^ |(is|as) (an?|my|the) ){second}( \.| ,| $)
    | in that (case|event) | failing | ^ (or|else|otherwise)(?= (\S+ )*MONEY) | either or
    | mutually exclusive | not both
    | (only|just) (want |need )?one( of (these|them|those|the two)(?! (can )?(start|play|work)s?)| [.:,]| $)
    | one or the other | , stop( there| here)? \.
    | only (needed|wanted|applies|counts) (without|if|when)
    | (backup|insurance|hedge|reserve) (bid|claim|to|for|against) (the (first|top|above)|NUMBER|missing
    | losing) | ^ (backups?|reserve|insurance)( \w+)?( [:-]| $) | my backup is
    | only without | backs? up (claim|bid|\#|NUMBER)""",
    second=Cue(r"contingen\w+ | alternat\w+ | (second|next) (choice|best)"),
)
_INDEPENDENT = Cue(
    r"""independent\w* | either or both | regardless | unconditional\w* | (want|take|like) (them )?(both|all)
    | (no|not|none|neither|without)( \w+){0,3} (fall ?backs?|contingen\w+|conditional|plan|alternat\w+)
    | if you (want|need|would)"""
)
_WITHDRAWS = Cue(
    r"""skip | forget | cancel\w* | void | scrap\w* | scratch\w* | ignore | disregard | withdraw\w* | omit
    | leave (\w+ ){0,2}(out|off) | hold off | (do )?not (submit|enter|process|place|file)"""
)
_THIS_ONE = Cue("(this|that)( one| bid| claim| until| [.,]| $) | it( [.,]| $)")
_ITS_PART = Cue("number | amount | price | figure | drop | about")
_WAITS = Cue(
    r"""^ (\( )?(all |both |this is |that is )?(pending(?! (your )?approval)|subject to|provisional
    | tentative|only if)"""
)
_NOT_NOW = Cue(r"[,(-] (next week|on hold|lost|hold until( \w+){1,4}|do not submit( yet)?)( \))?( \.)?")
_POINTS_BACK = Cue(r"(?<!after )that | instead | without | absent | should | not | \( NUMBER \)")
_ONLY_IF = Cue(r"^ (this|that|it)( bid| claim| one)? (\w+ )?only (\w+ ){0,3}(if|when)")
_ONLY_HIM = Cue("only (submitt|bidd|claim|enter)ing (on |for )?PLAYER")
_OF_THE_GAME = Cue(
    r"""(contingency|choice) (in|on) (that|the|his) | contingency for PLAYER 's
    | fall ?back (at|if PLAYER (sits|is out))
    | alternatives? (\( |like |such as |are |were )PLAYER"""
)
_NO_CELL = Cue("[;:] no ;")
_WHETHER = Cue(r"submit\w* | (bid|bidding|claim|go) \? | decision | verdict")
_TERMS = Cue("MONEY")
_LOSES = Cue(r"miss (on|him) | fail\w* | outbid | unsuccessful | los(e|ing) (him|out|PLAYER)")
_REFUSES = Cue("not (want|need|bid|claim|add) | no need | skip | cancel | forget | withdraw | pass on")
_THINKS_BETTER = Cue(
    r"""(but )?((i|we) (am |are |will )not( doing| do| making| paying)?( that| it| this)?|no|nope|nah|pass
    | (way |far )?too (pricey|expensive|rich|much|steep)( for me)?|([a-z]+ )?(rejected|failed|tabled)
    | not worth it)( [.!])?"""
)
_CORRECTS = Cue(r"actually | correction | edit | update | wait | oops | scratch | on (second|reflection)")
_ABOUT_BIDS = Cue(
    "swap | switch | reverse | flip | halve | double | drops? | amounts? | order | (just|only) (the )?PLAYER"
)
_NOT = Cue(r"(not|never)( \w+)? | (hard|impossible|tough|good) to")
_UNWANTED = Cue("(i|we) (do not|no longer) want PLAYER(?= (after all|\\.|$)) | leave PLAYER (out|off)")
_ONLY_ITS_BID = Cue("only the PLAYER (bid|claim) (should|stands|goes|counts)")
_DROP_FOR = Cue("{drop} PLAYER for PLAYER | PLAYER as the (drop|cut) for PLAYER", drop=DROP_WORD)
_ALSO = Cue("also | too | as well | then")


class TurnAudit:
    def __init__(self, source: Source, drafts: list[BidDraft], read: set[Token], weighed: set[Token]) -> None:
        self._source, self._league, self._drafts, self._read = source, source.league, drafts, read
        self._weighed = weighed
        self._drops = {draft.drop for draft in drafts if isinstance(draft.drop, str)}
        amounts = [draft.amount for draft in drafts if isinstance(draft.amount, int)]
        self._figures = {*amounts, sum(amounts)}
        self._last_read = max((token.start for token in read), default=0)

    def check(self, clause: Clause, near: BidDraft) -> None:
        """`near` is the bid that the clause belongs to or follows."""
        self._check_hinges(clause, near)
        self._check_withdrawal(clause, near)
        self._check_afterthought(clause, near)
        if (
            clause.words[0].start > self._last_read
            and clause.words[0] not in self._read
            and not clause.is_note
        ):
            self._check_afterword(clause)

    def _check_afterword(self, clause: Clause) -> None:
        """After the last bid, words that name one and would take it out or give it another drop."""
        words, said = clause.uttered, clause.said
        if found := words.find(_UNWANTED):
            for draft in referred(words[found.start : found.stop], self._drafts):
                self._withhold(draft, words)
        elif (found := said.find(_ONLY_ITS_BID)) and (
            kept := referred(said[found.start : found.stop], self._drafts)
        ):
            for draft in (draft for draft in self._drafts[:RECENT] if draft not in kept and not draft.unless):
                self._withhold(draft, words)
        elif found := said.find(_DROP_FOR):
            out, bids = (
                said[found.start : found.stop].of(PLAYER)[0],
                referred(said[found[-1] : found.stop], self._drafts),
            )
            if bids and self._league.may_be_mine(out) and bids[0].drop not in out.name.everyone:
                bids[0].drop = which_drop(bids[0], ())

    def _check_hinges(self, clause: Clause, near: BidDraft) -> None:
        words = clause.words
        waits = words.opens(_WAITS) and words[0] not in self._read and words[-1].key != ":"
        waits |= words.has(_ONLY_IF) and MONEY not in words and not clause.is_note
        waits |= clause is near.first and words.closes(_NOT_NOW)
        if waits and not near.unless:
            self._withhold(near, words)
        if len(self._drafts) < 2 or words.has(_INDEPENDENT):
            return
        if clause.uttered.has(_SECOND_BEST):
            self._check_second_best(clause, near)
        else:
            self._check_conditions(clause, near)
        if (found := clause.said.find(_ONLY_HIM)) and (
            kept := referred(clause.said[found.start :], self._drafts)
        ):
            for draft in self._drafts[:RECENT]:
                is_above = draft.first is not None and draft.first.place < clause.place
                if is_above and draft not in kept and not draft.unless:
                    self._withhold(draft, words)

    def _check_second_best(self, clause: Clause, near: BidDraft) -> None:
        words = clause.words
        is_own = near.first is not None and near.first.line is clause.line
        if not is_own and (below := self._listed_under(clause)):
            # A lead-in that counts the fallbacks is borne out by a list that marks one.
            for draft in () if any(draft.unless for draft in below) else below:
                if not draft.unless and draft is not self._drafts[0]:
                    self._withhold(draft, words)
        elif not words.has(_OF_THE_GAME):
            suspects = [d for d in referred(words, self._drafts) if d is not self._drafts[0]]
            suspects = suspects or ([] if near is self._drafts[0] else [near])
            suspects = suspects or ([] if is_own else self._drafts[1:RECENT])
            if not any(
                draft.unless for draft in (*suspects, *((near,) if is_own else self._drafts[:RECENT]))
            ):
                for draft in suspects:
                    self._withhold(draft, words)

    def _check_conditions(self, clause: Clause, near: BidDraft) -> None:
        words, hinges = clause.words, conditions(clause.words)
        if clause is near.first and not near.unless and near is not self._drafts[0]:
            for condition in hinges:
                leads = condition.words[0] is words[0] and not referred(condition.words, [near])
                if leads and (condition.hinge is not Hinge.WINS or words.has(_ALSO)):
                    self._withhold(near, condition.words)
            lead = clause.said.until(_TERMS)
            # Two bids with one drop cannot both win, so words that point back are likely a condition.
            shares = sum(draft.drop == near.drop for draft in self._drafts[:RECENT]) > 1 and near.drop
            if not clause.is_row and (lead.has(_LOSES) or (shares and self._points_back(clause, near))):
                self._withhold(near, words)
        elif hinges and words.has(_REFUSES):
            # One bid is named in a condition and another is refused outside it.
            inside = referred(hinges[0].words, self._drafts)
            for draft in referred(words.without(hinges[0].words), self._drafts) if inside else ():
                if draft not in inside and not draft.unless:
                    self._withhold(draft, words)

    def _points_back(self, clause: Clause, near: BidDraft) -> bool:
        lead = clause.said.until(_TERMS)
        return lead.has(_POINTS_BACK) or bool(set(referred(lead.unbracketed(), self._drafts)) - {near})

    def _listed_under(self, clause: Clause) -> list[BidDraft]:
        """The bids that a heading or a lead-in introduces."""
        if not (clause.is_heading or clause.words[-1].key == ":" or clause.words.count_words() <= 2):
            return []
        below = [d for d in self._drafts[:RECENT] if d.first and d.first.place > clause.place]
        return [d for d in below if d.first and below[0].first and d.first.section == below[0].first.section]

    def _check_afterthought(self, clause: Clause, near: BidDraft) -> None:
        """A correction that changed nothing was not understood."""
        words, first = clause.words, near.first
        if first is None or clause.place <= first.place or clause.is_note or words[0] in self._read:
            return
        if (found := words.find(_SECOND_THOUGHT)) and near.drop and MONEY not in words:
            name = words[found.stop - 1]
            if self._league.may_be_mine(name) and words.count_words() <= 4:
                near.drop = which_drop(near, ())
        elif words[0].name.doubtful and words.count_words() == 0 and len(words) <= 2:
            # An unknown verb was taken for a first name, as in `Forget Wexford`.
            for draft in self._drafts[-RECENT:]:
                if draft.add in words[0].name.everyone:
                    self._withhold(draft, words)
        elif (
            words.is_just(_THINKS_BETTER)
            and "?" not in self._source.sentence_before(clause)[-1:]
            and (clause.place == first.place + 1 or clause.line is first.line)
        ):
            self._withhold(near, words)
        elif revised := self._given_another_figure(clause):
            self._withhold(revised, words)
        elif self._names_another_drop(clause, near):
            near.drop = which_drop(near, ())
        elif words.opens(_CORRECTS) and words.has(_ABOUT_BIDS) and self._last_read < words[0].start:
            for draft in self._drafts[-RECENT:]:
                self._withhold(draft, words)

    def _given_another_figure(self, clause: Clause) -> BidDraft | None:
        """The bid whose player a correction names beside a figure that no bid has."""
        said = clause.said if clause.corrects and self._last_read < clause.words[0].start else Words()
        for name in said.of(PLAYER):
            figures = said.after(name, 3).of(MONEY, NUMBER)
            if figures and figures[0].number not in self._figures:
                return next(iter(referred(Words([name]), self._drafts)), None)
        return None

    def _names_another_drop(self, clause: Clause, near: BidDraft) -> bool:
        """A correction that names a bid's drop, and another of the team's players, and changed nothing."""
        own = (
            [name for name in clause.said.of(PLAYER) if self._league.may_be_mine(name)]
            if clause.corrects
            else []
        )
        others = [name for name in own if self._drops.isdisjoint(name.name.everyone)]
        return bool(others) and any(near.drop in name.name.everyone for name in own)

    def _check_withdrawal(self, clause: Clause, near: BidDraft) -> None:
        words = clause.uttered
        if clause.is_row and clause is near.first and self._is_answered_no(clause):
            self._withhold(near, clause.words)
        if (
            clause.words[0] in self._read
            or clause.words[0] in self._weighed
            or not (found := words.find(_WITHDRAWS))
        ):
            return
        target = words[found.stop : found.stop + 4]
        if target.has(_ITS_PART):
            return
        for draft in [near] if target.opens(_THIS_ONE) else referred(target, self._drafts):
            is_later = draft.first is not None and draft.first.place <= clause.place
            if is_later and not draft.unless and not words[: found.start].closes(_NOT):
                self._withhold(draft, clause.words)

    def _is_answered_no(self, row: Clause) -> bool:
        """A bare `No` in a row, under a header that asks whether the bid is made."""
        above = self._source.clauses[max(row.place - RECENT, 0) : row.place]
        return row.words.has(_NO_CELL) and any(c.line.is_header and c.words.has(_WHETHER) for c in above)

    def _withhold(self, draft: BidDraft, words: Words) -> None:
        draft.doubt = draft.doubt or Doubt(
            f"It is not clear how {self._source.quote(words)} bears on your bid for {draft.written}. "
            "Do you bid for him regardless? Say yes or no, or send the bid again."
        )


def which_drop(draft: BidDraft, candidates: tuple[PlayerId, ...]) -> Doubt:
    return Doubt(f"Which one player do you drop for {draft.written}, if any?", candidates)
