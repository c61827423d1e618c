"""The words that name things in one league. They change seldom, so one lexicon serves many replies."""

from collections import defaultdict
from collections.abc import Iterable

from parsers.names import NameIndex, name_words
from parsers.replies.language.slots import SlotWords
from parsers.replies.language.vocabulary import DOUBLES, GRAMMAR
from relay.basics import TeamId
from relay.context import KnownTeam, ReplyContext
from relay.sports import Sport

TeamKeys = dict[str, tuple[TeamId, ...]]


class Lexicon:
    def __init__(self, sport: Sport, index: NameIndex, context: ReplyContext) -> None:
        self._built_from = _naming(context)
        self.slots = SlotWords(sport, context.slots)
        self.teams, self.team_words = _team_keys(context.teams, index)
        self.team_prefixes = {key[:size] for key in self.teams for size in range(1, len(key) + 1)}
        self.openers = {*self.slots.first_words, *self.slots.labels, *self.team_prefixes}
        """The words that may begin a mention though they are written in small letters."""
        self.openers.update(self.team_words, index.first_names, index.nicknames, index.clubs)

    def fits(self, context: ReplyContext) -> bool:
        return self._built_from == _naming(context)


def _naming(context: ReplyContext) -> object:
    return context.slots, [(team.id, team.name, team.aliases) for team in context.teams]


def _team_keys(known: Iterable[KnownTeam], index: NameIndex) -> tuple[TeamKeys, TeamKeys]:
    """Keys that name a team outright, and single words of aliases, which yield to any other meaning."""
    whole: dict[str, set[TeamId]] = defaultdict(set)
    parts: dict[str, set[TeamId]] = defaultdict(set)
    loose: dict[str, set[TeamId]] = defaultdict(set)
    for team in known:
        for name in (team.name, team.id, *team.aliases):
            words = [word for word in name_words(name) if word not in ("team", "the")] or name_words(name)
            whole["".join(words)].add(team.id)
            for word in words:
                if len(word) > 3 and word not in GRAMMAR:
                    own = name == team.name and word not in index.surnames and word not in DOUBLES
                    (parts if own else loose)[word].add(team.id)
                    loose[word + "s"].update([] if word.endswith("s") else [team.id])
        # The capitals that end a name are a short form of it: ChatGPT is GPT.
        if len(tail := team.name[len(team.name.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")) :]) > 2:
            parts[tail.lower()].add(team.id)
    keys = {key: tuple(sorted(teams)) for key, teams in (parts | whole).items() if key}
    words_only = {word: tuple(sorted(teams)) for word, teams in loose.items() if teams}
    return keys | {f"team{key}": teams for key, teams in (words_only | keys).items()}, words_only
