"""Turns the words of a line into typed mentions: players, clubs, teams, slots and figures."""

from parsers.names import Name, name_words
from parsers.replies.language.league import League
from parsers.replies.language.lexicon import Lexicon
from parsers.replies.language.numbers import read_figures, read_spelt_bids
from parsers.replies.language.people import PeopleFinder, Spellings, spellings
from parsers.replies.language.slots import NUMBERED
from parsers.replies.language.tokens import CLUB, PLAYER, SLOT, TEAM, Token, merge, tokenize
from parsers.replies.language.vocabulary import DOUBLES, GRAMMAR, is_ordinary
from parsers.replies.language.words import Cue, Words

Match = tuple[int, Token]

_DEFENCE = Cue(r"('s )?(team )?(d|dst|def|defst|defen[sc]e)( (/ |and )?special teams)?( unit)?(?! :)")
_BRACKETED_DEFENCE = Cue(r"(\( _ \) )?\( (_ , )?(team )?(dst|def|defst|defen[sc]e)")
_NUMBERED_SLOT = Cue(
    r"""(at|is|plays|as|PLAYER) the (one|two|three|four|five|left|right)(?= (,|\.|and|;|spot|with)| $)
    | (and|,) PLAYER (left|right)(?= [,.;])"""
)
_SENTENCE_MARKS = frozenset('.!?":-')


