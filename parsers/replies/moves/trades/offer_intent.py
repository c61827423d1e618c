"""Whether terms are put forward as an offer. Models weigh many more trades aloud than they propose."""

from parsers.replies.language.tokens import OFFER, PLAYER
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.source import Source
from parsers.replies.moves.trades.offer_cues import REQUESTS, SEND_IT
from parsers.replies.moves.trades.offer_drafts import OfferDraft

_DOES = Cue(
    r"""(offer|propos|send|giv|trad|counter|want|lik|lov|ask|mak|submit|ship|flip|swap|get|receiv|tak|do|need
    | mov|deal|dangl|put|call|go|re offer|seek|request|acquir|try)(e|s|es|ing|ping|ting)?"""
)
_NOUN = Cue("offers? | proposals? | counter(offer|proposal)? | trade | deal | swap | version | terms")
_DECLARES = Cue(
    r"""(i|we) ((am|are|will|shall|should|would|also|now|still|just|therefore|hereby|then|going|decided|to|do
    | have|\w+ly) )*{does}
    | (^ |[,;:-] |and |so |please |let 's |let me |but )(also |just |then |instead )?{does}(?! is)
    | (can|may) have | (they|you|TEAM) (\w+ )?(gets?|receives?|sends?|gives?)
    | (is|are) (hereby )?offered | {noun} ([^\s,;]+ ){0,6}[:-]
    | (^ |my |our |the |one |a |new )(\w+ ){0,2}{noun} (this week )?(is|goes|going|to|for|out)
    | here ('s|is) | ^ (\S+ )?(to|for|@) (the )?TEAM | (to|for) (the )?TEAM : | PLAYER (goes|heads) to
    | (how|what) about | see if | : PLAYER (\S+ ){0,3}to (the )?TEAM (for PLAYER|, PLAYER to (me|us))( \.)? $
    | my PLAYER (\S+ ){1,3}(their|your) PLAYER | (i|we) (have )?(offered|proposed)""",
    does=_DOES,
    noun=_NOUN,
)
_RECOUNTS = Cue(
    r"""(?<!i )(would|could|might) (be|have|not) | was | were | (i|we) (know|realise|realize|am aware)
    | keeps? telling | tells? me | (contains|includes) PLAYER (\. )?$ | sanity check"""
)
_DISOWNS = Cue(
    r"""(not|never) (\w+ )?(send|sending|sent|offering|proposing|submitting|filed|doing (it|that))\
    ( (it|that|this)( one)?)?( \w+)?( [.!;)]| $)
    | ^ (also |idea )?(discarded|scrapped|shelved|tabled|abandoned|not now|not yet)( \w+)?( [.!])? $
    | (cancel|scratch|strike|forget|ignore) (that|this)( (line|offer|one|proposal|idea))?( [,.!;]| $)
    | (is|'s) not an? (real |formal |actual )?(offer|proposal)"""
)
_TENTATIVE = Cue(
    r"(possible|potential|tentative) {noun} | {noun} to TEAM \( (on hold|next week|if (?!they|you))",
    noun=_NOUN,
)
_TERSE = 6
_REACH = 5


def is_declared(draft: OfferDraft, source: Source) -> bool:
    first = draft.first
    if first.words.opens(_TENTATIVE) and not draft.pitch:
        return False
    if draft.pitch or first.is_row or first.is_heading or first.fields or first.words.opens(REQUESTS):
        return True
    below = source.clauses[first.place + 1 : draft.last.place + 2]
    if any(clause.said.has(SEND_IT) for clause in below):
        return True
    words = first.said.unbracketed()
    if words.count_words() <= _TERSE and not first.words.has(_RECOUNTS):
        return True
    return _declares(words) or (draft.last is not first and _declares(draft.last.said))


def _declares(words: Words) -> bool:
    found = words.find(_DECLARES)
    return found is not None and not words[: found.stop].has(_RECOUNTS)


def is_recounted(draft: OfferDraft) -> bool:
    """Terms that are told of, as against terms whose standing is only unclear."""
    return draft.first.words.has(_RECOUNTS)


def is_disowned(draft: OfferDraft, source: Source, following: OfferDraft | None) -> bool:
    """Whether the words after the terms, and before any others, call the offer off."""
    stop = min(following.first.place if following else len(source.clauses), draft.last.place + _REACH)
    corrected = False
    for clause in source.clauses[draft.last.place : max(stop, draft.last.place + 1)]:
        corrected |= clause.corrects
        if clause is not draft.last and (OFFER in clause.words or not (corrected or _adjoins(draft, clause))):
            return False
        if (found := clause.words.find(_DISOWNS)) and not _names_others(draft, clause, found.start):
            return not draft.pitch or corrected
    return False


def _adjoins(draft: OfferDraft, clause: Clause) -> bool:
    return clause.line is draft.last.line


def _names_others(draft: OfferDraft, clause: Clause, before: int) -> bool:
    terms = {player for piece in draft.players for player in piece.token.name.everyone}
    return any(terms.isdisjoint(name.name.everyone) for name in clause.words[:before].of(PLAYER))
