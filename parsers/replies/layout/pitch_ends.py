"""Where a pitch with no closing quotation mark stops. What may be private is left out."""

from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.fields import PRIVATE

_NOT_FOR_THEM = Cue(
    r"""(\( )?((my|real|the|side) )*(reason(s|ing)?|rationale|why|logic|note|strategy) :
    | do not mention | leave out
    | (\S+ ){0,6}MONEY (\S+ ){1,4}(drop|cut|releas)\w* PLAYER | (\S+ ){0,3}(i|we) (\w+ ){0,2}bid\w* MONEY
    | (\S+ ){0,4}for the league office"""
)
_OF_THEM = Cue(r"they (\w+ ){0,2}(accept|decline|reject|refuse|bite|say no|know|notice|counter)")
_A_COMMENT = Cue(r"/ / | \#(?! NUMBER) | < ! -")
_YOU = ("you", "your", "yours")
_STOPS = frozenset(".!?")


def public_end(words: Words, end: int) -> int:
    """The start of the first sentence, bracket or comment that turns away from the other team."""
    cuts = [found.start for found in words.find_all(_A_COMMENT)]
    if private := words.find(PRIVATE):
        openers = (
            p for p in range(private.start, 0, -1) if words[p - 1].key in _STOPS or words[p].key == "("
        )
        cuts.append(next(openers, 0))
    starts = [p for p in range(1, len(words)) if words[p - 1].key in _STOPS or words[p].text == "|"]
    is_addressed = words.holds(*_YOU)
    for start, stop in zip(starts, [*starts[1:], len(words)], strict=False):
        sentence = words[start + (words[start].text == "|") : stop]
        is_aside = words[start].key == "(" or sentence.has(_OF_THEM)
        if sentence.opens(_NOT_FOR_THEM) or (is_addressed and is_aside and not sentence.holds(*_YOU)):
            cuts.append(start)
            break
    return words[min(cuts)].start if cuts else end
