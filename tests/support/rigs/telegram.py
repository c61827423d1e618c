"""The real adapter, service and store against the loopback Bot API."""

from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.telegram.pacing import Timer
from bot.chat.telegram.platform import TelegramPlatform
from bot.chat.types import ChatError
from bot.chat.verbs import VERBS
from bot.service.arrivals import PART_GAP
from bot.service.clock import SimulatedClock
from bot.wiring import assemble
from relay.channels import LEAGUE, QUEUE, team_of
from storage import notes
from storage.database import Database
from tests.support import tiny
from tests.support.table import channel_of
from tests.support.telegram_fake.server import TOKEN, serve
from tests.support.telegram_fake.world import User

OPERATED = [team for team in tiny.ROSTERS if team != "abacus"]
PEOPLE = {
    "commissioner": User(1, "Casey"),
    "observer": User(2, "Olive"),
    "stranger": User(3, "Sam"),
    **{team: User(7_000_000_010 + n, f"Operator of {team}") for n, team in enumerate(OPERATED)},
}
# A bot that hears nothing for a day reports an outage, so the clock moves in steps shorter than that.
LONGEST_STEP = timedelta(hours=23)


@asynccontextmanager
async def rig(folder, **league_keys):
    async with bench(folder) as simulated:
        simulated.configure(**league_keys)
        teams = [team for team in tiny.ROSTERS if team not in league_keys.get("without", ())]
        mirrors = [f"mirror:{team}" for team in teams] if league_keys.get("observers") == "delayed" else []
        simulated.bind_beforehand(QUEUE, LEAGUE, *teams, *mirrors)
        await simulated.up()
        yield simulated


@asynccontextmanager
async def bench(folder):
    """With no group made, and the bot not yet running."""
    clock = SimulatedClock(tiny.at("10-06 08:00"))
    async with serve(clock.now) as fake:
        simulated = Bench(fake, clock, folder)
        try:
            yield simulated
        finally:
            await simulated.down()


