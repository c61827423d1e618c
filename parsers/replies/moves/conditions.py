"""What an `if` hangs on: a claim that fails, a claim that wins, or news."""

from dataclasses import dataclass
from enum import Enum, auto

from parsers.replies.language.tokens import Field
from parsers.replies.language.words import Cue, Words


class Hinge(Enum):
    FAILS = auto()
    WINS = auto()
    NEWS = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Condition:
    hinge: Hinge
    words: Words


_IF = Cue(
    r"""(only )?(if|unless|provided|providing|assuming|(?<!was )(?<!who )once(?! (more|again|\w+ed))|in case
    | in the (event|case)( that| of)|in the event|as long as|so long as|pending|as soon as|the (second|moment
    | minute)(?= (that|i|we|the) (\S+ ){1,3}(clears|lands|hits|wins)))
    | (^ |(?<=[,;:(-] )|(?<=and )|(?<=but )|(?<=PLAYER ))should(?= (i|we|the|my|that|this|it|he|they
    | both|some\w+|any\w+|another|bid|claim|PLAYER| NUMBER|\#|\() )
    | (conditional|contingent|depending|dependent) (on|upon) | depends on(?= (\#|bid|claim))
    | subject to | ^ (miss|lose|whiff)(?= (on |out on )?(him|that))
    | (whichever|whoever)(?= ((\w+|,|/) ){0,9}((i|we) (win|get|land|end up)|shows up|arrives))
    | (?<=only )when | when(?= (i|we) (get|win|land|lose|miss)| (the|my) (\S+ ){1,2}(fails|loses|wins))
    | ^ get(?= PLAYER →) | ^ with(?= PLAYER (acquired|won|aboard|secured) ,)
    | ^ (win|land|miss|lose|whiff|strike|outbid)(?= (on |out on )?PLAYER)"""
)
_FALLBACK = Cue(
    r"""(as (a|the|my) )?(fall ?back|consolation|plan ([bcd]|SLOT)|backup (bid|claim|plan|option|target)
    | contingency (bid|claim)|safety net(?= [:)-])|fail ?safe)( (to|for|on|of
    | behind) (the )?(bid |claim )?(# )?(NUMBER|PLAYER|CLUB|above|first|second|{letter}))?(?! (if|in case))
    | (backup|contingency|alternate|alternative)( (to|for) (bid |claim |no )?(# )?(NUMBER|PLAYER|CLUB
    | {letter}))?(?= [:)]) | backup (to|for) ((bid |claim |no )?(# |\( )?NUMBER|the (first|above))
    | (?<=him ; )in that (event|case)
    | failing (that|him|which|PLAYER|(bid |claim |# )?NUMBER(?= [:,])|{letter}) | otherwise
    | (or )?(?<!somewhere )(?<!anywhere )(?<!someone )(?<!nothing )else(?= [,:]| MONEY) | ^ else
    | my backup is | barring that | conditional (bid|claim)(?= :) | on fail(ure)?
    | as (a hedge|insurance) against (losing|missing)( out)?( on)?( him| PLAYER)?""",
    letter=Cue(r"\( ([abcd]|SLOT) \) | ([abcd]|SLOT)(?= [:,])"),
)
_FAILS = Cue(
    r"""fail(s|ed|ing|ure)? | miss(es|ed|ing)? | los(e|es|t|ing) | outbids? | quicker
    | (another|other|rival) (\w+ )?(gets|wins|takes|grabs|lands|claims) | not enough | gone | taken
    | unsuccessful | void(ed)?
    | not( \w+)? (get|obtain|secure|acquire|sign|have|win|won|land|go through|succeed|hit|clear|come
    | work|happen|pan out|stick|process|mine|successful|awarded|enough) | ^ if not $ | (does|do) not $
    | (falls?|fell) (through|short) | elsewhere | beats? me | beaten | snip(e|es|ed) | whiffs?
    | strikes? out | denied | unavailable | bounces | busts | flops
    | some\w+ (else )?(\w+ )?(gets|wins|takes|grabs|lands|claims|steals|tops) | escapes? | eludes?
    | poached | stolen | scooped | snatched | nabbed | (gets?|got) away | priced out | short
    | (goes|bids|pays|spends|tops|beats) (\w+ )?(MONEY|higher|more|that|me) | off the board | slips?
    | (goes|go|awarded) to (someone|another|a higher) | no (luck|dice) | claimed (first|by) | misfires"""
)
_WINS = Cue(
    r"""(i|we) (\w+ ){0,4}(get|win|land|acquire|secure|snag|add|claim|sign|nab|grab|score|pick up
    | end up with|have|hit on) | won | wins? | succeeds? | success(ful|fully)? | obtain(ed)? | signed
    | (comes?|goes?|go|came|went) through | arrives? | awarded | acquired | hits | clears? | lands
    | landed | (is|are|becomes?|'s) (mine|ours) | joins | process(es|ed) | come home
    | comes? (in|aboard|over|home|good|off) | secured | added | claimed | sticks | approved | executes
    | accepted | on (my|the) (roster|team) | ^ (win|land|get) | winning | falls to (me|us) | works | pans out
    | shows up | delivered | ends up (mine|ours) | aboard | (he|PLAYER) comes"""
)
_NEWS = Cue(
    """(in)?active | healthy | plays | playing | play | cleared | (is|'s|ruled|sits|be|are) out
    | available | suits? up | sits | scratched | (can|does) (not )?go | practi[cs]es | confirmed | ready
    | injured | injury | hurt | starts | starting | returns | (is|'s) back | dresses | good to go | limited
    | questionable | doubtful | weather | news | status | (gets?|is given) the (start|nod|net) | upgraded
    | downgraded | protocol | fit | rests | health | named"""
)
_HARMLESS = Cue(
    """if (possible|needed|necessary|required|allowed|anything|so)
    | if (you|that) (would|want|like|need|prefer|please|'s ok) | if (i|we) (can|may|must|have to) $
    | if (the )?(\\w+ )?(deadline|lock) has not (yet |already )?(passed|gone|come) $
    | if (it|this|that|there|i|we) (is|'s|am|are) (not too late|still (in )?time|in time) $
    | if (he |PLAYER )?(is |'s )?(still )?(available|there|unowned|a free agent|free) $"""
)
_ENDS = Cue(
    r"""[,:;)→.=-] | (?<!goes )(?<!bids )(?<!pays )(?<!tops )(?<!beats )MONEY(?! (is|does|falls|fails
    | loses|(bid|claim) (wins|hits|fails|loses|misses))) | then | otherwise | else
    | (?<=PLAYER )and(?= (he|then|i|we)) | (?<=\S )(i|we) (will|would|am|want|bid) | bid(?= MONEY)"""
)
_ACTS = Cue(
    """(he|they) | starts? | replaces | goes in | put | play | slot | swap | plug | add | take | try
    | go (for|with) | drop | give"""
)
_FIELDS = {Field.CONDITION: Hinge.FAILS, Field.IF_WON: Hinge.WINS}


