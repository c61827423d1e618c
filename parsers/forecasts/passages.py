"""Divides a reply into passages, each about one fixture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from parsers.forecasts import words
from parsers.forecasts.clubs import Name
from parsers.forecasts.lines import SHORT_LINE, corrections, has_figures
from parsers.forecasts.mentions import Mention, Posted, Subject, find_mentions
from parsers.forecasts.tokens import MENTION, NUMBER, SCORE, STOP, WORD, Token, says, shape

FEW_WORDS = 3
UNCLEAR = "I cannot tell which fixture it is for"


@dataclass
class Passage:
    subject: Subject
    mention: Mention | None = None
    tokens: list[Token] = field(default_factory=list)
    has_figures: bool = False
    suspects: set[int] = field(default_factory=set)
    """The fixtures that it may be about, where its subject is not clear."""
    amends: bool = False


@dataclass
class _Named:
    """A mention, and where it begins among its line's tokens."""

    place: int
    mention: Mention


def divide(lines: Sequence[Sequence[Token]], posted: Posted) -> list[Passage]:
    divider = _Divider(posted)
    for line in lines:
        divider.take(line)
    return divider.passages


class _Divider:
    def __init__(self, posted: Posted) -> None:
        self._posted = posted
        only = next(iter(posted.sides)) if len(posted.sides) == 1 else None
        self.passages = [Passage(Subject(only, fault="" if only else UNCLEAR))]
        self._in_passing: Subject | None = None
        self._correcting = False
        self._with_figures: set[int | None] = set()

    def take(self, line: Sequence[Token]) -> None:
        tokens, named = _mentions_in(line)
        self._correcting |= any(corrections(line))
        if not named:
            self._take_unnamed(tokens)
        elif has_figures(tokens):
            self._take_cards(tokens, named)
        else:
            self._take_heading(tokens, named)
        if has_figures(tokens):
            self._correcting = False

    def _take_heading(self, tokens: Sequence[Token], named: Sequence[_Named]) -> None:
        subjects = [self._posted.subject(it.mention) for it in named]
        numbers = {subject.number for subject in subjects if subject.number}
        if not self._is_heading(tokens, named[0]):
            self._note(subjects[-1])
        elif len(numbers) > 1 and (_is_terse(tokens) or says(tokens, words.WITHDRAWALS)):
            self._start(Passage(Subject(None, fault=UNCLEAR), named[0].mention, suspects=numbers))
        else:
            self._open(named[0].mention)
        self._add(tokens)

    def _is_heading(self, tokens: Sequence[Token], named: _Named) -> bool:
        if named.mention.number is None and self._posted.subject(named.mention).fault:
            # "Saka vs Cucurella will decide it" is talk, and so is a past match.
            return _is_terse(tokens)
        leads = WORD not in shape(tokens[: named.place]) or _is_terse(tokens)
        announces = tokens[-1].text == ":" or says(tokens, words.CORRECTIONS)
        predicts = SCORE in shape(tokens) and not says(tokens, words.PAST)
        return leads or announces or predicts or self.passages[-1].subject.number is None

    def _take_unnamed(self, tokens: Sequence[Token]) -> None:
        current = self.passages[-1]
        clubs = {club for token in tokens for club in token.clubs}
        if clubs.isdisjoint(self._posted.sides.get(current.subject.number or 0, ())):
            self._look_elsewhere(tokens, clubs)
        elif (implied := self._implied(tokens)) and implied.number != current.subject.number:
            self._follow(implied, tokens)
        self._add(tokens)

    def _look_elsewhere(self, tokens: Sequence[Token], clubs: set[Name]) -> None:
        """A line that names neither club of the passage continues it, unless something speaks against."""
        current, figures = self.passages[-1], has_figures(tokens)
        suspects = {number for number, sides in self._posted.sides.items() if clubs.intersection(sides)}
        amends = self._correcting and current.has_figures and len(self._with_figures) > 1
        if implied := self._implied(tokens):
            self._follow(implied, tokens)
        elif amends and (figures or SCORE in shape(tokens)):
            self._start(Passage(Subject(None, fault=UNCLEAR), suspects=suspects, amends=True))
        elif clubs and current.has_figures and sum(token.is_chance for token in tokens) >= 3:
            self._start(Passage(Subject(None, fault=UNCLEAR), suspects=suspects))
        elif figures and self._in_passing:
            # Numbers after talk of another match are its own only if the match before has had its numbers.
            doubtful = replace(current.subject, fault=UNCLEAR)
            self._start(Passage(self._in_passing if current.has_figures else doubtful))
        elif clubs and _is_terse(tokens):
            self._in_passing = Subject(None, fault=UNCLEAR)

    def _implied(self, tokens: Sequence[Token]) -> Subject | None:
        implied = self._posted.implied_by(tokens)
        if len(implied) != 1:
            return None
        number, first = implied.pop(), next(token.clubs for token in tokens if token.clubs)
        return Subject(number, turned=self._posted.sides[number][0] not in first)

    def _follow(self, implied: Subject, tokens: Sequence[Token]) -> None:
        """Both clubs of another fixture stand in the line, though not as a pairing."""
        current = self.passages[-1]
        if current.mention and not current.has_figures and len(current.tokens) <= SHORT_LINE:
            if has_figures(tokens) and not says(tokens, words.STATISTICS):
                current.subject = replace(current.subject, fault=current.subject.fault or UNCLEAR)
            else:
                self._note(implied)
        elif has_figures(tokens) or (_is_terse(tokens) and (current.has_figures or not current.mention)):
            self._start(Passage(implied))
        else:
            self._note(implied)

    def _take_cards(self, tokens: Sequence[Token], named: Sequence[_Named]) -> None:
        edges = [0, *(it.place for it in named[1:]), len(tokens)]
        pieces = [tokens[start:end] for start, end in pairwise(edges)]
        filled = [has_figures(piece) for piece in pieces]
        last = max((index for index, full in enumerate(filled) if full), default=0)
        if len(named) > 1 and (has_figures(tokens[: named[0].place]) or not all(filled[:last])):
            suspects = {number for it in named if (number := self._posted.subject(it.mention).number)}
            self._start(Passage(Subject(None, fault=UNCLEAR), named[0].mention, suspects=suspects))
            self._add(tokens)
            return
        for index, (it, piece) in enumerate(zip(named, pieces, strict=True)):
            if index > last:
                self._check_afterword(it.mention, pieces[index - 1])
            elif not (self._is_aside(it.mention) and has_figures(tokens[: it.place if index == 0 else 0])):
                self._open(it.mention)
            self._add(piece)

    def _is_aside(self, mention: Mention) -> bool:
        """A pairing of no known club, such as two players."""
        return mention.sides is not None and mention.number is None and not any(mention.sides)

    def _check_afterword(self, mention: Mention, before: Sequence[Token]) -> None:
        """Clubs right after a card's numbers are that card's, and must agree with its number."""
        current = self.passages[-1]
        joined = current.mention and current.mention.with_(mention)
        if joined and before[-1].kind not in (WORD, STOP) and not self._is_aside(mention):
            current.mention, current.subject = joined, self._posted.subject(joined)

    def _open(self, mention: Mention) -> None:
        current = self.passages[-1]
        subject = self._posted.subject(mention)
        bare_heading = not current.has_figures and len(current.tokens) <= SHORT_LINE and not current.suspects
        joined = current.mention and current.mention.with_(mention)
        if joined and bare_heading and (mention.sides or subject.number == current.subject.number):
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
        current = self.passages[-1]
        current.tokens += tokens
        if has_figures(tokens):
            current.has_figures = True
            self._with_figures.add(current.subject.number)


def _is_terse(tokens: Sequence[Token]) -> bool:
    return shape(tokens).count(WORD) <= FEW_WORDS and not says(tokens, words.PAST)


def _mentions_in(line: Sequence[Token]) -> tuple[list[Token], list[_Named]]:
    """A number and the clubs beside it are one mention."""
    tokens: list[Token] = []
    named: list[_Named] = []
    for token, mention in find_mentions(line):
        if mention:
            between = shape(tokens[named[-1].place :]) if named else NUMBER
            near = NUMBER not in between and between.count(WORD) <= FEW_WORDS and between.count(MENTION) == 1
            if near and (joined := named[-1].mention.with_(mention)):
                named[-1].mention = joined
            else:
                named.append(_Named(len(tokens), mention))
        tokens.append(token)
    return tokens, named
