"""What a heading says that the lines below it are about."""

from enum import Enum, auto

from parsers.replies.language.words import Cue, Words


class Topic(Enum):
    NONE = auto()
    BIDS = auto()
    LINEUP = auto()
    TRADES = auto()
    PICKS = auto()
    RANKING = auto()
    WHY = auto()
    BENCH = auto()
    REMARKS = auto()
    """Scouting, schedules and the like: talk, unless a line is plainly a move."""
    ASIDE = auto()
    """Players passed over, last week, next week, a first draft: talk, even in the form of a move."""

    @property
    def is_talk(self) -> bool:
        return self in TALK_TOPICS


TALK_TOPICS = (Topic.WHY, Topic.BENCH, Topic.REMARKS, Topic.ASIDE)


_ASIDE = Cue(
    r"""watch ?list | considered | passing( on)? $ | ^ pass(es)?( on)? $ | ^ avoid(ing)?
    | avoid(s|ing)? $ | (?<!has )(?<!not )(?<!yet )(?<!already )(?<!deadline )passed | fad(e|es|ing)
    | skipp(ed|ing) | honou?rable | also rans? | near misses | (no|without) action
    | what (i|we) (rejected|skipped|ruled out|left|decided against|(am |are |did )not) | looked at
    | not taken
    | not (bidding|claiming|selected|pursuing|chasing|submitt(ing|ed)|making|doing|a move|moves)
    | did not (bid|make|claim) | do not (do|draft)
    | rejected (\w+ )?(alternatives|options|targets|ideas|bids|claims) | last week( 's)? | recap
    | in review | retrospective | post mortem | look(ing)? (ahead|back) | next week | ^ future
    | for the future | down the road | ^ citations? | ^ related( questions)? $ | reference only
    | for reference | hypothetical(ly|s)? | what if | example | superseded | ignore | trade (block|bait)
    | (first|second|rough|initial|early) (draft|pass|attempt) | draft (lineup|bids) | lineup draft
    | (old|previous|original|earlier|prior) (bids?|lineup|list|picks|card)
    | (their|opponent 's) (\w+ )?(lineup|starters|roster|side)"""
)
_REMARKS = Cue(
    r"""watching | to watch | monitor(ing)? | radar | scout(ing)? | opponent | opposition | up against
    | next steps | ^ sources( NUMBER| and _ _)? $ | ^ references $ | ideas | candidates | shortlist
    | schedule | health check | injury (report|notes|watch) | ^ hold(s|ing)? $ | (my|current|full) roster
    | ^ (the )?(pros|cons) | (reasons?|case|arguments?) (to|for|against) (accept|declin|reject|say|tak)\w*
    | budget (check|scenarios?|impact|math) | (and )?set aside $
    | what (the )?(\\w+ )?(columns|experts|analysts|sources) say | situation | assessment | outlook
    | power rankings"""
)
_WHY = Cue(
    r"""^ why | ^ how (i|we) | reasoning | rationale | reasons | justifications? | explanations?
    | logic $ | notes $ | ^ notes(?! from) | close(r|st)? calls | key (decisions|takeaways) | commentary
    | tough(est)? calls | risks? | the (\w+ )?(logic|thinking)"""
)
_SECTIONS = {
    Topic.BENCH: Cue(
        """bench(ed|warmers)? | bn | reserves? | scratch(es|ed) | (riding|the) pine | sitting(?! this)
    | resting | ^ sits? $ | ir
        | not starting | non starters | inactives? | press box"""
    ),
    Topic.RANKING: Cue(
        """draft (queue|board|list|rankings?|order|picks?|preferences)
        | ^ (my )?(queue|draft|rankings?) $ | big board"""
    ),
    Topic.BIDS: Cue(
        """bids? | bidding | waivers? | claims? | faab | wire | pick ?ups | free agen(ts|cy) | adds
        | add / drops? | acquisitions | shopping | encheres"""
    ),
    Topic.LINEUP: Cue(
        r"""line ?ups? | starters | starting (\w+|NUMBER)
        | who (starts|plays|dresses|('s|is) (playing|starting)) | the (nine|eleven|squad)
        | ^ if (claims?|bids?) (wins?|won) $ | depth chart | swaps | substitutions? | start / sit
        | alignement | active roster"""
    ),
    Topic.TRADES: Cue(
        """trades? | trading | offers? | proposals? | counter ?(offers?|proposal)? | deals | dealing
        | inbox | outbox | echanges | incoming | outgoing | outbound | answers | responses"""
    ),
    Topic.PICKS: Cue(
        """predictions? | picks | forecasts? | card | prophecies | pronostics | win probabilities | pick em
        | winners"""
    ),
}
_ALTERNATIVES = Cue(
    r"""alternatives | alternative (\w+ ){0,2}rejected | rejected alternative | roads? not taken
    | what (was|did (i|we)) reject(ed)?"""
)
_HANDS_OVER = Cue(
    r"""(i|we) (am|are|will) (\w+ly )?(submit|bid|claim|mak|offer|send|field|enter)\w* | settled on
    | (enter|submit|send|use) (these|this) | this is official | ^ final answer | ^ update to
    | [,.;] (so |and )?(here ('s|is|are) (who|how|my)|this week|the line ?up is|(my|a
    | one) (new )?{section})""",
    section=Cue("bids?|claims?|card|picks|line ?up|proposal|offer|substitution|change"),
)
_STILL_TALK = Cue(r"not | next | later | reason\w* | why | think\w* | watch\w* | bench | notes | if")
_LAST_WEEK = Cue("last week")
_BUILDS_ON = Cue(
    r"""changes? | tweaks? | swaps? | edits? | differences? | adjustments? | replacements? | substitutions?
    | except | other than | apart from | (compared|relative) (to|with) | as (a|the|my) (base|starting point)
    | same | identical | unchanged | as it was | keep(ing)? | repeat | reuse | carry | run(ning)? (it )?back
    | (one|two|three) (\w+ )?moves?"""
)
_LOOKS_BACK = Cue(
    "recap | review | reference | lessons? | made | (did|would|should) (not )?(have|work) | bids?"
)
_ONLY_WHEN = Cue("now that | having (read|seen|looked)")
_NEUTRAL = Cue(
    "summary | tl ; dr | tldr | bottom line | final (answer|submission|moves|decisions) | submission"
)
_FINAL = Cue(
    """corrected | revised | updated | final | same | keep(ing)? | run (it )?back | changes? | tweaks?
    | adjustments? | carry | alone | versus | vs | except | replac(es|ing) | new | instead
    | use (this|these) | complete | (start|starting|building) from"""
)
IN_EARNEST = Cue("(?<!not )(official|for real|ready to send)")
STANDS_NOW = Cue(
    r"""edits? | substitutions? | exceptions? | (whole|full|complete|new|fresh) (\w+ )?list | instead(?! of)
    | (?<!not )(replac|supersed)(es?|ing) | use (this|these) | the new one"""
)
_SUBTITLE = Cue(r"- | , | : | \. | ; | → | vs")


