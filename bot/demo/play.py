"""Plays the demo's weeks as a commissioner would: two rounds of pastes, and a few approvals."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Self

from bot.chat.builtin import BuiltinChat
from bot.chat.types import Order, Person
from bot.demo.managers import SCRIPTS, Manager, Script, draft_queue
from bot.demo.setting import LEAGUE, Setting
from bot.service.clock import SimulatedClock
from bot.service.league import LeagueService
from bot.service.opening import first_instant
from bot.wiring import league_service
from relay.calendar import Instant
from relay.channels import team_channel
from relay.facts import CardKind
from relay.state import State
from relay.viewing import team_view
from storage.database import Database

COMMISSIONER = Person(id="demo", name="Demo commissioner", commissioner=True)
MINUTE = timedelta(minutes=1)


class Demo:
    def __init__(
        self, setting: Setting, clock: SimulatedClock, chat: BuiltinChat, service: LeagueService
    ) -> None:
        self._setting, self._clock, self._service = setting, clock, service
        self.chat = chat

    @classmethod
    async def open(cls, setting: Setting, database: Database) -> Self:
        league = setting.config.leagues[LEAGUE]
        clock = SimulatedClock(first_instant(league))
        chat = BuiltinChat(clock.now)
        return cls(setting, clock, chat, await league_service(league, database, chat, clock.now))

    @property
    def state(self) -> State:
        return self._service.ledger.state

    async def draft(self) -> None:
        await self._service.settle()
        scripts = {script.id: script for script in SCRIPTS}
        while clock := self.state.draft.clock:
            await self._relay([scripts[clock.team]])
            if self.state.draft.clock is clock:
                await self._clock.advance(clock.deadline, [self._service])

    async def play_week(self, week: int) -> None:
        await self.open_week(week, SCRIPTS)
        await self._approve("offer")
        await self._approve("trade")
        await self._go_past(week, "bids")
        await self._approve("waivers")
        await self._go_past(week, "lineups")
        await self._relay(SCRIPTS)
        await self._approve("trade")

    async def open_week(self, week: int, scripts: Sequence[Script]) -> None:
        await self._go_past(week, "packet")
        await self._relay(scripts)

    async def end_week(self, week: int) -> None:
        await self._go_past(week, "final")

    def reply_of(self, script: Script) -> str | None:
        view = team_view(self.state, script.id)
        if view.league.week is None:
            return draft_queue(script, view, self._setting.season, self._setting.seed)
        return Manager(script, view, view.league.week, self._setting.season, self._setting.seed).reply()

    async def _relay(self, scripts: Sequence[Script]) -> None:
        for script in scripts:
            await self._service.ask(Order(verb="next", author=COMMISSIONER, arguments={"team": script.id}))
            if reply := self.reply_of(script):
                author = Person(id=script.id, name=script.name, teams=frozenset({script.id}))
                await self.chat.say(team_channel(script.id), author, reply)
            await self._clock.advance(self._clock.now() + MINUTE, [self._service])

    async def _approve(self, kind: CardKind) -> None:
        for card in [card for card in self.state.waiting.values() if card.opened.kind == kind]:
            await self.chat.react(card.id, True, COMMISSIONER)
        await self._service.settle()

    async def _go_past(self, week: int, instant: Instant) -> None:
        await self._clock.advance(self.state.times(week)[instant] + MINUTE, [self._service])
