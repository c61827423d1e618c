"""The ways of saying that a player is let go."""

from parsers.replies.language.league import League
from parsers.replies.language.tokens import Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.source import names

DROP_WORD = Cue(
    """drop(s|ped|ping)? | cut(s|ting)? | releas(e|es|ed|ing) | waiv(e|es|ed|ing) | dump(s|ed|ing)? | ditch(ing)?
    | ax(e|ed|ing) | jettison(ing)? | shed(ding)? | discard(ing)? | punt(ing)? | boot(ing)? | yeet(ing)? | sacrific(e|ing)
    | evict(ing)? | casualty"""
)
_BEFORE = Cue(
    r"""({drop} | (good ?)?bye( bye)? | farewell | adios | so long | au revoir | adieu | see ya | rip | out(going)?( goes)?
      | let(ting)? go( of)? | part(ing)?( ways)? with | at the (expense|cost) of | mov(e|ing) on from | remov(e|ing) | minus
      | (get|getting) rid of | toss(ing)? | fir(e|ing) | goodnight | cut(ting)? (loose|bait on|ties with)
      | (one|man|player|guy) (to go|to leave|out|going|leaving))\
    ( (is|are|will be|would be|to|be|for (both|all|each|either)( \w+)?|there|here|:|;|,|-|=|→|"|the|my|our|again|still|player|SLOT|\( \w+ \)))*""",
    drop=DROP_WORD,
)
_AFTER = Cue(
    r"""((,|'s|is|are|as|gets?|will|can|be|being|would|has to|must|then|again|also|still|now|finally|the|my|a|one|who|to|i|we|am|guy|man|player|corresponding|designated) )*\
    ({drop}(?! (:|PLAYER|CLUB|the|my))|go(es)?(?! (in|into|to|at|for|through|on|down|off|straight))|gone|out(?! (for|with|until|there))|leav(e|es|ing)|walks?|departs?|exits?
    | makes? (way|room|space)|making (way|room)|packs?|clean out|hits? the (road|bricks|wire|waivers)|loses his (roster )?(spot|place|job)
    | (shown|gets|takes) the (door|boot|axe|chop|hit|fall)|odd man out|overboard|off the (roster|island|team)|toast|history|fired|out of a job|(on )?(his way|the way) out|find a new|(gets|buys) a \w+ ticket|bids farewell|says goodbye|expendable|the (victim|sacrifice|price|cost)|done here
    | (heads|goes|back|sent) (back )?to (the )?(waivers|wire|pool|curb|street)|gives up his|pays the|(clears?|frees?) (up )?the (roster )?(spot|space))""",
    drop=DROP_WORD,
)
_AROUND = Cue(r"(let|letting|send|sending|show|showing|kick|kicking|set|setting|giving|give)( the| my)?")
_AROUND_END = Cue(
    r"go | packing | the (door|boot|axe) | to the (curb|wire|pool) | loose | free | walk | home | back to"
)
_JOINED = Cue(r"(, )?(and|or|\+|/|,)( the| my)?")


def dropped(words: Words, league: League) -> list[Token]:
    """The names in these words that are marked as drops."""
    found: list[Token] = []
    previous: Token | None = None
    for name in names(words):
        before = words.before(name, 12).where(lambda token, name=name: token.bracketed <= name.bracketed)  # type: ignore[misc]
        after = words.after(name, 16).where(lambda token, name=name: token.bracketed <= name.bracketed)  # type: ignore[misc]
        mine = league.may_be_mine(name)
        marked = before.closes(_BEFORE) and (mine or not after.opens(_IS_PRICED))
        if name.field is Field.DROP and not found:
            marked = True
        elif mine and not marked:
            marked = after.opens(_AFTER) or (before.closes(_AROUND) and after.opens(_AROUND_END))
            if found and previous is found[-1]:
                between = words[words.place(previous) + 1 : words.place(name)].unbracketed()
                marked |= between.is_just(_JOINED) and not (
                    after and after[0].is_word and after[0].key not in ("to", "respectively")
                )
        if marked:
            found.append(name)
        previous = name
    return found


_IS_PRICED = Cue("(for|at) MONEY")
