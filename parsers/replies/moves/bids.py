"""The bids of a reply: a new list, a change to the list that stands, or a word that there are none."""

from dataclasses import dataclass, field
from itertools import takewhile

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, MONEY, NUMBER, PERCENT, PLAYER, Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.moods import COMMITS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bid_audit import BidAudit
from parsers.replies.moves.bid_changes import BidChanges
from parsers.replies.moves.bid_drafts import BidDraft
from parsers.replies.moves.bid_followups import answer_questions, merge, standing_drafts
from parsers.replies.moves.bid_list import BidList
from parsers.replies.moves.bid_terms import NO_DROP, read_terms
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source, ask
from relay.moves import Bid, Question

_WAIVERS = Cue(
    r"""(the |this |any |all )?(week 's )?(waivers?( wire| run| claims| moves)?|wire|bids|bidding|claims
    | faab|free agen\w+)"""
)
_NO_BIDS = Cue(
    r"""(?<!get )(?<!gets )(no|zero) (new )?(waiver |faab |sealed |free agent )?(bids?|claims?|pickups?|adds
    | waivers | waiver (moves?|activity|action))\
    (?! (on|for) (PLAYER|CLUB|the CLUB|him|a|any))(?! (is|are|was|were|will|would|can|needs?|over|above
    | yet|of|beyond|besides)) | (not|decided against) (to bid|bidding)(?= (this week|at all|\.|$))
    | not (\w+ )?(spend|spending|use|using) any (faab|money|budget)
    | not (want|need|claiming|adding) (anyone|anybody)( on {waivers}| \.| $| this week)
    | leav(e|ing) {waivers} (alone|to others) | not touching {waivers}
    | not (be )?(bidding|claiming)(?! (on |for )?(PLAYER|CLUB|the|a|him|more|that|against|MONEY|either
    | them|both|those|these))
    | (on|for|as for) {waivers} (, )?(i|we) (\w+ ){0,3}(stand(ing)? pat|pass(ing)?
    | sit(ting)? (it )?out)(?! on) | (wallet|purse|budget|money) (stays|remains|is staying) (shut|closed|put
    | in my pocket) on {waivers} | not (be |going to |planning to )?(mak|plac|submitt?|putt?|enter|fil)(e
    | ing)? (in )?(any|a) (waiver )?(bids?|claims? | waiver moves?|pickups?|moves on {waivers})(?! (on
    | for) (PLAYER|him)) | (will|do|shall) not bid( at all| this week| on any(one|body|thing)| [.,]| $)
    | (bid|bidding|claim|claiming) (on )?(nobody|no one|nothing) | (nothing|none|no moves?
    | stand(ing)? pat|pass(ing)?|sit(ting)? out|skip(ping)?|abstain(ing)?|holding)( \w+){0,2} (on|from
    | for|at) {waivers}(?! [a-z]+s (that|the|this|my)) | (skip(ping)?|sit(ting)? out|staying (off
    | out of)) {waivers} | sit(ting)? {waivers} out
    | (cancel|withdraw|scrap|pull|clear)(l?ing)? (all|both)( of)?( my)?( \w+)? (bids|claims)
    | (bids?|claims?|waivers?) (\w+ |" )?[:=-] (sitting \w+ (\w+ )?out|standing pat|none|nil|nothing|pass
    | na|\( \))""",
    waivers=_WAIVERS,
)
_NONE = Cue(
    r"""^ (none|nil|nothing|pass|passing|na|no (moves?|action)|holding|not this week|skip|skipping
    | nada)( (this|for|from|today|here|at
    | to)| [.,;(!-]| $) | (hold|sav|keep|bank|preserv)\w* (onto |all |all of )?(my|the
    | our) (\w+ |MONEY )?(budget|faab|money|powder|cash)(?= (this week|\.|intact|dry)) | stand(ing)? pat
    | ^ nothing worth (buying|adding|claiming|bidding on)( this week)? \.
    | sit(ting)? (this (one|week|round|run) |it )out | ^ (i am |i will |we )(pass
    | passing)( this week| \.| $)"""
)
_ZERO = Cue("(waiver )?(bids|claims) : NUMBER")
_PUT_OFF = Cue(
    """later | follow | separate(ly)? | yet | tomorrow | already | unchanged | no changes? | same
    | stands? | earlier | tbd"""
)
_BEARS_ON_BIDS = Cue(r"MONEY | (bid|claim|add|waiv|wire|faab|pickup|drop|cut|releas|make)\w*")
_FINAL = Cue("(final|official|actual) (answer|list|bids|claims|submission|moves|decisions?)")
_REDONE = Cue(
    r"corrected | revised | final | updated | redo | use this | replac(e|es|ing) | instead | new list"
)
_NO_LUCK = Cue(r"(outbid|luck|miss\w*|fail\w*|los\w+|sniped)( \w+){0,2} \?")
_MENTIONS = (PLAYER, CLUB, MONEY, NUMBER, PERCENT, "if", "only", "same", "fallback")


