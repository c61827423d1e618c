"""What looks like a prediction card and was read as none."""

from collections.abc import Iterator

from parsers.replies.audit.unread import Unread
from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import (
    NUMBER,
    PERCENT,
    TEAM,
    Mood,
)
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.source import ask
from relay.moves import Question

_LEAST_CARD = 3
_LEAST_FIGURE = 50


class UnreadPicks(Unread):
    def questions(self) -> Iterator[Question]:
        """Several chances and most of the league's teams, and not one pick."""
        if self._reading.picks:
            return
        meant = [
            t
            for c in self._source.clauses
            if not (c.is_note or c.topic is Topic.WHY)
            for t in c.words.of(PERCENT, TEAM)
            if t.mood is Mood.MEANT
        ]
        chances = [token for token in meant if token.key == PERCENT and token.number >= 50]
        teams = {token.teams for token in meant if token.key == TEAM}
        games = [c.said for c in self._source.clauses if not c.is_talk and self._is_a_forecast(c)]
        is_card = len(chances) >= _LEAST_CARD and len(teams) >= len(self._league.context.matchups)
        if is_card or len(games) >= _LEAST_CARD:
            doubt = Doubt("Your picks could not be read. Send one line for each, as in Team over Team, 62%.")
            yield ask("picks", doubt, self._source.span(chances or games[0]))

    def _is_a_forecast(self, clause: Clause) -> bool:
        """A line with both teams of a matchup, and a figure too large for a record."""
        has_figure = any(token.number >= _LEAST_FIGURE for token in clause.said.of(NUMBER, PERCENT))
        return has_figure and self._names_a_matchup(clause.said)
