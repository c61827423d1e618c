"""Weighs all that a reply says of one fixture, in order, into a card or a doubt."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from parsers.forecasts.chances import INCOMPLETE
from parsers.forecasts.scores import WHOSE_GOALS
from parsers.forecasts.statements import Chances, Doubt, Hint, LooseScore, Scoreline, Statement, Stray


@dataclass
class Draft:
    chances: Chances | None = None
    score: Scoreline | None = None
    doubt: Doubt | None = None
    score_doubt: Doubt | None = None
    hint: Hint | None = None
    loose_score: LooseScore | None = None

    def take(self, said: Statement, cues: Sequence[Sequence[int]], until: int) -> None:
        """`cues` are the places of words of correction, and count for this statement up to `until`."""

        def corrects(earlier: Statement | None) -> bool:
            since = earlier.end if earlier else until
            return any(bisect_left(places, since) < bisect_left(places, until) for places in cues)

        match said:
            case Chances():
                self._take_chances(said, corrects(self.doubt or self.chances), corrects(self.score))
            case Scoreline():
                self._take_score(said, corrects(self.score_doubt or self.score))
            case Stray():
                self._take_stray(said)
            case Doubt(cause=cause) if cause == WHOSE_GOALS:
                self.score_doubt = said
            case Doubt():
                self.doubt = said
            case Hint():
                self.hint = self.hint or said
            case LooseScore():
                self.loose_score = said

    def _take_chances(self, said: Chances, corrected: bool, score_is_older: bool) -> None:
        if corrected:
            if score_is_older and self.chances and _lean(self.chances) != _lean(said):
                self.score = None
            self.chances, self.doubt = said, None
        elif self.chances is None:
            self.chances = said
        elif self.chances.percents != said.percents:
            self.doubt = Doubt(said.start, said.end, "you gave two different sets of probabilities")

    def _take_score(self, said: Scoreline, corrected: bool) -> None:
        if corrected:
            self.score, self.score_doubt = said, None
        elif self.score and self.score.goals != said.goals:
            self.score_doubt = Doubt(said.start, said.end, "you gave two different scorelines")
        elif self.score is None or said.sure:
            self.score = said

    def _take_stray(self, said: Stray) -> None:
        if self.chances is None:
            return
        held = self.chances.percents
        if said.percent not in (held if said.outcome is None else held[said.outcome : said.outcome + 1]):
            self.doubt = Doubt(said.start, said.end, "a later number differs from your card")

    def objection(self) -> Doubt | Hint | None:
        """Why there is no card, if anything was tried."""
        if self.doubt:
            return self.doubt
        if self.chances is None:
            score = self.score or self.score_doubt
            return self.hint or (Hint(score.start, score.end, INCOMPLETE) if score else None)
        if self.score_doubt:
            return self.score_doubt
        if self.score is None and (loose := self.loose_score):
            return Doubt(loose.start, loose.end, "I cannot tell which score you predict")
        if self.score and not self.score.sure:
            home, away = self.score.goals
            if (home - away) * _lean(self.chances) < 0:
                return Doubt(self.score.start, self.score.end, WHOSE_GOALS)
        return None


def _lean(chances: Chances) -> int:
    """1 if the home side is the likelier winner, -1 if the away side is."""
    home, _, away = chances.percents
    return (home > away) - (home < away)
