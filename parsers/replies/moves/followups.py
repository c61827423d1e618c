"""What the answers to open questions have in common."""

from parsers.replies.language.league import Doubt, League
from parsers.replies.language.namesakes import fitting
from parsers.replies.language.tokens import CLUB, SLOT, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.source import Source, names
from relay.basics import PlayerId

YES = Cue(
    """yes | yep | yeah | correct | confirm(ed)? | regardless | either way | anyway | go ahead
    | unconditional(ly)?"""
)
CALLS_OFF = Cue("cancel | withdraw | forget (it|that) | never ?mind")
NO = Cue(r"^ (no|nope)( [,.!-]| $) | not a (bid|move|pick) | {off}", off=CALLS_OFF)

_RULES_OUT = Cue("any(one|body) but | except")
_REMARK = Cue(
    r"""(is|'s|was) (\w+ )?(hurt|injured|out(?= [,.])|gone|taken|questionable|doubtful|on bye)
    | has a bye | gone | sits"""
)
_PLACES = {"first": 0, "former": 0, "second": 1, "third": 2, "latter": -1}


def short_answers(source: Source, topic: Topic) -> list[Clause]:
    """The clauses that may answer a question. A list under its heading is a new list, not an answer."""
    if not source.league.context.questions:
        return []
    return [
        clause
        for clause in source.clauses[:40]
        if not clause.taken
        and not clause.is_row
        and (
            clause.topic is Topic.NONE
            or (clause.topic is topic and not clause.is_item and not _headed(source, clause))
        )
        and not (clause.line.number == 1 and "MONEY" in clause.words)
    ]


def _headed(source: Source, clause: Clause) -> bool:
    return any(other.is_heading and other.section == clause.section for other in source.clauses[:40])


def put_forward(words: Words) -> list[Token]:
    """The names that may be an answer: not one that is ruled out, or that a remark is about."""
    return [
        name
        for name in names(words)
        if not (words.before(name, 2).closes(_RULES_OUT) or words.after(name, 3).opens(_REMARK))
    ]


def chosen(words: Words, doubt: Doubt, league: League, anyone: bool = False) -> PlayerId | None:
    """The candidate that these words single out: by name, position, club or place in the question.

    With `anyone`, a player who was not among the candidates may be named instead.
    """
    candidates = doubt.candidates
    named = [name for name in put_forward(words) if not name.name.doubtful]
    fits = {p for name in named for p in name.name.everyone if p in candidates}
    if not fits and anyone and len(people := [name for name in named if name.key != CLUB]) == 1:
        return league.linked(people[0])
    exact = {name.name.players[0] for name in named if len(name.name.players) == 1} & fits
    left = tuple(player for player in candidates if player in (exact or fits or candidates))
    if len(left) > 1 or not fits:
        narrowed = fitting(left, words.of(SLOT, CLUB), league)
        places = [_PLACES[token.key] for token in words if token.key in _PLACES]
        if narrowed == left:
            return candidates[places[0]] if len(places) == 1 and places[0] < len(candidates) > 0 else None
        left = narrowed
    return left[0] if len(left) == 1 else None
