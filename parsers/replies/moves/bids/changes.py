"""Corrections to a bid, whether it was made a sentence ago or in an earlier reply."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.amounts import amounts
from parsers.replies.moves.bids.drafts import RECENT, BidDraft, read_amount, referred
from parsers.replies.moves.bids.gathering import BidList
from parsers.replies.moves.bids.signs import is_struck
from parsers.replies.moves.conditions import Hinge, conditions, fallback_mark
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.source import Source, names

_REVISES = Cue(
    r"""make (it|that|this|the|my|PLAYER|bid|claim|number|no|#)
    | (raise|raising|lower|lowering|bump|bumping|increase|increasing|reduce|reducing|decrease|change
    | changing|switch|switching|update|adjust|trim|revise|amend|correct|up(?! to)|upping|cut|drop|bring
    | knock|move|take|push|set) (\S+ ){0,7}(to (MONEY|NUMBER)|by MONEY) | (?<!total )(?<!budget )(is|are) now
    | add MONEY to (the|my) (\S+ )?(bid|claim) | not MONEY (on|for) PLAYER [:,-] MONEY
    | should (be|read|have been) ((the|a|just|only|for|on|:|"|dropping|drop) ){0,2}(MONEY(?! in)|NUMBER
    | PLAYER|CLUB|no|fall ?back) | ^ now | call it | let 's (say|do|go)
    | (replace|swap|switch|change) (\S+ ){0,3}PLAYER (\S+ ){0,2}(with|for|to) PLAYER
    | (change|changing|switch|switching|swap) (the|my|that) (\w+ )?(drop|cut)"""
)
_CANCELS = Cue(
    r"""cancel(l?ing|l?ed)? | withdraw(ing|n)? | scratch(ing)? | scrap(ping)? | strike | remov(e|ing)
    | delete | pull(ing)? | kill | forget | retract(ing)? | rescind(ing)? | never ?mind | disregard
    | ignore | nix | take PLAYER off | (i|we) do not want PLAYER(?= (after all|\.|$))
    | no longer (want|bidding) | take back
    | (drop|skip) (the|my|that) (PLAYER |CLUB |\w+ )?(bid|claim) | skip the (second|third|fourth|last)"""
)
_SO_MAKE = Cue("so (please )?(make|raise|lower|change|bump)")
_JUDGED = Cue("(is|was|seems|feels) ((\\w+ )?too|a lot)")
_MAKE_IT = Cue("make (it|that) MONEY")
_NOT_WANTED = Cue("cancel | skip | void | withdraw | forget | ignore | scrap | not (want|need)")
_BACKS_UP = Cue("is (just |only |purely )?(a|the|my) (backup|fall ?back) (bid |claim )?(for|to)")
# A step up or down is not the new amount.
_BY = Cue("by | add | move | shift | another | extra | subtract")
_MORE = Cue("more | less | extra | off | higher | lower")
_MOVES_MONEY = Cue("(move|shift) MONEY from")
_ON_HIM = Cue("PLAYER | for PLAYER")
_FIGURATIVE = Cue(
    r"""(hard|impossible|tough|good|easy) to (ignore|forget|disregard)
    | (forget|remove|scratch|ignore|pull|strike|kill|disregard) (the|his) (?!{of_bids})[a-z]+ (and|on|,)""",
    of_bids=Cue(
        "bids? | claims? | first | second | third | last | one | other | fallback | backup | number | amount"
    ),
)
_NEW_FIGURE = Cue(r"(to|it|that|bid|be|now|say|make PLAYER) NUMBER(?! (games?|fails?|is|and NUMBER))")
_OLD = Cue(r"(instead of|rather than|in place of|not|from|scratch the|scratch that|keep|keeping)( the| my)?")
_REPLACED = Cue(r"instead of | in place of | rather than | replace | swap | switch | change | meant | , not")
_STANDS = Cue("stands | unchanged | stays | (does|do) not change | remains | as (is|before)")
_ALL = Cue("all | everything | both | earlier (bid )?list | (my|the) (earlier |previous )?(bids|claims)")
_THAT = Cue("that (bid|claim|one) | (the|my) (bid|claim)")
_NUMBER_WORD = Cue("number | amount | price | figure | NUMBER on | MONEY on")


class BidChanges:
    def __init__(self, source: Source, bids: BidList, standing: list[BidDraft]) -> None:
        self.amended = False
        self.read: set[Token] = set()
        self.doubts: list[tuple[Doubt, Clause]] = []
        self._source, self._league, self._bids, self._standing = source, source.league, bids, standing
        self._focus: tuple[BidDraft, Clause] | None = None
        self._corrected: Clause | None = None

    def apply(self, clause: Clause) -> bool:
        """Whether the clause changed a bid, and so is not a new one."""
        drafts = [draft for draft in self._bids.drafts[-RECENT:] if draft.firm] or self._standing
        if clause.corrects:
            self._corrected = clause
        if not drafts and clause.said.has(_CANCELS) and clause.words.has(_EARLIER):
            return True
        if not drafts or clause.is_row or clause.topic is Topic.ASIDE or clause.words[-1].key == "?":
            return False
        if is_struck(clause) and not referred(clause.words, drafts):
            return False
        if self._make_fallback(clause, drafts) or self._keep_only(clause, drafts):
            return True
        words = clause.words.where(lambda token: token.mood is not Mood.TALK or token.key in ("have", "been"))
        if words.opens(_SCRATCH_THAT) and names(words):
            # It only brings in the correction, and calls off no bid that is named after it.
            words = words[3:]
        correcting = self._corrected is not None and self._corrected.line is clause.line
        revises, cancels = (
            words.has(_REVISES),
            clause.said.has(_CANCELS) and words.has(_CANCELS) and not words.has(_FIGURATIVE),
        )
        follows_up = "instead" in words and (
            drafts is self._standing or (words.is_just(_ANOTHER_DROP) and bool(referred(words, drafts)))
        )
        if not (correcting or revises or cancels or follows_up) or (
            clause.is_item and not (revises or cancels)
        ):
            return False
        if revises and (order := words.find(_SO_MAKE)):
            words = words[order.start :]
        if any(not c.words.has(_THAT) for c in conditions(words)) or (fallback_mark(words) and not revises):
            return False
        changed = [
            self._change(part, clause, drafts, (revises or follows_up) and not _only_cancels(part))
            for part in self._parts(words, drafts)
        ]
        if any(changed):
            self.read.update(clause.words)
        return any(changed)

    def _make_fallback(self, clause: Clause, drafts: list[BidDraft]) -> bool:
        """`If I win Vale, cancel the Wexford bid`, `The second is a backup for the first`."""
        words = clause.uttered
        if MONEY in words or drafts is self._standing or clause.topic not in (Topic.BIDS, Topic.NONE):
            return False
        found = conditions(words) if words.has(_NOT_WANTED) else []
        if len(found) == 1 and found[0].hinge is Hinge.WINS:
            hinge, rest = found[0].words, words.without(found[0].words)
        elif at := words.find(_BACKS_UP):
            hinge, rest = words[at.stop :], words[: at.start]
        else:
            return False
        first, second = referred(hinge, drafts, bare_numbers=True), referred(rest, drafts, bare_numbers=True)
        if len(first) != 1 or len(second) != 1 or first == second or first[0].unless is second[0]:
            return False
        second[0].unless = first[0]
        self.read.update(clause.words)
        return True

    def _keep_only(self, clause: Clause, drafts: list[BidDraft]) -> bool:
        """`Cancel everything except Wexford`, `Just keep the second`."""
        words = clause.said
        found = (words.find(_SPARES) if words.has(_CANCELS) else None) or words.find(_KEEPS_ONLY)
        if not found or clause.topic not in (Topic.BIDS, Topic.NONE) or conditions(words) or MONEY in words:
            return False
        if kept := referred(words[found.stop :], drafts, bare_numbers=True):
            self._cancel([draft for draft in drafts if draft not in kept], Words())
            self.read.update(clause.words)
        return bool(kept)

    def _parts(self, words: Words, drafts: list[BidDraft]) -> list[Words]:
        parts: list[Words] = []
        for piece in words.split(_PAUSE):
            if parts and not (referred(parts[-1], drafts) and self._is_another(piece, parts[-1], drafts)):
                parts[-1] = Words([*parts[-1], *piece])
            else:
                parts.append(piece)
        return parts

    def _is_another(self, piece: Words, before: Words, drafts: list[BidDraft]) -> bool:
        is_new = bool(set(referred(piece, drafts)) - set(referred(before, drafts)))
        return is_new and not (piece.is_just(_AND_HIM) and _only_cancels(before))

    def _change(self, words: Words, clause: Clause, drafts: list[BidDraft], revises: bool) -> bool:
        targets = referred(words, drafts) or referred(words, self._standing)
        if (
            not targets
            and (clause.topic not in (Topic.BIDS, Topic.NONE) or words.of("OFFER", "TEAM", "PERCENT"))
            and not (clause.topic is Topic.BIDS and words.has(_MAKE_IT))
            and not words.of("bid", "claim")
        ):
            return False
        amount, drop = self._new_amount(words), self._new_drop(words)
        newcomers = [
            n for n in names(words) if not self._league.may_be_mine(n) and not referred(Words([n]), targets)
        ]
        newcomer = next((n for n in newcomers if n.mood is Mood.MEANT and _is_claimed(n, words)), None)
        if targets:
            self._focus = (targets[0], clause)
        if words.has(_STANDS) and not revises:
            return bool(targets)
        if (
            words.has(_CANCELS)
            and not (revises or (words.has(_NUMBER_WORD) and self._corrects_later(clause)))
            and self._cancel(
                targets or (_just_meant(words, drafts) if words.has(_THAT) or (newcomer and amount) else []),
                words,
            )
        ):
            return not (newcomer and amount)
        if newcomer and not (words.has(_REPLACED) or "instead" in words or revises):
            return False
        if not (amount or drop or (newcomer and words.has(_REPLACED) and (targets or "meant" in words))):
            return False
        if newcomer and not targets and words.before(newcomer, 1).holds("make"):
            self.doubts.append((Doubt(f"No bid for {newcomer.text} was read. Send the whole bid."), clause))
        elif target := self._target(targets, words, clause, drafts):
            self._revise(target, words, amount, drop, newcomer)
            for other in targets[1:] if amount and words.has(_MOVES_MONEY) else ():
                self._revise(other, words, amount, None, None)
        return True

    def _corrects_later(self, clause: Clause) -> bool:
        """`Scratch that number` calls off an amount and not the bid, when a new amount follows."""
        following = self._source.clauses[clause.place + 1 : clause.place + 3]
        return any(c.words.has(_MAKE_IT) and c.paragraph == clause.paragraph for c in following)

    def _target(
        self, targets: list[BidDraft], words: Words, clause: Clause, drafts: list[BidDraft]
    ) -> BidDraft | None:
        if targets:
            return targets[0]
        if self._focus and self._focus[1].paragraph == clause.paragraph and not clause.is_item:
            return self._focus[0]
        old = [t for t in (*words.of(MONEY), *names(words)) if words.before(t, 3).closes(_OLD)]
        fits = [
            d
            for d in drafts
            for t in old
            if d.drop in t.name.everyone or (t.key == MONEY and d.amount == t.number)
        ]
        last = drafts[-1]
        if len(fits) == 1 or len(drafts) == 1 or (last.clause and last.clause.line is clause.line):
            return fits[0] if len(fits) == 1 else last
        if last.clause and last.clause.paragraph == clause.paragraph and not last.is_item:
            return last
        self.doubts.append(
            (Doubt(f"Which bid does {self._source.quote(words)} change? Name the player."), clause)
        )
        self.amended |= drafts is self._standing
        return None

    def _revise(
        self, draft: BidDraft, words: Words, amount: Token | None, drop: Token | None, add: Token | None
    ) -> None:
        self.amended |= draft in self._standing
        draft.span = self._source.span(words, None if draft in self._standing else draft.span)
        if add:
            draft.add, draft.written = self._bids.link_add(add), add.text
        if amount:
            is_step = words.before(amount, 2).closes(_BY) or words.after(amount, 2).opens(_MORE)
            is_step &= not words.after(amount, 2).opens(_ON_HIM)
            draft.amount = read_amount(amount, draft.written, is_step)
        if drop:
            draft.drop = self._league.link(drop, self._league.mine)

    def _cancel(self, targets: list[BidDraft], words: Words) -> bool:
        for draft in targets:
            if draft in self._standing:
                self._standing.remove(draft)
                self.amended = True
            elif not words.has(_EARLIER):
                self._bids.withdraw(draft)
        return bool(targets)

    def _new_amount(self, words: Words) -> Token | None:
        figures = {*amounts(words, False), *(words[found.stop - 1] for found in words.find_all(_NEW_FIGURE))}
        figures |= {token for token in words.of(MONEY) if words.before(token, 2).closes(_TO)}
        live = [t for t in words.of(MONEY, NUMBER) if t in figures and t.mood is Mood.MEANT]
        live = [token for token in live if not words.after(token, 3).opens(_JUDGED)]
        live = [t for t in live if t.key == MONEY or not words.before(t, 3).closes(_NUMBERS_A_BID)]
        return next((token for token in reversed(live) if not words.before(token, 3).closes(_OLD)), None)

    def _new_drop(self, words: Words) -> Token | None:
        if not (words.has(DROP_WORD) or words.holds("goes")):
            return None
        own = [n for n in names(words) if self._league.may_be_mine(n) and n.mood is Mood.MEANT]
        own = [name for name in own if not words.before(name, 3).closes(_OLD)]
        marked = [n for n in own if n in dropped(words, self._league) or words.before(n, 1).closes(_TO)]
        return marked[-1] if marked else None


def _just_meant(words: Words, drafts: list[BidDraft]) -> list[BidDraft]:
    """`That claim` is the one whose drop is named, or else the last."""
    named = {player for name in names(words) for player in name.name.everyone}
    return ([draft for draft in drafts if draft.drop in named] or drafts)[-1:]


def _is_claimed(name: Token, words: Words) -> bool:
    return name.key == "PLAYER" or words.before(name, 3).closes(_PUT_ON)


def _only_cancels(part: Words) -> bool:
    return part.has(_CANCELS) and not part.has(_REVISES) and not part.holds(MONEY, "instead")


_PAUSE = Cue(", | ; | and | but")
_PUT_ON = Cue("MONEY (on|for)( the)?")
_NUMBERS_A_BID = Cue("(on|for|of|in|change|amend|update) (bid|claim)( #)?")
_ANOTHER_DROP = Cue(r"for PLAYER , {drop} PLAYER instead( of PLAYER)? \.", drop=DROP_WORD)
_AND_HIM = Cue(r"and PLAYER( too| as well)?( \.)?")
_SCRATCH_THAT = Cue("scratch that :")
_TO = Cue("to | be | it | that | bid | by")
_SPARES = Cue("(all|everything|bids|claims) (except|but|other than|apart from)( for)?")
_KEEPS_ONLY = Cue(r"^ (actually , )?((just|only) keep|keep (just|only)|only(?= PLAYER \.))")
_EARLIER = Cue("earlier | previous | old | before | this morning | yesterday")
