"""Finds a passage's predicted score, and tells whose goals come first."""

import re
from collections.abc import Collection, Iterator, Sequence

from parsers.forecasts import words
from parsers.forecasts.chances import sentence_around
from parsers.forecasts.mentions import Subject
from parsers.forecasts.statements import Doubt, LooseScore, Scoreline, Statement
from parsers.forecasts.tokens import (
    CLUB,
    COMMA,
    DATE,
    LABEL,
    MENTION,
    NUMBER,
    SCORE,
    WORD,
    Token,
    says,
    shape,
)

WHOSE_GOALS = "I cannot tell which side has which goals in your scoreline"


def join_tallies(tokens: Sequence[Token]) -> list[Token]:
    """Makes `Arsenal 2, Chelsea 1` into `Arsenal 2-1 Chelsea`."""
    parts = "".join(map(_part_in_tally, tokens))
    joined: list[Token] = []
    place = 0
    for match in re.finditer(r"(L)g?(n)[,\n]?g?(L)g?(n)", parts):
        one, scored, other, conceded = (tokens[match.start(group)] for group in range(1, 5))
        if one.outcome != other.outcome:
            score = Token(SCORE, scored.start, conceded.end, numbers=scored.numbers + conceded.numbers)
            joined += [*tokens[place : match.start()], one, score, other]
            place = match.end()
    return [*joined, *tokens[place:]]


def _part_in_tally(token: Token) -> str:
    if token.kind == NUMBER and len(token.text) == 1:
        return "n"
    if token.word in ("goals", "score"):
        return "g"
    return WORD if token.outcome == words.DRAW else token.kind


def _is_unread_score(token: Token, ahead: Sequence[Token], used: Collection[Token]) -> bool:
    """Such as `two-nil` or `score: 2 to 1`."""
    figures = any(it.kind == NUMBER and not it.is_chance and it not in used for it in ahead)
    return token.word == "nil" or (token.word in ("score", "scoreline") and figures)


def find_scores(tokens: Sequence[Token], subject: Subject, used: Collection[Token]) -> Iterator[Statement]:
    """`used` are the tokens of the probabilities, whose labels say nothing of a score."""
    for place, token in enumerate(tokens):
        if _is_unread_score(token, tokens[place + 1 : place + 2], used):
            yield LooseScore(token.start, token.end)
        if token.kind != SCORE:
            continue
        before, after = sentence_around(tokens, place, place)
        cut = max((index + 1 for index, it in enumerate(before) if it in used), default=0)
        on_card = cut > 0 or any(it in used for it in after)
        lead = before[cut:]
        if _is_other_score(lead, after, on_card):
            continue
        near = _clause(lead[::-1])[::-1], _clause([it for it in after if it not in used or it.kind == NUMBER])
        plain = all(it.kind != WORD or it.word in words.WINS | {"or"} for it in near[0])
        if plain or says([*lead, *near[1]], words.FORECASTS | words.CORRECTIONS):
            earlier = [it for it in tokens[max(0, place - 5) : place] if it not in used]
            yield _oriented(token, *near, earlier, subject)
        else:
            yield LooseScore(token.start, token.end)


def _clause(tokens: Sequence[Token]) -> list[Token]:
    """These tokens up to the first break or figure."""
    return list(tokens[: len(re.split(f"[{COMMA}{NUMBER}{SCORE}{MENTION}]", shape(tokens))[0])])


def _is_other_score(lead: Sequence[Token], after: Sequence[Token], on_card: bool) -> bool:
    """A past result, a score at half time, or one that only might come about."""
    for token in reversed(lead):
        if token.word in words.PAST | words.OTHER_SCORES | words.CONDITIONS or token.kind == CLUB:
            return True
        if token.word in words.FORECASTS - {"score", "result"}:
            return says(_clause(lead[::-1]), words.OTHER_SCORES | words.PAST - {"form"})
    if on_card or says(lead, words.SCORE_WORDS):
        return says(after[:1], words.OTHER_SCORES)
    return says(after, words.PAST | words.OTHER_SCORES) or bool({DATE, CLUB} & set(shape(after)))


def _oriented(
    score: Token, before: Sequence[Token], after: Sequence[Token], earlier: Sequence[Token], subject: Subject
) -> Statement:
    first, second = map(int, score.numbers)
    span = score.start, score.end
    if first == second:
        return Scoreline(*span, (first, second))
    after = after[: next((place for place, it in enumerate(after) if _ends_verdict(it)), len(after))]
    sides = [it for it in (*before, *after) if it.kind == LABEL]
    if any(it.outcome == words.DRAW or not (it.clubs or subject.venue_clear) for it in sides):
        return Doubt(*span, WHOSE_GOALS)
    if not sides:
        picked_away = first > second and any(it.outcome == words.AWAY for it in earlier)
        if subject.turned or not subject.venue_clear or picked_away:
            return Doubt(*span, WHOSE_GOALS)
        return Scoreline(*span, (first, second), sure=first < second)
    at_home = sides[0].outcome == words.HOME
    if (
        before
        and after
        and before[-1].kind == after[0].kind == LABEL
        and before[-1].outcome != after[0].outcome
    ):
        return Scoreline(*span, (first, second) if before[-1].outcome == words.HOME else (second, first))
    return _by_winner(score, at_home, [*before, *after], len({it.outcome for it in sides}) == 1)


def _ends_verdict(token: Token) -> bool:
    """After a score, a side is its winner only until the reasons begin."""
    return token.kind == WORD and token.word not in words.WINS | words.LOSES | {"favour", "favor"}


def _by_winner(score: Token, at_home: bool, clause: Sequence[Token], one_side: bool) -> Statement:
    """A score beside the name of a side, as in `Forest win 2-1`."""
    span = score.start, score.end
    first, second = map(int, score.numbers)
    wins, loses = says(clause, words.WINS), says(clause, words.LOSES)
    plain = all(it.kind != WORD or it.word in words.FORECASTS | words.OWN_VIEW for it in clause)
    home_win = max(first, second), min(first, second)
    goals = home_win if at_home != loses else home_win[::-1]
    if (wins and loses) or says(clause, words.NEGATIONS - words.LOSES):
        return Doubt(*span, WHOSE_GOALS)
    if wins or loses or (one_side and plain and first > second):
        return Scoreline(*span, goals, sure=plain or goals == (first, second) or _is_verdict(clause))
    if goals == (first, second):
        return Scoreline(*span, goals, sure=False)
    return Doubt(*span, WHOSE_GOALS)


def _is_verdict(clause: Sequence[Token]) -> bool:
    """Whether a side's name stands right beside the word for winning or losing."""
    return bool(
        re.search("Lv|vL", "".join("v" if it.word in words.WINS | words.LOSES else it.kind for it in clause))
    )
