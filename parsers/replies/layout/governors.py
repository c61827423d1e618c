"""A verb for a move that hangs on another word makes the move only if that word resolves on it."""

from collections.abc import Iterator

from parsers.replies.language.tokens import CLUB, MONEY, OFFER, PLAYER, Mood
from parsers.replies.language.words import Cue, Words

_INFINITIVE = Cue(
    r"""to (bid|claim|add|drop|cut|start|accept|decline|reject|offer|propose|pick)\
    (?= (the )?(MONEY|PLAYER|OFFER|TEAM|CLUB|on))"""
)
_RESOLVES = Cue(
    r"""going | like | love | prefer | wish | need | have | has | got | ought | time | ready | able
    | order | (i|we) (\w+ ){0,2}(want|intend|plan|mean|propose|hope) | meant | decided | chosen?
    | choosing | elect(ed)? | opt(ed|ing)? | agreed? | happy | glad | pleased | delighted | thrilled
    | sure | free | right | sense | but | enough | (like|want|need|ask|allow) (you|me) | writing | used?
    | (plan|move|decision|call|answer|choice|fix|change|fallback|backup|claim|bid|recommendation
    | step)( this week| here)? (is|will be)"""
)
_GERUND = Cue(r"bidding | claiming | dropping | starting | accepting | declining | offering | picking")
_TALKS_OF = Cue(r"against | regret | ruled out | weighing | point in | instead of")
_JUDGED = Cue(r"""(PLAYER|OFFER|PERCENT|MONEY) (would (\w+ )?be|is (\w+ )?tempting|was (my|the|an?))""")
_PAUSE = Cue("[,;:]")
_PHRASE = Cue(r"[,;:(→-] | so | but | and")


def governed(sentence: Words) -> Iterator[tuple[range, Mood]]:
    """Where such a verb stands, and how little it is meant. A governor that is not known is a hedge."""
    for found in sentence.find_all(_INFINITIVE):
        before = sentence[: found.start]
        lead = before[max((at.stop for at in before.find_all(_PHRASE)), default=0) :]
        is_purpose = not lead or not lead[-1].is_word or lead.holds(PLAYER, CLUB, MONEY, OFFER)
        if not (is_purpose or lead.closes(_RESOLVES)):
            yield found, Mood.HEDGED
    for found in sentence.find_all(_GERUND):
        is_subject = found.start == 0 and sentence.until(_PAUSE).has(_JUDGED)
        if is_subject or sentence[: found.start].closes(_TALKS_OF):
            yield found, Mood.TALK
