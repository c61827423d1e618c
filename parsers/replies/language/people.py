"""Finds the name of a person at a place in a line."""

from collections.abc import Callable

from parsers.names import Name, NameIndex
from parsers.names.folding import SUFFIXES
from parsers.replies.language.tokens import NUMBER, Token
from parsers.replies.language.vocabulary import DOUBLES, GRAMMAR, is_ordinary
from relay.basics import PlayerId

Found = tuple[int, Name]
"""Where a name ends, and whom it may mean."""

Spellings = list[tuple[int, str]]

_SENTENCE_MARKS = frozenset('.!?"')


def spellings(tokens: list[Token], at: int, goes_on: Callable[[str], bool]) -> Spellings:
    """The words from `at` run together, one more each time, for as long as they may become a key."""
    key = ""
    found: Spellings = []
    for place in range(at, min(at + 7, len(tokens))):
        token = tokens[place]
        if token.key == "." and place > at and len(tokens[place - 1].key) <= 2:
            continue
        if not (token.is_word or (token.key == NUMBER and place > at)):
            break
        key += token.text if token.key == NUMBER else token.key
        if not goes_on(key):
            break
        found.append((place + 1, key))
    return found


class PeopleFinder:
    """`caseless` is for a line whose writer gives no capitals, so that their lack says nothing."""

    def __init__(
        self, index: NameIndex, roster: frozenset[PlayerId], is_taken: Callable[[str], bool]
    ) -> None:
        self._index, self._roster, self._is_taken = index, roster, is_taken
        self._familiar = set(roster)
        """The team's own players, and those whom the reply has named in full."""

    def full_name(self, tokens: list[Token], at: int, spelt: Spellings, caseless: bool) -> Found | None:
        index = self._index
        for end, key in reversed(spelt):
            if key in index.full:
                self._familiar.update(index.full[key])
                return end, Name(index.full[key], full=True)
            if key in index.nicknames and self._reads_as_nickname(tokens, at, end, caseless):
                namesakes = (*index.surnames.get(key, ()), *index.first_names.get(key, ()))
                players = tuple(dict.fromkeys((*index.nicknames[key], *namesakes)))
                return end, Name(players, full=not namesakes)
        return None

    def partial_name(self, tokens: list[Token], at: int, spelt: Spellings, caseless: bool) -> Found | None:
        if not (caseless or tokens[at].capitalised):
            return None
        return (
            self._two_words(tokens, at, caseless)
            or self._one_word(tokens, at, spelt, caseless)
            or self._slip(tokens, at)
        )

    def with_suffix(self, tokens: list[Token], end: int) -> int:
        """Takes in `Jr.`, but leaves a full stop that ends the sentence as well."""
        place = end + (_key(tokens, end) == ",")
        if _key(tokens, place) not in SUFFIXES:
            return end
        follower = tokens[place + 2] if place + 2 < len(tokens) else None
        goes_on = follower is not None and not (follower.capitalised or follower.key == NUMBER)
        return place + 1 + (_key(tokens, place + 1) == "." and goes_on)

    def _reads_as_nickname(self, tokens: list[Token], at: int, end: int, caseless: bool) -> bool:
        last = tokens[end - 1]
        if end == at + 1 and self._is_surname(tokens, end, caseless):
            return False
        if end > at + 1 and len(last.key) == 1 and self._is_taken(tokens[at].key):
            # `TE T. Warren` spells a nickname only by chance.
            return False
        is_own = not self._roster.isdisjoint(self._index.nicknames.get(last.key, ()))
        return not last.text.islower() or (caseless and (is_own or last.key not in DOUBLES or end > at + 1))

    def _is_surname(self, tokens: list[Token], at: int, caseless: bool) -> bool:
        return _key(tokens, at) in self._index.surnames and (caseless or tokens[at].capitalised)

    def _surname(self, tokens: list[Token], at: int) -> tuple[int, str] | None:
        found = spellings(tokens, at, self._index.begins_a_key)
        return next(((end, key) for end, key in reversed(found) if key in self._index.surnames), None)

    def _two_words(self, tokens: list[Token], at: int, caseless: bool) -> Found | None:
        """A first name or an initial and a surname, where the two are not a listed name as they stand."""
        index, given = self._index, tokens[at].key
        place = at + 1 + (len(given) == 1 and _key(tokens, at + 1) == ".")
        if place >= len(tokens) or not tokens[place].is_word or not (caseless or tokens[place].capitalised):
            return None
        if given in GRAMMAR and not (index.is_given_name(given) or place > at + 1):
            return None
        if (whole := self._surname(tokens, at)) and whole[0] > place:
            return None
        if len(given) == 1 and any(
            key in index.full for _, key in spellings(tokens, place, index.begins_a_key)
        ):
            # A slot's letter before a whole name whose first half is also a surname.
            return None
        surname = self._surname(tokens, place)
        end, family = surname or (place + 1, tokens[place].key)
        if players := index.called(given, family):
            return end, Name(players, full=len(given) > 1)
        if players := tuple(p for p in index.nicknames.get(given, ()) if p in index.surnames.get(family, ())):
            return end, Name(players, full=True)
        if len(family) == 1 and (players := self._by_last_initial(given, family)):
            return end + (_key(tokens, end) == "."), Name(players)
        if len(given) == 1 or family in GRAMMAR or family in SUFFIXES or self._is_taken(family):
            return None
        return self._near_miss(tokens, at, end, family, caseless)

    def _near_miss(self, tokens: list[Token], at: int, end: int, family: str, caseless: bool) -> Found | None:
        index, given = self._index, tokens[at].key
        known_given, known_family = index.is_given_name(given), family in index.surnames
        if not known_family and (is_ordinary(family) or (caseless and not known_given)):
            return None
        near = (*index.first_names.get(given, ()), *index.surnames.get(family, ()))
        if players := index.misspelt(given, family):
            # A real surname that is one letter from another is as likely a blend as a slip.
            blend = known_family and not set(players) <= self._roster
            return end, Name(tuple(dict.fromkeys((*players, *near))) if blend else players, (), True, blend)
        if caseless and not (known_given and known_family and family not in DOUBLES and given not in DOUBLES):
            return None
        if known_given:
            is_person = given not in GRAMMAR and (known_family or not tokens[end - 1].text.isupper())
        else:
            is_person = known_family and self._may_be_given_name(tokens, at)
        return (end, Name(near, doubtful=True)) if is_person else None

    def _may_be_given_name(self, tokens: list[Token], at: int) -> bool:
        word = tokens[at].key
        if is_ordinary(word) or word in DOUBLES or word in self._index.surnames or self._is_taken(word):
            return False
        return not word.endswith(("ing", "ed", "ly")) and not tokens[at].text.isupper()

    def _by_last_initial(self, given: str, initial: str) -> tuple[PlayerId, ...]:
        if self._is_taken(initial):
            return ()
        players = self._index.first_names.get(given, ())
        return tuple(p for p in players if self._index.players[p].name.split()[1][0].lower() == initial)

    def _one_word(self, tokens: list[Token], at: int, spelt: Spellings, caseless: bool) -> Found | None:
        index, token = self._index, tokens[at]
        for end, key in reversed(spelt):
            surnames, first_names = index.surnames.get(key, ()), index.first_names.get(key, ())
            if not (surnames or first_names):
                continue
            is_grammar = all(t.key in GRAMMAR for t in tokens[at:end]) and not self._stands_as_name(
                tokens, at, surnames
            )
            if is_grammar:
                continue
            if end > at + 1 and not (caseless or tokens[end - 1].capitalised):
                continue
            name = Name(surnames, first_names) if surnames else Name(first_names)
            if key in DOUBLES and not self._is_used_as_name(tokens, at, name):
                return None
            return self._inverted(tokens, end, surnames) or (end, name)
        if token.text.isupper() and token.key not in GRAMMAR and (players := index.initials.get(token.key)):
            mine = tuple(player for player in players if player in self._roster)
            if mine or len(token.key) > 2:
                return at + 1, Name(mine or players)
        return None

    def _stands_as_name(self, tokens: list[Token], at: int, surnames: tuple[PlayerId, ...]) -> bool:
        """`$5 Likely, drop Odom`, or the team's own `G: Quick`."""
        alone = tokens[at].text.istitle() and not (at + 1 < len(tokens) and tokens[at + 1].is_word)
        return (
            alone
            and bool(surnames)
            and (_key(tokens, at - 1) == "MONEY" or not self._roster.isdisjoint(surnames))
        )

    def _is_used_as_name(self, tokens: list[Token], at: int, name: Name) -> bool:
        opens_sentence = at == 0 or tokens[at - 1].key in _SENTENCE_MARKS
        if tokens[at].capitalised and not opens_sentence:
            return True
        follower = tokens[at + 1] if at + 1 < len(tokens) else None
        if follower and follower.key in ("them", "it", "both", "this", "me") and not tokens[at].capitalised:
            return False
        if not self._familiar.isdisjoint(name.players):
            return _key(tokens, at - 1) not in ("the", "a", "i", "would", "my") or tokens[at].capitalised
        stands_alone = (
            follower is None
            or not follower.is_word
            or follower.key in ("is", "over")
            or (follower.key == "for" and at + 3 == len(tokens) and tokens[at + 2].capitalised)
            or _key(tokens, at + 2) == "MONEY"
        )
        return stands_alone and (tokens[at].capitalised or _key(tokens, at - 1) in ("on", "add", "MONEY"))

    def _inverted(self, tokens: list[Token], end: int, surnames: tuple[PlayerId, ...]) -> Found | None:
        """`Hurts, Jalen`."""
        if _key(tokens, end) == ",":
            for last, key in spellings(tokens, end + 1, self._index.begins_a_key):
                both = tuple(p for p in self._index.first_names.get(key, ()) if p in surnames)
                if both and not self._is_surname(tokens, last, caseless=False):
                    return last, Name(both, full=True)
        return None

    def _slip(self, tokens: list[Token], at: int) -> Found | None:
        token = tokens[at]
        if (
            len(token.key) < 6
            or not token.capitalised
            or token.key in DOUBLES
            or is_ordinary(token.key)
            or self._is_taken(token.key)
        ):
            return None
        players = self._index.near_surname(token.key)
        if len(token.key) < 8:
            players = tuple(player for player in players if player in self._roster)
        return (at + 1, Name(players)) if players else None


def _key(tokens: list[Token], place: int) -> str:
    return tokens[place].key if 0 <= place < len(tokens) else ""
