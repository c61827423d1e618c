"""The simulated commissioner. Each order is noted with what it means, and its reason is its own id."""

import random
from dataclasses import dataclass
from datetime import timedelta

from bot.chat.types import Order, Reaction
from relay.channels import QUEUE
from tests.proof import pond
from tests.proof.people import bid_list, lineup_list, name
from tests.support.table import COMMISSIONER, OBSERVER


@dataclass(frozen=True)
class Given:
    order: Order
    meaning: object


class Commissioner:
    def __init__(self, seed, chat, process, clock, people):
        self.orders = {}
        self.verdicts = {}  # the word on each card
        self._random = random.Random(f"commissioner {seed}")
        self._chat, self._process, self._clock, self._people = chat, process, clock, people
        self._mended = set()
        self._has_paused = False

    async def decide_cards(self):
        """An observer first reacts the other way, which must count for nothing."""
        for post in self._undecided():
            approve = self.verdicts[post.card] = "Waiver run" in post.short or self._random.random() < 0.8
            self._chat.keep(Reaction(card=post.card, approve=not approve, author=OBSERVER))
            self._chat.keep(Reaction(card=post.card, approve=approve, author=COMMISSIONER))

    async def reject_the_run(self):
        for post in self._undecided():
            if "Waiver run" in post.short:
                self.verdicts[post.card] = False
                self._order("reject", post.card, signed=False)

    async def recard(self):
        state = self._process.last_state
        is_carded = any(card.opened.kind == "waivers" for card in state.waiting.values())
        if not is_carded and any(week.waivers_undecided for week in state.weeks.values()):
            self._order("recard")

    async def retract(self, week, kind):
        if reply := self._reply_to_mend(week, kind):
            self._order("retract", reply.reply, reply.reply)

    async def amend(self, week, kind):
        if reply := self._reply_to_mend(week, kind):
            if kind == "bids":
                text = bid_list(meaning := self._people.new_bids(reply.team, week, 1))
            else:
                text = lineup_list(meaning := self._people.new_lineup(reply.team))
            self._order("amend", reply.reply, (reply.reply, reply.team, meaning), below=text)

    async def move(self, week):
        """Only picks read the same for any team."""
        if reply := self._reply_to_mend(week, "picks"):
            to = self._random.choice([team for team in pond.WRITERS if team != reply.team])
            self._order("move", f"{reply.reply} {to}", (reply.reply, to))

    async def extend(self, week, deadline):
        hours = self._random.randint(1, 3)
        self._order("extend", f"{deadline} +{hours}h week {week}", (week, deadline, timedelta(hours=hours)))

    async def pause(self):
        self._has_paused = True
        self._order("pause")

    async def resume(self):
        """Also of a pause that the bot has yet to hear."""
        if self._has_paused or self._process.last_state.paused_since:
            self._has_paused = False
            self._order("resume")

    async def excuse(self, week):
        if week in self._process.last_state.weeks:
            self._order("excuse", f"{self._any_team()} all week {week}")

    async def brief(self):
        self._order("brief", self._any_team())

    async def correct_budget(self):
        team, budget = self._any_team(), self._random.randint(0, 120)
        self._order("correct", f"budget {team} {budget}", {"budgets": {team: budget}})

    async def correct_roster(self):
        state, team = self._process.last_state, self._any_team()
        add = self._random.choice([player for player in pond.PLAYERS if not state.holder(player)])
        drop = self._random.choice(state.teams[team].roster)
        line = f'roster {team} "+{name(add)}, -{name(drop)}"'
        self._order("correct", line, {"holders": {add: team, drop: None}})

    async def correct_score(self, week):
        team, score = self._any_team(), self._random.choice((0, 200))
        self._order("correct", f"score {team} {score} week {week}", {"week": week, "scores": {team: score}})

    async def undo(self):
        if made := len(self._process.last_state.draft.picks):
            pick = self._random.randint(max(1, made - 5), made)
            self._order("undo", str(pick), pick)

    def _undecided(self):
        posts = self._chat.posts[QUEUE]
        ended = {*self.verdicts, *(post.card for post in posts if post.kind == "verdict")}
        return [post for post in posts if post.kind == "card" and post.card not in ended]

    def _any_team(self):
        return self._random.choice(pond.WRITERS)

    def _reply_to_mend(self, week, kind):
        """No reply is mended twice, so none of these orders may be refused."""
        state = self._process.last_state
        notes = (note for note in self._people.notes if (note.week, note.kind) == (week, kind))
        heard = {state.messages[note.message.id] for note in notes if note.message.id in state.messages}
        if not (replies := sorted(heard - self._mended)):
            return None
        self._mended.add(reply := self._random.choice(replies))
        return state.replies[reply].received

    def _order(self, verb, line="", meaning=None, below="", signed=True):
        key = f"o{len(self.orders)}"
        line = f"{line} {key if signed else ''}\n{below}"
        order = Order(id=key, verb=verb, author=COMMISSIONER, channel=QUEUE, line=line, at=self._clock.now())
        self.orders[key] = Given(order, meaning)
        self._chat.keep(order)
