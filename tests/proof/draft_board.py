"""The referee's draft: whose turn it is, and whom that team must get."""

from tests.proof import pond

TEAMS = [team["id"] for team in pond.SNAPSHOT["teams"]]
PICKS = 5 * len(TEAMS)


class DraftBoard:
    def __init__(self, referee, league):
        self.queues = {team: [] for team in TEAMS}
        self._referee, self._rosters, self._picks = referee, referee.rosters, []
        self._clock_ends = self._first_packet = pond.instant(league.weeks[0], "packet")

    @property
    def is_open(self):
        return len(self._picks) < PICKS

    @property
    def _team(self):
        return (TEAMS + TEAMS[::-1])[len(self._picks) % (2 * len(TEAMS))]

    def _on_teamonclock(self, event):
        self._referee.expect("moves", "the team asked", (event.team, self._wanted()), (self._team, None))
        self._clock_ends = min(self._referee.now + pond.PICK_CLOCK, self._first_packet)

    def _on_playerdrafted(self, event):
        team, wanted = self._team, self._wanted()
        right = (len(self._picks) + 1, team, wanted or self._first_legal(pond.PLAYERS))
        self._referee.expect("moves", "the pick", (event.pick, event.team, event.player), right)
        if not wanted and team != pond.CONTROL:
            self._referee.check_passing(self._clock_ends)
        self._rosters[team].add(event.player)
        self._picks.append((team, event.player))
        self._clock_ends = self._first_packet

    def _on_pickundone(self, event):
        pick = self._referee.obey(event.reason)
        self.queues[self._picks[pick - 1][0]] = []
        while len(self._picks) >= pick:
            team, player = self._picks.pop()
            self._rosters[team].remove(player)
        self._clock_ends = self._first_packet

    def _wanted(self):
        """The player that the next team's latest queue gives it, if any."""
        queue = max(self.queues[self._team], key=lambda note: note.at, default=None)
        return self._first_legal(queue.meaning) if queue else None

    def _first_legal(self, players):
        taken, roster = {player for _, player in self._picks}, self._rosters[self._team]
        legal = (p for p in players if p not in taken and _empty_slots({*roster, p}) <= 4 - len(roster))
        return next(legal, None)


def _empty_slots(roster):
    held = [pond.PLAYERS[player]["positions"][0] for player in roster]
    backs, receivers = held.count("RB"), held.count("WR")
    return ("QB" not in held) + max((not backs) + (not receivers), 3 - backs - receivers)
