"""Whether a reply says that it makes no bids."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import PLAYER, Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.drafts import BidDraft
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source, ask
from relay.moves import Question

_WAIVERS = Cue(
    r"""(the |this |any |all )?(week 's )?(waivers?( wire| run| claims| moves)?|wire|auction|bids
    | bidding|claims|faab|free agen\w+)"""
)
NO_BIDS = Cue(
    r"""(?<!get )(?<!gets )(no|zero) (new )?(waiver |faab |sealed |free agent )?(bids?|claims?|pickups?
    | adds|waivers|waiver (moves?|activity|action))(?! (on|for) (PLAYER|CLUB|the CLUB|him|a
    | any))(?! ((is|are|will)(?! (be |being )?(entered|submitted|placed|made|filed))|was|were|would|can
    | needs?|over|above| yet|of|beyond|besides|there))
    | (not|decided against) (to bid|bidding)(?= (this week|at all|\.|$))
    | not (\w+ )?(spend|spending|use|using) any (faab|money|budget)
    | not (want|need|claiming|adding) (anyone|anybody)( on {waivers}| \.| $| this week)
    | leav(e|ing) {waivers} (alone|to others|in peace|be|untouched) | not touching {waivers}
    | not (be )?(bidding|claiming)(?! (on |for )?(PLAYER|CLUB|in a|the|a|him|more|that|against|MONEY|either
    | them|both|those|these))
    | (on|for|as for) {waivers} (, )?(i|we) (\w+ ){0,3}(stand(ing)? pat|abstain|pass(ing)?
    | sit(ting)? (it )?out)(?! on)
    | (wallet|purse|budget|money) (stays|remains|is staying) (shut|closed|put|in my pocket) on {waivers}
    | not (be |going to |planning to )?(mak|plac|submitt?|putt?|enter|fil)(e|ing)? (in )?(any
    | a) (waiver )?(bids?|claims?|waiver moves?|pickups?|moves on {waivers})(?! (on|for) (PLAYER|him))
    | (will|do|shall) not bid( at all| this week| on any(one|body|thing)| [.,]| $)
    | (bid|bidding|claim|claiming) (on )?(nobody|no one|nothing)
    | (nothing|none|no moves?|stand(ing)? pat|pass(ing)?|sit(ting)? out|skip(ping)?|abstain(ing)?
    | holding)( \w+){0,2} (on|from|for|at) {waivers}(?! [a-z]+s (that|the|this|my))
    | (skip(ping)?|sit(ting)? out|staying (off|out of)) {waivers} | sit(ting)? {waivers} out
    | (cancel|withdraw|scrap|pull|clear)(l?ing)? (all|both)( of)?( my)?( \w+)? (bids|claims)
    | (bids?|claims?|waivers?) (\w+ |" )?[:=-] (sitting \w+ (\w+ )?out|standing pat|none|nil|nothing
    | pass|na|\( \))""",
    waivers=_WAIVERS,
)
_NONE = Cue(
    r"""^ (none|nil|nothing|(hard |easy |a )?pass|passing|na|no (moves?|action)|holding|not this week
    | skip|skipping|nada)( (this|for|from|today|here|at|to)| [.,;(!-]| $)
    | (hold|sav|keep|bank|preserv)\w* (onto |all |all of )?(my|the|our) (\w+ |MONEY )?(budget|faab|money
    | powder|cash)(?= (this week|\.|intact|dry)) | stand(ing)? pat
    | ^ nothing worth (buying|adding|claiming|bidding on)( this week)? \.
    | sit(ting)? (this (one|week|round|run) |it )out
    | ^ (i |i am |i will |we )(pass|passing)( this week| \.| $)"""
)
_ZERO = Cue("(waiver )?(bids|claims) : NUMBER")
_PUT_OFF = Cue(
    """later | follow | separate(ly)? | yet | tomorrow | already | unchanged | no changes? | same
    | stands? | earlier | tbd"""
)
_LABEL = Cue(r"(\S )?(waivers?|bids|claims) : | (on|for|as for) (the )?(waivers|wire|bids) [,:-]")
_APPRAISES = Cue("MONEY (is|was|would|seems|feels)")
PLAINLY_NONE = Cue(
    r"""(no|zero) (\w+ )?(bids|claims|pickups|adds|(bid|claim) this week) | nobody | no one
    | not (\w+ ){0,3}(bid|bidding|claim|claiming|bids
    | claims) | (cancel|withdraw|scrap|pull|clear)\w* | ^ (\w+ : )?(none|pass) | stand(ing)? pat"""
)
_NONE_THIS_WEEK = Cue("no (bids|claims)")
_IDLE = Cue(r"(no action|holding|hold|passing) \.")
_NOT_ON_HIM = Cue(r"no (bid|claim) \.")
_ON_SOME = Cue("not (bid|bidding) (on|for) (either|them|both|those|these)")
_BUT_ONE = Cue(r"but (\S+ ){0,6}MONEY (\S+ ){1,3}, drop PLAYER( \.)? $")
_NO_MORE = Cue("(no|none|nothing) new | to add | stand(ing)? pat")
_BREAK = Cue("; | , so (i|we)( will| am| are)? $")
_NOT_YET = Cue(
    """yet | until(?! his) | other than | except | apart from | besides | no (other|more|further)
    | in this message"""
)


def is_firm(draft: BidDraft) -> bool:
    """A price that is only roughly put, with no drop, is a remark on the market."""
    if draft.first and not isinstance(draft.drop, str) and draft.first.words.has(_APPRAISES):
        return False
    return not draft.doubt and (
        isinstance(draft.amount, int) or (draft.amount is not None and bool(draft.drop))
    )


def means_no_more(clause: Clause) -> bool:
    """Where bids stand, `no new bids` leaves them be."""
    return clause.words.has(_NO_MORE)


def is_all_that_is_said(clause: Clause, source: Source) -> bool:
    """`No action.` straight under the heading for bids, which looks like a heading itself."""
    above = source.clauses[clause.place - 1]
    is_below = clause.place > 0 and above.is_heading and above.topic is Topic.BIDS
    return is_below and clause.words.is_just(_IDLE)


def audit_heading(source: Source) -> list[Question]:
    """Words under a heading for bids, and nothing read from them."""
    clauses = [clause for clause in source.clauses if clause.topic is Topic.BIDS and not clause.taken]
    headed = any(
        c.opens_line and c.words.opens(_LABEL) and not (c.is_heading or c.is_item) for c in clauses
    ) or any(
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


def says_none(clause: Clause) -> bool:
    words = clause.uttered
    if words.is_just(_ZERO) and words[-1].number == 0:
        return True
    if clause.topic is Topic.ASIDE or clause.is_note or (clause.is_row and not words.has(_NONE_THIS_WEEK)):
        return False
    if clause.topic is Topic.BIDS and not words.has(NO_BIDS) and words.opens(_LABEL):
        words = words[len(words.find_all(_LABEL)[0]) :]
    found = words.find(NO_BIDS) or (words.find(_NONE) if clause.topic is Topic.BIDS else None)
    if (
        not found
        or words[found.start].mood is Mood.HEDGED
        or PLAYER in words[: found.start].split(_BREAK)[-1]
    ):
        return False
    if (words.is_just(_NOT_ON_HIM) and not clause.opens_line) or words.has(_ON_SOME):
        return False
    if words[found.stop :].has(_BUT_ONE) and clause.said.has(_BUT_ONE):
        return False
    return not conditions(words[: found.stop]) and not words.has(_NOT_YET)
