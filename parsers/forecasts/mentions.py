"""Finds where a line names a fixture, by number or by its clubs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from parsers.forecasts import words
from parsers.forecasts.clubs import Name, club_of
from parsers.forecasts.tokens import CLUB, DASH, FIXTURE, LABEL, MENTION, ORDINAL, WORD, Token
from relay.fixtures.model import Fixture

_PAIRING = re.compile(r"[CW]W{0,2}?(?:L(?:v|@)[CW]L|t?v[CW])|CW?[-@]C")
_MOST_CLUBS = 6


@dataclass(frozen=True, slots=True)
class Mention:
    """`sides` are as written, and a side is empty where its name is not known."""

    number: int | None = None
    sides: tuple[frozenset[Name], frozenset[Name]] | None = None
    visiting: bool = False
    """Written as `Chelsea at Arsenal`, which says who is at home."""

    def with_(self, other: "Mention") -> "Mention | None":
        """The two as one, if one has the number and the other the clubs."""
        if self.sides is None and other.sides and other.number is None:
            return replace(other, number=self.number)
        if self.number is None and self.sides and other.sides is None:
            return replace(self, number=other.number)
        return None


@dataclass(frozen=True, slots=True)
class Subject:
    """The fixture that a mention means. With a `fault`, cards under it are asked about."""

    number: int | None
    turned: bool = False
    """The away club was named first."""
    venue_clear: bool = True
    fault: str = ""


class Posted:
    def __init__(self, fixtures: Mapping[int, Fixture]) -> None:
        self.sides = {number: (club_of(it.home), club_of(it.away)) for number, it in fixtures.items()}
        self._by_pair: dict[tuple[Name, Name], list[int]] = {}
        for number, pair in self.sides.items():
            self._by_pair.setdefault(pair, []).append(number)

    def between(self, home: frozenset[Name], away: frozenset[Name]) -> list[int]:
        return [number for one in home for other in away for number in self._by_pair.get((one, other), ())]

    def implied_by(self, tokens: Sequence[Token]) -> set[int]:
        """The fixtures of which both clubs stand somewhere in these tokens."""
        named = list(dict.fromkeys(token.clubs for token in tokens if token.kind == CLUB))[:_MOST_CLUBS]
        return {n for one in named for other in named if one != other for n in self.between(one, other)}

    def subject(self, mention: Mention) -> Subject:
        if mention.number is not None and mention.number not in self.sides:
            return Subject(None, fault=f"F{mention.number} is not among the fixtures that are open")
        if mention.sides is None:
            return Subject(
                mention.number, fault="" if mention.number else "I cannot tell which fixture it is"
            )
        first, second = mention.sides
        if mention.number is not None:
            return self._checked(mention.number, first, second, mention.visiting)
        straight, turned = self.between(first, second), self.between(second, first)
        found = (turned or straight) if mention.visiting else (straight or turned)
        if len(found) != 1:
            return Subject(None, fault="its clubs are not those of one open fixture")
        return self._checked(found[0], first, second, mention.visiting)

    def _checked(
        self, number: int, first: frozenset[Name], second: frozenset[Name], visiting: bool
    ) -> Subject:
        home, away = self.sides[number]
        if (not first or home in first) and (not second or away in second) and (first or second):
            return Subject(number, venue_clear=not visiting)
        if (not first or away in first) and (not second or home in second) and (first or second):
            return Subject(number, turned=True, venue_clear=visiting)
        return Subject(number, fault="you named other clubs beside its number")


def find_mentions(tokens: Sequence[Token]) -> Iterator[tuple[Token, Mention | None]]:
    """The line's tokens, with each mention made into one token."""
    place = 0
    for pairing in _PAIRING.finditer("".join(map(_part, tokens))):
        parts = tokens[pairing.start() : pairing.end()]
        yield from map(_numbered, tokens[place : pairing.start()])
        place = pairing.end()
        last = parts[-2] if parts[-1].kind == LABEL else parts[-1]
        first = next((part for part in parts if part.kind == CLUB and part is not last), parts[0])
        mention = Mention(sides=(first.clubs, last.clubs), visiting="@" in pairing[0])
        yield Token(MENTION, parts[0].start, parts[-1].end), mention
    yield from map(_numbered, tokens[place:])


def _numbered(token: Token) -> tuple[Token, Mention | None]:
    if token.kind not in (FIXTURE, ORDINAL):
        return token, None
    return replace(token, kind=MENTION), Mention(int(token.numbers[0]) if token.kind == FIXTURE else None)


def _part(token: Token) -> str:
    """A token's part in a pairing. `W` is a word with a capital, which may be a club that is not known."""
    if token.word in words.VERSUS:
        return "v" if token.word in ("v", "vs", "versus") else DASH
    if token.word in words.VISITS:
        return "@"
    return "W" if token.kind == WORD and token.text[0].isupper() else token.kind
