"""Finds clubs by any of their names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from parsers.forecasts.club_names import CLUBS, ORDINARY_WORDS
from parsers.names.folding import fold, name_words
from relay.fixtures.model import Fixture

Name = tuple[str, ...]
LONGEST_NAME = 5


def _name(written: str) -> Name:
    return tuple(name_words(written))


@cache
def _known() -> tuple[dict[Name, Name], dict[Name, set[Name]], set[Name]]:
    """Sure names and loose names, each with whom it stands for, and the names that need capitals."""
    sure: dict[Name, Name] = {}
    loose: dict[Name, set[Name]] = defaultdict(set)
    codes: set[Name] = set()
    for line in CLUBS.strip().splitlines():
        names, _, shared = line.partition(" ~ ")
        first, *others = names.split(", ")
        sure |= dict.fromkeys(map(_name, (first, *others)), _name(first))
        codes.update(_name(other) for other in others if other.isupper())
        for other in filter(None, shared.split(", ")):
            loose[_name(other)].add(_name(first))
    return sure, dict(loose), codes


def club_of(listed: str) -> Name:
    """The one name under which a club of the catalogue is compared."""
    return _known()[0].get(_name(listed), _name(listed))


class Clubs:
    """Clubs that were not posted are known too, so that Oxford United is never taken for United."""

    def __init__(self, fixtures: Iterable[Fixture]) -> None:
        sure, loose, self._codes = _known()
        self._sure, self._loose = dict(sure), {name: set(clubs) for name, clubs in loose.items()}
        for listed in (side for fixture in fixtures for side in (fixture.home, fixture.away)):
            if (name := _name(listed)) not in sure:
                self._sure[name] = name
                for word in (word for word in name if len(word) > 3 and not word.isdigit()):
                    self._loose.setdefault((word,), set()).add(name)
        self._first_words = {name[0] for name in (*self._sure, *self._loose) if name}

    def may_begin(self, word: str) -> bool:
        return word in self._first_words

    def at_start_of(self, written: Sequence[str]) -> tuple[int, frozenset[Name]]:
        """How many of these words name a club, and the clubs that they can mean."""
        words = tuple(map(fold, written))
        for size in range(len(words), 0, -1):
            for name in (words[:size], (*words[: size - 1], words[size - 1].removesuffix("s"))):
                if clubs := self._meant(name, written[0]):
                    return size, clubs
        return 0, frozenset()

    def _meant(self, name: Name, first: str) -> frozenset[Name]:
        if name in self._codes and not first.isupper():
            return frozenset()
        if first.islower() and (name not in self._sure or " ".join(name) in ORDINARY_WORDS):
            return frozenset()
        return frozenset({self._sure[name]} if name in self._sure else self._loose.get(name, ()))
