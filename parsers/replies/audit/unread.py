"""A reply beside what was read from it."""

from collections.abc import Iterator
from itertools import groupby

from parsers.replies.language.tokens import (
    TEAM,
    Token,
)
from parsers.replies.language.words import Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.source import Source
from relay.basics import PlayerId
from relay.moves import Reading

LIGHT_TALK = (Topic.WHY, Topic.REMARKS)


class Unread:
    def __init__(self, source: Source, reading: Reading) -> None:
        self._source, self._league, self._reading = source, source.league, reading
        self._open = list(filter(is_open, source.clauses))

    def _names_a_matchup(self, words: Words) -> bool:
        teams = {team for token in words.of(TEAM) for team in token.teams}
        return any(map(teams.issuperset, self._league.context.matchups))

    def _paragraphs(self) -> Iterator[list[Clause]]:
        return (list(group) for _, group in groupby(self._open, key=lambda clause: id(clause.line)))


def is_open(clause: Clause) -> bool:
    return not (clause.is_talk or clause.topic is Topic.PICKS)


def players(people: list[Token]) -> set[PlayerId]:
    return {player for name in people if not name.name.doubtful for player in name.name.players}
