"""The league worked out a second time, from what the people meant and with none of the rules' code.

From the log it takes only what the faults decide: the order of things, when lineups came out, which
overwritten texts were heard, and the control's moves.
"""

from collections import defaultdict
from dataclasses import replace

from tests.proof import pond
from tests.proof.faults import points_of
from tests.proof.people import fits
from tests.support import tiny

CLOSES = {"bids": "bids", "lineup": "lineups", "picks": "predictions"}


def on_time(note):
    return note.at < pond.instant(note.week, CLOSES[note.kind])


class Referee:
    def __init__(self, notes):
        teams = pond.SNAPSHOT["teams"]
        self.findings = []
        self.rosters = {team["id"]: set(team["roster"]) for team in teams}
        self.budgets = {team["id"]: team["budget"] for team in teams}
        self._lineups = {team["id"]: dict(zip(tiny.SLOTS, team["roster"], strict=False)) for team in teams}
        self._notes = {(note.message.id, note.at): note for note in notes}
        self._kept = list({note.message.id: note for note in notes}.values())
        self._heard, self._doubts, self._offers, self._statuses = {}, {}, {}, {}
        self._counted, self._owed = [], []
        self._owned, self._published, self._started = {}, {}, {}
        self._controls_bids, self._settled = defaultdict(tuple), set()

    def follow(self, at, event):
        self._at = at
        getattr(self, f"_on_{type(event).__name__.lower()}", lambda event: None)(event)

    def compare(self, state):
        self._expect("moves", "trade moves that were never made", self._owed, [])
        for team in state.teams.values():
            self._expect("moves", f"roster of {team.id}", sorted(team.roster), sorted(self.rosters[team.id]))
            self._expect("moves", f"budget of {team.id}", team.budget, self.budgets[team.id])
        for week in state.weeks.values():
            scores = {
                team: sum(points_of(player, week.number) for player in lineup.values())
                for team, lineup in self._started.get(week.number, {}).items()
            }
            self._expect("moves", f"scores of week {week.number}", week.scores, scores)
            for team in pond.WRITERS:
                made = {(p.winner, round(p.confidence * 100)) for p in state.picks(week, team).values()}
                self._expect("moves", f"picks of {team}", made, self._picks(week.number, team))

    def _expect(self, kind, what, found, right):
        if found != right:
            self.findings.append((kind, f"{what}: {found}, not {right}"))

    def _on_replyreceived(self, event):
        if event.origin == "control":
            return
        if (note := self._notes.get((event.parts[0].message, event.sent_at))) is None:
            self.findings.append(("deadline", f"reply {event.reply} is timed as nothing that was sent"))
            return
        self._heard[event.reply] = note
        if note.kind == "offer" and self._is_possible(note.team, *note.meaning):
            self._owed.append((note.team, note.meaning))
        elif note.kind == "answer" and self._statuses.get(note.meaning[0]) == "forwarded":
            self._owed.append(note.meaning)

    def _on_replyheld(self, event):
        note = self._heard[event.reply]
        as_first_sent = replace(note, message=replace(note.message, edited_at=None))
        seen = sum(other.message.id == note.message.id for other in self._heard.values())
        due = note.kind == "bids" and on_time(as_first_sent) and not on_time(note) and seen == 1
        self._expect("deadline", f"doubt about {event.reply}", True, due)
        self._doubts[event.reply] = as_first_sent

    def _on_replyjudged(self, event):
        note = self._doubts.get(event.reply) or self._heard.get(event.reply)
        if note is None or note.kind not in CLOSES:
            return
        counts = on_time(note)
        if note.kind == "picks":
            counts = counts and note.week in self._published and self._published[note.week] <= note.at
        elif note not in self._kept and note.week in self._settled:
            counts = False
        self._expect("deadline", f"{event.reply}, sent {note.at}, counts", bool(event.counted), counts)
        if counts:
            self._counted.append(note)

    def _on_deadlinepassed(self, event):
        deadline = pond.instant(event.week, event.instant)
        unheard = [n.message.id for n in self._kept if n.at < deadline and n not in self._heard.values()]
        self._expect("deadline", f"unheard when {deadline} passed", unheard, [])
        self._expect("deadline", f"{deadline} passed at {self._at}, early", self._at < deadline, False)
        if event.instant == "bids":
            self._owned[event.week] = set().union(*self.rosters.values())

    def _on_bidsplaced(self, event):
        if event.team == pond.CONTROL:
            self._controls_bids[event.week] = [(bid.amount, bid.add, bid.drop) for bid in event.bids]

    def _on_lineupset(self, event):
        if event.team == pond.CONTROL:
            self._lineups[event.team] = {start.slot: start.player for start in event.starts}

    def _on_waiverssettled(self, event):
        self._expect("twice", f"week {event.week} had a run before", event.week in self._settled, False)
        self._settled.add(event.week)
        gone = set(self._owned[event.week]).union(*self.rosters.values())
        for team, (amount, add, drop) in sorted(self._bids(event.week), key=lambda bid: -bid[1][0]):
            roster = self.rosters[team]
            if add not in gone and amount <= self.budgets[team] and len(roster - {drop}) < 5:
                self.rosters[team] = roster - {drop} | {add}
                self.budgets[team] -= amount
                gone.add(add)

    def _on_lineupspublished(self, event):
        if event.week not in self._settled:
            self._expect("lost", f"bids of week {event.week} without a run", self._bids(event.week), [])
        self._settled.add(event.week)
        self._published[event.week] = self._at
        for team, roster in self.rosters.items():
            named = self._standing(event.week, team, "lineup") or self._lineups[team]
            self._lineups[team] = {s: p for s, p in named.items() if p in roster and fits(p, s)}
            right = tuple(self._lineups[team].get(slot) for slot in tiny.SLOTS)
            self._expect("moves", f"lineup of {team} in week {event.week}", event.lineups[team], right)
        self._started[event.week] = dict(self._lineups)

    def _on_offermade(self, event):
        terms = (event.terms.to, *event.terms.give, *event.terms.get, event.terms.dollars)
        self._settle_debt((event.team, terms))
        self._offers[event.offer] = (event.team, *terms)

    def _on_offermoved(self, event):
        self._statuses[event.offer] = event.status
        if event.reply in self._heard:
            self._settle_debt((event.offer, "accept" if event.status == "accepted" else "decline"))

    def _on_tradeexecuted(self, event):
        self._expect("twice", f"{event.offer} when executed", self._statuses[event.offer], "accepted")
        self._statuses[event.offer] = "executed"
        proposer, to, give, get, dollars = self._offers[event.offer]
        self._expect(
            "moves", f"{event.offer} is possible", self._is_possible(*self._offers[event.offer]), True
        )
        for team, leaving, arriving, pays in ((proposer, give, get, dollars), (to, get, give, -dollars)):
            self.rosters[team] = self.rosters[team] - {leaving} | {arriving}
            self.budgets[team] -= pays

    def _settle_debt(self, move):
        if move in self._owed:
            self._owed.remove(move)
        else:
            self.findings.append(("twice", f"{move} was made without a reply to call for it"))

    def _is_possible(self, proposer, to, give, get, dollars):
        return (
            give in self.rosters[proposer] and get in self.rosters[to] and dollars <= self.budgets[proposer]
        )

    def _in_force(self, week, team, kind):
        own = (note for note in self._counted if (note.week, note.team, note.kind) == (week, team, kind))
        return [note.meaning for note in sorted(own, key=lambda note: note.at)]

    def _standing(self, week, team, kind):
        return next(reversed(self._in_force(week, team, kind)), ())

    def _bids(self, week):
        lists = {team: self._standing(week, team, "bids") for team in pond.WRITERS}
        lists[pond.CONTROL] = self._controls_bids[week]
        return [(team, bid) for team, bids in lists.items() for bid in bids]

    def _picks(self, week, team):
        latest = {frozenset(pick[:2]): (pick[0], pick[2]) for pick in self._in_force(week, team, "picks")}
        return set(latest.values())
