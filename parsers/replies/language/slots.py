"""The words for slots and positions."""

import re

from relay.sports import Sport

_NAMES = {
    "nfl": {
        "QB": "quarterback, under center, signal caller, takes the snaps",
        "RB": "running back, backfield, tailback, halfback, backs",
        "WR": "wide receiver, receiver, wideout, wide out, out wide, split wide",
        "TE": "tight end",
        "FLEX": "flx, wrt, rb wr te, wr rb te",
        "K": "kicker, pk, kicks, kicking, to kick, placekicker",
        "DST": "def, defst, d, defense, defence, team defense, defense special teams, defends, defend, "
        "to defend",
    },
    "nhl": {
        "C": "center, centre, down the middle, up the middle, pivot, centerman, centermen",
        "LW": "left wing, left winger, on the left, left side",
        "RW": "right wing, right winger, on the right, right side",
        "F": "forward, fwd, flex forward, forward flex",
        "D": "defense, defence, defenseman, defenceman, defensemen, defencemen, blue line, blueline, "
        "blueliner, d man, d men, dman, dmen, defender, back end, def, ld, rd",
        "G": "goalie, goaltender, goaltending, in goal, in net, netminder, crease, between the pipes, "
        "in the nets, in the cage, share the net, in the net, guards the net, "
        "keep the nets, keep goal, mind the nets, tend goal, keeper, goalkeeper",
        "UTIL": "utility, ut, utl, flex, extra skater",
    },
    "nba": {
        "PG": "point guard, takes the point, "
        "runs the point, run the point, at the point, at point, running point, runs point",
        "SG": "shooting guard, off guard, two guard",
        "SF": "small forward",
        "PF": "power forward",
        "C": "center, centre, in the middle, pivot",
        "G": "guard, combo guard, flex guard",
        "F": "forward, flex forward",
        "UTIL": "utility, ut, utl, flex, utilities",
    },
}
# Too common in prose to be a slot anywhere but in a label.
_LABELS = {"nhl": {"goal": "G", "net": "G", "nets": "G", "left": "LW", "right": "RW"}, "nba": {"point": "PG"}}
# Slots only after "the": "Sharpe is the two", "and Pastrnak the right".
NUMBERED = {
    "nhl": {"left": "LW", "right": "RW"},
    "nba": {"one": "PG", "two": "SG", "three": "SF", "four": "PF", "five": "C"},
}

_COUNTED = re.compile(r"(?<=[a-z])[1-9]$")


class SlotWords:
    def __init__(self, sport: Sport, slots: tuple[str, ...]) -> None:
        names = _NAMES.get(sport.id, {})
        self._slots = {tuple(name.split()): slot for slot in names for name in names[slot].split(",")}
        for slot in (*sport.positions, *sport.slots, *slots):
            self._slots[tuple(re.findall(r"[^\W_]+", slot.lower()))] = slot
        for words, slot in list(self._slots.items()):
            if words and len(words[-1]) > 1:
                self._slots.setdefault((*words[:-1], words[-1] + "s"), slot)
        self._beginnings = {words[:size] for words in self._slots for size in range(1, len(words) + 1)}
        self.labels = _LABELS.get(sport.id, {})
        self.first_words = frozenset(words[0] for words in self._slots if words)

    def may_begin(self, key: str) -> bool:
        return key in self.first_words or key in self.labels or key[-1].isdigit()

    def match(self, keys: list[str]) -> tuple[int, str] | None:
        """How many of these keys name a slot, and which. `RB2` is `RB`, and slashes are passed over."""
        if keys[0] in self.labels and keys[1:2] in ([":"], ["-"], [";"], ["→"], []):
            return 1, self.labels[keys[0]]
        found: tuple[int, str] | None = None
        words: tuple[str, ...] = ()
        for size, key in enumerate(keys, 1):
            if key != "/":
                words += (_COUNTED.sub("", key) if key[-1].isdigit() else key,)
                if words not in self._beginnings:
                    break
                found = (size, self._slots[words]) if words in self._slots else found
        return found
