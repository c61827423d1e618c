"""Accounts for what the bids left unread. A bid that such words may bear on is withheld and asked about."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, PLAYER, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bid_drafts import RECENT, BidDraft, referred
from parsers.replies.moves.bid_terms import NO_DROP, amounts
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Question

_MAKES_ROOM = Cue(r"{drop} | room | (roster|one) (spot|place) | who (goes|leaves) | the swap", drop=DROP_WORD)
_KEPT = Cue("(is )?(stays?|staying|remains?|safe|keeps)")
_DESCRIBED = Cue(
    """is(?! (the|my) (\\w+ )?(one|guy|man|move)) | are | has | was | 's | had | will | can | looks
    | needs | on bye | hurt | out | injured"""
)
_COMPARED = Cue("(over|than|behind|like|alongside|beside|with|for|to|of|if|while|PLAYER and)( the| my)?")
_DROP_LEFT_OPEN = Cue(r"{drop} (some\w+|any\w+|who\w*|one) | who(m|ever)? to {drop}", drop=DROP_WORD)
_SECOND_THOUGHT = Cue(
    r"^ (or|maybe|perhaps|possibly)( maybe| perhaps| possibly)?( {drop})? PLAYER", drop=DROP_WORD
)
_KEEPS = Cue("keep(ing)? | hold(ing)?")
_OTHER_SUM = Cue(
    """(go|going|stretch|raise|bump|push|increase|lower|reduce)( \\w+){0,2} to | up to | as (high|much) as
    | make (it|that) | (say|call it|or|maybe|perhaps|possibly|max|maximum|ceiling|cap)( :| of| is)?
    | go(ing)? with | instead :?"""
)
_RAISES = Cue("(, |then )(match|beat|top) (them|it|that) (plus|by)")
_I_PAY = Cue("(i|we) (will |am )?(go|going|say|pay|paying|offer|offering|do) | my (bid|number|offer) (is|:)")
_MY_BID = Cue(
    """(my|our|this|(the|my|our) PLAYER) (bid|claim) (of|is|at) MONEY | (my|our) MONEY (bid|claim)
    | (the|my|our) MONEY PLAYER (bid|claim)
    | (i|we) (am|are|will) (bid|spend|pay|put|(bidd|spend|pay|putt|go|offer|committ|invest|allocat|risk
    | throw)ing) MONEY | (the|this|my) MONEY (on|for) (him|PLAYER) | at MONEY (, )?(PLAYER|he) is
    | (my|our) (bid|claim) (on|for) (him|PLAYER) is MONEY | (i|we) have (got )?MONEY on (him|PLAYER)"""
)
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
    | losing) | ^ (backups?|reserve|insurance)( \w+)?( [:-]| $) | my backup is""",
    second=Cue(r"contingen\w+ | alternat\w+ | (second|next) (choice|best)"),
)
_INDEPENDENT = Cue(
    r"""independent\w* | regardless | unconditional\w* | (want|take|like) (them )?(both|all)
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
_ALSO = Cue("also | too | as well | then")


class BidAudit:
    def __init__(self, source: Source, drafts: list[BidDraft], read: set[Token], weighed: set[Token]) -> None:
        self._source, self._league, self._drafts, self._read = source, source.league, drafts, read
        self._weighed = weighed
        self._drops = {draft.drop for draft in drafts if isinstance(draft.drop, str)}
        self._sums = {draft.amount for draft in drafts if isinstance(draft.amount, int)}
        self._total = sum(draft.amount for draft in drafts if isinstance(draft.amount, int))
        self._adds = {draft.add for draft in drafts if isinstance(draft.add, str)}
        self._last_read = max((token.start for token in read), default=0)
        self._questions: list[Question] = []

    def run(self) -> list[Question]:
        """Puts bids in doubt, and returns questions on what may be a bid that was missed."""
        region = list(self._region())
        for clause, near in region:
            self._check_amounts(clause, near)
            self._check_hinges(clause, near)
            self._check_withdrawal(clause, near)
            self._check_afterthought(clause, near)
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
                draft.drop = _which_drop(draft, ())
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
                        draft.drop = draft.drop or _which_drop(draft, name.name.players)
            if near.drop is None and words.has(_DROP_LEFT_OPEN):
                near.drop = _which_drop(near, ())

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
        if strangers and not clause.words.has(PASSED_OVER):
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
            subject = clause.words if PLAYER in clause.words else subject
            said = clause.said
            bids = referred(subject, self._drafts) if subject and MONEY in said else []
            for found in said.find_all(_MY_BID) if bids else ():
                [amount] = said[found.start : found.stop].of(MONEY)
                about = bids[0]
                if (
                    amount not in self._read
                    and amount.number not in {*self._sums, self._total}
                    and isinstance(about.amount, int)
                ):
                    about.amount = Doubt(
                        f"You give ${about.amount} and {amount.text} for {about.written}. Which is your bid?"
                    )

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

    def _check_hinges(self, clause: Clause, near: BidDraft) -> None:
        words = clause.words
        waits = words.opens(_WAITS) and words[0] not in self._read and words[-1].key != ":"
        waits |= words.has(_ONLY_IF) and MONEY not in words and not clause.is_note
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
                near.drop = _which_drop(near, ())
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
            near.drop = _which_drop(near, ())
        elif words.opens(_CORRECTS) and words.has(_ABOUT_BIDS) and self._last_read < words[0].start:
            for draft in self._drafts[-RECENT:]:
                self._withhold(draft, words)

    def _given_another_figure(self, clause: Clause) -> BidDraft | None:
        """The bid whose player a correction names beside a figure that no bid has."""
        said = clause.said if clause.corrects and self._last_read < clause.words[0].start else Words()
        for name in said.of(PLAYER):
            figures = said.after(name, 3).of(MONEY, NUMBER)
            if figures and figures[0].number not in {*self._sums, self._total}:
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

    def _ask_missed(self, words: Words) -> None:
        doubt = Doubt(f"If {self._source.quote(words)} is a bid, write it as: $12 Player, drop Player.")
        self._questions.append(ask("bids", doubt, self._source.span(words)))


def _which_drop(draft: BidDraft, candidates: tuple[PlayerId, ...]) -> Doubt:
    return Doubt(f"Which one player do you drop for {draft.written}, if any?", candidates)
