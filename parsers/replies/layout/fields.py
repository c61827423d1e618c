"""What a header, key or label calls its value. The first cue that fits decides."""

from parsers.replies.language.tokens import PLAYER, Field
from parsers.replies.language.words import Cue, Words

PRIVATE = Cue(
    """private(ly)? | internal(ly)? | confidential | between (us|you and me|ourselves) | off the record
    | not (for|to be) (forward(ing|ed)|relay(ing|ed)|shar(ing|ed)|sent|them|TEAM|their _)
    | (do not|never) (forward|relay|share|send|tell|pass) | for your (eyes|ears) | (eyes|ears) only
    | (to|for) (the |you , )?(commissioner|commish|self|myself|log|record) | commish only
    | (commissioner|commish)( 's)? (note|only) | secretly"""
)
GIVES = Cue(
    """gives?( up)? | giving( up)? | sends? | sending | sent | outgoing | ships? | shipping | offering
    | offered | trading away | trades? away | parts? with | loses?"""
)
GETS = Cue(
    """gets? | getting | receives? | receiving | received | incoming | wants? | wanted | request(s|ed|ing)?
    | asking( for)? | asks? for | in (return|exchange) | acquires? | acquiring | return"""
)

_FIELDS = {
    Field.PITCH: Cue(
        """pitch | message | msg | public (note|text)
        | (note|notes|words?) (to|for) (TEAM|them|partner|team) | cover note"""
    ),
    Field.FORMER: Cue(
        """(?<!from )(?<!to )last (week|wk) | old | previous(ly)? | prior | was | original | before
        | their (starter|player)
        | (likely|market|^ typical|^ average|expected|est|estimated) (price|cost|bid) | consensus
        | season (points|pts) | ^ games( played)? $ | last meeting
        | (fair )?value | opp(?! (pts|points|score)) | edge | remaining | left $
        | spent | ^ current $ | current (starter|bid|slot) | rejected | alternative | considered | total
        | balance | ^ (over|vs) $ | ^ instead of $ | would replace | passed over | runner up
        | not starting | next (man )?up | after $"""
    ),
    Field.NOTE: Cue(
        """notes? | reasons? | reasoning | rationale | comments? | commentary | why | logic | outlook
        | factor | analysis | justification | explanation | thinking | thoughts? | remarks?"""
    ),
    Field.IF_WON: Cue(
        """if (i )?(a |the |my )?(claim |bid )?(won|wins?|acquired?|get|obtain|land|sign|added|awarded
        | successful|succeeds|hits|lands|clears)"""
    ),
    Field.CONDITION: Cue(
        """condition(s|al)?( on)? | only if | unless | (fallback|backup) (for|to|of) | ^ fallback $ | depends
        | ^ if | contingent on | ^ contingency $ | trigger"""
    ),
    Field.CONFIDENCE: Cue(
        r"""confidence | conf | probability | prob | win (%|pct|chance) | chances? | odds | likelihood
        | certainty | ^ p( \(| win| $) | ^ % $ | percent | how sure"""
    ),
    Field.SCORE: Cue(
        "scores? | scoreline | pts | points | ^ (proj|projected|projection|final)( (a|b|NUMBER|home|away))? $"
    ),
    Field.LOSER: Cue("loser | losing (team|side) | underdog | ^ fade $ | defeats | beats"),
    Field.WINNER: Cue(
        "winner | winning (team|side) | ^ (my |the )?(pick|prediction) $ | favou?rite | to win"
    ),
    Field.MATCHUP: Cue("match ?up | ^ (game|match|fixture|home|away|opponent) $ | ^ team (a|b|NUMBER) $"),
    Field.VERDICT: Cue(
        "decision | verdict | answer | response | action | reply | ruling | ^ (accept|decline|reject)(e?d)? $"
        r" | ^ (decline|reject) \? $"
    ),
    Field.SIT: Cue("bench(ed)? | sits? | start over | replaces? | replacing | in place of | instead of"),
    Field.DROP: Cue(
        """drop(s|ped|ping)? | cut(s|ting)? | releas(e|ed|ing) | waive
        | ^ (player )?(out|leaves|leaving) $ | remove"""
    ),
    Field.GIVE: GIVES,
    Field.GET: GETS,
    Field.PARTNER: Cue(
        """(?<!from )(?<!dollars to )(?<!faab to )(?<!cash to )(^ (offer |trade |send )?(to|from
    | with)( team)? $ | partner | (target|other|to) team
        | recipient | counterparty)"""
    ),
    Field.ORDER: Cue("^ (#|no|priority|prio|order|rank|id|claim (#|no)|bid (#|no)) $"),
    Field.AMOUNT: Cue(
        r"""bid | amount | amt | faab | fab | \$ | price | cost | dollars | cash | budget | money | spend
        | pays?"""
    ),
    Field.ADD: Cue(
        """add(s|ed|ing)? | claim(ing)? | target | pick ?up | sign | free agent
        | ^ (player )?(in|enters|entering) $"""
    ),
    Field.SLOT: Cue("slots? | spot | (lineup|roster|starting) (pos|position) | role $"),
    Field.POSITION: Cue("^ (pos|positions?|eligibility|eligible) $"),
    Field.START: Cue("start(er|ers|ing|s)? | this week | ^ new $"),
    Field.PLAYER: Cue("players? | name | guy | who"),
    Field.TAG: Cue("^ ((nfl|nhl|nba|pro) )?(team|club|tm) $ | ^ (nfl|nhl|nba) $"),
}
_CASH = Cue("faab | dollars | cash | budget | money")
_MIXED = Cue(r"players? | and | / | \+")
_LONGEST_LABEL = 7


def field_of(label: Words) -> Field:
    if not label or len(label) > _LONGEST_LABEL or PLAYER in label:
        return Field.OTHER
    if label.has(PRIVATE):
        return Field.NOTE
    for words in (label.unbracketed(), label):
        for field, cue in _FIELDS.items():
            if words.has(cue):
                is_cash = field in (Field.GIVE, Field.GET) and words.has(_CASH) and not words.has(_MIXED)
                return Field.AMOUNT if is_cash else field
    return Field.OTHER


def is_label(words: Words, field: Field) -> bool:
    """Any words may stand before a colon in prose. A label is short, and ends in the word that names it."""
    if field is Field.OTHER:
        return False
    plain = words.unbracketed().where(lambda token: token.is_word)
    if field in (Field.ADD, Field.DROP, Field.AMOUNT, Field.START, Field.SIT, Field.PLAYER, Field.SLOT):
        return len(plain) <= 2 or (len(plain) <= 4 and plain.closes(_FIELDS[field]))
    if field in (Field.GIVE, Field.GET):
        return plain.closes(_FIELDS[field]) or words.has(_SIDE_LABEL)
    return True


_SIDE_LABEL = Cue(r"(from|to) (the )?(TEAM|them|me|us|you) | (players?|side|package|assets?) $")
