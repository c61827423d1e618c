"""What some words say of one matchup: who wins, how surely, and by what score."""

from dataclasses import dataclass, field
from enum import IntEnum

from parsers.replies.moves.picks.figures import Figure, Points
from relay.basics import TeamId


class Sign(IntEnum):
    """How plainly words name the winner. The plainest signs decide, and must agree."""

    GUESS = 0
    """An unknown verb between the teams, which counts only if the score bears it out."""
    HINT = 1
    REMARK = 2
    STATED = 3


@dataclass
class Facts:
    order: list[TeamId] = field(default_factory=list)
    """The teams, as first named."""
    signs: list[tuple[Sign, TeamId]] = field(default_factory=list)
    chances: list[Figure] = field(default_factory=list)
    points: Points = field(default_factory=Points)
    vague: bool = False
    bare: bool = False
    """A team is named with no words around it that could make it the loser."""
    long_shot: TeamId | None = None
    """The team that is given a chance of under a half."""

    @property
    def scores(self) -> list[Figure]:
        return self.points.figures

    @property
    def names_winner(self) -> bool:
        return any(sign > Sign.HINT for sign, _ in self.signs)

    def add(self, more: "Facts") -> None:
        self.order = list(dict.fromkeys(self.order + more.order))
        self.signs += more.signs
        self.chances += more.chances if len(self.chances) < 2 else []
        self.points.add(more.points)
        self.bare |= more.bare
        self.long_shot = self.long_shot or more.long_shot
        self.vague |= more.vague

    def _shares(self) -> dict[TeamId, float]:
        """In `Otters vs Herons: Herons, 55/45` the team that is named again has the first figure."""
        first = [team for share, team in self.chances[:1] if share > 0.5]
        again = [team for _, team in self.signs if team in first]
        return _by_team(self.chances, sorted(self.order, key=lambda team: team not in again))

    def winners(self) -> set[TeamId]:
        """One team, unless the words name none or disagree."""
        chances, scores = self._shares(), _by_team(self.scores, [])
        if not self.names_winner:
            split = chances if _is_split(self.chances) else {}
            ahead = {max(by, key=by.__getitem__) for by in (split, scores) if len(set(by.values())) == 2}
            if ahead:
                return ahead | {team for _, team in self.signs}
            if self.long_shot and len(self.order) == 2 and not self.signs:
                return set(self.order) - {self.long_shot}
        best = max((sign for sign, _ in self.signs), default=None)
        if best is Sign.GUESS and not (len(self.scores) == 2 and self.scores[0][0] > self.scores[1][0]):
            return set()
        alone = self.order if len(self.order) == 1 and self.bare else []
        return {team for sign, team in self.signs if sign is best} or set(alone)

    def confidence(self, winner: TeamId) -> float | None:
        shares = {share for share, _ in self.chances}
        if _is_split(self.chances):
            share = self._shares().get(winner, max(shares))
        else:
            share = shares.pop() if len(shares) == 1 else 0
            if 0 < share < 0.5 and self.long_shot not in (None, winner):
                share = 1 - share
        return round(share, 4) if 0.5 <= share <= 1 and not self.vague else None

    def score(self, winner: TeamId) -> tuple[float, float] | None:
        """The winner's points first. They are the lower only where the words contradict each other."""
        if len(self.scores) != 2:
            return None
        (one, one_team), (other, other_team) = self.scores
        if one_team and other_team:
            return (one, other) if one_team == winner else (other, one)
        return (one, other) if self.order[:1] == [winner] else (max(one, other), min(one, other))


def _is_split(chances: list[Figure]) -> bool:
    return len(chances) == 2 and abs(chances[0][0] + chances[1][0] - 1) < 0.02


def _by_team(figures: list[Figure], order: list[TeamId]) -> dict[TeamId, float]:
    """Two figures, by the teams that they are written against, or else by the order of the teams."""
    owners = [team for _, team in figures if team]
    teams = owners if len(set(owners)) == 2 else order
    if not len(figures) == len(teams) == 2:
        return {}
    return dict(zip(teams, (figure for figure, _ in figures), strict=True))
