"""The players, clubs and teams that a clause can be about."""

from collections.abc import Iterable, Mapping, Sequence

from parsers.names import NameIndex, name_words
from parsers.names.folding import SUFFIXES
from relay.basics import Player, PlayerId, TeamId


def _key(written: str) -> str:
    words = [word for word in name_words(written) if word not in SUFFIXES]
    return "".join(words[1:] if words[:1] == ["the"] else words)


class Subjects:
    """Each lookup takes the whole of the words, and answers only if they can mean just one."""

    def __init__(self, sport: str, players: Iterable[Player], teams: Mapping[TeamId, Sequence[str]]) -> None:
        self._index = NameIndex(sport, players, {})
        self._teams = {team: {_key(name) for name in names} for team, names in teams.items()}

    def player(self, written: str) -> PlayerId | None:
        key = _key(written)
        meant = self._index.full.get(key) or (self._index.surnames.get(key) if written[:1].isupper() else ())
        return meant[0] if meant and len(meant) == 1 else None

    def club(self, written: str) -> tuple[str, ...]:
        key = _key(written)
        if any(key in names for names in self._teams.values()):
            return ()  # A team of this league may be named after a club.
        return self._index.clubs.get(key) or self._index.club_codes.get(key, ())

    def team(self, written: str, speaker: TeamId, hearer: TeamId | None) -> TeamId | None:
        key = _key(written)
        if key in ("i", "we", "my", "our"):
            return speaker
        if key in ("you", "your"):
            return hearer
        meant = [team for team, names in self._teams.items() if key in names]
        return meant[0] if len(meant) == 1 and key not in self._index.clubs else None
