"""The real adapter, service and store on a simulated Discord server.

simcord takes the place of `Client.start` alone, which would open the sockets. It has no public way to be
offline or to share a clock, so this uses some of its internals, and its version is pinned.
"""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import timedelta
from unittest.mock import patch

import discord
import simcord
from simcord.builders import ChannelHandle

from bot.chat.discord.client import Client
from bot.chat.discord.permissions import BOT_IN_SERVER
from bot.chat.discord.platform import DiscordPlatform
from bot.chat.discord.rendering import LONGEST_MESSAGE
from bot.chat.verbs import VERBS
from bot.service.arrivals import PART_GAP
from bot.service.clock import SimulatedClock
from bot.wiring import assemble
from relay.channels import QUEUE, team_channel
from tests.support import tiny
from tests.support.table import channel_of

TOKEN = "not-a-real-token"
OPERATED = [team for team in tiny.ROSTERS if team != "abacus"]


@asynccontextmanager
async def rig(folder, **league_keys):
    async with server(folder) as simulated:
        simulated.configure(**league_keys)
        await simulated.up()
        await simulated.give_role("observer", "observer")
        yield simulated


@asynccontextmanager
async def server(folder):
    """With its people, and the bot invited by its own link, but not yet running."""
    env = BriskEnv(discord.Client(intents=discord.Intents(guilds=True)), settle_timeout=30)
    await env.start()
    simulated = Server(env, folder)

    async def start(client, token):
        await simulated.connect(client)

    try:
        with patch.object(Client, "start", start):
            yield simulated
    finally:
        await simulated.down()
        await env.shutdown()
    assert env.errors == []


