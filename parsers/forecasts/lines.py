"""A reply as lines of tokens, and what can be told from one line alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from parsers.forecasts import words
from parsers.forecasts.clubs import Clubs
from parsers.forecasts.tokens import (
    BULLET,
    FIXTURE,
    FORMER,
    LINE_END,
    NUMBER,
    ORDINAL,
    RANGE,
    WORD,
    Token,
    says,
    shape,
    tokenize,
)
from relay.fixtures.model import Fixture

SHORT_LINE = 8


def read_lines(text: str, fixtures: Mapping[int, Fixture]) -> list[list[Token]]:
    clubs = Clubs(fixtures.values())
    lines = [
        [
            *tokenize(text, *line.span(), clubs),
            Token(LINE_END, line.end(), line.end(), line[0].rstrip("*_ ")[-1:]),
        ]
        for line in re.finditer(r"[^\n]+", text)
        if any(map(str.isalnum, line[0]))
    ]
    counted = {int(token.numbers[0]) for line in lines for token in line if token.kind in (BULLET, ORDINAL)}
    # A list counts from 1 whatever it lists, so its numbers are the fixtures' only if they must be.
    if counted == set(fixtures) or (counted <= set(fixtures) and 1 not in counted):
        return [_numbers_as_fixtures(line) for line in lines]
    return [[token for token in line if token.kind != BULLET] for line in lines]


def _numbers_as_fixtures(line: Sequence[Token]) -> list[Token]:
    if FIXTURE in shape(line):
        return [token for token in line if token.kind not in (BULLET, ORDINAL)]
    return [replace(token, kind=FIXTURE) if token.kind in (BULLET, ORDINAL) else token for token in line]


def has_figures(tokens: Sequence[Token]) -> bool:
    """Whether there may be probabilities among these."""
    kinds = shape(tokens)
    if RANGE in kinds or any(token.is_chance for token in tokens):
        return True
    bare = kinds.count(NUMBER) >= 3 or re.fullmatch(r"-?Lw?N,?\n?", kinds) is not None
    return bare and kinds.count(WORD) <= SHORT_LINE and not says(tokens, words.STATISTICS)


def corrections(line: Sequence[Token]) -> Iterator[Token]:
    """The words that announce a change of mind. Deep inside a sentence they are mere talk."""
    kinds = shape(line)
    for place, token in enumerate(line):
        if token.word in words.CORRECTIONS:
            final_score = token.word == "final" and says(line[place + 1 : place + 3], words.SCORE_WORDS)
            leads = place < 3 or len(kinds) <= SHORT_LINE or kinds[place - 1] in ".SNMF"
            if (leads or token.word.startswith("make ")) and not final_score:
                yield token
        elif token.kind == FORMER and len(token.numbers) > 1:
            yield token
