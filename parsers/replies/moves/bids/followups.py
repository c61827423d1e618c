"""How a reply meets the bids that stand: answers to open questions, additions, or a new list."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.amounts import amounts
from parsers.replies.moves.bids.drafts import BidDraft, read_amount, referred
from parsers.replies.moves.drops import dropped
from parsers.replies.moves.followups import CALLS_OFF, NO, YES, chosen, short_answers
from parsers.replies.moves.source import Source, names

_ADDS = Cue(
    r"""also | additional(ly)? | in addition | as well | too | (one|NUMBER|two) more | another
    | on top of | extra | append
    | add(ing)? (a|an|one|this|these|the following) (\w+ )?(bids?|claims?|fallback) | everything else
    | to (my|the) (\w+ )?(list|bids|claims) | keep (my|the|all) (\w+ ){0,2}(bids?|claims?) | (other
    | earlier|existing|previous|rest of my) (\w+ )?(bids?|claims?) (\w+ )?(stands?|stays?|remains?
    | unchanged|as)"""
)
_PLAINLY_ADDS = Cue(
    r"""in addition to | additional (bids?|claims?) | \( additional \) | (one|two) more (bids?|claims?)
    | keep (my|the) (earlier|previous|existing) (bids|claims)"""
)
_REPLACES = Cue(
    r"""replac(e|es|ing|ement)(?! PLAYER) | supersed(e|es|ing) | (only|sole) (bid|claim)
    | (new|full|final|complete|whole|revised|updated) (\w+ )?(list|bids|claims)
    | (discard|ignore|disregard|scrap|cancel|forget) (all|everything|my (earlier|previous|old))"""
)
_BARE_FIGURE = Cue(
    """(^ |([,:=-]|PLAYER|is|it|that|bid|say|go|do|to|for|at|with) )NUMBER(?= ([,.;!]|$|please|on|for
    | then))"""
)
_NOBODY = Cue("no (drop|one) | nobody | none | without")
_ADD_OR_REPLACE = ("add", "replace")


def standing_drafts(source: Source) -> list[BidDraft]:
    """The bids that stand, with those that were asked about back in their places."""
    league = source.league
    drafts = [BidDraft.of(bid, league) for bid in league.context.bids or ()]
    asked = [
        BidDraft.resumed(question)
        for question in source.open_questions("bids")
        if "place" in question.pending
    ]
    for place, _, draft in sorted(asked, key=lambda entry: entry[0]):
        drafts.insert(place, draft)
    for _, follows, draft in asked:
        if follows is not None and follows < len(drafts):
            draft.unless = drafts[follows]
    for number, draft in enumerate(drafts, 1):
        draft.number = number
    return drafts


def answer_questions(source: Source, standing: list[BidDraft]) -> bool:
    """Completes the bids that were asked about. The clauses that do so are not read again."""
    answered = False
    for clause in short_answers(source, Topic.BIDS):
        for draft in [draft for draft in standing if draft.is_open]:
            before = draft.parts()
            if _is_called_off(draft, clause.said, standing):
                standing.remove(draft)
            elif draft in standing and _complete(draft, clause.said, clause.words, standing, source):
                _confirm(draft, clause.words, standing)
            if draft not in standing or draft.parts() != before:
                clause.taken = answered = True
                draft.span = source.span(clause.words)
    return answered


def _is_called_off(draft: BidDraft, said: Words, standing: list[BidDraft]) -> bool:
    if draft not in standing or not said.opens(CALLS_OFF) or said.holds(MONEY, "instead", "drop"):
        return False
    return (referred(said, standing) or [other for other in standing if other.is_open]) == [draft]


def _figures(said: Words, is_asked: bool) -> list[Token]:
    """Sums that are no budget, or a bare number where the amount was asked for."""
    if MONEY in said:
        return [token for token in amounts(said, in_bids=True) if token.key == MONEY]
    return [said[found[-1]] for found in said.find_all(_BARE_FIGURE)] if is_asked else []


def _complete(draft: BidDraft, said: Words, words: Words, standing: list[BidDraft], source: Source) -> bool:
    """Fills in what the words give. Returns whether they are about this bid at all."""
    league, only = source.league, sum(other.is_open for other in standing) == 1
    drops = dropped(said, league)
    others = [name for name in names(said) if name not in drops and not league.may_be_mine(name)]
    named = referred(said, standing)
    is_meant = draft in named or (only and not others and not named)
    if isinstance(draft.add, Doubt):
        anyone = only and (MONEY not in said or not draft.add.candidates) and not words.has(_ADDS)
        if player := chosen(said.without(drops), draft.add, league, anyone):
            draft.add, draft.written, is_meant = player, league.name(player), True
    if not is_meant:
        return False
    figures = _figures(said, is_asked=isinstance(draft.amount, Doubt))
    if len(figures) == 1:
        draft.amount = read_amount(figures[0], draft.written)
    if drops:
        draft.drop = league.link(drops[0], league.mine)
    elif isinstance(draft.drop, Doubt):
        confirmed = draft.drop.candidates[0] if len(draft.drop.candidates) == 1 and words.has(YES) else None
        player = confirmed or chosen(said.without(others), draft.drop, league, anyone=True)
        draft.drop = player or (None if words.has(_NOBODY) else draft.drop)
    return True


def _confirm(draft: BidDraft, words: Words, standing: list[BidDraft]) -> None:
    """Answers the question on a bid as a whole, if there is one."""
    if draft.doubt is None:
        return
    if draft.doubt.candidates != _ADD_OR_REPLACE:
        if words.has(NO):
            standing.remove(draft)
        elif (words.has(YES) or MONEY in words) and "if" not in words:
            draft.doubt = None
    elif words.has(_REPLACES):
        standing[:], draft.doubt = [draft], None
    elif words.has(_ADDS) or "add" in words:
        draft.doubt = None


def merge(source: Source, standing: list[BidDraft], fresh: list[BidDraft], amended: bool) -> list[BidDraft]:
    """A list replaces what stands. A bid that is added, or restates one that stands, changes only itself."""
    if not (standing and fresh):
        return fresh or standing
    clauses = [c for c in source.clauses if c.topic in (Topic.NONE, Topic.BIDS) and not c.is_note]
    builds_on = amended or any(draft.unless in standing for draft in fresh) or (fresh[0].number or 0) > 1
    adds = builds_on or (fresh[0].number != 1 and any(clause.said.has(_ADDS) for clause in clauses))
    lead = [c.said for c in clauses if fresh[0].first and c.place < fresh[0].first.place]
    adds |= any(words.has(_PLAINLY_ADDS) for words in lead)
    is_list = (
        fresh[0].number == 1 or len(fresh) > 1 or any(c.is_heading and c.topic is Topic.BIDS for c in clauses)
    )
    if (is_list and not adds) or (not builds_on and any(clause.said.has(_REPLACES) for clause in clauses)):
        return fresh
    merged = list(standing)
    for draft in fresh:
        if twin := next((old for old in standing if old in merged and _same_claim(old, draft)), None):
            _restate(twin, draft, merged)
            continue
        merged.append(draft)
        if not adds and not draft.doubt:
            text = f"Does the bid for {draft.written} add to your earlier bids, or replace them? Say which."
            draft.doubt = Doubt(text, _ADD_OR_REPLACE)
    return merged


def _restate(old: BidDraft, new: BidDraft, drafts: list[BidDraft]) -> None:
    new.drop, new.unless = new.drop or old.drop, new.unless or old.unless
    new.amount = old.amount if new.amount is None else new.amount
    drafts[drafts.index(old)] = new
    for draft in drafts:
        draft.unless = new if draft.unless is old else draft.unless


def _same_claim(old: BidDraft, new: BidDraft) -> bool:
    return old.add == new.add or (isinstance(old.add, Doubt) and new.add in old.add.candidates)
