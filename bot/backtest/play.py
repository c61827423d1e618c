"""Plays a backtest. All that it needs to resume is in its database."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from bot.chat.browser import BrowserChat
from bot.config.league import LeagueConfig
from bot.seats.endpoint import CallError, complete
from bot.service.clock import SimulatedClock
from bot.service.league import LeagueService
from bot.service.opening import first_instant
from bot.wiring import league_service
from relay.commands import Decide
from relay.errors import CommishError
from relay.facts import Actor
from relay.seats import policy, recall
from relay.seats.turns import WakeSeat
from relay.state import State
from relay.turn import Shelf
from storage import log
from storage.database import Database

BACKTEST = Actor(id="backtest", name="the backtest")
ROUTINE = ("offer", "trade", "waivers", "correction")


class Backtest:
    def __init__(self, config: LeagueConfig, service: LeagueService, clock: SimulatedClock) -> None:
        self._config, self._service, self._clock = config, service, clock

    @property
    def state(self) -> State:
        return self._service.ledger.state

    @property
    def weeks_left(self) -> list[int]:
        state = self.state
        return [
            week
            for week in state.season_weeks
            if week not in state.weeks or "final" not in state.weeks[week].passed
        ]

    async def wake_seats(self) -> None:
        """Those whose failure stopped the last run."""
        for team in self._config.models:
            if self.state.seats[team].failed and policy.has_anything_to_say(self.state, team):
                await self._service.ledger.perform(WakeSeat(BACKTEST, "the backtest was resumed", team))

    async def play_through(self, week: int, allow_gaps: bool) -> None:
        while True:
            await self._settle(allow_gaps)
            wake = await self._service.next_wake()
            if week not in self.weeks_left or wake is None:
                return
            await self._clock.advance(wake)

    async def probe_recall(self) -> None:
        """After the season and outside its conversation, so that the questions give nothing away."""
        state, ledger = self.state, self._service.ledger
        reads = (state.feed_history(week, "points").reads for week in state.weeks)
        items = recall.sample([Shelf(ledger.blob).figures(read[-1].figures) for read in reads if read])
        messages = [{"role": "user", "content": recall.question(state, items)}]
        for team, model in self._config.models.items():
            if team in state.seats.probes or not items or policy.is_over_cap(state, state.seats[team].spent):
                continue
            try:
                answer = await complete(model, messages, state.rules.api.answer_tokens)
            except CallError as error:
                answer = replace(error.refused, text="")
            numbers = _numbers(answer.text)
            recalled = tuple(
                item.model_copy(update={"recalled": numbers.get(n)}) for n, item in enumerate(items, 1)
            )
            await ledger.perform(recall.RecordRecall(team, recalled, answer.text, answer.usage))

    async def _settle(self, allow_gaps: bool) -> None:
        """Nobody is at the queue, so routine cards are approved and no doubt is."""
        while True:
            await self._service.settle()
            state = self.state
            stuck = [
                team
                for team in self._config.models
                if policy.could_not_answer(state, team) and policy.has_anything_to_say(state, team)
            ]
            if stuck and not allow_gaps:
                why = state.alerts.get(f"cap {stuck[0]}") or state.alerts.get(f"seat {stuck[0]}", "")
                raise CommishError(
                    f"{why}\nThe backtest has stopped. Run it again to go on from here, or add --allow-gaps."
                )
            card = next(iter(state.waiting.values()), None)
            if card is None:
                return
            same_kind = tuple(
                other.id for other in state.waiting.values() if other.opened.kind == card.opened.kind
            )
            await self._service.ledger.perform(Decide(same_kind, card.opened.kind in ROUTINE, BACKTEST))


@asynccontextmanager
async def opened(config: LeagueConfig, path: Path) -> AsyncIterator[Backtest]:
    if config.feed is None:
        raise CommishError(f"leagues.{config.id}.feed: a backtest plays a past season from a feed. Give one.")
    with closing(Database.open(path, exclusive=True)) as database:
        clock = SimulatedClock(
            _last_event_at(database, config.id) or first_instant(config) - timedelta(hours=1)
        )
        service = await league_service(config, database, BrowserChat(), clock.now, backtest=True)
        state = service.ledger.state
        if not state.rules.backtest:
            raise CommishError(f"{path} holds a live league. Name another folder with --out.")
        if unseated := [team.id for team in state.managed if team.id not in config.models]:
            raise CommishError(
                f"leagues.{config.id}.teams.{unseated[0]}: nobody pastes in a backtest. Give it a `model`."
            )
        try:
            yield Backtest(config, service, clock)
        finally:
            await service.stop()


def _last_event_at(database: Database, league: str) -> datetime | None:
    with database.reading() as connection:
        return max((stored.at for stored in log.read(connection, league)), default=None)


def _numbers(answer: str) -> dict[int, float]:
    """The last number of each line that starts with an item's number and ends with a figure."""
    lines = re.finditer(
        r"(?m)^[\W_]*(\d+)[.:)](?:[^\n]*[:=–—])?[ *~≈]*(-?\d+(?:\.\d+)?)(?: ?(?:points|pts))?[ *.]*$", answer
    )
    return {int(line[1]): float(line[2]) for line in lines}
