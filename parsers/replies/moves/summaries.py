"""What a reply holds beside its moves: its reasons, a ranked list, and whom it names."""

from itertools import groupby

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import PLAYER
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.followups import put_forward
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Question, Ranked, Reason

_DISCLAIMER = Cue(
    r"""(none|nothing) (of this |here |below |above )?(is|counts as) (a |an )?(\w+ ){0,2}(move|decision
    | submission | official|final) | (this is|these are) not (a |an |my )?(\w+ )?(moves?|submission)
    | (research|reference|background|notes) only | not treat (\w+ ){0,3}as (a )?moves?
    | no moves (in this (message|reply)|yet|here) | (submission|moves) (will follow|coming|to follow)"""
)
_NONE_OF_THIS = Cue(
    """^ (none of (this|that|these|those)|nothing here) is (a |an )?(move|decision|submission|official
    | final) | no (moves|transactions|decisions) in this (message|reply)"""
)
_OVER = Cue("over | instead of | rather than | ahead of")
_REMARK = Cue(r"- | : (?!PLAYER|CLUB)_ | over | than | ahead of | instead of | \. | who")
_NEXT_NUMBER = Cue(r"PLAYER NUMBER \.")


def read_reasons(source: Source, claimed: set[PlayerId]) -> list[Reason]:
    why = [clause for clause in source.clauses if clause.topic is Topic.WHY and not clause.is_heading]
    reasons: list[Reason] = []
    for _, clauses in groupby(why, key=lambda clause: id(clause.line)):
        line = list(clauses)
        sentences = [clause.words for clause in line]
        # What follows the summary and names nobody is a sign-off.
        if line[0].paragraph != why[0].paragraph and not any(map(names, sentences)):
            continue
        words = Words(sorted((token for sentence in sentences for token in sentence), key=lambda t: t.start))
        sides: list[PlayerId | None] = [None, None]
        if over := sentences[0].find(_OVER):
            found = (
                names(sentences[0][: over.start])[-1:],
                names(sentences[0][over.stop : over.stop + 3])[:1],
            )
            sides = [
                source.league.linked(side[0], source.league.mine | claimed) if side else None
                for side in found
            ]
        reasons.append(
            Reason(text=source.text(words), chosen=sides[0], rejected=sides[1], span=source.span(words))
        )
    return reasons


def read_ranking(source: Source) -> tuple[list[Ranked], list[Question]]:
    """Under a draft heading, or anywhere during a draft: the names in order, without those in remarks."""
    league = source.league
    clauses = [clause for clause in source.clauses if clause.topic is Topic.RANKING]
    if league.context.drafting and not clauses:
        clauses = [clause for clause in source.clauses if not clause.is_talk]
    clauses = [clause for clause in clauses if not clause.is_note and not clause.taken]
    items = [c for c in clauses if c.is_item or source.sentence_before(c).closes(_NEXT_NUMBER)]
    numbers = [clause.line.number or 0 for clause in items]
    if len(numbers) > 1 and numbers == [*range(len(numbers), 0, -1)]:
        items.reverse()
    ranking: dict[PlayerId, Ranked] = {}
    questions: list[Question] = []
    for clause in items if any(names(item.said) for item in items) else clauses:
        clause.taken = True
        words = clause.said.unbracketed()
        people = names(words) if clause.line.number else put_forward(words)
        if people:
            people = people[:1] if clause.is_row else names(words[words.place(people[0]) :].until(_REMARK))
        elif clause.is_item and any(token.strange for token in words[:3]):
            doubt = Doubt(f"Which player is {source.quote(words[:3])}? Give the full name.")
            questions.append(ask("picks", doubt, source.span(words)))
        for name in people:
            player, span = league.link(name), source.span([name])
            if isinstance(player, Doubt):
                questions.append(ask("picks", player, span))
            else:
                ranking.setdefault(player, Ranked(player=player, span=span))
    return list(ranking.values()), questions


def read_mentioned(source: Source) -> list[PlayerId]:
    league = source.league
    people = (token for clause in source.clauses for token in clause.words.of(PLAYER))
    return list(dict.fromkeys(player for name in people if (player := league.linked(name, league.mine))))


def disowns_all(source: Source) -> bool:
    """`None of this is a decision`, at the head or foot of a reply that has no section for moves."""
    clauses = source.clauses
    ends = [
        c
        for c in (*clauses[:3], *clauses[-3:])
        if c.paragraph in (clauses[0].paragraph, clauses[-1].paragraph)
    ]
    return any(c.words.has(_NONE_OF_THIS) for c in ends) and all(
        c.topic is Topic.NONE or c.is_talk or c.is_row for c in clauses
    )


def disclaims_moves(source: Source) -> bool:
    return any(clause.words.has(_DISCLAIMER) for clause in source.clauses)
