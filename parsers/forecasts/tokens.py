"""A line into tokens. Each kind is one character, so that a run of tokens can be matched as a pattern."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from parsers.forecasts import words
from parsers.forecasts.clubs import LONGEST_NAME, Clubs, Name
from parsers.names.folding import fold

FIXTURE, ORDINAL, BULLET = "F", "f", "b"  # F12; match 12; a list's "12."
MENTION, CLUB, LABEL, NUMBER, SCORE = "M", "C", "L", "N", "S"
RANGE, FORMER, DATE = "R", "O", "t"  # 45-50%; was 48%; 16/08/2025
WORD, DASH, COMMA, STOP, LINE_END = "w", "-", ",", ".", "\n"


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    start: int
    end: int
    text: str = ""
    word: str = ""
    numbers: tuple[Decimal, ...] = ()
    clubs: frozenset[Name] = frozenset()
    outcome: int | None = None

    @property
    def percent(self) -> bool:
        return self.text.endswith(("%", "cent"))

    @property
    def is_chance(self) -> bool:
        """Whether it is written as only a probability would be."""
        return self.kind == NUMBER and (self.percent or 0 < self.numbers[0] < 1)


def shape(tokens: Iterable[Token]) -> str:
    return "".join(token.kind for token in tokens)


def says(tokens: Iterable[Token], vocabulary: frozenset[str]) -> bool:
    return any(token.word in vocabulary for token in tokens)


def split(tokens: Sequence[Token], kinds: str) -> Iterator[Sequence[Token]]:
    """The runs between tokens of these kinds."""
    for run in re.finditer(f"[^{re.escape(kinds)}]+", shape(tokens)):
        yield tokens[run.start() : run.end()]


_DASH = "[-‐‑‒–—]"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DECIMAL = r"(?:(?<![\d,])(?:0,\d{1,3}(?!,\d)|\d\d?,\d(?= ?%))|\d{1,9}(?:\.\d{1,20})?|(?<!\w)\.\d{1,20})"
_PATTERNS = {
    "fixture": r"(?<![^\W_])(?:f-?|(?-i:F )|fixture(?:[ _](?:id|no|number))?[ #:.*\"=]{0,6})"
    r"\d{1,5}(?![\d%]|\.\d)",
    "ordinal": r"(?:\b(?:match|game|id)[ #:*\"]{1,6}|#)\d{1,5}(?![\d%/-]|\.\d| ?%)",
    "former": r"\b(?:was|previously|originally|from|instead of|rather than|not):? (?:\d|\.\d)"
    r"(?:[\d.%/, –-]{0,40}[\d%])?",
    "date": r"\d{4}[-/]\d\d(?:[-/]\d\d)?(?:T[\d:]{5,8}Z?)?|\d\d?/\d\d?/\d{4}|\d\d?:\d\d(?![\d:%])"
    rf"|\d\d?(?:st|nd|rd|th)\b|\d\d? {_MONTH}\b|\b(?:19|20)\d\d\b",
    "skip": r"\b1 ?[-/]?x[-/]? ?2\b|(?<![\d.])\d-\d(?:-\d){1,3}(?![\d%])",
    "chain": rf"{_DECIMAL}%?(?P<link> ?(?:{_DASH}|:) ?){_DECIMAL}%?(?P=link){_DECIMAL}%?"
    rf"(?![\d%]|\.\d|{_DASH}\d|:\d)",
    "score": rf"(?:10|\d) ?(?:{_DASH}|:|x) ?(?:10|\d)(?![\d%]|\.\d| %)|[\[(]\d, ?\d[\])]",
    "range": rf"{_DECIMAL}(?:%?{_DASH}| to ){_DECIMAL} ?%|(?:[<>≤≥] ?|(?<=[\d%] )-|(?<=%, )-){_DECIMAL} ?%",
    "number": rf"{_DECIMAL}(?: ?(?:%|per ?cent\b))?",
    "word": r"h2h|make (?:it|that)\b|e\.g\.|[^\W\d_]+(?:['’][^\W\d_]+)?|@",
    "dash": _DASH,
    "comma": r"[,;|/\t·•]",
    "stop": r"[.!?](?!\w)",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()), re.IGNORECASE)
_KINDS = {
    "fixture": FIXTURE,
    "ordinal": ORDINAL,
    "former": FORMER,
    "date": DATE,
    "score": SCORE,
    "range": RANGE,
    "number": NUMBER,
    "dash": DASH,
    "comma": COMMA,
    "stop": STOP,
}
_FIGURE = re.compile(_DECIMAL)
_BULLET = re.compile(r"[ \t>*#_-]{0,12}(\d{1,5})[.):][*_]{0,2} ")
_ONE_X_TWO = re.compile(r"(?i)(?<![\w.])x[*)]{0,2} ?[:=(]")
_SIDE_DIGIT = re.compile(r"[*)]{0,2} ?[:=(] ?(?!\d(?![\d.%]))")
_ABBREVIATIONS = frozenset({"v", "vs", "approx", "prob", "man", "sheff", "nottm", "st"})


def tokenize(text: str, start: int, end: int, clubs: Clubs) -> list[Token]:
    """The tokens of the line `text[start:end]`."""
    found: list[Token] = []
    digits_label = _ONE_X_TWO.search(text, start, end) is not None
    if not digits_label and (bullet := _BULLET.match(text, start, end)):
        found.append(Token(BULLET, *bullet.span(1), numbers=(Decimal(bullet[1]),)))
        start = bullet.end()
    while match := _TOKEN.search(text, start, end):
        start = match.end()
        if digits_label and match[0][0] in "12" and _SIDE_DIGIT.match(text, match.start() + 1, end):
            start = match.start() + 1
            side = words.HOME if match[0][0] == "1" else words.AWAY
            found.append(Token(LABEL, match.start(), start, outcome=side))
        elif not (match[0] == "." and found and found[-1].word in _ABBREVIATIONS):
            found += _tokens_of(match)
    return _labelled(list(_with_clubs(found, clubs)), text)


def _tokens_of(match: re.Match[str]) -> Iterator[Token]:
    name = match.lastgroup or ""
    if name == "word":
        yield Token(WORD, *match.span(), match[0], fold(match[0]))
    elif name == "chain":
        for figure in _FIGURE.finditer(match.string, *match.span()):
            written = figure[0] + "%" * ("%" in match[0])
            yield Token(NUMBER, *figure.span(), written, numbers=_figures(figure[0]))
    elif name in ("fixture", "ordinal", "score"):
        numbers = tuple(map(Decimal, re.findall(r"\d+", match[0])))
        yield Token(_KINDS[name], *match.span(), match[0], numbers=numbers)
    elif name in _KINDS:
        yield Token(_KINDS[name], *match.span(), match[0].lower(), numbers=_figures(match[0]))


def _figures(written: str) -> tuple[Decimal, ...]:
    return tuple(Decimal(figure.replace(",", ".")) for figure in _FIGURE.findall(written))


def _with_clubs(tokens: Sequence[Token], clubs: Clubs) -> Iterator[Token]:
    place = 0
    while place < len(tokens):
        token, size = tokens[place], 1
        if token.kind == WORD and (clubs.may_begin(token.word) or clubs.may_begin(token.word[:-1])):
            ahead = _name_parts(tokens, place)
            length, meant = clubs.at_start_of([tokens[index].text for index in ahead])
            if meant:
                size = ahead[length - 1] - place + 1
                token = Token(CLUB, token.start, tokens[place + size - 1].end, token.text, clubs=meant)
        yield token
        place += size


def _name_parts(tokens: Sequence[Token], place: int) -> list[int]:
    """The places of the words that may make up one name. A hyphen may join them."""
    parts: list[int] = []
    for index in range(place, min(len(tokens), place + LONGEST_NAME + 1)):
        if tokens[index].kind == WORD:
            parts.append(index)
        elif tokens[index].kind != DASH or tokens[index].start != tokens[index - 1].end:
            break
    return parts


def _labelled(tokens: Sequence[Token], text: str) -> list[Token]:
    """Marks the names of outcomes. A lone letter is one only beside its fellows, or before a colon."""
    lettered = {"h", "a"} <= {token.word for token in tokens}
    marked = []
    for token in tokens:
        outcome = words.OUTCOMES.get(token.word)
        keyed = text[token.end : token.end + 4].lstrip('*") ').startswith((":", "="))
        if token.word in words.LETTERS and (lettered or keyed or token.word == "x"):
            outcome = words.LETTERS[token.word]
        marked.append(token if outcome is None else replace(token, kind=LABEL, outcome=outcome))
    return marked