@dataclass
class BidsRead:
    bids: tuple[Bid, ...] | None = None
    no_bids: bool = False
    questions: list[Question] = field(default_factory=list)
    held_back: list[Bid] = field(default_factory=list)
    """Stand-ins for the bids in question whose player is known, so that a lineup may speak of him."""


def read_bids(source: Source) -> BidsRead:
    standing = standing_drafts(source)
    answered = answer_questions(source, standing)
    bids = BidList(source, standing)
    changes = BidChanges(source, bids, standing)
    none_said: Clause | None = None
    corrected = False
    for clause in source.clauses:
        if _is_all_that_is_said(clause, source):
            none_said = clause
        if clause.taken or _is_other_business(clause):
            continue
        corrected = corrected or clause.corrects or (clause.is_heading and clause.words.has(_REDONE))
        if _says_none(clause) and not (bids.drafts and not clause.uttered.has(_NO_BIDS)):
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
    fresh = _without_repeats(_without_musings(_without_remarks(_chosen(drafts, source)), source))
    if none_said and (stated := _none_or_doubt(none_said, fresh, source)):
        return stated
    read = {*changes.read, *(token for draft in drafts for token in draft.read)}
    doubts += BidAudit(source, fresh, read, bids.weighed).run()
    doubts += (ask("bids", doubt, source.span(clause.words)) for doubt, clause in changes.doubts)
    if not (fresh or answered or changes.amended):
        doubts = doubts or _audit_heading(source)
        return BidsRead(questions=doubts)
    return _settle(merge(source, standing, fresh, answered or changes.amended), doubts)


def _none_or_doubt(none_said: Clause, fresh: list[BidDraft], source: Source) -> BidsRead | None:
    """None where the words that seemed to say `no bids` were a remark beside real ones."""
    if not any(map(_is_firm, fresh)):
        return BidsRead((), no_bids=True)
    if not none_said.words.has(_PLAINLY_NONE) and any(draft.drop for draft in fresh):
        return None
    doubt = Doubt("You list bids and also say that you make none. Send your bids again, or say no bids.")
    return BidsRead((), questions=[ask("bids", doubt, source.span(none_said.words))])


def _is_firm(draft: BidDraft) -> bool:
    """A price that is only roughly put, with no drop, is a remark on the market."""
    if draft.first and not isinstance(draft.drop, str) and draft.first.words.has(_APPRAISES):
        return False
    return not draft.doubt and (
        isinstance(draft.amount, int) or (draft.amount is not None and bool(draft.drop))
    )


def _is_other_business(clause: Clause) -> bool:
    """A reason, a starter or a pick, with no word in it that could bear on a bid."""
    elsewhere = clause.topic not in (Topic.BIDS, Topic.NONE, Topic.TRADES)
    return elsewhere and not (clause.corrects or clause.words.has(_BEARS_ON_BIDS))


def _is_all_that_is_said(clause: Clause, source: Source) -> bool:
    """`No action.` straight under the heading for bids, which looks like a heading itself."""
    above = source.clauses[clause.place - 1]
    is_below = clause.place > 0 and above.is_heading and above.topic is Topic.BIDS
    return is_below and clause.words.is_just(_IDLE)


