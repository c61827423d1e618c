"""The referee's playoffs, which take one week for two teams and two weeks for three or four."""

from tests.proof import pond

PLACES = {2: (0, 1), 3: (0, None, 1, 2), 4: (0, 3, 1, 2)}


class Bracket:
    def __init__(self, referee, league):
        self._referee, self._teams = referee, league.playoff_teams
        regular = len(league.weeks) - {0: 0, 2: 1, 3: 2, 4: 2}[self._teams]
        self._regular, self._weeks = league.weeks[:regular], league.weeks[regular:]
        self._rounds, self._seeds = {}, []

    def compare(self, state):
        if self._weeks:
            self._referee.expect("moves", "the champion", (state.champion,), self._draw(len(self._weeks)))

    def _on_rounddrawn(self, event):
        self._referee.expect("moves", f"round {event.round}", event.entrants, self._draw(event.round))
        self._rounds[event.round] = event.entrants

    def _on_lineupspublished(self, event):
        """Until now, a corrected score had to redraw the round."""
        earlier = {week for week in (*self._regular, *self._weeks) if week < event.week}
        if event.week in self._weeks and self._referee.scored >= earlier:
            number = self._weeks.index(event.week)
            self._referee.expect(
                "moves", f"round {number} as played", self._rounds.get(number), self._draw(number)
            )

    def _draw(self, number):
        if number:
            return _winners(
                self._rounds[number - 1], self._referee.scores(self._weeks[number - 1]), self._seeds
            )
        self._seeds = _seeds(map(self._referee.scores, self._regular))
        return tuple(None if place is None else self._seeds[place] for place in PLACES[self._teams])


def _seeds(regular_scores):
    """All teams have played as many games, so wins order them as their win share does."""
    table = {team["id"]: [team["wins"], team["points_for"]] for team in pond.SNAPSHOT["teams"]}
    for scores in regular_scores:
        for pair in pond.SNAPSHOT["matchups"]:
            for team, rival in (pair, pair[::-1]):
                table[team][0] += (scores[team] > scores[rival]) + (scores[team] == scores[rival]) / 2
                table[team][1] += scores[team]
    return sorted(table, key=table.get, reverse=True)


def _winners(entrants, scores, seeded):
    pairs = zip(entrants[::2], entrants[1::2], strict=True)
    return tuple(max(filter(None, pair), key=lambda t: (scores[t], -seeded.index(t))) for pair in pairs)
