"""Words just after an offer that would change it, delay it or call it off. It is then asked about."""

from parsers.replies.language.tokens import MONEY, OFFER, PERCENT, PITCH, PLAYER, TEAM
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.trades.offer_drafts import OfferDraft

_REACH = 4
_THE_OFFER = Cue("it | (that|this|the)( one| TEAM)?( (offer|proposal|trade))?")
ANOTHER_INSTEAD = Cue(r"(send|give|offer|use|make it|ask for) PLAYER (instead of|rather than|, not) PLAYER")
CALLED_OFF = Cue(
    """(do not (send|submit|forward)|cancel|scrap) (that|this|the)( TEAM)? (offer|proposal|trade)
    | whichever (version|offer)"""
)
_HELD_BACK = Cue(
    r"""^ (please )?(only (send|submit) {it} (if|when|after|once)|(send|submit) {it} only|hold {it} until)
    | ^ (this|that) is (just|only) an? (draft|example|idea) | ^ (\( )?(example|draft) only""",
    it=_THE_OFFER,
)
_BEARS_ON_IT = Cue(
    r"""(send|forget|withdraw|cancel|scrap|about|to) {it}( [,.]| $) | no offer | (that|it) should go
    | (in|to|on) (that|this|the) (offer|proposal|trade)""",
    it=_THE_OFFER,
)


def is_second_guessed(draft: OfferDraft, later: list[Clause]) -> bool:
    """`later` holds the clauses between the offer's terms and the next offer."""
    terms = {player for piece in draft.players for player in piece.token.name.everyone}
    paragraph, corrected = draft.last.paragraph, False
    for clause in later[:_REACH]:
        words = clause.words
        if PITCH in words:
            paragraph = clause.paragraph
            continue
        if words.opens(_HELD_BACK) and clause.paragraph <= paragraph + 1:
            return True
        is_elsewhere = clause.topic not in (draft.last.topic, Topic.TRADES, Topic.NONE)
        if (
            is_elsewhere
            or clause.is_heading
            or clause.paragraph > paragraph + 1
            or words.holds(OFFER, PERCENT)
        ):
            return False
        corrected |= clause.corrects
        named = {player for name in words.of(PLAYER) for player in name.name.everyone}
        renames = "meant" in words and bool(named & terms and named - terms)
        is_own = not (clause.taken or (words.holds(MONEY) and named - terms) or len(words.of(TEAM)) > 1)
        if corrected and is_own and (renames or words.has(_BEARS_ON_IT)):
            return True
    return False


def is_revised(draft: OfferDraft, clause: Clause) -> bool:
    """Plain words, anywhere in the offer's passage, that call it off or put another player in it."""
    words = clause.uttered
    terms = {player for piece in draft.players for player in piece.token.name.everyone}
    found = words.find(ANOTHER_INSTEAD)
    return words.has(CALLED_OFF) or bool(found and not terms.isdisjoint(words[found[-1]].name.everyone))
