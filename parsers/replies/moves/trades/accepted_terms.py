"""An acceptance stands only if it is of the offer as it was made."""

from parsers.replies.language.tokens import MONEY, OFFER
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.source import names
from parsers.replies.moves.trades.heard import Heard
from parsers.replies.moves.trades.offer_cues import ONE_FOR_ANOTHER
from relay.context import KnownOffer

RELEASES = Cue(r"(drop|cut|releas|waiv)\w* | make room")
_PROVISO = Cue(
    r"""only (if|when|with) | provided | providing | (as|so) long as | (on (the )?|one )condition | subject to
    | accept (after|once) | in principle | contingent | conditional | assuming | unless"""
)
_AMENDS = Cue(
    r"""(but|if|with|and|though) (\S+ ){0,4}(swap|replace|substitute|instead of|in place of|thrown in|on top
    | (they|you|TEAM) (\w+ )?(add|include|throw|send|pay)s?) | but (\S+ ){0,3}(want|need|make it|ask)"""
)
_BARGAINS = Cue(
    r"""(^ |[:-] )(add|include|throw in|toss in|make it|replace|sweeten) (\S+ ){1,6}and (then )?\
    (i|we|it|you)( \w+| 's){0,3} (accept|deal|yes|in) | accept (\+|plus|for) MONEY"""
)
_UNSURE = Cue(
    r"not (so )?(sure|certain) | unsure | second thoughts | (ignore|scratch) that | (do|should) i \?"
)
ROOM = Cue("still (open|available|stands) | room | drop | needed | roster spot")


def check_terms(clause: Clause, offer: KnownOffer, heard: Heard, waiting: list[KnownOffer]) -> None:
    words = clause.uttered
    accepted = [said.clause.place for said in heard.said if said.word == "accept"]
    if not accepted or clause.place - accepted[-1] > 1:
        return
    is_own, terms = clause.place == accepted[-1], {*offer.give, *offer.get}
    extra = [name for name in names(words) if terms.isdisjoint(name.name.everyone)]
    extra = [name for name in extra if name not in heard.drops]
    extra += (token for token in words.of(MONEY) if token.number != abs(offer.dollars))
    pair = words.find(ONE_FOR_ANOTHER) if is_own else None
    ends = [words[pair.start], words[pair.stop - 1]] if pair else []
    others = {player for other in waiting if other is not offer for player in other.give}
    misquoted = sum(name in extra for name in ends) == 1
    misquoted |= (
        bool(ends)
        and ends[0] in extra
        and not others.isdisjoint(ends[0].name.everyone)
        and len(words.of(OFFER)) == 1
    )
    is_tied = is_own or words[:1].of("but", "only", "provided", "one", "just")
    if is_own and words.has(_BARGAINS):
        heard.altered, clause.taken = words, True
    elif not is_own and clause.corrects and clause.words.has(_UNSURE):
        heard.condition = clause.words
    elif is_tied and words.has(_PROVISO) and not words.has(ROOM):
        heard.condition = heard.condition or words
    elif misquoted or (is_tied and extra and words.has(_AMENDS) and not words.has(RELEASES)):
        heard.altered, clause.taken = words, True
