"""The ways of saying yes, no, and not yet to an offer."""

from dataclasses import dataclass
from typing import Literal

from parsers.replies.language.tokens import Field, Mood
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.offers import COUNTERS

Word = Literal["accept", "decline", "withdraw", "wait"]

_IT = Cue(
    r"(it|that|this|them|both|OFFER|(this|that|the) (one|deal|trade|offer|swap)|(the )?TEAM( 's)? (offer|deal|trade|proposal))"
)
_STRONG: dict[Word, Cue] = {
    "wait": Cue(
        r"""still (\w+ )?(thinking|evaluating|considering|weighing|deciding|mulling|reviewing|looking) | no (answer|decision|verdict|response)
        | (leave|leaving|keep|keeping|stays?|remains?) (\S+ ){0,3}(open|pending) | not (yet )?(made up|decided|answering|ready to) | undecided
        | (will|to) (answer|respond|decide|reply|get back|come back|revisit) | can wait | hold(ing)? off | neither accept | sleep on
        | (need|want) (more|another) (time|day) | sit on | think (about|it over|on) | tomorrow | separately | later | next message
        | not (finished|done) | (on|under) (the table|review|consideration) | not ready | pending my | defer(ring)? | tbd | on hold | (answer|response|decision) (\w+ )?(follow|later|tomorrow|coming)"""
    ),
    "withdraw": Cue(
        r"withdraw(s|n|ing)? | retract(ed|ing)? | rescind(ed|ing)? | cancel(l?ed|l?ing)? | pull(ing)? | tak(e|ing) back | revok(e|ing)"
    ),
    "decline": Cue(
        r"""accept(ed)? : (false|no) | (can|will|do|shall|could) not (\w+ )?(accept|take|do) | not (accepting|taking|accepted|interested|happening|doing)
        | declin(e|es|ed|ing) | reject(s|ed|ing)? | refus(e|es|ed|ing)(?! to (?!accept|trade|give|move)) | turn(s|ed|ing)? (\S+ ){0,5}?down | den(y|ied) | veto(ed)?
        | (i|we|will|to|must|hard|a|am|also|polite) pass(ing)?(?! (up|along|this|that|it|the|on (this|the|my) (note|message)|to)) | pass(ing)? on {it}
        | no (, )?(thanks?|deal|way|dice|chance|sale) | non merci | (say|saying|said|'s|is|a|hard|firm|also|polite|easy|TEAM) no(?= ([,.;:!(-] |to |on |from |as |for |$))
        | (?<!says )nope | nah | not as (proposed|written|offered) | thumbs down | (absolutely|definitely) not | not a chance | not for (me|us) | dead on arrival | non ?starter | not think so | not (be )?(taking|accepting) | not (going to )?work
        | (in|into|to) the (bin|trash|shredder|garbage) | keep walking | no from (me|us) | (^ |(?<=[,;:-] )|(?<=and )|(?<=but ))no (to|on) | (?<=but )not(?= OFFER) | {counters}""",
        it=_IT,
        counters=COUNTERS,
    ),
    "accept": Cue(
        r"""(?<!one )(?<! an )accept(s|ed|ing)?(?! (the|that) (risk|loss|hit|downside|consequences))( : (true|yes))? | agree(s|d)?(?! (with|that)) | approved?(?= ([,.;!]|$|OFFER))
        | (i|we) (will |am |shall |gladly |happily )*tak(e|ing) {it} | ^ (take|taking) {it} | (say|saying|a|an|easy|easiest|'s|is|TEAM) yes | yes (to|on)
        | (done|a|have a) deal(?= ([,.;!]|$)) | let 's do (it|this) | sign me up | count me in | i am in(?= ([,.;!]|$|on)) | thumbs up | green light | go ahead | works for (me|us)
        | make it (happen|so) | (i|we) will do {it} | yes please | consider it done | (i|we) will bite | shake on""",
        it=_IT,
    ),
}
_WEAK: dict[Word, Cue] = {
    "decline": Cue(r"(lol |ha |also )?(no|non|pass|never|false|negative) | ✗"),
    "accept": Cue(
        r"(oh |also )?(yes|yep|yeah|oui|deal|sure|ok|okay|done|sold|absolutely|gladly|true|take)( please)? | ✓"
    ),
}
_PIECE = Cue(r"[,.;:!?=→)-] | OFFER | but | and")
_THEIRS = Cue(
    r"""(they|he|you|TEAM|who|nobody|anyone)( (\w+))? | (if|unless|whether|once|until|when|after|before|upon|of|by|hope|expect|chance)( \S+){0,4}
    | (to|will) be | (is|was|gets|were)"""
)
_OURS = Cue(r"(i|we)( \w+){0,3}")


@dataclass(frozen=True, slots=True)
class Verdict:
    word: Word
    place: int
    strong: bool


def verdicts(clause: Clause, me: str) -> list[Verdict]:
    words = clause.words
    found: list[Verdict] = []
    used: set[int] = set()
    for word, cue in _STRONG.items():
        for at in words.find_all(cue):
            if used.isdisjoint(at) and (word == "wait" or _is_given(words, at, me)):
                found.append(Verdict(word, at.stop - 1, strong=True))
            used.update(at)
    place = 0
    for piece in words.split(_PIECE):
        core = piece[1:] if piece.opens(_PIECE) else piece
        for word, cue in _WEAK.items():
            marks = core.of("✓" if word == "accept" else "✗")
            if (
                core
                and (core.is_just(cue) or marks)
                and core[0].mood is not Mood.TALK
                and place + len(piece) - 1 not in used
            ):
                found.append(Verdict(word, place + len(piece) - 1, strong=core[0].field is Field.VERDICT))
        place += len(piece)
    return sorted(found, key=lambda verdict: verdict.place)


def _is_given(words: Words, at: range, me: str) -> bool:
    """Whether the team itself gives this answer, here and now."""
    phrase, before = words[at.start : at.stop], words[max(0, at.start - 5) : at.start]
    mood = words[at.stop - 1].mood
    if mood in (Mood.TALK, Mood.HEDGED) or (mood is Mood.NEGATED and not phrase.of("not", "no")):
        return False
    if phrase[0].key.endswith("ing") and not before.count_words() and words[at.stop :].opens(_IS_SUBJECT):
        return False
    if before.closes(_WOULD) or (before.has(_SUPPOSED) and not before.has(_STOP)):
        return False
    if (
        before.closes(_OURS)
        or phrase.of("i", "we", "TEAM")
        or any(token.teams == (me,) for token in before[-3:])
    ):
        return True
    subject = before.closes(_ANOTHER) and not (phrase[0].key.endswith("ed") and before.closes(_TEAM))
    return not subject


_WOULD = Cue(
    r"would( \w+)? | (too \w+|hard|tempted|silly|crazy|foolish|reason|reasons|whether) to | (case|arguments?|reasons?) (for|against) | justify | (open to|welcome|expect|invite)( a)?"
)
_IS_SUBJECT = Cue(
    r"((it|this|that|OFFER|now|either) )*(would|will|leaves|means|gives|makes|costs|is|was|seems|feels|puts|lets)"
)
_SUPPOSED = Cue("if | unless | whether | once | until | when | hope | chance")
_STOP = Cue(r"[,;:)-]")
_ANOTHER = Cue(
    r"(they|he|you|TEAM|who|nobody|anyone|them)( (will|to|should|can|may|probably|has|have|ever|never))* | to be"
)
_TEAM = Cue("TEAM")
