"""The referee's draft: whose turn it is, and whom that team must get."""

from tests.proof import pond

TEAMS = [team["id"] for team in pond.SNAPSHOT["teams"]]
PICKS = 5 * len(TEAMS)


class DraftBoard:
    def __init__(self, rosters):
        self.picks = []
        self.queues = {team: [] for team in TEAMS}
        self._rosters = rosters

    @property
    def is_open(self):
        return len(self.picks) < PICKS

    @property
    def team(self):
        return (TEAMS + TEAMS[::-1])[len(self.picks) % (2 * len(TEAMS))]

    def wanted(self):
        """The player that the next team's latest queue gives it, if any."""
        queue = max(self.queues[self.team], key=lambda note: note.at, default=None)
        return self._first_legal(queue.meaning) if queue else None

    def best_ranked(self):
        return self._first_legal(pond.PLAYERS)

    def take(self, player):
        self._rosters[self.team].add(player)
        self.picks.append((self.team, player))

    def undo(self, pick):
        self.queues[self.picks[pick - 1][0]] = []
        while len(self.picks) >= pick:
            team, player = self.picks.pop()
            self._rosters[team].remove(player)

    def _first_legal(self, players):
        taken, roster = {player for _, player in self.picks}, self._rosters[self.team]
        legal = (p for p in players if p not in taken and _empty_slots({*roster, p}) <= 4 - len(roster))
        return next(legal, None)


def _empty_slots(roster):
    held = [pond.PLAYERS[player]["positions"][0] for player in roster]
    backs, receivers = held.count("RB"), held.count("WR")
    return ("QB" not in held) + max((not backs) + (not receivers), 3 - backs - receivers)
