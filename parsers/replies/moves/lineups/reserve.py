"""Players named for injured reserve, in a league that has it."""

from parsers.replies.language.league import Doubt
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.source import Source, ask, names
from relay.moves import Question, Start

_RESERVE = r"(ir|il|injured (reserve|list))"
_LABEL = Cue(rf"{_RESERVE}( NUMBER)?( slots?)?( (:|=|-|→|;))?(?= (PLAYER|CLUB))")
_MOVE = Cue(
    rf"""(put|putting|place|placing|move|moving|stash|stashing|send|sending) PLAYER( (,|and) PLAYER)*
    (on|onto|to|in|into) (the |my |our )?{_RESERVE}
    | PLAYER ((goes|moves) (on|onto|to)|to|→) (the |my |our )?{_RESERVE}"""
)
_REMARK = Cue(r"- | \. | because | since | so | while | with")


def read_reserve(source: Source) -> tuple[list[Start], list[Question]]:
    league, starts, questions = source.league, {}, []
    for clause in source.clauses if league.sport.injured_reserve else ():
        for name in names(_naming(clause)):
            player, span = league.link(name, league.mine), source.span([name])
            if isinstance(player, Doubt):
                questions.append(ask("lineup", player, span))
            else:
                starts[player] = Start(slot="IR", player=player, span=span)
    return list(starts.values()), questions


def _naming(clause: Clause) -> Words:
    """The words of the clause that name players for it. A clause that says no more is then spent."""
    words = clause.words.unbracketed()
    if words.opens(_LABEL) and (label := words.find(_LABEL)):
        clause.taken = True
        return words[label.stop :].until(_REMARK)
    said = clause.said.unbracketed()
    if clause.is_talk or not (move := said.find(_MOVE)):
        return Words()
    clause.taken = len(names(said)) == len(names(said[move.start : move.stop]))
    return said[move.start : move.stop]
