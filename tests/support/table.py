"""The real service and store on the built-in chat, with the verbs that tests want."""

from bot.chat.builtin import BuiltinChat
from bot.chat.types import Order, Person
from bot.chat.verbs import split_command
from bot.service.clock import SimulatedClock
from bot.service.ledger import Ledger
from bot.wiring import league_service
from relay.channels import LEAGUE, QUEUE, team_channel
from storage import log
from storage.database import Database
from storage.verify import verify
from tests.support.tiny import at

COMMISSIONER = Person(id="1", name="Casey", commissioner=True)
OBSERVER = Person(id="2", name="Olive", observer=True)


def operator(team):
    return Person(id=f"operator-{team}", name=f"Operator of {team}", teams=frozenset({team}))


def channel_of(name):
    return name if name in (QUEUE, LEAGUE) or ":" in name else team_channel(name)


class Table:
    def __init__(self, config, start="10-06 08:00", league="pond"):
        self.config, self.league = config, league
        self.clock = SimulatedClock(at(start))
        self.chat = BuiltinChat(self.clock.now)
        self.service = None

    async def up(self):
        self.database = Database.open(self.config.database)
        self.service = await league_service(
            self.config.leagues[self.league], self.database, self.chat, self.clock.now
        )
        self.ledger = self.service.ledger
        await self.service.settle()

    async def down(self):
        self.chat.disconnect()
        if self.service:
            await self.service.stop()
            self.database.close()
        self.service = None

    @property
    def state(self):
        return self.ledger.state

    async def until(self, when=None):
        moment = at(when) if isinstance(when, str) else when or self.clock.now()
        await self.clock.advance(moment, [self.service] if self.service else [])

    async def say(self, team, text, when=None, by=None, **how):
        await self.until(when)
        self.message = await self.chat.say(team_channel(team), by or operator(team), text, **how)
        await self.until()
        return self.last(team)

    async def edit(self, message, text, when=None):
        await self.until(when)
        await self.chat.edit(message, text)
        await self.until()

    def cards(self, kind):
        return [card for card in self.state.waiting.values() if card.opened.kind == kind]

    async def decide(self, kind, when=None, approve=True, by=COMMISSIONER):
        await self.until(when)
        assert self.cards(kind), f"no {kind} card is waiting"
        for card in self.cards(kind):
            await self.chat.react(card.id, approve, by)
        await self.until()

    async def command(self, typed, when=None, by=COMMISSIONER, channel=None):
        """As a private command, such as a slash command or the desk gives."""
        await self.until(when)
        verb, line = split_command(typed)
        order = Order(verb=verb, line=line, author=by, channel=channel and channel_of(channel))
        answer = await self.service.ask(order)
        await self.until()
        return answer

    async def trade(self, proposer, terms, to, when=None):
        """An offer, forwarded and accepted, whose `trade` card then waits."""
        await self.say(proposer, f"TRADES\nOffer to {to}: {terms}", when)
        await self.decide("offer")
        await self.say(to, f"T{self.state.last_offer_number}: accept")

    def posts(self, name, kind=None):
        lines = (line for line in self.chat.lines if line.channel == channel_of(name) and line.author is None)
        return [line.text for line in lines if kind in (None, line.kind)]

    def last(self, name, kind=None):
        return next(reversed(self.posts(name, kind)), "")

    def told(self, name):
        return "\n".join(self.posts(name))

    def roster(self, team):
        return self.state.teams[team].roster

    def budget(self, team):
        return self.state.teams[team].budget

    def bids(self, team):
        placed = self.state.standing(self.state.week.entries[team].bids)
        return placed and [(bid.add, bid.amount) for bid in placed.bids]

    def statuses(self):
        return [offer.status for offer in self.state.offers.values()]

    def events(self, kind):
        with self.database.reading() as connection:
            return [e.decode() for e in log.read(connection, self.league) if e.type == kind.__name__]

    def assert_sound(self):
        """The log verifies, and its replay is the live state to the last field."""
        with self.database.reading() as connection:
            assert verify(connection, self.league).faults == []
        assert Ledger(self.database, self.league, self.clock.now).state == self.state
