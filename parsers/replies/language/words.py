"""Runs of tokens, and the cues that are looked for in them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import overload

from parsers.replies.language.tokens import Token

_IS_WORD = attrgetter("is_word")
_GROUP = re.compile(r"(\\.|\[[^\]]*\]|\(\?)|\(")
"""Opens a group that would capture, unless the first branch has passed over it."""


_PARENTHESES = re.compile(r"\\.|\[[^\]]*\]|(\((?:\?<?[=!])?|\))")


def _whole_words(source: str) -> str:
    """Makes a look ahead or behind stop at the edge of a word, so that `(?! a)` lets `anyone` by."""
    opened: list[str] = []

    def mended(match: re.Match[str]) -> str:
        if match[1] == ")":
            return ")(?:(?<![a-z])|(?![a-z])))" if opened.pop() in ("(?=", "(?!") else ")"
        opened.extend(filter(None, [match[1]]))
        if match[1] in ("(?<=", "(?<!"):
            return match[0] + r"\b" * source[match.end()].islower()
        return match[0] + "(" * (match[1] in ("(?=", "(?!"))

    return _PARENTHESES.sub(mended, source)


class Cue:
    """Phrases that mean one thing, parted by ` | `.

    Each is a regular expression over tokens' keys, one space between keys: `in (place|lieu) of PLAYER`.
    `_` is any one token, `^` and `$` are the ends of the run, and `{name}` splices in another cue.
    A line break is a space, unless a backslash ends the line.
    """

    def __init__(self, phrases: str, **parts: "Cue") -> None:
        source = " ".join(re.sub(r"\\\n\s*", "", phrases).split()).replace(" | ", "|").replace("_", r"\S+")
        source = source.replace("^ ", "(?<=^ )").replace(" $", "(?= $)")
        source = _whole_words(source)
        for name, part in parts.items():
            source = source.replace(f"{{{name}}}", part.source)
        self.source: str = "(?:" + _GROUP.sub(lambda match: match[1] or "(?:", source) + ")"
        self.pattern = re.compile(f" {self.source}(?= )")
        self.at_end = re.compile(f" {self.source} $")


class Words:
    """A run of tokens, which never changes. `shape` is their keys, which cues are matched against."""

    __slots__ = ("_keys", "shape", "tokens")

    def __init__(self, tokens: Iterable[Token] = (), keys: list[str] | None = None) -> None:
        self.tokens = tokens = list(tokens)
        self._keys = keys = keys or [token.key for token in tokens]
        self.shape = f" {' '.join(keys)} "

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    @overload
    def __getitem__(self, place: int) -> Token: ...
    @overload
    def __getitem__(self, place: slice) -> "Words": ...
    def __getitem__(self, place: int | slice) -> "Token | Words":
        return (
            Words(self.tokens[place], self._keys[place]) if isinstance(place, slice) else self.tokens[place]
        )

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def __repr__(self) -> str:
        return f"Words({self.shape.strip()!r})"

    def holds(self, *keys: str) -> bool:
        return not set(keys).isdisjoint(self._keys)

    def of(self, *keys: str) -> list[Token]:
        for key in keys:
            if key in self._keys:
                return [token for token in self.tokens if token.key in keys]
        return []

    def where(self, test: Callable[[Token], object]) -> "Words":
        return self._only([*filter(test, self.tokens)])

    def unbracketed(self) -> "Words":
        return self._only([token for token in self.tokens if not token.bracketed])

    def level_with(self, token: Token) -> "Words":
        """Without what stands in brackets, unless `token` does itself."""
        return self if token.bracketed else self.unbracketed()

    def without(self, others: Iterable[Token]) -> "Words":
        left_out = set(others)
        return self._only([token for token in self.tokens if token not in left_out]) if left_out else self

    def _only(self, kept: list[Token]) -> "Words":
        return self if len(kept) == len(self.tokens) else Words(kept)

    def between(self, first: Token, second: Token) -> "Words":
        return self[self.place(first) + 1 : self.place(second)]

    def count_words(self) -> int:
        return sum(map(_IS_WORD, self.tokens))

    def has(self, cue: Cue) -> bool:
        return cue.pattern.search(self.shape) is not None

    def opens(self, cue: Cue) -> bool:
        return cue.pattern.match(self.shape) is not None

    def closes(self, cue: Cue) -> bool:
        return cue.at_end.search(self.shape) is not None

    def is_just(self, cue: Cue) -> bool:
        return cue.at_end.match(self.shape) is not None

    def find_all(self, cue: Cue) -> list[range]:
        """The places of the tokens in each match."""
        first = cue.pattern.search(self.shape)
        return [*map(self._places, cue.pattern.finditer(self.shape, first.start()))] if first else []

    def find(self, cue: Cue) -> range | None:
        match = cue.pattern.search(self.shape)
        return self._places(match) if match else None

    def place(self, token: Token) -> int:
        return self.tokens.index(token)

    def before(self, token: Token, reach: int = 8) -> "Words":
        place = self.tokens.index(token)
        start = place - reach if place > reach else 0
        return Words(self.tokens[start:place], self._keys[start:place])

    def after(self, token: Token, reach: int = 8) -> "Words":
        place = self.tokens.index(token) + 1
        return Words(self.tokens[place : place + reach], self._keys[place : place + reach])

    def until(self, cue: Cue) -> "Words":
        found = self.find(cue)
        return self[: found.start] if found else self

    def split(self, cue: Cue) -> list["Words"]:
        """Parts that each begin at a match outside brackets."""
        cuts = [found.start for found in self.find_all(cue) if not self.tokens[found.start].bracketed]
        if not cuts:
            return [self]
        return [self[start:end] for start, end in pairwise([0, *cuts, len(self)]) if start < end]

    def _places(self, match: re.Match[str]) -> range:
        first = self.shape.count(" ", 0, match.start())
        return range(first, first + match[0].count(" "))
