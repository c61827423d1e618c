"""Divides a reply into passages, each about one fixture."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from parsers.forecasts import words
from parsers.forecasts.clubs import Clubs
from parsers.forecasts.mentions import MENTION, Mention, Posted, Subject, find_mentions
from parsers.forecasts.tokens import (
    BULLET,
    FIXTURE,
    LINE_END,
    NUMBER,
    ORDINAL,
    RANGE,
    SCORE,
    STOP,
    WORD,
    Token,
    says,
    shape,
    tokenize,
)
from relay.fixtures.model import Fixture

LEAD_IN = 3
"""A fixture that is named after more words than this, and given no numbers, is named in passing."""
SHORT_LINE = 8
_UNCLEAR = "I cannot tell which fixture it is for"


@dataclass
class Passage:
    subject: Subject
    mention: Mention | None = None
    tokens: list[Token] = field(default_factory=list)
    has_figures: bool = False


@dataclass
class _Named:
    """A mention, and where it begins among its line's tokens."""

    place: int
    mention: Mention


def read_lines(text: str, fixtures: Mapping[int, Fixture]) -> list[list[Token]]:
    clubs = Clubs(fixtures.values())
    lines = [
        [
            *tokenize(text, *line.span(), clubs),
            Token(LINE_END, line.end(), line.end(), line[0].rstrip("*_ ")[-1:]),
        ]
        for line in re.finditer(r"[^\n]+", text)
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
    return (
        RANGE in kinds
        or any(token.is_chance for token in tokens)
        or (
            kinds.count(NUMBER) >= 3
            and kinds.count(WORD) <= SHORT_LINE
            and not says(tokens, words.STATISTICS)
        )
    )


def divide(lines: Sequence[Sequence[Token]], posted: Posted) -> list[Passage]:
    divider = _Divider(posted)
    for line in lines:
        divider.take(line)
    return divider.passages


class _Divider:
    def __init__(self, posted: Posted) -> None:
        self._posted = posted
        only = next(iter(posted.sides)) if len(posted.sides) == 1 else None
        self.passages = [Passage(Subject(only, fault="" if only else _UNCLEAR))]
        self._in_passing: Subject | None = None

    def take(self, line: Sequence[Token]) -> None:
        tokens, named = _mentions_in(line)
        if not named:
            self._take_unnamed(tokens)
        elif has_figures(tokens):
            self._take_cards(tokens, named)
        elif self._is_heading(tokens, named[0]):
            self._open(named[0].mention)
            self._add(tokens)
        else:
            self._note(self._posted.subject(named[-1].mention))
            self._add(tokens)

    def _is_heading(self, tokens: Sequence[Token], named: _Named) -> bool:
        lead = shape(tokens[: named.place]).count(WORD)
        if named.mention.number is None and self._posted.subject(named.mention).fault:
            # "Saka vs Cucurella will decide it" is talk, and so is a past match.
            return shape(tokens).count(WORD) <= LEAD_IN and not says(tokens, words.PAST)
        announces = tokens[-1].text == ":" or says(tokens, words.CORRECTIONS) or SCORE in shape(tokens)
        return lead <= LEAD_IN or announces or self.passages[-1].subject.number is None

    def _take_unnamed(self, tokens: Sequence[Token]) -> None:
        implied, current = self._posted.implied_by(tokens), self.passages[-1]
        figures = has_figures(tokens)
        if len(implied) == 1 and current.subject.number not in implied:
            subject = Subject(implied.pop())
            terse = shape(tokens).count(WORD) <= LEAD_IN and not says(tokens, words.PAST)
            if (figures or terse) and not (
                current.subject.fault and current.mention and not current.has_figures
            ):
                self._start(Passage(self._as_named(subject, tokens)))
            else:
                self._note(subject)
        elif figures and self._in_passing and not implied:
            # Numbers after talk of another match: its own only if the match before has had its numbers.
            doubtful = replace(current.subject, fault=_UNCLEAR)
            self._start(Passage(self._in_passing if current.has_figures else doubtful))
        self._add(tokens)

    def _as_named(self, subject: Subject, tokens: Sequence[Token]) -> Subject:
        first = next(token.clubs for token in tokens if token.clubs)
        turned = subject.number is not None and self._posted.sides[subject.number][0] not in first
        return replace(subject, turned=turned)

    def _take_cards(self, tokens: Sequence[Token], named: Sequence[_Named]) -> None:
        edges = [0, *(it.place for it in named[1:]), len(tokens)]
        pieces = [tokens[start:end] for start, end in zip(edges, edges[1:], strict=False)]
        filled = [has_figures(piece) for piece in pieces]
        last = max((index for index, full in enumerate(filled) if full), default=0)
        figures_first = has_figures(tokens[: named[0].place])
        muddled = len(named) > 1 and (figures_first or not all(filled[:last]))
        for index, (it, piece) in enumerate(zip(named, pieces, strict=True)):
            subject = self._posted.subject(it.mention)
            if index > last:
                self._check_afterword(it.mention, subject, pieces[index - 1])
            elif not (figures_first and subject.fault and it.mention.number is None and index == last):
                self._open(it.mention)
            if muddled:
                self.passages[-1].subject = replace(self.passages[-1].subject, fault=_UNCLEAR)
            self._add(piece)

    def _check_afterword(self, mention: Mention, subject: Subject, before: Sequence[Token]) -> None:
        """Clubs right after a card's numbers are that card's, and must agree with its number."""
        current = self.passages[-1]
        joined = current.mention and current.mention.with_(mention)
        if joined and before[-1].kind not in (WORD, STOP):
            current.mention, current.subject = joined, self._posted.subject(joined)

    def _open(self, mention: Mention) -> None:
        current = self.passages[-1]
        subject = self._posted.subject(mention)
        bare_heading = not current.has_figures and len(current.tokens) <= SHORT_LINE
        joined = current.mention and current.mention.with_(mention)
        if joined and bare_heading:
            current.mention, current.subject = joined, self._posted.subject(joined)
        elif mention.sides is None and subject.number and subject.number == current.subject.number:
            self._start(Passage(subject if current.has_figures else current.subject, mention))
        else:
            self._start(Passage(subject, mention))

    def _start(self, passage: Passage) -> None:
        self.passages.append(passage)
        self._in_passing = None

    def _note(self, subject: Subject) -> None:
        if subject.number not in (None, self.passages[-1].subject.number):
            self._in_passing = subject

    def _add(self, tokens: Sequence[Token]) -> None:
        self.passages[-1].tokens += tokens
        self.passages[-1].has_figures |= has_figures(tokens)


def _mentions_in(line: Sequence[Token]) -> tuple[list[Token], list[_Named]]:
    """A number and the clubs beside it are one mention."""
    tokens: list[Token] = []
    named: list[_Named] = []
    for token, mention in find_mentions(line):
        if mention:
            between = shape(tokens[named[-1].place :]) if named else NUMBER
            near = NUMBER not in between and between.count(WORD) <= LEAD_IN and between.count(MENTION) == 1
            if near and (joined := named[-1].mention.with_(mention)):
                named[-1].mention = joined
            else:
                named.append(_Named(len(tokens), mention))
        tokens.append(token)
    return tokens, named