_LABEL = Cue(r"(\S )?(waivers?|bids|claims) :")
_APPRAISES = Cue("MONEY (is|was|would|seems|feels)")
_SPOKEN_OF = Cue(
    r"^ (the|my) (\w+ )?MONEY (bid |claim )?(on|for) PLAYER (is|was) (gone|off|withdrawn|too|no)"
)
_PLAINLY_NONE = Cue(
    r"""(no|zero) (\w+ )?(bids|claims|pickups|adds|(bid|claim) this week) | nobody | no one
    | not (\w+ ){0,3}(bid|bidding|claim|claiming|bids
    | claims) | (cancel|withdraw|scrap|pull|clear)\w* | ^ (\w+ : )?(none|pass) | stand(ing)? pat"""
)
_IDLE = Cue(r"(no action|holding|hold|passing) \.")


def _audit_heading(source: Source) -> list[Question]:
    """Words under a heading for bids, and nothing read from them."""
    clauses = [clause for clause in source.clauses if clause.topic is Topic.BIDS and not clause.taken]
    headed = any(c.opens_line and c.words.opens(_LABEL) and not c.is_heading for c in clauses) or any(
        c.is_heading and c.words.unbracketed().count_words() <= 2 and c.words[-1].key != "?" for c in clauses
    )
    body = [clause for clause in clauses if not clause.is_heading and clause.words[-1].key != "?"]
    if (
        not (headed and body)
        or source.league.context.bids is not None
        or any(c.words.has(_PUT_OFF) for c in clauses)
    ):
        return []
    doubt = Doubt("No bid was read. Write each as: $12 Player, drop Player. Or say: no bids.")
    return [ask("bids", doubt, source.span(body[0].words))]


def _says_none(clause: Clause) -> bool:
    words = clause.uttered
    if words.is_just(_ZERO) and words[-1].number == 0:
        return True
    if clause.topic is Topic.ASIDE or clause.is_row or clause.is_note:
        return False
    if not words.has(_NO_BIDS) and clause.topic is Topic.BIDS and ":" in words[:4]:
        words = words[words.place(words.of(":")[0]) + 1 :] if words.opens(_LABEL) else words
    found = words.find(_NO_BIDS) or (words.find(_NONE) if clause.topic is Topic.BIDS else None)
    if (
        not found
        or words[found.start].mood is Mood.HEDGED
        or PLAYER in words[: found.start].split(_BREAK)[-1]
    ):
        return False
    if (words.is_just(_NOT_ON_HIM) and not clause.opens_line) or words.has(_ON_SOME):
        return False
    return not conditions(words[: found.stop]) and not words.has(_NOT_YET)


_NOT_ON_HIM = Cue(r"no (bid|claim) \.")
_ON_SOME = Cue("not (bid|bidding) (on|for) (either|them|both|those|these)")
_BREAK = Cue(";")
_NOT_YET = Cue(
    r"yet | until | other than | except | apart from | besides | no (other|more|further) | in this message"
)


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


_OPTION = Cue(r"(option|scenario|route|path) _ [:(-]")
_CHOOSES = Cue(
    r"""((decision|verdict|choice|pick|answer|recommendation|selected|winner) (:|is)|go(ing)? with|choos(e
    | ing)
    | tak(e|ing)) (option|scenario|route|path) _(?! (and|,) (option|NUMBER))"""
)


def _without_remarks(drafts: list[BidDraft]) -> list[BidDraft]:
    """Beside a list of bids, a sentence with no drop and no `I bid` only speaks of a price."""
    if not any(draft.is_item and draft.drop for draft in drafts):
        return drafts
    kept: list[BidDraft] = []
    for draft in drafts:
        words = draft.first.words if draft.first and not (draft.is_item or draft.drop) else None
        if (
            words
            and words.has(_SPOKEN_OF)
            and all(other.add != draft.add for other in drafts if other is not draft)
        ):
            continue
        if words and words.unbracketed().count_words() > 5 and not (words.has(COMMITS) or words.has(NO_DROP)):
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
        elif not draft.doubt:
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