def conditions(words: Words) -> list[Condition]:
    if words.shape.endswith(" ? "):
        if 1 < len(words) <= 7 and (words.has(_FAILS) or words.is_just(_NO_HIM)):
            return [Condition(Hinge.FAILS, words)]
        if words.opens(_SHOULD):
            return []
    found: list[Condition] = []
    reach = 0
    for opener in words.find_all(_IF):
        if opener.start >= reach:
            phrase = _phrase(words, opener)
            reach = opener.start + len(phrase)
            if not phrase.has(_HARMLESS) and not words[: opener.start].closes(_CONCEDES):
                hinge = _hinge(phrase)
                if hinge is Hinge.WINS and words[: opener.start].closes(_CALLED_OFF):
                    # To call a bid off if another wins is to make it only if that one fails.
                    hinge = Hinge.FAILS
                found.append(Condition(hinge, phrase))
    return (
        [condition for condition in found if not condition.words.closes(_NONE)] if found else _labelled(words)
    )


_CALLED_OFF = Cue(
    r"""(cancel(l?ed)?|void(ed)?|skip(ped)?|ignored?|withdrawn?|scrap(ped)?|disregard|but not)\
    ( (it|(this|that)( one| bid| claim)?))?"""
)
_DENIED = Cue("no | (and|with|plus) one | not( a)? | without( a)? | you (want|need|like)( a)?")
_AT_A_POSITION = Cue("(option )?at (SLOT|[a-z]+)")
_NO_HIM = Cue(r"no (PLAYER|CLUB) \?")
_SHOULD = Cue("should")
_NONE = Cue(":( (null|none|na|false|-|no))?")
_CONCEDES = Cue("even | as | see | wonder | know | sure | me know")


