"""The league worked out a second time, from what the people meant and with none of the rules' code.

From the log it takes only what the faults decide: the order of things, when lineups came out, which
overwritten texts were heard, which orders overtook others, and the control's moves.
"""

from collections import Counter, defaultdict
from dataclasses import replace

from tests.proof import pond
from tests.proof.bracket import Bracket
from tests.proof.draft_board import DraftBoard
from tests.proof.faults import points_of
from tests.proof.people import fits
from tests.proof.timetable import Timetable
from tests.support import tiny

CLOSES = {"bids": "bids", "lineup": "lineups", "picks": "predictions"}


class Referee:
    def __init__(self, league, notes, orders):
        teams, self._league, self._orders = league.teams, league, orders
        self.findings, self.obeyed = [], Counter()
        self.rosters = {team["id"]: set(team["roster"]) for team in teams}
        self.budgets = {team["id"]: team["budget"] for team in teams}
        self._lineups = {team["id"]: dict(zip(tiny.SLOTS, team["roster"], strict=False)) for team in teams}
        self._notes = {(note.message.id, note.at): note for note in notes}
        self._kept = list({note.message.id: note for note in notes}.values())
        self._heard, self._doubts, self._offers, self._statuses = {}, {}, {}, {}
        self._counted, self._owed, self._moved = [], [], {}
        self._owned, self._published, self._started = {}, {}, defaultdict(dict)
        self._controls_bids, self._settled = defaultdict(tuple), set()
        self._at_lock, self._corrected, self.scored = {}, defaultdict(dict), set()
        self._timetable, self._board = Timetable(league.weeks), DraftBoard(self, league)
        self._bracket = Bracket(self, league)

    def follow(self, at, event):
        self.now = at
        for judge in (self, self._board, self._bracket):
            getattr(judge, f"_on_{type(event).__name__.lower()}", lambda event: None)(event)

    def compare(self, state):
        self.expect("moves", "trade moves that were never made", self._owed, [])
        for team in state.teams.values():
            self.expect("moves", f"roster of {team.id}", sorted(team.roster), sorted(self.rosters[team.id]))
            self.expect("moves", f"budget of {team.id}", team.budget, self.budgets[team.id])
        for week in state.weeks.values():
            self.expect("moves", f"scores of week {week.number}", week.scores, self.scores(week.number))
            for team in pond.WRITERS:
                made = {(p.winner, round(p.confidence * 100)) for p in state.picks(week, team).values()}
                self.expect("moves", f"picks of {team}", made, self._picks(week, team))
        self._bracket.compare(state)

    def expect(self, kind, what, found, right):
        if found != right:
            self.findings.append((kind, f"{what}: {found}, not {right}"))

    def _on_replyreceived(self, event):
        if event.origin == "control":
            return
        if event.origin != "chat":
            self._heard[event.reply] = self._mended(event)
            return
        if (note := self._notes.get((event.parts[0].message, event.sent_at))) is None:
            self.findings.append(("deadline", f"reply {event.reply} is timed as nothing that was sent"))
            return
        self._heard[event.reply] = note
        if note.kind == "offer" and self._is_possible(note.team, *note.meaning):
            self._owed.append((note.team, note.meaning))
        elif note.kind == "answer" and self._statuses.get(note.meaning[0]) == "forwarded":
            self._owed.append(note.meaning)
        elif note.kind == "queue" and self._league.draft and self._board.is_open:
            self._board.queues[note.team].append(note)

    def _on_replyheld(self, event):
        note = self._heard[event.reply]
        as_first_sent = replace(note, message=replace(note.message, edited_at=None))
        seen = sum(other.message.id == note.message.id for other in self._heard.values())
        due = note.kind == "bids" and self._in_time(as_first_sent) and not self._in_time(note) and seen == 1
        self.expect("deadline", f"doubt about {event.reply}", True, due)
        self._doubts[event.reply] = as_first_sent

    def _on_replyjudged(self, event):
        note = self._doubts.get(event.reply) or self._heard.get(event.reply)
        if note is None or note.kind not in CLOSES:
            return
        counts = self._in_time(note) and (note.week, "final") not in self._timetable.passed
        if note.kind == "picks":
            counts = counts and note.week in self._published and self._published[note.week] <= note.at
        elif note.kind == "bids" and note not in self._kept and note.week in self._settled:
            counts = False
        self.expect("deadline", f"{event.reply}, sent {note.at}, counts", bool(event.counted), counts)
        if counts:
            self._counted.append((event.reply, note))
            self._start(note.week, note.team)

    def _on_deadlinepassed(self, event):
        self.check_passing(deadline := self._timetable.times[event.week, event.instant])
        if deadline == pond.instant(event.week, event.instant):
            ignored = [
                key
                for key, given in self._orders.items()
                if given.order.verb == "extend"
                and given.meaning[:2] == (event.week, event.instant)
                and given.order.at < deadline
            ]
            self.expect("deadline", f"extensions ignored when {deadline} passed", ignored, [])
        self._timetable.passed.add((event.week, event.instant))
        if event.instant == "bids":
            self._owned[event.week] = set().union(*self.rosters.values())

    def _on_weekopened(self, event):
        self._timetable.passed.add((event.week, "packet"))

    def _on_weekscored(self, event):
        self.scored.add(event.week)

    def _on_bidsplaced(self, event):
        if event.team == pond.CONTROL:
            self._controls_bids[event.week] = [(bid.amount, bid.add, bid.drop) for bid in event.bids]

    def _on_lineupset(self, event):
        if event.team == pond.CONTROL:
            self._lineups[event.team] = {start.slot: start.player for start in event.starts}

    def _on_waiverssettled(self, event):
        self.expect("twice", f"week {event.week} had a run before", event.week in self._settled, False)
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
            self.expect("lost", f"bids of week {event.week} without a run", self._bids(event.week), [])
        self._settled.add(event.week)
        self._published[event.week] = self.now
        self._at_lock[event.week] = {t: (set(roster), self._lineups[t]) for t, roster in self.rosters.items()}
        for team in self.rosters:
            self._start(event.week, team)
            right = tuple(self._lineups[team].get(slot) for slot in tiny.SLOTS)
            self.expect("moves", f"lineup of {team} in week {event.week}", event.lineups[team], right)

    def _on_offermade(self, event):
        terms = (event.terms.to, *event.terms.give, *event.terms.get, event.terms.dollars)
        self._settle_debt((event.team, terms))
        self._offers[event.offer] = (event.team, *terms)

    def _on_offermoved(self, event):
        self._statuses[event.offer] = event.status
        if event.reply in self._heard:
            self._settle_debt((event.offer, "accept" if event.status == "accepted" else "decline"))

    def _on_tradeexecuted(self, event):
        self.expect("twice", f"{event.offer} when executed", self._statuses[event.offer], "accepted")
        self._statuses[event.offer] = "executed"
        proposer, to, give, get, dollars = self._offers[event.offer]
        self.expect(
            "moves", f"{event.offer} is possible", self._is_possible(*self._offers[event.offer]), True
        )
        for team, leaving, arriving, pays in ((proposer, give, get, dollars), (to, get, give, -dollars)):
            self.rosters[team] = self.rosters[team] - {leaving} | {arriving}
            self.budgets[team] -= pays

    # The commissioner's hand.

    def obey(self, reason):
        self.obeyed[reason] += 1
        return self._orders[reason].meaning

    def _mended(self, event):
        """The note of a moved or amended reply: the first one's, with another team or meaning."""
        note = self._doubts.get(event.follows) or self._heard[event.follows]
        message = replace(note.message, id=event.reason)
        if event.origin == "moved":
            return replace(note, message=message, team=self._orders[event.reason].meaning[1])
        reply, team, meaning = self.obey(event.reason)
        self.expect("moves", "the reply amended", (event.follows, event.team), (reply, team))
        return replace(note, message=message, meaning=meaning)

    def _on_replyretracted(self, event):
        meant, found = (
            self.obey(event.reason),
            (event.reply, event.moved_to) if event.moved_to else event.reply,
        )
        self.expect("moves", "the reply taken back", found, meant)
        self._counted = [(reply, note) for reply, note in self._counted if reply != event.reply]
        self._start(self._heard[event.reply].week, self._heard[event.reply].team)

    def _on_deadlinesmoved(self, event):
        self._moved = {(w, name): time for w, times in event.times.items() for name, time in times.items()}
        if self._orders[event.reason].order.verb == "extend":
            week, name, delay = self.obey(event.reason)
            self.expect("deadline", "it had passed", (week, name) in self._timetable.passed, False)
            self._move({(week, name): self._timetable.times[week, name] + delay})

    def _move(self, right):
        self.expect("deadline", "the deadlines moved", self._moved, right)
        self._timetable.times |= right
        self._moved = {}

    def _on_calendarpaused(self, event):
        self.obey(event.reason)
        timetable, sent_at = self._timetable, self._orders[event.reason].order.at
        unstopped = sorted(key for key in timetable.passed if timetable.times[key] > sent_at)
        self.expect("deadline", f"passed after the pause of {sent_at}", unstopped, [])
        timetable.paused_since = sent_at

    def _on_calendarresumed(self, event):
        self.obey(event.reason)
        sent_at = self._orders[event.reason].order.at
        self.expect("deadline", f"{event.reason} is stale", sent_at < self._timetable.paused_since, False)
        # The pause covers any reply that overtook the order.
        self._move(self._timetable.after_a_pause(max([sent_at, *(n.at for n in self._heard.values())])))
        self._timetable.paused_since = None

    def _on_dutiesexcused(self, event):
        if event.reason in self._orders:
            self.obey(event.reason)

    _on_briefsent = _on_runrecarded = _on_dutiesexcused

    def _on_cardopened(self, event):
        if event.correction:
            self.obey(event.correction.reason)

    def _on_correctionmade(self, event):
        meant = self._orders[event.correction.reason].meaning
        self._corrected[meant.get("week")] |= meant.get("scores", {})
        self.budgets |= meant.get("budgets", {})
        for player, holder in meant.get("holders", {}).items():
            for held in (*self.rosters.values(), *self._owned.values()):
                held.discard(player)
            if holder:
                self.rosters[holder].add(player)
                for owned in self._owned.values():
                    owned.add(player)

    # What stands.

    def _in_time(self, note):
        return self._timetable.is_before(note.at, note.week, CLOSES[note.kind])

    def check_passing(self, deadline):
        unheard = [n.message.id for n in self._kept if n.at < deadline and n not in self._heard.values()]
        self.expect("deadline", f"unheard when {deadline} passed", unheard, [])
        self.expect("deadline", f"{deadline} passed at {self.now}, early", self.now < deadline, False)
        self.expect("deadline", f"the pause when {deadline} passed", self._timetable.paused_since, None)

    def _start(self, week, team):
        """From publication until the week is scored, a lineup follows what stands."""
        if week in self._at_lock and week not in self.scored:
            roster, carried = self._at_lock[week][team]
            named = self._standing(week, team, "lineup") or carried
            lineup = {
                slot: player for slot, player in named.items() if player in roster and fits(player, slot)
            }
            self._started[week][team] = self._lineups[team] = lineup

    def scores(self, week):
        lineups = self._started[week].items()
        summed = {
            team: sum(points_of(player, week) for player in lineup.values()) for team, lineup in lineups
        }
        return summed | self._corrected[week]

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
        own = (note for _, note in self._counted if (note.week, note.team, note.kind) == (week, team, kind))
        return [note.meaning for note in sorted(own, key=lambda note: note.at)]

    def _standing(self, week, team, kind):
        return next(reversed(self._in_force(week, team, kind)), ())

    def _bids(self, week):
        lists = {team: self._standing(week, team, "bids") for team in pond.WRITERS}
        lists[pond.CONTROL] = self._controls_bids[week]
        return [(team, bid) for team, bids in lists.items() for bid in bids]

    def _picks(self, week, team):
        picks = self._in_force(week.number, team, "picks")
        latest = {frozenset(pick[:2]): (pick[0], pick[2]) for pick in picks}
        return {pick for pair, pick in latest.items() if pair in map(frozenset, week.matchups)}
