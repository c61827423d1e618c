"""The bids of a reply: a new list, a change to the list that stands, or a word that there are none."""

from dataclasses import dataclass, field

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, MONEY, NUMBER, PERCENT, PLAYER, Token
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.audit import BidAudit
from parsers.replies.moves.bids.changes import BidChanges
from parsers.replies.moves.bids.drafts import BidDraft
from parsers.replies.moves.bids.followups import answer_questions, merge, standing_drafts
from parsers.replies.moves.bids.gathering import BidList
from parsers.replies.moves.bids.no_bids import (
    NO_BIDS,
    PLAINLY_NONE,
    audit_heading,
    is_all_that_is_said,
    is_firm,
    means_no_more,
    says_none,
)
from parsers.replies.moves.bids.sifting import sifted
from parsers.replies.moves.bids.terms import read_terms
from parsers.replies.moves.source import Source, ask
from relay.moves import Bid, Question

_BEARS_ON_BIDS = Cue(r"MONEY | (bid|claim|add|waiv|wire|faab|pickup|drop|cut|releas|make)\w*")
_REDONE = Cue(
    r"corrected | revised | final | updated | redo | use this | replac(e|es|ing) | instead | new list"
)
_NO_LUCK = Cue(r"(outbids?|luck|miss\w*|fail\w*|los\w+|sniped)( \w+){0,2} \?")
_MENTIONS = (PLAYER, CLUB, MONEY, NUMBER, PERCENT, "if", "only", "same", "fallback")


@dataclass
class BidsRead:
    bids: tuple[Bid, ...] | None = None
    no_bids: bool = False
    questions: list[Question] = field(default_factory=list)
    held_back: list[Bid] = field(default_factory=list)
    """Stand-ins for the bids in question whose player is known, so that a lineup may speak of him."""
    weighed: set[Token] = field(default_factory=set)


def read_bids(source: Source) -> BidsRead:
    standing = standing_drafts(source)
    answered = answer_questions(source, standing)
    bids = BidList(source, standing)
    read = _read(source, bids, standing, answered)
    read.weighed = bids.weighed
    return read


def _read(source: Source, bids: BidList, standing: list[BidDraft], answered: bool) -> BidsRead:
    changes = BidChanges(source, bids, standing)
    none_said: Clause | None = None
    corrected = False
    for clause in source.clauses:
        if is_all_that_is_said(clause, source):
            none_said = clause
        if clause.taken or _is_other_business(clause):
            continue
        corrected = corrected or clause.corrects or (clause.is_heading and clause.words.has(_REDONE))
        if says_none(clause) and not (bids.drafts and not clause.uttered.has(NO_BIDS)):
            none_said = clause
            if corrected and bids.drafts:
                bids.drafts.clear()
        elif changes.apply(clause) or bids.assign_drops(clause):
            continue
        elif clause.words.of(*_MENTIONS) or clause.fields or clause.words.has(_NO_LUCK):
            before = len(bids.drafts)
            for terms in read_terms(clause, source.league):
                bids.take(terms, clause)
            if len(bids.drafts) > before and bids.drafts[-1].firm:
                if corrected:
                    none_said = None
                    _replace_earlier(bids.drafts, before)
                corrected = False
    drafts, doubts = bids.finish()
    fresh = sifted(drafts, source)
    if (
        none_said
        and not (standing and means_no_more(none_said))
        and (stated := _none_or_doubt(none_said, fresh, source))
    ):
        return stated
    read = {token for draft in drafts for token in draft.read}
    doubts += BidAudit(source, fresh, read, bids.weighed, changes.read).run()
    doubts += (ask("bids", doubt, source.span(clause.words)) for doubt, clause in changes.doubts)
    if not (fresh or answered or changes.amended):
        doubts = doubts or audit_heading(source)
        return BidsRead(questions=doubts)
    return _settle(merge(source, standing, fresh, answered or changes.amended), doubts)


def _none_or_doubt(none_said: Clause, fresh: list[BidDraft], source: Source) -> BidsRead | None:
    """None where the words that seemed to say `no bids` were a remark beside real ones."""
    if not any(map(is_firm, fresh)):
        return BidsRead((), no_bids=True)
    is_remark = none_said.is_talk and not (none_said.opens_line or none_said.corrects)
    if (is_remark or not none_said.words.has(PLAINLY_NONE)) and any(draft.drop for draft in fresh):
        return None
    doubt = Doubt("You list bids and also say that you make none. Send your bids again, or say no bids.")
    return BidsRead((), questions=[ask("bids", doubt, source.span(none_said.words))])


def _is_other_business(clause: Clause) -> bool:
    """A reason, a starter or a pick, with no word in it that could bear on a bid."""
    elsewhere = clause.topic not in (Topic.BIDS, Topic.NONE, Topic.TRADES)
    return elsewhere and not (clause.corrects or clause.words.has(_BEARS_ON_BIDS))


def _replace_earlier(drafts: list[BidDraft], first_new: int) -> None:
    """After a correction, a list that starts again replaces the one before, and a bid replaces its like."""
    new = drafts[first_new]
    earlier = [draft for draft in drafts[:first_new] if draft.firm]
    if not earlier or new.unless or not new.clause or not earlier[-1].clause:
        return
    if new.number == 1 or (
        new.clause.section != earlier[-1].clause.section and new.number is None and new.is_item
    ):
        del drafts[:first_new]
    elif twin := next(
        (d for d in earlier if d.add == new.add or (d.number and d.number == new.number)), None
    ):
        drafts[drafts.index(twin)] = drafts.pop(first_new)


def _settle(drafts: list[BidDraft], questions: list[Question]) -> BidsRead:
    places = {draft: place for place, draft in enumerate(drafts)}
    settled = [draft.settle(places) for draft in drafts]
    bids = tuple(item for item in settled if isinstance(item, Bid))
    questions = [*(item for item in settled if isinstance(item, Question)), *questions]
    held_back = [
        Bid(
            add=draft.add, amount=0, drop=draft.drop if isinstance(draft.drop, str) else None, span=draft.span
        )
        for draft, item in zip(drafts, settled, strict=True)
        if isinstance(item, Question) and isinstance(draft.add, str)
    ]
    return BidsRead(bids, not (bids or questions), questions, held_back)
