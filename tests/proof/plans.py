"""Who acts when. A step is (moment, act, arguments); an act is a method of the people, or an outage."""

import random
from datetime import timedelta

from tests.proof import pond
from tests.proof.process import DOWNTIMES

# Seconds from a deadline. Most of what can be misjudged is within a second of one.
AROUND = (-50_000, -9000, -600, -1, -1, 0, 0, 1, 900)
HABITS = {
    "bids": ("bid", "bid_in_two_parts", "edit_bid", "offer"),
    "lineups": ("set_lineup", "answer"),
    "predictions": ("pick", "pick", "answer"),
}
MENDS = {"bids": "bids", "lineups": "lineup", "predictions": "picks"}


def random_plan(seed, league):
    plan = _Plan(seed)
    if league.draft:
        plan.draft()
    for week in league.weeks:
        for deadline in HABITS:
            plan.window(week, deadline)
            if league.by_hand:
                plan.mends(week, deadline)
        if league.by_hand:
            plan.recovery(week)
        if league.by_hand or league.playoff_teams:
            plan.score_correction(week)
    return sorted(plan.steps, key=lambda step: step[0])


class _Plan:
    def __init__(self, seed):
        self.steps = []
        self._chance = random.Random(f"plan {seed}")

    def window(self, week, deadline):
        closes = pond.instant(week, deadline)
        for team in pond.WRITERS:
            for act in HABITS[deadline]:
                self._add(closes, AROUND, act, team, week)
        for offset in (-8000, 5, 9000):
            self._add(closes, (offset, offset + 2000), "decide_cards")
        self._perhaps_an_outage(closes)

    def mends(self, week, deadline):
        closes, kind = pond.instant(week, deadline), MENDS[deadline]
        late = (-500, -1, 0, 2, 1000, 8000)
        self._add(closes, late, "retract", week, kind)
        self._add(closes, late, *(("move", week) if kind == "picks" else ("amend", week, kind)))
        other = self._chance.choice((("excuse", week), ("brief",), ("correct_budget",), ("correct_roster",)))
        self._add(closes, AROUND, *other)
        match self._chance.randrange(4):
            case 0:
                self._add(closes, (-9000, -1, 0), "extend", week, deadline)
                self._perhaps_unheard(closes)
            case 1:
                self._add(closes, (-9000, -600, -1), "pause")
                self._add(closes, (-300, 600, 7000), "resume")
                self._perhaps_unheard(closes)
            case 2 if deadline == "bids":
                self._add(closes, (3,), "reject_the_run")
                self._add(closes, (4000,), "recard")

    def recovery(self, week):
        """Whatever order was dropped or overtaken, the league runs again before the week ends."""
        for hours in (-30, -10, 16, 40, 64):
            moment = pond.instant(week, "predictions") + timedelta(hours=hours)
            if hours > 0:
                self._add(moment, (0,), "outage", timedelta())
            for act in ("resume", "recard", "decide_cards"):
                self._add(moment, (60,), act)

    def score_correction(self, week):
        """Before or after the next week's lineups, which end the time for a new draw."""
        moment = pond.instant(week, "final") + timedelta(hours=self._chance.choice((0, 2, 60)))
        self._add(moment, (1,), "correct_score", week)
        self._add(moment, (600,), "decide_cards")

    def draft(self):
        for turn in range(-1, 7):
            clock_ends = pond.DRAFT_STARTS + turn * pond.PICK_CLOCK
            for team in self._chance.sample(pond.WRITERS, 2):
                self._add(clock_ends, (-600, -1, -1, 0, 1), "queue", team)
            if self._chance.random() < 0.25:
                self._add(clock_ends, (-1, 0, 300), "undo")
        self._perhaps_an_outage(pond.DRAFT_STARTS + 2 * pond.PICK_CLOCK)

    def _perhaps_an_outage(self, moment):
        if self._chance.random() < 0.3:
            self._add(moment, AROUND, "outage", timedelta(seconds=self._chance.choice(DOWNTIMES)))

    def _perhaps_unheard(self, closes):
        """An outage that covers a deadline and the orders about it, and perhaps its new time."""
        if self._chance.random() < 0.5:
            downtime = timedelta(seconds=self._chance.choice((9500, 14_000, 50_000)))
            self._add(closes, (-9100,), "outage", downtime)

    def _add(self, moment, offsets, act, *arguments):
        self.steps.append((moment + timedelta(seconds=self._chance.choice(offsets)), act, arguments))
