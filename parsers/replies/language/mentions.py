"""Turns the words of a line into typed mentions: players, clubs, teams, slots and figures."""

from collections import defaultdict

from parsers.names import Name, name_words
from parsers.replies.language.league import League
from parsers.replies.language.numbers import read_figures
from parsers.replies.language.people import PeopleFinder, spellings
from parsers.replies.language.slots import NUMBERED, SlotWords
from parsers.replies.language.tokens import CLUB, PLAYER, SLOT, TEAM, Token, merge, tokenize
from parsers.replies.language.vocabulary import DOUBLES, GRAMMAR, is_ordinary
from parsers.replies.language.words import Cue, Words
from relay.basics import TeamId

Match = tuple[int, Token]

_DEFENCE = Cue(r"('s )?(team )?(d|dst|def|defst|defen[sc]e)( (/ |and )?special teams)?( unit)?(?! :)")
_BRACKETED_DEFENCE = Cue(r"(\( _ \) )?\( (_ , )?(team )?(dst|def|defst|defen[sc]e)")
_NUMBERED_SLOT = Cue(r"(at|is|plays|as|PLAYER) the (one|two|three|four|five)( (,|\.|and|;|spot|with)| $)")
_SENTENCE_MARKS = frozenset('.!?":-')


class MentionFinder:
    def __init__(self, league: League, text: str) -> None:
        self._league, self._index, self._text = league, league.index, text
        self._slots = SlotWords(league.sport, league.context.slots)
        self._teams, self._team_words = _team_keys(league)
        self._team_prefixes = {key[:size] for key in self._teams for size in range(1, len(key) + 1)}
        self._people = PeopleFinder(league.index, league.mine, self._names_a_thing)

    def read(self, start: int, end: int) -> list[Token]:
        tokens = read_figures(tokenize(self._text, start, end), self._text)
        caseless = _is_caseless(tokens)
        found: list[Token] = []
        at = 0
        while at < len(tokens):
            match = self._match(tokens, at, caseless) if tokens[at].is_word else None
            at, token = match or (at + 1, tokens[at])
            if not match and token.is_word and token.capitalised and not token.text.isupper():
                opens = not found or found[-1].key in _SENTENCE_MARKS
                token.strange = not (is_ordinary(token.key) or (opens and token.key in DOUBLES))
            found.append(token)
        self._number_slots(found)
        return found

    def _match(self, tokens: list[Token], at: int, caseless: bool) -> Match | None:
        if not (caseless or tokens[at].capitalised or self._may_begin_a_mention(tokens[at].key)):
            return None
        if name := self._people.full_name(tokens, at, caseless):
            team = self._team(tokens, at, caseless)
            return team if team and team[0] >= name[0] else self._player(tokens, at, *name)
        if team := self._team(tokens, at, caseless):
            return team
        slot, club = self._slot(tokens, at, caseless), self._club(tokens, at, caseless)
        if slot and not self._may_be_initial(tokens, at):
            return slot
        name = self._people.partial_name(tokens, at, caseless)
        if name and slot and self._reads_as_label(tokens, at, slot[1].value, name[1]):
            return slot
        if name and club and self._is_either(tokens, at, club, *name):
            either = Name((*name[1].players, *club[1].name.players))
            return self._player(tokens, at, name[0], either)
        if name and not (club and self._club_prevails(club, *name)):
            return self._player(tokens, at, *name)
        return slot or club or self._team_word(tokens[at], at)

    def _may_begin_a_mention(self, word: str) -> bool:
        """Most words of a reply are in small letters and name nothing, so they are let through early."""
        known = (self._slots.first_words, self._team_prefixes, self._index.first_names, self._index.nicknames)
        return (
            word == "the"
            or not word.isalpha()
            or any(word in words for words in known)
            or word in self._index.clubs
            or word in self._slots.labels
        )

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
        found = [(end, key) for end, key in spellings(tokens, at, self._team_prefixes.__contains__)]
        for end, key in reversed(found):
            ordinary = end == at + 1 and (key in DOUBLES or key in GRAMMAR)
            marked = caseless or tokens[at].capitalised or (at > 0 and tokens[at - 1].key == "the")
            if key in self._teams and (marked or not ordinary):
                token = merge(tokens[at:end], TEAM, self._text)
                token.teams = self._teams[key]
                return end, token
        return None

    def _team_word(self, word: Token, at: int) -> Match | None:
        if word.key not in self._team_words or not word.capitalised:
            return None
        token = merge([word], TEAM, self._text)
        token.teams = self._team_words[word.key]
        return at + 1, token

    def _slot(self, tokens: list[Token], at: int, caseless: bool) -> Match | None:
        found = self._slots.match([token.key for token in tokens[at : at + 5]])
        if not found or tokens[at].text == "def.":
            return None
        end = at + found[0]
        is_label = end < len(tokens) and tokens[end].key in (":", "=")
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

    def _club(self, tokens: list[Token], at: int, caseless: bool) -> Match | None:
        index, first = self._index, tokens[at]
        named = [
            (e, index.clubs[k]) for e, k in spellings(tokens, at, index.begins_a_key) if k in index.clubs
        ]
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
                token = tokens[found.start + 2]
                token.key, token.value = SLOT, numbered[token.key]


def _is_caseless(tokens: list[Token]) -> bool:
    """No word but the first has a capital and small letters."""
    return not any(t.text.istitle() and len(t.text) > 1 for t in tokens[1:] if t.is_word)


def _team_keys(league: League) -> tuple[dict[str, tuple[TeamId, ...]], dict[str, tuple[TeamId, ...]]]:
    """Keys that name a team outright, and single words of aliases, which yield to any other meaning."""
    whole: dict[str, set[TeamId]] = defaultdict(set)
    parts: dict[str, set[TeamId]] = defaultdict(set)
    loose: dict[str, set[TeamId]] = defaultdict(set)
    for team in league.context.teams:
        for name in (team.name, team.id, *team.aliases):
            words = [word for word in name_words(name) if word not in ("team", "the")] or name_words(name)
            whole["".join(words)].add(team.id)
            for word in words:
                if len(word) > 3 and word not in GRAMMAR:
                    own = name == team.name and word not in league.index.surnames and word not in DOUBLES
                    (parts if own else loose)[word].add(team.id)
        # The capitals that end a name are a short form of it: ChatGPT is GPT.
        if len(tail := team.name[len(team.name.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")) :]) > 2:
            parts[tail.lower()].add(team.id)
    keys = {key: tuple(sorted(teams)) for key, teams in (parts | whole).items() if key}
    words_only = {word: tuple(sorted(teams)) for word, teams in loose.items()}
    return keys | {f"team{key}": teams for key, teams in (words_only | keys).items()}, words_only
