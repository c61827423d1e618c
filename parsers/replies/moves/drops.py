"""The ways of saying that a player is let go."""

from parsers.replies.language.league import League
from parsers.replies.language.tokens import MONEY, PLAYER, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.source import names

DROP_WORD = Cue(
    """drop(s|ped|ping)? | cut(s|ting)? | releas(e|es|ed|ing) | waiv(e|es|ed|ing) | dump(s|ed|ing)?
    | ditch(ed|ing)? | ax(e|ed|ing) | jettison(ed|ing)? | shed(ding)? | discard(ed|ing)? | punt(ed|ing)?
    | boot(ed|ing)? | casualty | yeet(ed|ing)? | sacrific(e|ed|ing) | evict(ed|ing)? | dismiss(ed|ing)?
    | delet(e|ed|ing) | deport(ed|ing)?"""
)
_SENDS_OFF = Cue(
    """{drop} | (good ?)?bye( bye)? | farewell | adios | so long | au revoir | adieu | see ya | rip
    | goodnight | out(going)?( goes| go)? | let(ting)? go( of)? | part(ing)?( ways)? with
    | at the (expense|cost) of | minus | mov(e|ing) on from | remov(e|es|ing) | (get|getting) rid of
    | toss(ing)? | fir(e|ing) | giv(e|ing) up( on)? | cut(ting)? (loose|bait on|ties with)
    | (one|man|player|guy) (to go|to leave|out|going|leaving) | who makes (room|way)( for him)?
    | (?<=[,-] )again | (room|space|spot) (comes from|by losing|via) | it costs me | uninstall(ing)?
    | retir(e|ing) | (lose|departing|departures?|leaving|fired)(?= :) | offload(ing)?
    | thanks? (you )?for (your service|the memories)""",
    drop=DROP_WORD,
)
_BEFORE = Cue(
    r"""{goodbye}( (is|are|will be|would be|to|be|(falls|lands) on|for PLAYER (is|will be|becomes)|for (both
    | all|each|either)( \w+)?|there | here|[:;,=→"-]
    | the|my|our | again|still|poor|old|player|SLOT|(in (that )?)?order|\( \w+ \)))*""",
    goodbye=_SENDS_OFF,
)
_AUXILIARY = Cue(
    """[,:→-] | 's | is | are | as | gets? | getting | will | can | be | being | been | would | has
    | have | may | must | shall | then | again | also | still | now | finally | sadly | hereby | the | my | a
    | one | who | whom | to | i | we | am | guy | man | player | corresponding | designated | going
    | about | once | more | you | of | course | [a-z]+ly"""
)
_GOES = Cue(
    r"""{drop}(?! (: \S|PLAYER|CLUB|the|my|off|into|his|two|three|to (the bench|SLOT)))
    | go(es)?(?! (in|into|to|at|for|through|on|down|off|straight)) | gone | going(?= [.,])
    | again(?= [).]) | out for PLAYER | go(es)? to make (room|way|space) | (?<=who )goes for PLAYER
    | out(?= ([,.;:!()/→-]|and|to|as|again|too|in|if|either|both|$|the|of(?! (form|action|favou?r))
    | PLAYER|CLUB|MONEY)) | leav(e|es|ing)(?! (for|in the trade)) | walks?(?! with an?) | departs?
    | departing | exits? | packs? | (makes?|making|made) (way|room|space) | cleans? out | clears? out
    | head(s|ing)? out | hits? the (road|bricks|wire|waivers) | odd man out | relieved of | overboard
    | (loses?|gives? up|surrenders?|vacates?|yields?|forfeits?) (his|their|the) (roster )?(spot|place
    | job|locker|stall|seat|chair) | (\w+ ){1,3}and the drop
    | (shown|gets|takes) the (door|boot|axe|chop|hit|fall)
    | (voted |kicked )?off the (roster|island|team) | toast(?! this week) | removed | history | fired
    | out of a job | (on )?(his way|the way) out | find a new | \w+ ticket | expendable | let go
    | bids farewell | says goodbye | victim | price | cost | done here | pays the
    | sent (packing|home|away) | put (ashore|out|on waivers) | retire[sd]
    | (heads|go|goes|back|sent|returns?) (back )?to (the )?(waivers|wire|pool|curb|street|free agency)
    | (clears?|frees?|opens?) (up )?the (roster )?(spot|space|place) | com(es?|ing) off (the|my) roster
    | thanks? (you )?for (your service|the memories)""",
    drop=DROP_WORD,
)
_AFTER = Cue(r"({auxiliary} )*{goes}", auxiliary=_AUXILIARY, goes=_GOES)
# Phrases that stand on both sides of the name: "let Odom go", "replaces Odom on the roster".
_AROUND = (
    (Cue(r"let(ting)?( the| my)?"), Cue("go | walk")),
    (
        Cue(r"(send|show|kick|set|giv|hand|throw|wav)\w*( the| my)?"),
        Cue(
            """packing | the (door|boot|axe) | to the (curb|wire|pool) | loose | free | home | back
            | overboard | goodbye"""
        ),
    ),
    (Cue(r"(replac\w+|in place of|for)( the| my)?"), Cue("on (the|my|our) roster")),
    (Cue(r"(tak|us)\w* the"), Cue("(roster )?spot")),
    (Cue(r"(tak|get|us|inherit)\w*"), Cue("'s (roster (spot|place)|locker|stall|chair)")),
)
_JOINED = Cue(r"first , then | (, )?(and|or|\+|/|,)( the| my)?")
_DROP_HIM = Cue(r"[(,:-] {drop} him", drop=DROP_WORD)
_HIM = Cue(
    """(i|we) (am|are|will) {drop} him | (so|and) {drop} (him|them)
    | so he (goes|('s|is) (out|gone))(?= (,|and)) | so he ('s|is) gone
    | he ('s|is) (the|my) (drop|cut|one (i|we) (am|are|will) {drop})
    | (gets|takes) his (locker|stall|chair|roster spot)""",
    drop=DROP_WORD,
)
_PHRASE_START = Cue("[,;:.-] | and | with | while | the | so")
_PHRASE_END = Cue("[,;:.(-] | but | since | because | PLAYER | MONEY")
_DEPARTURE = Cue(
    """the (door|exit|plank|boot|axe|other way|curb|bus) | ashore | overboard | (cardboard|the) box
    | pink slip | walking papers | gold watch | (his|a) (release|suitcase|bags?|ticket) | put off | launched
    | to make room"""
)
_STAYS = Cue(r"not | never | stay\w* | keep\w* | avoid\w* | escap\w+ | safe | in the box | (open|knock)\w*")
_AT_HIS_EXPENSE = Cue("'s expense")
_RELATIVE = Cue(r"^ , (who|whose|whom|which) ([^\s,]+ ){1,20},")
_FOR_ROOM = Cue("^ to (make|clear|open|free up) (the |a )?(room|space|spot|roster spot)")
_A_GERUND = Cue(r"(?!(mov|keep|hold|bench|start|play|carry|sitt|trad|shift|putt))[a-z]+ing")
_TO_MAKE_ROOM = Cue(r"([a-z]+ ){0,4}to (make|clear) (room|space)")
_ONE_OF = Cue("PLAYER or | (one|either) of PLAYER and")
_ONLY_DEMOTED = Cue(
    "to (the bench|SLOT) | from (the|my) (starting )?line ?up | 's (workload|snaps|minutes|role|value)"
)
_MAY_BE_HURT = Cue(r"with PLAYER out , | PLAYER (is|'s) out( again)?( \( (\S+ ){1,3}\))? (\. $|, so)")
_IS_PRICED = Cue("(for|at) MONEY")


