"""Whether a roster can fill a legal lineup, by Hall's marriage theorem.

Some slot stays empty exactly when a set of slots has fewer eligible players than it has places.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from relay.basics import Player
from relay.sports import Sport

# The positions that each slot takes.
Slots: TypeAlias = tuple[tuple[str, ...], ...]


class Coverage:
    def __init__(self, slots: Slots) -> None:
        self._places: dict[frozenset[str], int] = {}
        for group, places in _slot_groups(slots):
            self._places[group] = max(places, self._places.get(group, 0))

    @staticmethod
    def of(sport: Sport) -> "Coverage":
        return _coverage(tuple(sport.positions_for(slot) for slot in sport.slots))

    def shortfall(self, roster: Iterable[Player], swaps: Iterable[tuple[Player, Player]] = ()) -> int:
        """How many slots cannot be filled, at worst, if any of the (add, drop) swaps take place."""
        held = Counter(player.positions for player in roster)
        pending = [(add.positions, drop.positions) for add, drop in swaps]

        def eligible(group: frozenset[str]) -> int:
            now = sum(count for positions, count in held.items() if not group.isdisjoint(positions))
            return now - sum(group.isdisjoint(add) and not group.isdisjoint(drop) for add, drop in pending)

        return max(0, *(places - eligible(group) for group, places in self._places.items()))


_coverage = lru_cache(maxsize=16)(Coverage)


def _slot_groups(slots: Slots) -> Iterator[tuple[frozenset[str], int]]:
    """For each set of kinds of slot: the positions that it takes, and its number of places."""
    places = Counter(slots)
    for size in range(1, len(places) + 1):
        for kinds in combinations(places, size):
            yield frozenset().union(*kinds), sum(places[kind] for kind in kinds)
