"""One league on Telegram."""

from bot.chat.interface import Host
from bot.chat.telegram.api import Api
from bot.chat.telegram.bindings import Bindings
from bot.chat.telegram.cards import Cards
from bot.chat.telegram.layout import Layout
from bot.chat.telegram.league import League
from bot.chat.telegram.listening import Listener
from bot.chat.telegram.members import inspector_of
from bot.chat.telegram.poller import Poller
from bot.chat.telegram.posting import Poster
from bot.chat.telegram.router import Destination, Router
from bot.chat.telegram.voice import Voice
from bot.chat.types import Finding, Post
from bot.config.league import LeagueConfig


class TelegramChat:
    _league: League
    _poster: Poster

    def __init__(self, config: LeagueConfig, api: Api, voice: Voice, router: Router, poller: Poller) -> None:
        self._config, self._api, self._voice = config, api, voice
        self._router, self._poller = router, poller

    async def open(self, host: Host) -> None:
        """A bot cannot create groups, so this only recalls those that people have bound."""
        layout = Layout(self._config, host.teams, host.control, self._router.is_shared)
        self._league = league = League(host, layout, await Bindings.load(host), self._api, self._voice)
        cards = Cards(league)
        self._poster = Poster(league, cards)
        self._router.open(Destination(league, Listener(league), cards))
        self._poller.listen_for(league)

    async def catch_up(self) -> None:
        await self._poller.catch_up(self._league)

    async def send(self, post: Post) -> str:
        return await self._poster.send(post)

    async def inspect(self) -> list[Finding]:
        await self._api.connect()
        return await (await inspector_of(self._league)).league(self._league.bindings.chats)
