"""Plays a script."""

from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from bot.chat.builtin import BuiltinChat
from bot.chat.types import Person
from bot.config.founding import sport_of
from bot.feeds.csv_folder import CsvFeed
from bot.files import explain, read_json
from bot.rehearsal.script import Script, ScriptStep
from bot.service.clock import SimulatedClock
from bot.service.fetching import Fetcher
from bot.service.league import LeagueService
from bot.service.ledger import Ledger
from bot.service.opening import Opening
from bot.service.reading import ReplyReader
from relay.calendar import Calendar, to_utc
from relay.channels import QUEUE, team_channel
from relay.errors import CommishError
from relay.settings import Rules
from relay.snapshot import Snapshot
from relay.state import State
from storage.database import Database

COMMISSIONER = Person(id="commissioner", name="Commissioner", commissioner=True)
OBSERVER = Person(id="observer", name="Observer", observer=True)


class Stage:
    def __init__(self, script: Script, folder: Path) -> None:
        self._script, self._path = script, folder / "rehearsal.db"
        snapshot = read_json(script.snapshot, Snapshot)
        self._opening = Opening(_rules(script, snapshot), snapshot, brief=False)
        self._zone = self._opening.rules.calendar.zone
        self._people = {t.id: Person(id=t.id, name=t.name, teams=frozenset({t.id})) for t in snapshot.teams}
        self._clock = SimulatedClock(min(self._utc(script.calendar["packet"]), self._utc(script.steps[0].at)))
        self._messages: dict[str, str] = {}
        self._running: list[LeagueService] = []
        self.chat = BuiltinChat(self._clock.now)

    async def play(self) -> State:
        if self._script.data:
            CsvFeed(self._script.data).season()  # A broken feed is a fault of the script, not an alert in it.
        try:
            await self._start()
            for number, step in enumerate(self._script.steps, start=1):
                if self._utc(step.at) < self._clock.now():
                    raise CommishError(
                        f"Step {number} is earlier than the one before. Put the steps in order."
                    )
                await self._clock.advance(self._utc(step.at), self._running)
                await self._act(step)
                await self._clock.advance(self._utc(step.at), self._running)
            return self._ledger.state
        finally:
            await self._stop()

    async def _act(self, step: ScriptStep) -> None:
        chat, text = self.chat, step.say or ""
        if step.team:
            self._messages[step.id or ""] = await chat.say(
                team_channel(step.team), self._operator(step.team), text
            )
        elif step.edit:
            await chat.edit(self._messages[step.edit], text)
        elif step.delete:
            chat.delete(self._messages[step.delete])
        elif step.redeliver:
            await chat.redeliver(self._messages[step.redeliver])
        elif step.react:
            author, cards = self._person(step.by), self._ledger.state.cards
            for card in [card for card in chat.open_cards() if cards[card].opened.kind == step.card]:
                await chat.react(card, step.react == "approve", author)
        elif step.command:
            channel = team_channel(step.by) if step.by in self._people else QUEUE
            await chat.order(channel, self._person(step.by), step.command)
        elif step.bot:
            await self._stop()
            if step.bot == "up":
                await self._start()

    async def _start(self) -> None:
        self._ledger = Ledger(Database.open(self._path), "rehearsal", self._clock.now)
        workers = [Fetcher(self._ledger, CsvFeed(self._script.data))] if self._script.data else []
        self._running.append(
            service := LeagueService(self._ledger, self.chat, ReplyReader(self._ledger, {}), workers)
        )
        await service.load(lambda: self._opening, lambda state: self._opening.rules)

    async def _stop(self) -> None:
        self.chat.disconnect()
        while self._running:
            await self._running.pop().stop()
            self._ledger.database.close()

    def _person(self, name: str) -> Person:
        return {"commissioner": COMMISSIONER, "observer": OBSERVER}.get(name) or self._operator(name)

    def _operator(self, team: str) -> Person:
        if team not in self._people:
            raise CommishError(f"The snapshot has no team {team!r}. Use one of {', '.join(self._people)}.")
        return self._people[team]

    def _utc(self, moment: datetime) -> datetime:
        return to_utc(moment, self._zone)


def _rules(script: Script, snapshot: Snapshot) -> Rules:
    week = snapshot.week
    try:
        calendar = Calendar(
            timezone=script.timezone,
            starts=script.calendar["packet"].date(),
            first_week=week,
            last_week=week,
            overrides={week: script.calendar},
        )
    except ValidationError as error:
        raise CommishError(f"The script needs mending:\n{explain(error, Calendar, 'calendar')}") from None
    return Rules(
        name="Rehearsal",
        sport=sport_of(snapshot),
        calendar=calendar,
        settings=script.rules,
        has_feed=bool(script.data),
    )