class MentionFinder:
    def __init__(self, league: League, lexicon: Lexicon, text: str) -> None:
        self._league, self._index, self._text = league, league.index, text
        self._slots, self._openers = lexicon.slots, lexicon.openers
        self._teams, self._team_words, self._team_prefixes = (
            lexicon.teams,
            lexicon.team_words,
            lexicon.team_prefixes,
        )
        self._people = PeopleFinder(league.index, league.mine, self._names_a_thing)

    def read(self, start: int, end: int) -> list[Token]:
        tokens = read_figures(tokenize(self._text, start, end), self._text)
        caseless = _is_caseless(tokens)
        found: list[Token] = []
        reach = 0
        for at in self._beginnings(tokens, caseless):
            if at < reach:
                continue
            found += tokens[reach:at]
            match = self._match(tokens, at, caseless)
            reach, token = match or (at + 1, tokens[at])
            if not match and token.capitalised and not token.text.isupper():
                opens = not found or found[-1].key in _SENTENCE_MARKS
                token.strange = not (is_ordinary(token.key) or (opens and token.key in DOUBLES))
            found.append(token)
        found += tokens[reach:]
        self._number_slots(found)
        return read_spelt_bids(found, self._text)

    def _beginnings(self, tokens: list[Token], caseless: bool) -> list[int]:
        """Where a mention may begin. Most words of a reply are in small letters and name nothing."""
        openers, begins_a_key = self._openers, self._index.begins_a_key
        return [
            at
            for at, token in enumerate(tokens)
            if token.is_word
            and (
                caseless
                or token.key in openers
                or token.text[0].isupper()
                or not token.key.isalpha()
                or (token.key == "the" and at + 1 < len(tokens) and begins_a_key("the" + tokens[at + 1].key))
            )
        ]

    def _match(self, tokens: list[Token], at: int, caseless: bool) -> Match | None:
        spelt = spellings(tokens, at, self._index.begins_a_key)
        team = self._team(tokens, at, caseless) if tokens[at].key in self._team_prefixes else None
        name = self._people.full_name(tokens, at, spelt, caseless)
        if name and not (name[0] == at + 1 and self._is_a_tag(tokens, at)):
            return team if team and team[0] >= name[0] else self._player(tokens, at, *name)
        if team:
            return team
        slot, club = self._slot(tokens, at, caseless), self._club(tokens, at, spelt, caseless)
        if slot and not self._may_be_initial(tokens, at):
            return slot
        if club and self._is_a_tag(tokens, at) and tokens[at].text.isupper():
            return club
        name = self._people.partial_name(tokens, at, spelt, caseless)
        if name and slot and self._reads_as_label(tokens, at, slot[1].value, name[1]):
            return slot
        if name and club and self._is_either(tokens, at, club, *name):
            either = Name((*name[1].players, *club[1].name.players))
            return self._player(tokens, at, name[0], either)
        if name and not (club and self._club_prevails(club, *name)):
            return self._player(tokens, at, *name)
        return slot or club or self._team_word(tokens, at)

    def _is_a_tag(self, tokens: list[Token], at: int) -> bool:
        """After `@`, `vs` or a position, a club's code is the club, though it is a player's nickname too."""
        if at < 2 or tokens[at].key not in self._index.club_codes:
            return False
        before = tokens[at - 1].key
        return before in ("@", "vs") or (before in self._slots.first_words and tokens[at - 2].key in ",(")

    def _names_a_thing(self, word: str) -> bool:
        index = self._index
        things = (self._slots.first_words, self._teams, index.clubs, index.club_codes)
        return word not in index.surnames and any(word in known for known in things)

    def _player(self, tokens: list[Token], at: int, end: int, name: Name) -> Match:
        end = self._people.with_suffix(tokens, end)
        token = merge(tokens[at:end], PLAYER, self._text)
        token.name, token.teams = name, self._team_words.get(tokens[at].key, ()) if end == at + 1 else ()
        return end, token

    def _team(self, tokens: list[Token], at: int, caseless: bool) -> Match | None:
        for end, key in reversed(spellings(tokens, at, self._team_prefixes.__contains__)):
            ordinary = end == at + 1 and (key in DOUBLES or key in GRAMMAR)
            marked = caseless or tokens[at].capitalised or (at > 0 and tokens[at - 1].key == "the")
            if key in self._teams and (marked or not ordinary):
                token = merge(tokens[at:end], TEAM, self._text)
                token.teams = self._teams[key]
                return end, token
        return None

    def _team_word(self, tokens: list[Token], at: int) -> Match | None:
        word = tokens[at]
        is_rare = at > 0 and tokens[at - 1].key == "the" and word.key.removesuffix("s") not in DOUBLES
        if word.key not in self._team_words or not (word.capitalised or is_rare):
            return None
        token = merge([word], TEAM, self._text)
        token.teams = self._team_words[word.key]
        return at + 1, token

    def _slot(self, tokens: list[Token], at: int, caseless: bool) -> Match | None:
        if not self._slots.may_begin(tokens[at].key):
            return None
        found = self._slots.match([token.key for token in tokens[at : at + 5]])
        if not found or tokens[at].text == "def.":
            return None
        end = at + found[0]
        is_label = end < len(tokens) and (
            tokens[end].key in (":", "=") or (at == 0 and tokens[end].capitalised)
        )
        if len(tokens[at].key) == 1 == found[0] and not (caseless or is_label or tokens[at].capitalised):
            return None
        token = merge(tokens[at:end], SLOT, self._text)
        token.value = found[1]
        return end, token

    def _may_be_initial(self, tokens: list[Token], at: int) -> bool:
        return len(tokens[at].key) == 1

    def _reads_as_label(self, tokens: list[Token], at: int, slot: str, name: Name) -> bool:
        """`D Dobson` is a slot and a surname, unless it is itself what a label leads to."""
        previous = tokens[at - 1].key if at else ""
        if tokens[at + 1].key == ".":
            return previous in ("at", "my", "the")
        follows_label = previous in (":", "-", "=") or previous in self._slots.first_words
        return not follows_label and any(self._league.takes(slot, player) for player in name.players)

    def _club(self, tokens: list[Token], at: int, spelt: Spellings, caseless: bool) -> Match | None:
        index, first = self._index, tokens[at]
        named = [(end, index.clubs[key]) for end, key in spelt if key in index.clubs]
        end, clubs = named[-1] if named else (at + 1, index.club_codes.get(first.key, ()))
        if not clubs:
            return None
        after = Words(tokens[end : end + 7])
        marker = after.find(_DEFENCE) if after.opens(_DEFENCE) else None
        plain = end == at + 1 and (first.key in DOUBLES or first.key in GRAMMAR)
        cased = not first.text[0].islower() if named else first.text.isupper()
        if not (cased or (not plain and (marker or (caseless and named))) or (caseless and marker and named)):
            return None
        if first.key == "no" and not marker:
            return None
        defences = tuple(index.defences[club] for club in clubs if club in index.defences)
        is_defence = bool(defences) and bool(marker or after.opens(_BRACKETED_DEFENCE))
        end += len(marker) if marker and defences else 0
        token = merge(tokens[at:end], PLAYER if is_defence else CLUB, self._text)
        token.name, token.clubs = Name(defences, full=True), clubs
        token.teams = self._team_words.get(first.key, ())
        return end, token

    def _is_either(self, tokens: list[Token], at: int, club: Match, end: int, name: Name) -> bool:
        """`Washington` alone may be a player or a defence, unless it stands where a club's tag does."""
        token = club[1]
        is_tag = token.bracketed or (at > 0 and tokens[at - 1].key in ("vs", "@", "against", "at"))
        both = (
            club[0] == end
            and token.key == CLUB
            and token.name.players
            and tokens[at].key in self._index.surnames
        )
        return bool(both) and not is_tag and self._league.mine.isdisjoint(token.name.players)

    def _club_prevails(self, club: Match, end: int, name: Name) -> bool:
        if club[0] != end:
            return club[0] > end or name.doubtful
        return self._league.mine.isdisjoint(name.players) and (
            bool(club[1].name.players)
            or club[1].bracketed
            or name_words(club[1].text)[0] not in self._index.surnames
        )

    def _number_slots(self, tokens: list[Token]) -> None:
        if numbered := NUMBERED.get(self._league.sport.id):
            for found in Words(tokens).find_all(_NUMBERED_SLOT):
                if (token := tokens[found[-1]]).key not in numbered:
                    continue
                token.key, token.value, token.is_word = SLOT, numbered[token.key], False


def _is_caseless(tokens: list[Token]) -> bool:
    """No word but the first has a capital and small letters."""
    return not any(t.text.istitle() and len(t.text) > 1 and t.is_word for t in tokens[1:])