class Bench:
    def __init__(self, fake, clock, folder):
        self.fake, self.clock, self.folder = fake, clock, folder
        self.chats = {}
        self.usual_keys = {}
        self.bot = None
        self._running = AsyncExitStack()

    # The config, the groups and the process.

    def entry(self, **keys):
        """A league's config. Keys under `teams` are laid over the operators."""
        keys = self.usual_keys | keys
        given = keys.pop("teams", {})
        present = [team for team in OPERATED if team not in keys.get("without", ())]
        teams = {team: {"operators": [PEOPLE[team].id], **given.get(team, {})} for team in present}
        own = {
            "platform": "telegram",
            "telegram": {"api_url": self.fake.url},
            "commissioners": [PEOPLE["commissioner"].id],
            "teams": given | teams,
        }
        return tiny.league_entry(self.folder, **own | keys)

    def configure(self, others=None, **keys):
        self.config = tiny.write_config(self.folder, {"pond": self.entry(**keys), **(others or {})})

    def group(self, name, **how):
        """The commissioner makes a channel's group, with the bot and any operator in it."""
        operator = PEOPLE.get(team_of(channel_of(name)))
        self.chats[name] = self.fake.group(name, PEOPLE["commissioner"], *filter(None, [operator]), **how)
        return self.chats[name]

    def bind_beforehand(self, *names, league="pond"):
        """Leaves the notes that a /bind in each of these groups would, in a fraction of the time."""
        chats = {name: self.group(name) for name in names}
        if not self.config.database.exists():
            self.config.database.write_bytes(_empty_database())
        with closing(Database.open(self.config.database)) as database, database.writing() as connection:
            for name, chat in chats.items():
                notes.write(connection, league, f"telegram binding {channel_of(name)}", f"{chat.id} 0")
        return chats

    def connect(self, league, token=TOKEN):
        stopwatch = self.fake.stopwatch
        self.platform = TelegramPlatform(token, league.telegram, Timer(stopwatch.now, stopwatch.sleep))
        return self.platform

    async def start(self):
        """As far as `commish run` gets before its first tick."""
        self.fake.stopwatch.seconds += 60
        self.bot = await self._running.enter_async_context(
            assemble(self.config, self.clock.now, self.connect)
        )

    async def up(self):
        await self.start()
        for service in self.services:
            await service.tick()
        await self.settle()

    async def down(self):
        await self._running.aclose()
        self.bot = None

    async def restart(self):
        await self.down()
        await self.up()

    @property
    def services(self):
        return list(self.bot.leagues.values()) if self.bot else []

    @property
    def service(self):
        return self.bot.leagues["pond"]

    @property
    def state(self):
        return self.service.ledger.state

    async def settle(self):
        """Until the bot has done all that follows from what people have done."""
        for service in self.services:
            try:
                await service.chat.catch_up()
            except ChatError:
                service.fell_behind()
            await service.settle()
            await self.platform.voice.finish(grace=10)

    async def until(self, when):
        end = tiny.at(when) if isinstance(when, str) else when
        while self.clock.now() < end:
            await self.clock.advance(min(end, self.clock.now() + LONGEST_STEP), self.services)
            await self.settle()

    async def wait(self, **length):
        await self.until(self.clock.now() + timedelta(**length))

    # What people do and see.

    async def type(self, name, by, text):
        """In a chat, or the channel of that name. Returns what the bot then posts there."""
        chat = self.chats[name] if isinstance(name, str) else name
        before = len(chat.posts)
        self.typed = self.fake.paste(chat, PEOPLE.get(by, by), text)
        await self.settle()
        return "\n".join(post.whole for post in chat.posts[before:])

    async def say(self, team, text):
        await self.type(team, team, text)
        if len(self.typed[-1].text) > 1000 or len(self.typed) > 1:
            await self.until(self.clock.now() + PART_GAP)

    def cards(self, kind):
        """The message of each waiting card of that kind."""
        waiting = [card.id for card in self.state.waiting.values() if card.opened.kind == kind]
        posts = [post for post in self.chats[QUEUE].posts if post.buttons]
        return [next(post for post in reversed(posts) if f"{card} · " in post.text) for card in waiting]

    async def decide(self, kind, approve=True, by="commissioner"):
        cards = self.cards(kind)
        assert cards, f"no {kind} card is waiting"
        for card in cards:
            self.fake.react(card, PEOPLE[by], "👍" if approve else "👎")
        await self.settle()

    async def command(self, verb, by="commissioner", **arguments):
        """Typed in the queue by the commissioner, by an operator in their group, or else in the league's."""
        line = f"/{verb}"
        for parameter in VERBS[verb].parameters:
            if (value := arguments.get(parameter.name)) is not None:
                line += _typed(parameter, str(value))
        return await self.type({"commissioner": QUEUE, "observer": LEAGUE}.get(by, by), by, line)

    def told(self, name):
        """All that the bot has posted in a chat, or the channel of that name."""
        return "\n".join(post.whole for post in (self.chats[name] if isinstance(name, str) else name).posts)

    def bids(self, team):
        placed = self.state.standing(self.state.week.entries[team].bids)
        return placed and [(bid.add, bid.amount) for bid in placed.bids]

    async def shown(self, channel):
        return [post.whole for post in self.chats[channel.removeprefix("team:")].posts]


@cache
def _empty_database():
    """Migrated once for all tests."""
    with TemporaryDirectory() as folder:
        Database.open(path := Path(folder, "empty.db")).close()
        return path.read_bytes()


def _typed(parameter, value):
    if parameter.kind == "week":
        return f" week {value.removeprefix('week').strip()}"
    if parameter.kind in ("word", "team") and " " in value:
        return f' "{value}"'
    return f"\n{value}" if parameter.kind == "lines" else f" {value}"