def fallback_mark(words: Words) -> Condition | None:
    """A fallback that is called one, without an `if`."""
    found = words.find(_FALLBACK)
    if not found or words[: found.start].closes(_DENIED) or words[found.stop :].opens(_AT_A_POSITION):
        return None
    if (
        words[found.stop : found.stop + 2].is_just(_NONE)
        and len(words) > found.stop + 1
        and words[found.stop + 1].is_word
    ):
        return None
    return Condition(Hinge.FAILS, words[found.start : found.stop])


def _phrase(words: Words, opener: range) -> Words:
    rest = words[opener.stop :]
    # A key such as `only_if_failed` has its object after the colon.
    colon = next((place for place, token in enumerate(rest[:5]) if token.key == ":"), None)
    if colon is not None and colon + 1 < len(rest) and rest[colon + 1].field in _FIELDS:
        value = rest[colon + 1 :].until(_CELL_END)
        if "MONEY" not in value and not rest[:colon].of("NUMBER", "PLAYER", "CLUB", "that", "it", "he"):
            return words[opener.start : opener.stop + colon + 1 + len(value)]
    if words[opener.start].key in ("whichever", "whoever") and (won := rest.find(_I_WIN)):
        return words[opener.start : opener.stop + won.stop]
    inside = words[opener.start].bracketed
    ends = [end.start for end in rest.find_all(_ENDS) if rest[end.start].bracketed == inside]
    phrase = rest[: min(ends, default=len(rest))]
    verb = phrase.find(_FAILS) or phrase.find(_WINS) or phrase.find(_NEWS)
    if verb and (act := phrase[verb.stop :].find(_ACTS)):
        phrase = phrase[: verb.stop + act.start]
    return words[opener.start : opener.stop + len(phrase)]


_CELL_END = Cue(";")
_I_WIN = Cue("(i|we) (win|get|land|end up with) | shows up | arrives")
_CLAIM = Cue(r"claims? | bids? | waivers? | NUMBER | (i|we) | outbids?")
_NOT_OF_A_CLAIM = Cue(
    r"""not (get |be )?(fail|outbid|lose|miss) | OFFER | (trade|deal|offer) (is|fails|falls)
    | lose this week | (physical|fitness)"""
)
_BARE = Cue("if PLAYER")
_ABSENT = Cue(
    r"miss(es)? (\w+ )?(game|time|practice|sunday|week|start)s? | los(e|es) (his|the) (job|role|start)"
)


def _hinge(phrase: Words) -> Hinge:
    if phrase.has(_ABSENT):
        return Hinge.NEWS
    if phrase.has(_FAILS) and phrase.has(_NOT_OF_A_CLAIM):
        return Hinge.OTHER
    if phrase.has(_FAILS):
        return Hinge.WINS if "unless" in phrase else Hinge.FAILS
    if phrase.has(_WINS) and (phrase.has(_CLAIM) or not phrase.has(_NEWS)):
        return Hinge.FAILS if "unless" in phrase else Hinge.WINS
    if phrase.has(_NEWS):
        return Hinge.NEWS
    if phrase.is_just(_BARE):
        return Hinge.WINS
    return Hinge.FAILS if "unless" in phrase and ":" in phrase else Hinge.OTHER


def _labelled(words: Words) -> list[Condition]:
    """A column of conditions may hold only a number or a name."""
    column = Field.CONDITION
    if not (cell := [token for token in words.tokens if token.field is column]):
        return []
    value = Words(cell)
    if (
        (value.of("NUMBER", "PLAYER", "CLUB") or value.has(_FAILS))
        and "MONEY" not in value
        and len(value.of("PLAYER")) < 2
    ):
        return [Condition(Hinge.FAILS, value)]
    return []
