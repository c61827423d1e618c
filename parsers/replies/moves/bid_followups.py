"""How a reply meets the bids that stand: answers to open questions, additions, or a new list."""

from typing import Any

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER
from parsers.replies.language.words import Cue
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bid_drafts import BidDraft, read_amount, referred
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.followups import NO, YES, chosen, short_answers
from parsers.replies.moves.source import Source, names

_ADDS = Cue(
    r"""also | additional(ly)? | in addition | as well | too | (one|NUMBER|two) more | another
    | on top of | extra | append
    | add(ing)? (a|an|one|this|these|the following) (\w+ )?(bids?|claims?|fallback)
    | to (my|the) (\w+ )?(list|bids|claims) | (other|earlier|existing|previous|rest of my) (\w+ )?(bids?
    | claims?) (\w+ )?(stands?|stays?|remains?|unchanged|as)
    | keep (my|the|all) (\w+ ){0,2}(bids?|claims?) | everything else"""
)
_REPLACES = Cue(
    r"""replac(e|es|ing|ement)(?! PLAYER) | supersed(e|es|ing)
    | (new|full|final|complete|whole|revised|updated) (\w+ )?(list|bids|claims) | (only|sole) (bid|claim)
    | (discard|ignore|disregard|scrap|cancel|forget) (all|everything|my (earlier|previous|old))"""
)
_ADD_OR_REPLACE = "add or replace"


def standing_drafts(source: Source) -> list[BidDraft]:
    """The bids that stand, with those that were asked about back in their places."""
    league = source.league
    drafts = [
        BidDraft(bid.span, bid.add, bid.amount, bid.drop, bid.unless_won, written=league.name(bid.add))
        for bid in league.context.bids or ()
    ]
    asked: list[tuple[Any, ...]] = [
        (q.pending, q.span) for q in source.open_questions("bids") if "place" in q.pending
    ]
    for note, span in sorted(asked, key=lambda pair: pair[0]["place"]):
        parts = note["known"] | {
            p: Doubt(text, tuple(note["candidates"][p])) for p, text in note["doubts"].items()
        }
        draft = BidDraft(
            span, *(parts[p] for p in ("add", "amount", "drop", "unless_won", "whole")), note["written"]
        )
        drafts.insert(note["place"], draft)
    for number, draft in enumerate(drafts, 1):
        draft.number = number
    for note, _ in asked:
        if note["follows"] and max(note["follows"] - 1, note["place"]) < len(drafts):
            drafts[note["place"]].unless = drafts[note["follows"] - 1]
    return drafts


def answer_questions(source: Source, standing: list[BidDraft]) -> bool:
    """Completes the bids that were asked about. The clauses that do so are not read again."""
    answered = False
    for clause in short_answers(source, Topic.BIDS):
        for draft in list(standing):
            if _answer(draft, clause, standing, source):
                clause.taken = answered = True
                draft.span = source.span(clause.words)
    return answered


def _open(draft: BidDraft) -> bool:
    return any(isinstance(part, Doubt) for part in (draft.add, draft.amount, draft.drop, draft.doubt))


def _answer(draft: BidDraft, clause: Any, standing: list[BidDraft], source: Source) -> bool:
    league, words = source.league, clause.said
    if not _open(draft):
        return False
    only = sum(map(_open, standing)) == 1
    drops = dropped(words, league)
    others = [name for name in names(words) if name not in drops and not league.may_be_mine(name)]
    about_it = draft in referred(words, standing) or (only and not others and not referred(words, standing))
    before = (draft.add, draft.amount, draft.drop, draft.doubt)
    if isinstance(draft.add, Doubt):
        player = chosen(
            words, draft.add, league, anyone=only and (not words.of(MONEY) or not draft.add.candidates)
        )
        if player:
            draft.add, draft.written, about_it = player, league.name(player), True
    if not about_it:
        return False
    figures = words.of(MONEY) or (words.of(NUMBER) if isinstance(draft.amount, Doubt) else [])
    if len(figures) == 1:
        draft.amount = read_amount(figures[0], draft.written)
    if isinstance(draft.drop, Doubt) and clause.words.has(_NOBODY):
        draft.drop = None
    elif drops:
        draft.drop = league.link(drops[0], getattr(draft.drop, "candidates", ()), league.mine)
    elif isinstance(draft.drop, Doubt):
        own = words.where(lambda token: token not in others)
        draft.drop = chosen(own, draft.drop, league, anyone=True) or draft.drop
    if draft.doubt:
        return _confirm(draft, clause, standing, restated=bool(figures))
    return before != (draft.add, draft.amount, draft.drop, draft.doubt)


_NOBODY = Cue("no (drop|one) | nobody | none | without")


def _confirm(draft: BidDraft, clause: Any, standing: list[BidDraft], restated: bool) -> bool:
    assert draft.doubt
    if _ADD_OR_REPLACE in draft.doubt.candidates:
        if clause.words.has(_REPLACES):
            standing[:] = [draft]
        elif not (clause.words.has(_ADDS) or "add" in clause.words):
            return False
    elif clause.words.has(NO):
        standing.remove(draft)
    elif not (clause.words.has(YES) or restated) or "if" in clause.words:
        return False
    draft.doubt = None
    return True


def merge(source: Source, standing: list[BidDraft], fresh: list[BidDraft], amended: bool) -> list[BidDraft]:
    """A list replaces what stands. A bid that is added, or restates one that stands, changes only itself."""
    if not (standing and fresh):
        return fresh or standing
    spoken = [c.said for c in source.clauses if c.topic in (Topic.NONE, Topic.BIDS) and not c.is_note]
    leans = any(isinstance(d.unless, BidDraft) and d.unless in standing for d in fresh)
    first = fresh[0]
    continues = first.number is not None and first.number > 1
    is_list = (
        first.number == 1
        or len(fresh) > 1
        or any(c.is_heading and c.topic is Topic.BIDS for c in source.clauses)
    )
    adds = amended or leans or continues or (any(words.has(_ADDS) for words in spoken) and first.number != 1)
    if (any(words.has(_REPLACES) for words in spoken) and not (amended or leans)) or (is_list and not adds):
        return fresh
    merged = list(standing)
    for draft in fresh:
        twin = next((old for old in standing if old in merged and _same_claim(old, draft)), None)
        if twin:
            draft.drop, draft.unless = draft.drop or twin.drop, draft.unless or twin.unless
            draft.amount = twin.amount if draft.amount is None else draft.amount
            merged[merged.index(twin)] = draft
            for other in merged:
                other.unless = draft if other.unless is twin else other.unless
        else:
            merged.append(draft)
            if not adds and not draft.doubt:
                text = f"Does the bid for {draft.written} add to your earlier bids, or replace them? Say add or replace."
                draft.doubt = Doubt(text, (_ADD_OR_REPLACE,))
    return merged


def _same_claim(old: BidDraft, new: BidDraft) -> bool:
    return old.add == new.add or (isinstance(old.add, Doubt) and new.add in old.add.candidates)
