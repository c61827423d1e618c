"""Accounts for a card: a chance that is written beside a team must end in a pick or a question."""

from collections.abc import Iterator
from itertools import groupby

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import NUMBER, PERCENT, TEAM
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.source import Source, ask
from relay.basics import TeamId
from relay.moves import Pick, Question

WHO_WINS = "Who wins {}, and with what confidence from 50% to 100%?"

_PICKING = Cue(r"(my|the|our) (\S+ )?(picks?|predictions?|card)")
_DUEL = Cue(r"over | beats? | def | defeats? | vs | @ | wins?")
_MATCHUP = Cue("TEAM (over|beats|def|defeats|vs|v|@) (the )?TEAM")
_A_WINNER = Cue(r"TEAM [(,:-]")
_REVISES = Cue(r"(make|chang|rais|lower|bump|trim|adjust|updat|revis)\w* | instead")
_SKIPPED = Cue(r"skip\w* | no pick | pass(ing)? | abstain\w* | later | unchanged | stands? | leaving")
_SCORELINE = Cue("NUMBER (-|to|:) NUMBER")
_PAST = Cue(r"last (week|time) | next week | playoffs? | (was|were|proved) (wrong|right|correct) | missed")


def ask_about(source: Source, teams: frozenset[TeamId], text: str) -> Doubt:
    ordered = tuple(sorted(teams))
    return Doubt(text.replace("{}", " vs ".join(map(source.league.team_name, ordered))), ordered)


def unaccounted(source: Source, settled: set[frozenset[TeamId]], only_picks: bool) -> Iterator[Question]:
    """`settled` holds the matchups that have a pick or a question."""
    context = source.league.context
    missing = [teams for teams in map(frozenset, context.matchups) if teams not in settled]
    standing = {pick.winner for pick in context.picks}
    for _, group in groupby(source.clauses if missing else (), key=lambda clause: id(clause.line)):
        clauses = [clause for clause in group if not clause.taken and clause.topic is not Topic.ASIDE]
        if settled and clauses and _opens_a_pick(clauses[0], source):
            for teams in [teams for teams in missing if teams >= {*clauses[0].words[0].teams}]:
                missing.remove(teams)
                yield ask(
                    "picks",
                    ask_about(source, teams, WHO_WINS),
                    source.span(clauses[0].words),
                    winner=None,
                    score=None,
                )
        if not any(_has_figures(clause.words) for clause in clauses):
            continue
        words = Words(token for clause in clauses if not clause.words.has(_PAST) for token in clause.words)
        announced = clauses[0].topic is Topic.PICKS or (only_picks and words.has(_PICKING))
        announced |= bool(settled) and clauses[0].is_item and not clauses[0].is_talk and TEAM in words[:4]
        if not (announced or (settled and only_picks)) or not _has_figures(words):
            continue
        named = [token.teams for token in words.of(TEAM)]
        # A name that fits several teams is accounted for by a pick for any of them.
        loose = {team for teams in named if not any(set(teams) & done for done in settled) for team in teams}
        for teams in [teams for teams in missing if teams & loose]:
            if announced or not teams & standing:
                missing.remove(teams)
                doubt = ask_about(source, teams, WHO_WINS)
                yield ask("picks", doubt, source.span(words), winner=None, score=None)
        if missing and not named and _has_strangers(words):
            doubt = Doubt(f"Which teams do you mean in {source.quote(words)}?")
            yield ask("picks", doubt, source.span(words))


def is_revised(source: Source, pick: Pick, teams: frozenset[TeamId]) -> bool:
    """Whether the last words to give these teams a chance revise it, and were not read so."""
    for clause in reversed(source.clauses):
        said = clause.said
        if PERCENT in said and any(teams >= {*t.teams} for t in said.of(TEAM)) and not said.has(_PAST):
            return said.has(_REVISES) and all(
                abs(token.number - pick.confidence * 100) > 0.5 for token in said.of(PERCENT)
            )
    return False


def _opens_a_pick(clause: Clause, source: Source) -> bool:
    """A matchup at the head of an entry, which does not say that it is passed over."""
    is_entry = clause.words.opens(_MATCHUP) or (clause.is_item and clause.words.opens(_A_WINNER))
    if clause.is_talk or not (clause.opens_line and is_entry):
        return False
    entry = source.clauses[clause.place : clause.place + 4]
    return not any(c.words.has(_SKIPPED) for c in entry if c.paragraph == clause.paragraph)


def _has_figures(words: Words) -> bool:
    """A chance, or a score beside a team."""
    figures = [token.number for token in words.of(NUMBER)]
    scored = TEAM in words and words.has(_SCORELINE) and sum(figure >= 50 for figure in figures) > 1
    return PERCENT in words or scored or any(0.5 <= figure < 1 for figure in figures)


def _has_strangers(words: Words) -> bool:
    """`Otturs over Herrons, 62%`: the shape of a pick, with names that fit no team."""
    found = words[:6].find(_DUEL)
    if not found or not 0 < found.start < len(words) - 1:
        return False
    sides = words[found.start - 1], words[found.stop]
    return all(token.is_word and token.capitalised for token in sides)
