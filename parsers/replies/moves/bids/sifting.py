"""Which of the bids that a reply writes down it makes: not its options, musings, remarks or repeats."""

from itertools import takewhile

from parsers.replies.language.league import Doubt
from parsers.replies.language.words import Cue
from parsers.replies.layout.moods import COMMITS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.drafts import BidDraft
from parsers.replies.moves.bids.terms import NO_DROP
from parsers.replies.moves.source import Source

_FINAL = Cue("(final|official|actual) (answer|list|bids|claims|submission|moves|decisions?)")
_ON_THE_MARKET = Cue(
    r"""^ (the|my) (\w+ )?(MONEY |bid |claim ){1,2}(on|for) PLAYER (is|was) (gone|off|withdrawn
    | cancell?ed|too|no) | fair (prices?|value) | (will|would|should) (draw|attract|fetch)"""
)
_OPTION = Cue(r"(option|scenario|route|path) _ [:(-]")
_CHOOSES = Cue(
    r"""((decision|verdict|choice|pick|answer|recommendation|selected|winner) (:|is)|go(ing)? with|choos(e
    | ing)
    | tak(e|ing)) (option|scenario|route|path) _(?! (and|,) (option|NUMBER))"""
)
_TERMS = Cue("PLAYER | CLUB | MONEY")
_PAUSE = Cue("[,;:→-] | so | and | but")
_FIRST_PERSON = Cue("i | we | me | us | my | our | please | kindly | let 's")
_LONGEST_LEAD = 4


def sifted(drafts: list[BidDraft], source: Source) -> list[BidDraft]:
    for draft in filter(_is_undeclared, drafts):
        draft.doubt = draft.doubt or Doubt(f"Do you bid for {draft.written} yourself? Say yes or no.")
    return _without_repeats(_without_musings(_without_remarks(_chosen(drafts, source)), source))


def _is_undeclared(draft: BidDraft) -> bool:
    """Deep in a sentence that has another subject, and under no heading, terms may be someone else's."""
    first = draft.first
    if first is None or first.topic is not Topic.NONE or first.is_item or first.fields or draft.unless:
        return False
    lead = first.words.unbracketed().until(_TERMS)
    phrase = lead[max((found.stop for found in lead.find_all(_PAUSE)), default=0) :]
    return phrase.count_words() > _LONGEST_LEAD and not first.words.has(_FIRST_PERSON)


def _chosen(drafts: list[BidDraft], source: Source) -> list[BidDraft]:
    """Bids set out as options are not all made. The one that is chosen stands, and else each is in doubt."""
    options = {d: d.first.words[1].text.lower() for d in drafts if d.first and d.first.words.opens(_OPTION)}
    if len(options) < 2 or any(draft.unless for draft in options):
        return drafts
    choices = {
        clause.said[found.stop - 1].text.lower()
        for clause in source.clauses
        if clause.topic in (Topic.BIDS, Topic.NONE)
        for found in clause.said.find_all(_CHOOSES)
    }
    if len(choices) == 1 and choices <= set(options.values()):
        return [draft for draft in drafts if draft not in options or options[draft] in choices]
    for draft in options:
        draft.doubt = Doubt(f"You list {draft.written} as an option. Do you bid for him? Say yes or no.")
    return drafts


def _without_remarks(drafts: list[BidDraft]) -> list[BidDraft]:
    """Beside a list of bids, a sentence with no drop and no `I bid` only speaks of a price."""
    if not any(draft.is_item and draft.drop for draft in drafts):
        return drafts
    kept: list[BidDraft] = []
    for draft in drafts:
        words = (
            draft.first.words if draft.first and not (draft.is_item or isinstance(draft.drop, str)) else None
        )
        if (
            words
            and not words.has(COMMITS)
            and (isinstance(draft.amount, Doubt) or words.has(_ON_THE_MARKET))
        ):
            continue
        if words and words.unbracketed().count_words() > 2 and not (words.has(COMMITS) or words.has(NO_DROP)):
            draft.doubt = draft.doubt or Doubt(f"Do you bid for {draft.written} as well? Say yes or no.")
        kept.append(draft)
    return kept


def _without_musings(drafts: list[BidDraft], source: Source) -> list[BidDraft]:
    """Bids in opening prose that a later list leaves out are void if it is final, and else in doubt."""
    closing = [c.place for c in source.clauses if c.is_heading and c.words.has(_FINAL)]
    final = [draft for draft in drafts if closing and draft.first and draft.first.place > closing[-1]]
    if final and all(d in final or (d.first and d.first.topic is not Topic.BIDS) for d in drafts):
        return final
    loose = list(
        takewhile(lambda draft: draft.clause and not (draft.is_item or draft.clause.section), drafts)
    )
    listed = drafts[len(loose) :]
    if not (loose and listed and listed[0].clause) or listed[0].unless:
        return drafts
    headings = [clause for clause in source.clauses[: listed[0].clause.place] if clause.is_heading]
    if any(heading.words.has(_FINAL) for heading in headings):
        return listed
    adds = {draft.add for draft in listed}
    for draft in loose if any(heading.topic is Topic.BIDS for heading in headings) else ():
        if draft.add not in adds:
            draft.doubt = Doubt(f"Your list leaves out {draft.written}. Do you bid for him? Say yes or no.")
    return drafts


def _without_repeats(drafts: list[BidDraft]) -> list[BidDraft]:
    """A bid that is said twice is one bid. One that is said two ways is a question."""
    kept: list[BidDraft] = []
    first: dict[object, BidDraft] = {}
    for draft in drafts:
        twin = first.setdefault(draft.add, draft) if draft.add else draft
        if twin is draft or _is_second_bid(twin, draft):
            kept.append(draft)
        elif _agree(twin.amount, draft.amount) and _agree(twin.drop, draft.drop):
            twin.amount = draft.amount if twin.amount is None else twin.amount
            twin.drop, twin.unless = twin.drop or draft.drop, twin.unless or draft.unless
            twin.doubt = twin.doubt and draft.doubt
            if draft.is_item and not twin.is_item:
                kept.remove(twin)
                kept.append(twin)
                twin.is_item, twin.span = True, draft.span
        elif not draft.doubt or (
            draft.first
            and draft.first.said.holds("i", "we", "my", "our", "sum", "summary", "recap")
            and isinstance(draft.amount, int)
        ):
            twin.amount = Doubt(
                f"You give two different bids for {twin.written}. Which amount and drop stand?"
            )
    return kept


def _is_second_bid(first: BidDraft, second: BidDraft) -> bool:
    """One list may bid twice on a player, with different drops."""
    same_list = first.clause and second.clause and first.clause.section == second.clause.section
    return bool(
        same_list
        and first.is_item
        and second.is_item
        and first.drop
        and second.drop
        and first.drop != second.drop
    )


def _agree(one: object, other: object) -> bool:
    return one is None or other is None or one == other
