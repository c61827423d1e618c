"""Which way the words around a name lean: into the lineup, out of it, or nowhere. Word order is ignored."""

from collections.abc import Iterator
from enum import Enum, auto

from parsers.replies.language.tokens import PLAYER, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.lineups.placings import SITS
from parsers.replies.moves.source import names


class Stance(Enum):
    IN = auto()
    OUT = auto()
    STAYS = auto()
    PASSED_OVER = auto()
    UNKNOWN = auto()


_PHRASE = Cue(
    r"""[,;:(-] | and | but | so | while | (?<!go )(?<!going )(?<!done )with | because | since | as | which
    | until | unless | if"""
)
_IN = Cue(
    r"""(PLAYER|he) ((also|will|should|must|is|'s|to|now|then|can) )*start(s|ing)?(?! (to
    | for CLUB|slow\w*|the))
    | (start|starting|play|playing) (him|PLAYER)(?! (was|would|is|'s))
    | (PLAYER|he) ((also|will|should|must|to) )*plays?(?= (instead|too|this|at|over|\.)| $)
    | in (comes|goes|steps) | PLAYER (is next man )?up( \.)? $ | PLAYER 's turn | ^ (\S+ )?PLAYER in( \.)? $
    | giv(e|ing) PLAYER (a|the) (shot|chance|start|nod|look) | (meant|mean|go with|going with) PLAYER
    | (use|using|try|trying|prefer|rather have|dress|→) PLAYER(?! 's) | PLAYER (gets|takes) (it|his)
    | (is|be|'s) (an?|my) (\w+ )?starter
    | PLAYER it is | PLAYER → (starter|start|starts|in)
    | promot\w+ | insert\w* | activat\w+ | elevat\w+ | inherits? | enters?
    | (plug|slot|slid|sub|step|fill|draw|go|com|mov|bring|swap|check|jump|pencil|get|put|rotat)\w*\
    ( PLAYER| him)?( straight| right| back| directly)? (in|into)(?! (form|his own))
    | (gets?|earns?|earned|deserves?) (the|a|his|my) (\S+ )?(nod|start|call|shot|chance|look|spot|job|turn)
    | (in|into|joins|cracks) (the|my) (starting )?(line ?up|starters) | call(ed|ing|s)? up | takes over
    | (plus|\+) PLAYER( \.)? $ | (spot|slot|place|job|seat) (goes )?to PLAYER | (is|'s) in $
    | (pivot|turn|switch)\w* to PLAYER | suits up | dresses | SLOT to PLAYER | PLAYER → SLOT"""
)
_OUT = Cue(
    r"""{sits} | demot\w+ | pull(s|ed|ing)? | yank\w* | remov\w+ | (a|the) seat | watches | odd man
    | (slid|com|mov|go|rotat|drop|check|tak|swap|sub)\w*( PLAYER)? (out|off|down) | steps? (aside|down)
    | (on|has) (a |his )?bye | ruled out | (?<!was )(injured|hurt) | suspended | sidelined | placeholder
    | los(es|t|ing) (his|the) | (makes?|making|gives?) (way|room) | breather | stop ?gap | warm
    | (minus|out goes|done with|(everybody|everyone) (except|but)|wrote|typed) PLAYER | PLAYER down( \.)? $
    | PLAYER 's expense | PLAYER otherwise | doubtful | PLAYER 's (\S+ )?(spot|slot|place|job|seat|stead)""",
    sits=SITS,
)
_STAYS = Cue(
    r"""stay(s|ing)? | remain(s|ing)? | keep(s|ing)? | still | holds? | waits? | behind | regardless | anyway
    | insurance | depth | backups? | stash\w* | cover | handcuff | either way"""
)
_PASSED_OVER = Cue(
    r"(over|than|replaces|ahead of|instead of|(place|lieu) of|for|not|out|beats|edges)( the| my)?"
)
_MINDS_THE_SEAT = Cue("warm | (everybody|everyone) (except|but)")
_NEARLY = Cue("nearly | almost | never | no | soon")
_NOT_HIM = Cue(r", not PLAYER( \.)?")
_RATHER_THAN = Cue(r"rather than PLAYER( \.)?")
_HIS_WORKLOAD = Cue("'s (shots|minutes|touches|targets|carries|usage|snaps|work|workload|production)")
_JOINS = Cue("(, )?(and )?PLAYER")


def stances(words: Words, mood: Mood = Mood.MEANT) -> Iterator[tuple[Token, Stance]]:
    """Of each name no weaker than `mood`. A name alone in its phrase shares the stance of the next."""
    waiting: list[Token] = []
    for phrase in (part for whole in words.split(_PHRASE) for part in _by_name(whole)):
        people = [name for name in names(phrase) if name.mood <= mood and not _only_owns(name, phrase)]
        if phrase.is_just(_NOT_HIM):
            yield from ((name, Stance.PASSED_OVER) for name in names(phrase) if name.mood is not Mood.TALK)
            continue
        if phrase.is_just(_JOINS):
            waiting += people
            continue
        if phrase.closes(_RATHER_THAN) and phrase.of(PLAYER)[-1].mood is Mood.NEGATED:
            yield phrase.of(PLAYER)[-1], Stance.PASSED_OVER
        for name in people:
            stance = _stance(name, phrase.where(lambda token: token.mood <= mood))
            yield from ((other, stance if phrase[0].key == "and" else Stance.UNKNOWN) for other in waiting)
            yield name, stance
            waiting = []
    yield from ((name, Stance.UNKNOWN) for name in waiting)


def _only_owns(name: Token, phrase: Words) -> bool:
    return phrase.after(name, 2).opens(_HIS_WORKLOAD)


def _by_name(phrase: Words) -> list[Words]:
    """Of two names in a phrase, the first takes the words between them, but for the last two."""
    people = names(phrase)
    if len(people) != 2:
        return [phrase]
    first, second = map(phrase.place, people)
    cut = max(first + 1, second - 2)
    if phrase[first + 1 : first + 2].of("'s") and cut < first + 3 < second:
        return [phrase[: first + 3], phrase[first + 2 :]]
    return [phrase[: max(cut, second - 1)], phrase[cut:]]


def _stance(name: Token, said: Words) -> Stance:
    if said.has(_STAYS) and not said.has(_MINDS_THE_SEAT):
        return Stance.STAYS
    if said.has(_OUT):
        return Stance.OUT
    if said.before(name, 3).closes(_PASSED_OVER):
        return Stance.PASSED_OVER
    return Stance.IN if said.has(_IN) and not said.has(_NEARLY) else Stance.UNKNOWN
