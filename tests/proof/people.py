"""The simulated teams. Each reply is noted with what it means, for the oracle."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.chat.types import Message
from relay.channels import team_channel
from tests.proof import pond
from tests.proof.pond import PLAYERS
from tests.support import tiny
from tests.support.table import operator

TAKES = {"QB": {"QB"}, "RB": {"RB"}, "WR": {"WR"}, "FLEX": {"RB", "WR"}}


@dataclass(frozen=True)
class Note:
    """One revision of a reply. `kind` is bids, lineup, picks, offer, answer or queue."""

    message: Message
    team: str
    week: int
    kind: str
    meaning: object

    @property
    def at(self):
        return self.message.edited_at or self.message.sent_at


def name(player):
    return PLAYERS[player]["name"]


def fits(player, slot):
    return PLAYERS[player]["positions"][0] in TAKES[slot]


class People:
    def __init__(self, seed, chat, process, clock):
        self.notes = []
        self._random = random.Random(f"people {seed}")
        self._chat, self._process, self._clock = chat, process, clock
        self._answered = set()
        self._amounts = defaultdict(set)

    async def bid(self, team, week):
        bids = self.new_bids(team, week, self._random.choice((0, 1, 1, 2)))
        self._say(team, week, "bids", bids, bid_list(bids))

    async def bid_in_two_parts(self, team, week):
        bids = self.new_bids(team, week, 2)
        first, second = bid_list(bids).rsplit("\n", 1)
        if message := self._say(team, week, "bids", bids, first + "\n", may_continue=True):
            await self._process.run_until(self._clock.now() + timedelta(seconds=2))
            rest = Message(f"{message.id}b", message.channel, message.author, second, self._clock.now())
            self._chat.keep(rest, is_part=True)

    async def edit_bid(self, team, week):
        own = [note for note in self.notes if (note.team, note.week, note.kind) == (team, week, "bids")]
        if own and not (own[-1].message.edited_at or own[-1].message.may_continue or self._just_wrote(team)):
            bids = self.new_bids(team, week, 1)
            message = replace(own[-1].message, text=bid_list(bids), edited_at=self._clock.now())
            self.notes.append(Note(message, team, week, "bids", bids))
            self._chat.keep(message)

    async def set_lineup(self, team, week):
        lineup = self.new_lineup(team)
        self._say(team, week, "lineup", lineup, lineup_list(lineup))

    async def pick(self, team, week):
        if (state := self._process.last_state.weeks.get(week)) and state.matchups:
            winner, loser = self._random.sample(self._random.choice(state.matchups), 2)
            percent = self._random.randint(50, 100)
            text = f"PREDICTIONS\n{winner.title()} over {loser.title()}, {percent}%"
            self._say(team, week, "picks", (winner, loser, percent), text)

    async def queue(self, team):
        players = self._random.sample(list(PLAYERS)[:20], self._random.choice((1, 1, 3)))
        lines = (f"{place}. {name(player)}" for place, player in enumerate(players, 1))
        self._say(team, None, "queue", players, "\n".join(["DRAFT", *lines]))

    async def offer(self, team, week):
        to = self._random.choice([other for other in (*pond.WRITERS, pond.CONTROL) if other != team])
        give, get = (self._random.choice(self._roster(side)) for side in (team, to))
        # No two offers have the same terms, so that each must be queued exactly once.
        terms = (to, give, get, self._random.randint(0, 3))
        if all((note.team, note.meaning) != (team, terms) for note in self.notes):
            dollars = f" and ${terms[3]}" if terms[3] else ""
            text = f"TRADES\nOffer to {to.title()}: give {name(give)}{dollars}; get {name(get)}"
            self._say(team, week, "offer", terms, text)

    async def answer(self, team, week):
        offers = (post for post in self._chat.posts[team_channel(team)] if post.kind == "offer")
        numbers = (re.search(r"T\d+", post.text)[0] for post in offers)
        if number := next((number for number in numbers if number not in self._answered), None):
            word = self._random.choice(("accept", "accept", "accept", "decline"))
            if self._say(team, week, "answer", (number, word), f"{number}: {word}"):
                self._answered.add(number)

    def new_lineup(self, team):
        left, lineup = self._roster(team), {}
        self._random.shuffle(left)
        for slot in tiny.SLOTS:
            if player := next((player for player in left if fits(player, slot)), None):
                lineup[slot] = player
                left.remove(player)
        return lineup

    def new_bids(self, team, week, count):
        """(amount, add, drop). No two of a week are equal, and all beat the control's $1."""
        used, roster = self._amounts[week], self._roster(team)
        amounts = self._random.sample([amount for amount in range(2, 70) if amount not in used], count)
        used.update(amounts)
        wanted = [player for player in (*list(PLAYERS)[-7:], "oakes", "wicks") if player not in roster]
        adds = self._random.sample(wanted, count)
        return tuple(
            (amount, add, self._random.choice(roster)) for amount, add in zip(amounts, adds, strict=True)
        )

    def _say(self, team, week, kind, meaning, text, may_continue=False):
        if self._just_wrote(team):
            return None
        message = Message(
            f"m{len(self.notes)}", team_channel(team), operator(team), text, self._clock.now(),
            may_continue=may_continue,
        )  # fmt: skip
        self.notes.append(Note(message, team, week, kind, meaning))
        self._chat.keep(message, is_part=may_continue)
        return message

    def _just_wrote(self, team):
        """Of two replies with one timestamp, no rule says which is the later."""
        own = (item for item in self._chat.history.values() if item.author == operator(team))
        return any(self._clock.now() in (message.sent_at, message.edited_at) for message in own)

    def _roster(self, team):
        return list(self._process.last_state.teams[team].roster)


def lineup_list(lineup):
    return "\n".join(["LINEUP", *(f"{slot}: {name(player)}" for slot, player in lineup.items())])


def bid_list(bids):
    lines = [
        f"{n}. ${amount} {name(add)}, drop {name(drop)}" for n, (amount, add, drop) in enumerate(bids, 1)
    ]
    return "\n".join(["BIDS", *(lines or ["No bids"])])
