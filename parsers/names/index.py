"""Every written form of every player, built once for a pool."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from parsers.names.clubs import CLUBS
from parsers.names.folding import SUFFIXES, name_words
from parsers.names.given import GIVEN_NAMES, same_given_name
from parsers.names.nicknames import NICKNAMES
from relay.basics import Player, PlayerId

DEFENCE_POSITIONS = frozenset({"DST", "D/ST", "DEF"})

Forms = dict[str, tuple[PlayerId, ...]]


@dataclass(frozen=True, slots=True)
class Name:
    """Whom some words may mean.

    `players` fit best, as by surname; `others` fit less well, as by first name. A `full` name stands
    without the help of a roster. A `doubtful` one fits nobody, and `players` are then near misses.
    """

    players: tuple[PlayerId, ...] = ()
    others: tuple[PlayerId, ...] = ()
    full: bool = False
    doubtful: bool = False

    @property
    def everyone(self) -> tuple[PlayerId, ...]:
        return self.players + self.others


class NameIndex:
    """Keys are folded words run together, so that `Cee Dee` and `CeeDee` are one key."""

    def __init__(self, sport: str, players: Iterable[Player], nicknames: Mapping[str, str]) -> None:
        self.players = {player.id: player for player in players}
        self.full: Forms = defaultdict(tuple)
        self.surnames: Forms = defaultdict(tuple)
        self.first_names: Forms = defaultdict(tuple)
        self.initials: Forms = defaultdict(tuple)
        self.nicknames: Forms = defaultdict(tuple)
        self.clubs: dict[str, tuple[str, ...]] = defaultdict(tuple)
        self.club_codes: dict[str, tuple[str, ...]] = {}
        self.defences: dict[str, PlayerId] = {}
        self._given: dict[PlayerId, str] = {}

        self._add_clubs(sport)
        for player in self.players.values():
            if DEFENCE_POSITIONS.intersection(player.positions):
                self._add_defence(player)
            else:
                self._add_person(player)
        self._add_nicknames(NICKNAMES.get(sport, {}), nicknames)
        self._keys = sorted({*self.full, *self.surnames, *self.first_names, *self.nicknames, *self.clubs})
        self._surname_keys = list(self.surnames)

    def begins_a_key(self, prefix: str) -> bool:
        place = bisect_left(self._keys, prefix)
        return place < len(self._keys) and self._keys[place].startswith(prefix)

    def is_given_name(self, word: str) -> bool:
        return word in self.first_names or word in GIVEN_NAMES

    def called(self, given: str, surname: str) -> tuple[PlayerId, ...]:
        """Those of this surname whose first name `given` is an initial, a short form or a slip of."""
        return tuple(p for p in self.surnames.get(surname, ()) if same_given_name(given, self._given[p]))

    def misspelt(self, given: str, surname: str) -> tuple[PlayerId, ...]:
        """Those whose surname is a slip away and whose first name fits."""
        slips = 2 if len(surname) > 6 else 1
        near = _near(surname, self._surname_keys, slips) if len(surname) > 3 else []
        return tuple(player for key in near for player in self.called(given, key))

    def near_surname(self, word: str) -> tuple[PlayerId, ...]:
        near = _near(word, self._surname_keys, 2 if len(word) > 8 else 1) if len(word) > 5 else []
        return tuple(player for key in near if key[0] == word[0] for player in self.surnames[key])

    def _add_person(self, player: Player) -> None:
        parts = [words for part in player.name.split() if (words := name_words(part))]
        while len(parts) > 2 and parts[-1][0] in SUFFIXES:
            parts.pop()
        if not parts:
            return
        given, family = "".join(parts[0]), [word for part in parts[1:] for word in part]
        self._given[player.id] = given
        self.full[given + "".join(family)] += (player.id,)
        if not family:
            return
        self.surnames["".join(family)] += (player.id,)
        self.first_names[given] += (player.id,)
        if len(family) > 1:
            # Half of a double surname is as weak a sign as a first name.
            for half in dict.fromkeys(word for word in family if len(word) > 3):
                self.first_names[half] += (player.id,)
        letters = "".join(word[0] for word in name_words(player.name))
        for form in dict.fromkeys((letters, given + family[0][0] if len(given) == 2 else letters)):
            self.initials[form] += (player.id,)

    def _add_clubs(self, sport: str) -> None:
        for codes, names in CLUBS.get(sport, {}).items():
            spellings = tuple(codes.split())
            self.club_codes.update({code.lower(): spellings for code in spellings})
            cities, mascots = (["".join(name_words(n)) for n in side.split(",")] for side in names.split(":"))
            places = (*cities, *(code.lower() for code in spellings))
            for key in {*cities, *mascots, *(place + mascot for place in places for mascot in mascots)}:
                self.clubs[key] += spellings
        for player in self.players.values():
            if player.pro_team:
                self.club_codes.setdefault(player.pro_team.lower(), (player.pro_team,))

    def _add_defence(self, player: Player) -> None:
        club = player.pro_team or player.id
        self.defences[club] = player.id
        words = [w for w in name_words(player.name) if w not in ("d", "st", "dst", "def", "defense")]
        if (key := "".join(words)) and club not in self.clubs[key]:
            self.clubs[key] += (club,)

    def _add_nicknames(self, known: Mapping[str, str], configured: Mapping[str, str]) -> None:
        for name, nicknames in known.items():
            for nickname in nicknames.split(","):
                self.nicknames["".join(name_words(nickname))] += self._named(name)
        for nickname, name in configured.items():
            meant = (name,) if name in self.players else self._named(name)
            self.nicknames["".join(name_words(nickname))] = meant
        self.nicknames = {key: players for key, players in self.nicknames.items() if key and players}

    def _named(self, name: str) -> tuple[PlayerId, ...]:
        key = "".join(word for word in name_words(name) if word not in SUFFIXES)
        defences = (p for p in self.defences.values() if "".join(name_words(self.players[p].name)) == key)
        return self.full.get(key) or tuple(defences)


def _near(word: str, keys: list[str], slips: int) -> list[str]:
    return [key for key, _, _ in process.extract(word, keys, scorer=OSA.distance, score_cutoff=slips)]
