"""Plays the teams that have a `model`. Prompt and answer are each stored before the next thing is done."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime
from functools import partial

from bot.chat.types import Message, Person
from bot.config.model import ModelConfig
from bot.seats.endpoint import CallError, complete
from bot.service.errands import Errands
from bot.service.ledger import Ledger
from relay.basics import TeamId
from relay.channels import team_channel
from relay.commands import Alert, ClearAlert
from relay.seats import policy
from relay.seats.events import Usage
from relay.seats.turns import AskSeat, RecordAnswer, RecordFailure
from relay.state import State

FIRST_RETRY_SECONDS = 5.0
LONGEST_WAIT_SECONDS = 600.0


class SeatPlayer:
    def __init__(
        self, ledger: Ledger, models: Mapping[TeamId, ModelConfig], hear: Callable[[Message], Awaitable[None]]
    ) -> None:
        self._ledger, self._models, self._hear = ledger, models, hear
        self._handed_on: set[str] = set()

    def wanted_at(self, state: State, now: datetime) -> list[datetime]:
        return []

    async def start(self, errands: Errands, now: datetime) -> None:
        for team in await self._ledger.look(
            lambda state: [t for t in self._models if self._has_work(state, t)]
        ):
            errands.start(f"the seat of {team}", partial(self._work, team))

    def _has_work(self, state: State, team: TeamId) -> bool:
        # Until a changed config is adopted, the log and the config may differ on who plays by API.
        logged = state.rules.models.get(team)
        if logged is None or logged.model != self._models[team].name:
            return False
        capped = policy.is_over_cap(state, state.seats[team].spent)
        if capped != (_cap_key(team) in state.alerts):
            return True
        return self._unheard(state, team) is not None or (not capped and policy.wants_turn(state, team))

    async def _work(self, team: TeamId) -> None:
        ledger = self._ledger
        # An answer that was stored before the process died is handed on, not paid for again.
        if await self._hand_on(team):
            return
        if await ledger.look(lambda state: policy.is_over_cap(state, state.seats[team].spent)):
            text = f"The seat of {team} has reached its cap and is asked no more. Raise it under `api`."
            await ledger.perform(Alert(text, _cap_key(team)))
            return
        await ledger.perform(ClearAlert(_cap_key(team)))
        await ledger.perform(AskSeat(team))
        while prompt := await asyncio.to_thread(self._prompt, team):
            await self._attempt(team, *prompt)
        await self._hand_on(team)

    def _prompt(self, team: TeamId) -> tuple[list[dict[str, str]], int] | None:
        with self._ledger.lock:
            state = self._ledger.state
            seat = state.seats[team]
            if seat.asked is None or policy.is_over_cap(state, seat.spent):
                return None
            if seat.attempts and not seat.asked.retry and not policy.has_anything_to_say(state, team):
                self._ledger.do(
                    RecordFailure(team, "Its deadline passed between tries.", Usage(), lasting=True)
                )
                return None
            return json.loads(self._ledger.blob(seat.asked.prompt)), state.rules.api.answer_tokens

    async def _attempt(self, team: TeamId, messages: list[dict[str, str]], most_tokens: int) -> None:
        try:
            answer = await complete(self._models[team], messages, most_tokens)
        except CallError as error:
            refused = error.refused
            await self._ledger.perform(
                RecordFailure(team, str(error), refused.usage, error.lasting, refused.text)
            )
            seat = await self._ledger.look(lambda state: state.seats[team])
            if seat.asked:
                backoff = FIRST_RETRY_SECONDS * 2 ** (seat.attempts - 1)
                await asyncio.sleep(min(max(error.retry_after, backoff), LONGEST_WAIT_SECONDS))
        else:
            await self._ledger.perform(RecordAnswer(team, answer.text, answer.usage, answer.thinking_cut))

    def _unheard(self, state: State, team: TeamId) -> Message | None:
        seat = state.seats[team]
        answer = seat.answer
        if not (answer and answer.text and seat.answered_at):
            return None
        if answer.message in state.messages or answer.message in self._handed_on:
            return None
        author = Person(id=f"seat:{team}", name=self._models[team].name, teams=frozenset({team}))
        return Message(
            answer.message, team_channel(team), author, self._ledger.text(answer.text), seat.answered_at
        )

    async def _hand_on(self, team: TeamId) -> bool:
        message = await self._ledger.look(lambda state: self._unheard(state, team))
        if message:
            await self._hear(message)
            self._handed_on.add(message.id)
        return message is not None


def _cap_key(team: TeamId) -> str:
    return f"cap {team}"