class BriskEnv(simcord.Env):
    """Looks for the bot's work to end every millisecond, not every fifty."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.001})


class Server:
    def __init__(self, env, folder):
        self.env, self.backend, self.folder = env, env.backend, folder
        self.clock = SimulatedClock(tiny.at("10-06 08:00"))
        self.backend.clock.now = self.clock.now
        self._forget_context()
        self.guild = env.create_guild("The Pond")
        self.grant_bot(BOT_IN_SERVER)
        self.people = {}
        for name in ("commissioner", "observer", "stranger", *OPERATED):
            self.join(name)
        self.usual_keys = {}
        self.sends_members = True
        self.bot = None
        self.connection_faults = []  # raised by the next attempts to connect, one each
        self.connected = asyncio.Event()
        self._running = AsyncExitStack()
        self._woken = False

    # The config and the process.

    def entry(self, **keys):
        """A league's config. Keys under `teams` are laid over the operators."""
        keys = self.usual_keys | keys
        given = keys.pop("teams", {})
        present = [team for team in OPERATED if team not in keys.get("without", ())]
        teams = {team: {"operators": [self.people[team].id], **given.get(team, {})} for team in present}
        own = {
            "platform": "discord",
            "discord": {"server": self.guild.id},
            "commissioners": [self.people["commissioner"].id],
            "teams": given | teams,
        }
        return tiny.league_entry(self.folder, **own | keys)

    def configure(self, others=None, **keys):
        self.config = tiny.write_config(self.folder, {"pond": self.entry(**keys), **(others or {})})

    async def start(self):
        """As far as `commish run` gets before its first tick."""
        will_connect = not self.connection_faults
        self.bot = await self._running.enter_async_context(
            assemble(self.config, self.clock.now, lambda league: DiscordPlatform(TOKEN))
        )
        for service in self.bot.leagues.values():
            service.wake = self._wake
        if will_connect:
            await self.connected.wait()

    async def up(self):
        await self.start()
        await self.settle()

    async def down(self):
        self.backend.subscribers.clear()
        await self._running.aclose()
        self.bot = None

    async def restart(self, **keys):
        await self.down()
        if keys:
            self.configure(**keys)
        await self.up()

    async def connect(self, client):
        if self.connection_faults:
            raise self.connection_faults.pop(0)
        await self.env.restart_bot(client)
        self._forget_context()
        # simcord's start-up skips the member list that Discord would send.
        for guild in client.guilds if self.sends_members else ():
            await guild.chunk()
        self.connected.set()
        self.hang_up = asyncio.get_running_loop().create_future()
        try:
            await self.hang_up
        finally:
            self.connected.clear()

    def _forget_context(self):
        """simcord would reset a context variable from a task other than the one that set it."""
        self.env._adapter_token = None

    @contextmanager
    def unheard(self):
        """The gateway delivers nothing of what happens inside."""
        subscribers = list(self.backend.subscribers)
        self.backend.subscribers.clear()
        try:
            yield
        finally:
            self.backend.subscribers.extend(subscribers)

    async def gateway(self, event):
        self.env.bot.dispatch(event)
        await asyncio.sleep(0)
        await self.settle()

    # Time.

    def _wake(self):
        self._woken = True

    @property
    def _services(self):
        return list(self.bot.leagues.values()) if self.bot else []

    async def settle(self):
        await self.env.settle()
        self._woken = True
        while self._woken:
            self._woken = False
            for service in self._services:
                await service.settle()
            await self.env.settle()

    async def until(self, when):
        await self.clock.advance(tiny.at(when) if isinstance(when, str) else when, self._services)
        await self.settle()

    async def wait(self, **span):
        await self.until(self.clock.now() + timedelta(**span))

    # What there is to see.

    @property
    def service(self):
        return self.bot.leagues["pond"]

    @property
    def state(self):
        return self.service.ledger.state

    def bids(self, team):
        placed = self.state.standing(self.state.week.entries[team].bids)
        return placed and [(bid.add, bid.amount) for bid in placed.bids]

    def channel(self, name, league="Pond League"):
        """Found as a person would find it, by its name and its category's."""
        kind, _, team = channel_of(name).partition(":")
        wanted = {"team": team, "mirror": f"{team}-mirror"}.get(kind, kind)
        channels = self.backend.channels
        [found] = [
            channel
            for channel in channels.values()
            if channel.name == wanted and channel.parent_id and league in channels[channel.parent_id].name
        ]
        return ChannelHandle(self.env, self.guild, found)

    def role(self, name, league="Pond League"):
        return self.guild.roles[f"{name.title()} · {league}"]

    def can(self, person, permission, channel):
        held = self.backend.compute_permissions(
            self.guild.id, self.people[person].id, self.channel(channel).id
        )
        return getattr(discord.Permissions(held), permission)

    def posts(self, channel):
        place = self.channel(channel) if isinstance(channel, str) else channel
        own = (message for message in place.history() if message.author.id == self.backend.bot_user.id)
        return [message for message in own if not message.is_system()]

    def text_of(self, message):
        """What a person would copy: the attached file, or else what the code block holds."""
        if message.attachments:
            return self.backend.cdn.get(message.attachments[0].url).decode()
        return re.fullmatch(r"```\n(.*)\n```(\n-# \w+)?", message.content, re.DOTALL)[1]

    async def shown(self, channel):
        return self.texts(channel)

    def texts(self, channel):
        return [self.text_of(message) for message in self.posts(channel)]

    def told(self, channel):
        return "\n".join(self.texts(channel))

    def cards(self, kind):
        ids = [card.id for card in self.state.waiting.values() if card.opened.kind == kind]
        return [post for post in self.posts(QUEUE) if self.text_of(post).split(" ·")[0] in ids]

    def requests(self, method, path):
        return [r for r in self.backend.http_requests if r.method == method and re.fullmatch(path, r.path)]

    # What people do.

    def join(self, name, **how):
        self.people[name] = self.guild.add_member(self.env.create_user(name.title(), **how))
        return self.people[name]

    def grant_bot(self, permissions):
        role = self.guild.roles[self.backend.bot_user.name]
        self.backend.edit_role(self.guild.id, role.id, {"permissions": permissions.value})

    async def give_role(self, person, role):
        role = self.role(role) if isinstance(role, str) else role
        self.backend.add_member_role(self.guild.id, self.people[person].id, role.id)
        await self.settle()

    async def make_administrator(self, person):
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
        await self.give_role(person, admins)

    async def write(self, team, text="", by=None, files=()):
        message = await self.people[by or team].send(self.channel(team), text, attachments=files)
        await self.settle()
        return message

    async def say(self, team, text):
        if len(text) > LONGEST_MESSAGE:
            return await self.write(team, files=[("message.txt", text.encode())])
        message = await self.write(team, text)
        if self.bot and (wake := await self.service.next_wake()) and wake <= self.clock.now() + PART_GAP:
            await self.until(wake)
        return message

    async def react(self, message, emoji, by="commissioner"):
        """Past any permission, since it is the bot that must refuse those who have no say."""
        self.backend.add_reaction(message.channel.id, message.id, emoji, self.people[by].id)
        await self.settle()

    async def decide(self, kind, approve=True, by="commissioner"):
        cards = self.cards(kind)
        assert cards, f"no {kind} card is waiting"
        for card in cards:
            await self.react(card, "👍" if approve else "👎", by)

    async def command(self, verb, by="commissioner", where=None, **arguments):
        home = {"commissioner": QUEUE, "observer": "league"}.get(by, team_channel(by))
        kinds = {parameter.name: parameter.kind for parameter in VERBS[verb].parameters}
        lines = {name: arguments.pop(name) for name in list(arguments) if kinds.get(name) == "lines"}
        arguments = {name: int(v) if kinds.get(name) == "week" else v for name, v in arguments.items()}
        result = await self.people[by].slash(where or self.channel(home), verb, **arguments)
        if result.modal:
            result = await self.people[by].submit_modal(result, lines)
        [answer] = result.followups or [result.response]
        assert answer.ephemeral
        await self.settle()
        return self.text_of(answer)
