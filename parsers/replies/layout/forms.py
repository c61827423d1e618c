"""Lines that show their topic by their own form, whatever heading they happen to stand under.

A heading in fanciful words is not recognised, and would leave the lines below it with the topic before.
"""

from itertools import groupby, pairwise

from parsers.replies.language.tokens import PITCH, SLOT, Field, Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic

_NAME = Cue("PLAYER | CLUB")
_FORMS = {
    Topic.LINEUP: Cue(
        r"""^ (\S ){0,2}SLOT (NUMBER )?(\S )?{name} | ^ {name} (\S ){1,2}SLOT
        | ^ {name}( and {name})? (is|are|gets|holds|starts?) (\w+ ){0,3}SLOT""",
        name=_NAME,
    ),
    Topic.BIDS: Cue(
        r"""^ (\S+ ){0,6}(MONEY (\S+ ){0,2}{name}|{name} (\S+ ){0,8}MONEY) (\S+ ){0,8}(drop|cut
        | releas)\w* (: )?{name}""",
        name=_NAME,
    ),
    Topic.TRADES: Cue(r"^ (new |my |trade )*(offer|proposal|counter|counter offer) (to|for) (the )?TEAM"),
    Topic.PICKS: Cue(
        r"^ TEAM (over|beats|def) (the )?TEAM (\S ){0,2}PERCENT | ^ TEAM \( PERCENT \) vs TEAM \( PERCENT"
    ),
}
_SWAP = Cue(r"if (\S+ ){1,8}, (\S+ ){0,2}(starts?|replaces|takes|plays)")
_ON_ONE_LINE = Cue(r"SLOT (\S )?PLAYER( (\S )?SLOT (\S )?PLAYER){4}")
_CHANGES_HANDS = Cue(r"PLAYER (\S+ ){0,3}for (\S+ )?PLAYER | gets? PLAYER (\S+ ){1,5}get PLAYER")
_SHORTEST_RUN = {Topic.LINEUP: 4, Topic.PICKS: 3}


def claim_formal_lines(clauses: list[Clause]) -> None:
    openers = [clause for clause in clauses if clause.opens_line and not clause.is_note]
    for topic, group in groupby(openers, key=_form_of):
        run = list(group)
        if topic and len(run) >= _SHORTEST_RUN.get(topic, 1):
            for clause in run:
                clause.topic = topic
    for clause in openers:
        is_swap = clause.topic is Topic.BENCH and clause.said.opens(_SWAP)
        if is_swap or (clause.topic is Topic.WHY and clause.said.opens(_ON_ONE_LINE)):
            clause.topic = Topic.LINEUP
    _claim_pitched_sections(clauses)
    _claim_pitched_terms(clauses)


def _claim_pitched_terms(clauses: list[Clause]) -> None:
    """Players who change hands just before a pitch are a trade, though no heading has said so."""
    for terms, pitch in pairwise(clauses):
        is_open = terms.topic in (Topic.NONE, Topic.LINEUP) and "OFFER" not in terms.words
        if PITCH in pitch.words and is_open and terms.said.has(_CHANGES_HANDS):
            terms.topic = pitch.topic = Topic.TRADES


def _claim_pitched_sections(clauses: list[Clause]) -> None:
    """What is headed as ideas, and comes with words for the other team, is meant to be sent."""
    pitched = {c.section for c in clauses if c.topic is Topic.REMARKS and PITCH in c.words}
    for clause in clauses if pitched else ():
        if clause.topic is Topic.REMARKS and clause.section in pitched:
            clause.topic = Topic.TRADES


def _form_of(clause: Clause) -> Topic | None:
    if clause.topic in (Topic.ASIDE, Topic.RANKING) or clause.words[0].mood is not Mood.MEANT:
        return None
    if clause.topic is Topic.BENCH:
        return Topic.BIDS if clause.said.opens(_FORMS[Topic.BIDS]) else None
    topic = next((topic for topic, form in _FORMS.items() if clause.said.opens(form)), None)
    if topic is Topic.LINEUP and (
        clause.words.of("MONEY")
        or (Field.POSITION in clause.fields and clause.words[0].key != SLOT)
        or (clause.is_talk and clause.words.count_words() > 1)
    ):
        return None
    return None if topic is Topic.BIDS and clause.is_talk and clause.words.count_words() > 3 else topic