def dropped(words: Words, league: League) -> list[Token]:
    """The names in these words that are marked as drops."""
    found: list[Token] = []
    previous: Token | None = None
    people = names(words)
    for name in people:
        before, after = words.before(name, 12).level_with(name), words.after(name, 16).level_with(name)
        if aside := words.after(name, 24).find(_RELATIVE):
            after = words.after(name, 40)[aside.stop :]
        if league.may_be_mine(name):
            marked = before.closes(_BEFORE) or _goes(before, after) or words.after(name, 4).opens(_DROP_HIM)
            marked |= before.closes(_A_GERUND) and (after.opens(_TO_MAKE_ROOM) or "still" in before[-2:])
            marked |= len(people) == 1 and words.has(_FOR_ROOM)
            marked &= not after.opens(_ONLY_DEMOTED)
            if previous and found and previous is found[-1]:
                ends = not after[:1].count_words() or after[0].key in ("to", "respectively")
                marked |= ends and words.between(previous, name).unbracketed().is_just(_JOINED)
        else:
            marked = before.closes(_BEFORE) and before[-4:].has(DROP_WORD) and not after.opens(_IS_PRICED)
        if marked and previous and previous not in found and league.may_be_mine(previous):
            found += [previous] if before.closes(_ONE_OF) else []
        if marked or (name.field is Field.DROP and not found):
            found.append(name)
        previous = name
    return found or _dropped_as_him(words, league)


def _dropped_as_him(words: Words, league: League) -> list[Token]:
    """`Odom has done nothing, so I am dropping him for Vale`."""
    at = words.find(_HIM) if words.holds("him", "he", "his", "them") else None
    own = [name for name in names(words[: at.start]) if league.may_be_mine(name)] if at else []
    return own if len(own) == 1 else []


def may_be_hurt(name: Token, words: Words) -> bool:
    """`Odom is out`, with no bid before it, says as likely that he cannot play."""
    found = words.find(_MAY_BE_HURT)
    return bool(found and name in words[found.start : found.stop].tokens) and not (
        words[: words.place(name)].holds(MONEY, PLAYER)
    )


def departs(name: Token, words: Words) -> bool:
    """Beside a bid, a figure of speech for leaving, anywhere in the phrase that the name begins."""
    phrase = words.after(name, 10).until(_PHRASE_END)
    begins = not (before := words.before(name, 1)) or before.closes(_PHRASE_START)
    return (begins and phrase.has(_DEPARTURE) and not phrase.has(_STAYS)) or phrase.opens(_AT_HIS_EXPENSE)


def _goes(before: Words, after: Words) -> bool:
    return after.opens(_AFTER) or any(before.closes(lead) and after.opens(end) for lead, end in _AROUND)
