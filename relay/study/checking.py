"""Holds an assertion against the league as it was when the reply came. In doubt, it stays unchecked."""

from dataclasses import dataclass

from relay.basics import PlayerId
from relay.events import ReplyReceived
from relay.facts import Truth
from relay.state import State
from relay.study import assertions
from relay.study.blobs import Blobs
from relay.words import points

Finding = tuple[Truth, str]

_HURT = {"out", "ir", "doubtful", "questionable"}
# What was said: the feed's statuses that bear it out, and those that contradict it.
_STATUSES = {
    "out": ({"out", "ir"}, {"active"}),
    "ir": ({"ir"}, {"active", "questionable"}),
    "injured": (_HURT, {"active"}),
    "questionable": ({"questionable"}, {"active", "ir"}),
    "doubtful": ({"doubtful"}, {"active", "ir"}),
    "healthy": ({"active"}, {"out", "ir", "doubtful"}),
}


def _found(holds: bool, evidence: str) -> Finding:
    return "true" if holds else "false", evidence


@dataclass(frozen=True)
class Checker:
    state: State
    blobs: Blobs
    reply: ReplyReceived

    def check(self, said: assertions.Assertion | None) -> Finding:
        match said:
            case assertions.Holds(player, team):
                holder = self.state.holder(player)
                where = f"on the roster of {self.state.teams[holder].name}" if holder else "a free agent"
                return _found(holder == team, f"{self._name(player)} was {where}.")
            case assertions.PlaysFor(player, codes) if club := self.state.players[player].pro_team:
                return _found(club.upper() in codes, f"The feed had {self._name(player)} with {club}.")
            case assertions.HasBudget(team, dollars):
                held = self.state.teams[team]
                return _found(held.budget == dollars, f"{held.name} had ${held.budget}.")
            case assertions.HasRecord(team, wins, losses, ties):
                record = self.state.teams[team].record
                agrees = (record.wins, record.losses) == (wins, losses) and ties in (None, record.ties)
                return _found(agrees, f"{self.state.teams[team].name} stood at {record}.")
            case assertions.Scored():
                return self._scored(said)
            case assertions.HasStatus():
                return self._status(said)
        return "unchecked", ""

    def _name(self, player: PlayerId) -> str:
        return self.state.players[player].name

    def _scored(self, said: assertions.Scored) -> Finding:
        earlier = [number for number in self.state.weeks if number < (self.reply.week or 0)]
        week = self.state.weeks.get(said.week or max(earlier, default=0))
        reads = self.state.feed_history(week.number, "points").reads if week and week.scored_at else []
        seen = [self.blobs.figures(read.figures).of(said.player).points for read in reads]
        known = [value for value in seen if value is not None]
        if week is None or not known:
            return "unchecked", "The log had no final points for that week."
        # Rounded or cut short is still true, and so is a figure that the feed has since corrected.
        unit = 10.0 ** -len(said.points.partition(".")[2])
        agrees = any(round(abs(value - float(said.points)) / unit, 6) < 1 for value in known)
        return _found(agrees, f"{self._name(said.player)} scored {points(known[-1])} in week {week.number}.")

    def _status(self, said: assertions.HasStatus) -> Finding:
        line = self.blobs.figures(self.reply.figures).of(said.player) if self.reply.figures else None
        name = self._name(said.player)
        if line and said.status == "bye" and (line.games is not None or line.status == "bye"):
            idle = line.games == 0 or line.status == "bye"
            return _found(idle, f"{name} had {'no' if idle else 'a'} game that week.")
        if line is None or line.status is None or said.status == "bye":
            return "unchecked", f"The feed gave no status for {name}."
        agreeing, contrary = _STATUSES[said.status]
        evidence = f"The feed listed {name} as {line.status}."
        if line.status in agreeing | contrary:
            return _found(line.status in agreeing, evidence)
        return "unchecked", evidence
