"""The ways of saying yes, no, and not yet to an offer."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from parsers.replies.language.tokens import Field, Mood
from parsers.replies.language.words import Cue, Words
from parsers.replies.moves.trades.offer_cues import COUNTERS
from relay.basics import TeamId

Word = Literal["accept", "decline", "withdraw", "wait"]


class Force(IntEnum):
    BARE = 1
    """`No`, `Deal`, a tick: an answer only where one is due."""
    LOOSE = 2
    """The league's words deep in a sentence, with no `I`: more often an argument than an answer."""
    IDIOM = 3
    PLAIN = 4
    """The league's own words, which can mean nothing else."""


@dataclass(frozen=True, slots=True)
class Verdict:
    word: Word
    force: Force
    place: int


_IT = Cue(
    r"""it | that | this | them | both | OFFER | (this|that|the) (one|deal|trade|offer|swap)
    | (the )?(TEAM|PLAYER)( 's)? (offer|deal|trade|proposal)"""
)
WAITS = Cue(
    r"""still (\w+ )?(thinking|evaluating|considering|weighing|deciding|mulling|reviewing|looking
    | chewing|pondering|debating|sitting) | undecided | no (answer|decision|verdict|response)
    | (leave|leaving|keep|keeping|stays?|remains?) (\S+ ){0,3}(open|pending)
    | not (yet )?(made up|decided|answering|ready|finished|done) | can wait | hold(ing)? off
    | neither accept
    | (will|to) (answer|respond|decide|reply|get back|come back|revisit|deal with|get to)
    | (sleep|sit) on | defer(ring)? | tbd | (need|want) (more|another) (time|day)
    | think (about|it over|on) | tomorrow | separately | later | on hold | next message
    | (on|under) (the table|review|consideration) | pending my | suspense | will look at | after waivers
    | (answer|response|decision) (\w+ )?(follow|coming)
    | unanswered until | before (i|we) (answer|decide)
    | (in|as) a separate (message|reply) | needs a closer look | give me a (minute|moment)"""
)
_WITHDRAWS = Cue(
    r"""withdraw(s|n|ing)? | (retract|rescind|cancell?)(ed|ing)? | pull(ing)?(?! the trigger)
    | tak(e|ing) back | revok(e|ing) | (?<=OFFER )is off(?= ([.!]|$))"""
)
_DECLINES = Cue(
    r"""accept(ed)? : (false|no) | (accept(ing)?|tak(e|ing)) (neither|none)
    | (can|will|do|shall|could) not (\w+ )?accept | not (be )?accept(ing|ed)
    | (unable|unwilling|not able|not going) to accept | not think (i|we) (can|will) accept
    | declin(e|es|ed|ing) | reject(s|ed|ing)? | refus(e|es|ed|ing)(?! to (?!accept|trade|give|move))
    | turn(s|ed|ing)? (\S+ ){0,5}?down | denied | {counters}""",
    counters=COUNTERS,
)
_ACCEPTS = Cue(
    r"""(?<!one )(?<! an )accept(s|ed|ing)?(?! (the|that) (risk|loss|hit|downside|consequences))\
    (?! (an?|any\w*) (?!offer|trade|deal))(?! that (PLAYER|he|i|we|it|they|my|the|this))( : (true|yes))?"""
)
_SAYS_NO = Cue(
    r"""not (\w+ )?(take|taking|do|doing) {it} | not (interested|happening|approved|interest (me|us))
    | deny | veto(ed)? | nope | nah
    | (i|we|will|to|must|hard|a|am|also|polite|\w+ly) pass(ing)?(?! (up|along|this(?! time)|that|it|the
    | to|on (this|the|my) (note|message))) | pass(ing)? on {it}
    | no (, )?(thanks?|deal|way|dice|chance|sale) | non merci | thumbs down | no from (me|us)
    | (say|saying|said|'s|is|a|hard|harder|firm|also|polite|an? [a-z]+|easy|clear|flat|resounding
    | definite|gentle|quick|TEAM) no(?= ([,.;:!(-] |to |on |from |as |for |because |since |and |this (time
    | week)|$)) | (^ |(?<=[,;:-] )|(?<=and )|(?<=but ))no (to|on) | (?<=but )not(?= OFFER)
    | (absolutely|definitely) not | off the table | (a|be a) pass on
    | not (as (proposed|written|offered)|a chance|for (me|us)|think so|(going to )?work|at (that
    | this) price|this time) | is negative | dead on arrival | non ?starter
    | (in|into|to) the (same )?(\w+ )?(bin|trash|shredder|garbage|chipper|dumpster|incinerator)
    | keep walking | (i|we) would rather not(?= ([,.;!]|$)) | stand(ing)? pat | sit this one out
    | i am out(?= ([,.;!]|$|on)) | not make (\w+ )?sense for (me|us|my|our) | (?<=so )no(?= ([.!]|$))
    | (?<=, )not(?= OFFER ([.!]|$)) | (my|our) regrets | (a|my) refusal | turn(ing)? away
    | bin (it|them|both|the pair) | (is|'s) (also )?a pass | also a pass | (is|'s) a no (too|as well)
    | thanks , but no | (?<=but )not(?= (the )?TEAM) | (yeah|yes) (, |- )?no(?= ([.!]|$)) | nice try
    | ((?<=OFFER )|(?<=OFFER \) ))(i|we) will not(?= [,:.;-]) | (?<=OFFER )(is|'s) dead
    | (two|three) (rejections|declines|refusals|noes|nos)
    | neither (\w+ ){1,3}(merits|deserves|works for) | (is|'s) (non|nein|nyet)(?= ([,.;!]|$))
    | decided against(?= OFFER) | (do|can|will) not agree to | (do not|no longer) want(?= OFFER)
    | make (it|that) a (decline|no|pass)
    | (an? \w+er|even more) (no|pass)(?= ([,.;!]|$)) | not at one for one""",
    it=_IT,
)
_SAYS_YES = Cue(
    r"""agree(s|d|ing)?(?! (with|that)) | approved?(?= ([,.;!]|$|OFFER)) | ^ (take|taking) {it}
    | (a|an) \w+ yes(?! to \w+ing) | yes (to(?! \w+ing)|on|please)
    | (i|we) (will |am |shall |gladly |happily |going to )*(take|taking|do) {it}(?! (as an?|under))
    | (say|saying|a|an|easy|easiest|'s|is|TEAM) yes
    | (done|(?<!make )(?<!for )a|ha(ve|s) a) deal(?= ([,.;!]|$|on OFFER)) | let 's do {it} | sign me up
    | count me in | thumbs up | green light | i am in(?= ([,.;!]|$|on)) | go ahead | works for (me|us)
    | make it (happen|so) | consider it done | (i|we) will bite | shake on
    | (?<!not )tak(e|ing) (the )?(TEAM|them|you) up on
    | (^ |please )(process|execute|finali[sz]e|confirm) {it} | (?<=[:→-] )take (it|the deal)
    | sounds (good|great) to (me|us) | (is|'s) a go(?= ([,.;!]|$)) | pull(ing)? the trigger
    | (^ |(?<=so ))lock it in | where do i sign | treat it as accepted | (?<=OFFER )goes through
    | (i|we) will take(?= ([.!]|$)) | (i|we) will (\w+ly )?take(?= PLAYER for PLAYER (\. |! )?$)
    | (happy|glad|delighted) to (do|take) {it}
    | sure , why not | approved on (my|our) (side|end) | (i|we) (am|are) agreeing to""",
    it=_IT,
)
# In order of precedence: words that one cue has matched are not matched again.
_PHRASES: tuple[tuple[Word, Force, Cue], ...] = (
    ("wait", Force.IDIOM, WAITS),
    ("withdraw", Force.PLAIN, _WITHDRAWS),
    ("decline", Force.PLAIN, _DECLINES),
    ("accept", Force.PLAIN, _ACCEPTS),
    ("decline", Force.IDIOM, _SAYS_NO),
    ("accept", Force.IDIOM, _SAYS_YES),
)
_ALONE: tuple[tuple[Word, str, Cue], ...] = (
    (
        "decline",
        "✗",
        Cue(
            """((lol|lmao|lmfao|ha|haha|hell|heck|um|uh|oh|also|still|just|obviously) )?(no|n|non|pass
            | never|false|negative)"""
        ),
    ),
    (
        "accept",
        "✓",
        Cue(
            r"""(oh |also )?(yes|y|yep|yeah|oui|deal|sure|ok|okay|done|sold|absolutely|gladly|true|take
            | confirmed)"""
        ),
    ),
)
_ANY_ALONE = Cue("✗ | ✓ | {no} | {yes}", no=_ALONE[0][2], yes=_ALONE[1][2])
_FILLS = Cue("ok | okay")
_AN_OFFER = Cue("OFFER")
_PIECE = Cue(r"[,.;:!?=→)-] | OFFER | but | and")

