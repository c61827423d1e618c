"""The signs by which a clause is known to make a bid, or only to speak of one."""

from parsers.replies.language.tokens import MONEY, PLAYER, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.moods import COMMITS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.terms import BID_VERB, NO_DROP, Terms
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.drops import DROP_WORD
from parsers.replies.moves.source import Source
from relay.basics import PlayerId

ADDS = Cue(r"add(ing)? | claim(ing)? | (bid|bidding) (on|for) | pick(ing)? up | sign(ing)? | grab(bing)?")
_ENDS_STRUCK = Cue(
    r"""([(,:-]|so) (withdrawn|cancell?ed|scrapped|pass(ing)?|skip(ped|ping)?|no (bid|claim)
    | decided against( it)?|(scratch|strike|ignore|forget) (that
    | this)( one| bid)?( entirely)?)( \))?( \.)? $"""
)
_OPENS_STRUCK = Cue("(removed|cancell?ed|withdrawn|scrapped|deleted|struck|rejected)( \\w+){0,3} [:-]")
_WAS_WITHDRAWN = Cue(
    r"""(removed|withdrawn|cancell?ed|discard) (the|my) (\w+ )?(MONEY )?(bid|claim)
    | (bid|claim) (\S+ ){1,4}(is|has been) (withdrawn|removed|cancell?ed)"""
)
_GOES_ON = Cue(r"instead | favou?r | replac\w+ | in its place | if | and | but | ; | : | drop\w*")
BIDS = Cue(r"(bid|claim|drop|cut|releas|waiv|add)\w*")
_RIVAL_SPENDS = Cue(r"let (the )?(TEAM|them|others|some\w+( else)?) \w+ | TEAM can \w+")
_SUM_ON_HIM = Cue(r"MONEY on PLAYER \.")
_CROSSED_OUT = Cue("^ ✗ (MONEY )?PLAYER")
_CLAIMED = Cue(r"(i|we) (get|win|land|want) | (target|choice|priority) is | MONEY( on| for)?")
_IS_FREE = Cue("(is|'s) (still )?(unowned|unrostered|unclaimed|available|a free agent|on (the wire|waivers))")
_COMPARED = Cue("over | than | behind | with | like")
_REMARK = Cue(r"\( | - | because | since")


def is_struck(clause: Clause) -> bool:
    """A line that names one claim and ends by saying that it is not made."""
    words = clause.words
    # A cross before a drop is only its mark, so the line must have another word for that.
    is_crossed = words.opens(_CROSSED_OUT) and words.has(DROP_WORD)
    is_crossed |= words.opens(_OPENS_STRUCK)
    return (is_crossed or words.has(_ENDS_STRUCK)) and len(words.of(MONEY)) == 1 and not conditions(words)


def is_told_as_withdrawn(clause: Clause) -> bool:
    """`The earlier bid on Vale is withdrawn`."""
    return clause.said.has(_WAS_WITHDRAWN) and not clause.words.has(_GOES_ON)


def is_put_as_a_bid(clause: Clause) -> bool:
    """Terms with a player whom a team holds are more likely a trade's, unless they have a bid's words."""
    words = clause.words
    return words.has(BIDS) or words.has(DROP_WORD) or words[0].key == MONEY or Field.ADD in clause.fields


def is_rivals(terms: Terms) -> bool:
    """`Let the Herons blow $30 on Wexford`."""
    return bool(
        terms.amount and not terms.drops and terms.words.before(terms.amount, 5).closes(_RIVAL_SPENDS)
    )


def is_made_anyway(terms: Terms, clause: Clause) -> bool:
    """Among reasons, only a whole bid that the team commits to counts."""
    whole = bool(terms.add and terms.amount and terms.drops) and not terms.hedged
    return whole and (clause.corrects or terms.words.has(COMMITS))


def is_surely_a_bid(terms: Terms, clause: Clause) -> bool:
    words = terms.words
    if terms.words.has(NO_DROP) and clause.topic is Topic.BIDS:
        return not terms.hedged
    bare = words.unbracketed().count_words() <= 4 and not clause.words.until(_REMARK).of("is", "was", "'s")
    heads_line = clause.opens_line and (
        terms.amount is clause.words[0] or (bare and clause.topic is Topic.NONE)
    )
    heads_line |= words.is_just(_SUM_ON_HIM) and clause.topic is Topic.NONE
    in_list = clause.topic is Topic.BIDS and (clause.is_item or bare)
    has_parts = bool(terms.drops or terms.same_drop or terms.conditions)
    return not terms.hedged and (has_parts or heads_line or in_list or words.has(BID_VERB))


def asks_for(terms: Terms, add: Token, clause: Clause, follows_a_bid: bool, is_traded: bool) -> bool:
    """Whether a player with no amount is plainly being claimed, so that the amount is to be asked for."""
    words, in_bids = terms.words, clause.topic is Topic.BIDS
    if terms.hedged or is_traded or (clause.is_row and Field.AMOUNT not in clause.fields and not terms.drops):
        return False
    numbered = in_bids and clause.opens_line and clause.line.number is not None
    drops = bool(terms.drops) and (in_bids or words.has(DROP_WORD) or words.has(BID_VERB))
    stands_apart = not follows_a_bid or clause.opens_line or words.has(BID_VERB)
    return add.field is Field.ADD or words.before(add, 3).has(ADDS) or numbered or (drops and stands_apart)


def introduced(source: Source) -> set[PlayerId]:
    """Players whom the reply names in full as the object of a claim, or of a swap that hangs on one."""
    found: set[PlayerId] = set()
    for clause in source.clauses:
        words = clause.said if clause.topic is not Topic.TRADES and not clause.taken else Words()
        for name in words.of(PLAYER):
            before = words.before(name, 3)
            is_claim = (
                before.closes(_CLAIMED)
                or (clause.topic is Topic.BIDS and MONEY not in words)
                or (clause.is_row and name is words[0])
            )
            is_claim |= words.after(name, 5).opens(_IS_FREE)
            if is_claim and name.name.full and len(name.name.players) == 1 and not before.has(_COMPARED):
                found.add(name.name.players[0])
    return found - source.league.mine