def builds_on_last_week(lead: Words) -> bool:
    """It brings up last week as the lineup to change, and not to tell of it."""
    return lead.has(_LAST_WEEK) and lead.has(_BUILDS_ON) and not lead.has(_LOOKS_BACK)


def topic_of(heading: Words) -> Topic | None:
    """None when the heading names no topic. A title weighs more than its subtitle or its brackets."""
    if builds_on_last_week(heading):
        return Topic.LINEUP
    topic = _topic_named(heading)
    return Topic.NONE if topic and topic.is_talk and commits(heading) else topic


def commits(lead: Words) -> bool:
    """Whatever talk it begins with, it ends by handing over moves: `After last week, here is my card`."""
    found = lead.find(_HANDS_OVER)
    return found is not None and not lead[found.start :].has(_STILL_TALK)


def _topic_named(heading: Words) -> Topic | None:
    plain = heading.unbracketed().where(lambda token: token.key not in ("✓", "✗", "?", "!", "@", '"'))
    for title in plain.split(_SUBTITLE):
        title = title[1:] if title.opens(_SUBTITLE) else title
        if topic := _named(title):
            if topic is Topic.REMARKS and heading.has(IN_EARNEST):
                return Topic.NONE
            if topic is Topic.ASIDE and heading.has(STANDS_NOW) and not heading.has(_VOID):
                continue
            withdrawn = topic is not Topic.WHY and heading.has(_VOID)
            return Topic.ASIDE if withdrawn else topic
    return _named(heading.where(lambda token: token.bracketed and token.key not in "()"))


_VOID = Cue(
    r"""not (bidding|submitting|submitted|claiming|final) | no action | (for )?reference only
    | for reference | \( (last week|draft|old|previous|superseded|ignore|considered)( \w+)? \)
    | , (considered|passed|rejected)"""
)


def _named(title: Words) -> Topic | None:
    named = sorted((found.start, t.value, t) for t, cue in _SECTIONS.items() if (found := title.find(cue)))
    if title.opens(_ONLY_WHEN):
        return None
    if title.has(_ALTERNATIVES):
        return Topic.WHY
    if title.has(_ASIDE) and not (named and title.has(_FINAL)):
        return Topic.ASIDE
    if title.has(_WHY) and not title.opens(_REMARKS):
        return Topic.WHY
    moves = {topic for _, _, topic in named if not topic.is_talk}
    if len(moves) > 1 and title.of("and", "+", "/"):
        return Topic.NONE
    remarks = title.find(_REMARKS)
    if remarks and (not named or remarks.start <= named[0][0] + 1):
        return Topic.REMARKS
    if named:
        return named[0][2]
    return Topic.NONE if title.has(_NEUTRAL) else None