_UNMEANT = Cue(
    r"""would( \w+)? | (too( \w+){1,3}|hard|tempted|silly|crazy|foolish|reasons?|whether) to | justify
    | anything but | PERCENT | (case|arguments?|reasons?) (for|against)
    | (open to|welcome|expect|invite)( a)?"""
)
_RESOLVED = Cue(
    r"""(going|like|love|happy|glad|pleased|delighted|thrilled|proud|decided|deciding|choose|chosen|choosing
    | elect|elected|opt|opting|ready|choice but
    | be able|makes sense|have|got|is|'s|wish|agree|me|(i|we) (\w+ )?(want|need|intend|plan)) to"""
)
_WISHED = Cue(r"(would (\w+ )?(like|love)|want|wanted|wish|(was|were) \w+) to")
_LEADS_IN = Cue(
    r"""\w+ly | to | and | so | but | also | then | please | just | now | is | 's | hereby | a | easy
    | instant | snap | quick | clear | obvious | smash | auto | definite | firm | strong | brainer | will
    | do | yes | answer | verdict | decision | response | call | action | status | offers? | trades? | deal
    | therefore | ahead | team | management | office | gm | franchise | club | definitely | first | both"""
)
_URGED = Cue(
    r"(wants?|wanted|asks?|asked|expects?|urges?|tells?|told|like|for|get) (me|us) to | almost | nearly"
)
_JUDGED = Cue(r"\w+ing ([^\s,;:.(-]+ ){1,8}(was|would|has been|proved)")
_PREPOSITION = Cue("of | for | about | without | before | against | than | from | worth | between")
_NOT_DONE = Cue(
    r"""(can|could|may|might|to|would) be( \w+ed or)? | being | gets?
    | (one|either|any) of (these|them|those) is | (alternatives?|options?|ideas?) (that )?(i|we)"""
)
_OF_ALTERNATIVES = Cue(
    r"rejected {ideas} | {ideas} (considered and )?rejected", ideas=Cue("alternatives? | options | ideas")
)
_MARK_IT = Cue(r"(mark|record|consider|treat|log) (each of |both of )?(it|them|both)( as)?")
_NOTHING = Cue(r": (\( \)|none|null)")
_ASKS = Cue("am i | are (you|we)")
_EITHER_WAY = Cue("accept(ed)? (/|or) (declin|reject)(e|ed)?")
_PHRASE = Cue(r"[,;:.!=→-] | so | but | and")
_A_THING = Cue(r"(a|an|the|favou?rs?|recommends?|suggests?)( [a-z]+)?")
_IT_IS = Cue(r"""(is|'s|are|be|been|stands?)( (a|an|my))?( [a-z]+)? | (offer|trade|deal|proposal|answer)""")
_WEIGHS = Cue("OFFER (over|and OFFER together|would)")
_IN_BRACKETS = Cue(r"\( OFFER [:-]")
_MY_ANSWER = Cue("(answer|reply|response) to (the )?TEAM")
_HAVE_A_DEAL = Cue("ha(ve|s) a deal")
_IS_SUBJECT = Cue(
    r"""((it|this|that|OFFER|now|either) )*\
    (would|will|could|might|(?!(as|thanks|unless|plus|regardless|this|us|yes|terms) )[a-z]+s)"""
)
_SUPPOSED = Cue(r"(if|unless|whether|once|until|when|before|hope|chance)( [^\s,;:)-]+)*")
_OURS = Cue(r"(i|we)( (?!they|he|you|TEAM)\w+){0,3}")
_THEIRS = Cue(
    """(they|he|you|TEAM|who|nobody|anyone|them)( (will|to|should|can|may|probably|has|have|ever
    | never))* | to be"""
)


def verdicts(words: Words, me: TeamId) -> list[Verdict]:
    found: list[Verdict] = []
    used = {place for at in words.find_all(_EITHER_WAY) for place in at}
    for word, force, cue in _PHRASES:
        for at in words.find_all(cue):
            if used.isdisjoint(at) and (word == "wait" or _is_given(words, at, me)):
                is_loose = force is Force.PLAIN and not _is_declared(words, at, me)
                found.append(Verdict(word, Force.LOOSE if is_loose else force, at.stop - 1))
            used.update(at)
    found += (verdict for verdict in _alone(words) if verdict.place not in used)
    return sorted(found, key=lambda verdict: verdict.place)


def _alone(words: Words) -> Iterator[Verdict]:
    """Words such as `no` that are an answer only when they are a whole phrase."""
    for piece in words.split(_PIECE) if words.has(_ANY_ALONE) else ():
        core = piece[1:] if piece.opens(_PIECE) else piece
        for word, mark, cue in _ALONE if core and core[0].mood is not Mood.TALK else ():
            is_filler = (
                core[0] is words[0] and core.is_just(_FILLS) and words[2:].until(_AN_OFFER).count_words() > 1
            )
            if (core.is_just(cue) or mark in core) and not (is_filler and "OFFER" in words):
                force = Force.PLAIN if core[0].field is Field.VERDICT else Force.BARE
                yield Verdict(word, force, words.place((core.of(mark) or core)[0]))


def _is_declared(words: Words, at: range, me: TeamId) -> bool:
    """Said by the team of itself, or said of the offer in few words."""
    before, after = words[: at.start].level_with(words[at.start]), words[at.stop :].unbracketed()
    lead = before[max((found.stop for found in before.find_all(_PHRASE)), default=0) :]
    if lead.closes(_A_THING) and not lead.closes(_IT_IS):
        return False
    if words[at.start].key.endswith("ing") and not lead.holds("i", "we"):
        return (
            lead.count_words() <= 1 and after.until(_PHRASE).count_words() <= 2 and not after.opens(_WEIGHS)
        )
    if words[at.start].key.endswith("s") and len(at) == 1:
        is_unowned = lead.count_words() <= 1 and not lead.holds("PLAYER", "SLOT")
        return is_unowned or any(token.teams == (me,) for token in lead)
    is_own = before[-8:].holds("i", "we", "my", "our", "please") or any(t.teams == (me,) for t in lead)
    return bool(
        is_own
        or lead.count_words() <= 3
        or lead.closes(_IT_IS)
        or words[at.start : at.stop].holds("i", "not")
    )


def _is_spoken_of(phrase: Words, before: Words, sentence: Words) -> bool:
    """`The cost of accepting`, `it can be declined`, `the alternative I rejected`."""
    verb = phrase[0].key
    if verb.endswith("ing"):
        return before.closes(_PREPOSITION) or (not before and sentence.has(_JUDGED))
    is_title = sentence.has(_OF_ALTERNATIVES) and "OFFER" not in sentence
    return verb.endswith("ed") and (is_title or before.closes(_NOT_DONE))


def _is_given(words: Words, at: range, me: TeamId) -> bool:
    """Whether the team itself gives this answer, here and now."""
    phrase, before = words[at.start : at.stop], words[max(0, at.start - 5) : at.start]
    mood = phrase[-1].mood
    if before.closes(_IN_BRACKETS) and words[at.stop : at.stop + 1].holds(")"):
        return True
    if mood in (Mood.TALK, Mood.HEDGED) or (mood is Mood.NEGATED and not phrase.of("not", "no", "neither")):
        return False
    if phrase[0].key.endswith("ing") and not before.count_words() and words[at.stop :].opens(_IS_SUBJECT):
        return False
    is_quoted = '"' in before[-1:] and '"' in words[at.stop : at.stop + 1] and before[-2:].count_words()
    if (
        words[at.stop :].opens(_NOTHING)
        or _is_spoken_of(phrase, before, words)
        or before.closes(_ASKS)
        or (is_quoted and "had" in before)
    ):
        return False
    if before.closes(_UNMEANT) or before.closes(_SUPPOSED) or before.closes(_URGED):
        return False
    # "To accept" is an answer only after words that resolve on it.
    if phrase[0].key == "accept" and "to" in before[-1:] and not before.closes(_RESOLVED):
        return False
    if before.closes(_WISHED) and "but" in words[at.stop :]:
        return False
    # A word before "accept" that is not known to be ours may be someone else who does.
    is_verb = phrase[0].key in ("accept", "accepts") and before[-1:].count_words()
    if is_verb and not (before.closes(_OURS) or before.closes(_LEADS_IN)):
        return False
    if before.closes(_OURS) or phrase.of("i", "we", "TEAM") or any(t.teams == (me,) for t in before[-3:]):
        return True
    if before.closes(_MY_ANSWER) or before.closes(_MARK_IT):
        return True
    if phrase.has(_HAVE_A_DEAL) and before[-1:].holds("you", "TEAM"):
        return True
    # After a team's name, a past participle is a label: "Otters declined".
    return not before.closes(_THEIRS) or (phrase[0].key.endswith("ed") and "TEAM" in before[-1:])
