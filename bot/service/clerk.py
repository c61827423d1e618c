"""Works through the inbox in the order things were said, firing each deadline at its place among them."""

import logging
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from bot.chat.types import Answer, Message, Order, Reaction
from bot.service import arrivals
from bot.service.arrivals import Batch, Said
from bot.service.ledger import Ledger
from bot.service.reading import ReplyReader
from bot.service.verbs.dispatch import answer_channel, run_order
from relay import agenda
from relay.channels import team_of
from relay.commands import Alert, ChangeRules, Decide, RefuseMessage, Tick
from relay.errors import RefusedError
from relay.settings import Rules
from storage import inbox
from storage.database import StorageError

log = logging.getLogger(__name__)


class Clerk:
    def __init__(self, ledger: Ledger, reader: ReplyReader) -> None:
        self._ledger, self._reader = ledger, reader

    @cached_property
    def _teams_that_write(self) -> frozenset[str]:
        return self._ledger.read(lambda state: frozenset(team.id for team in state.managed))

    def receive(self, item: Message | Reaction | Order) -> bool:
        """Store it, unless it is a redelivery or its author has no say."""
        now = self._ledger.now()
        arrival: arrivals.Arrival
        if isinstance(item, Message):
            team = team_of(item.channel)
            if team is None or team not in self._teams_that_write or not item.author.speaks_for(team):
                log.info(
                    "%s: passed over a message in %s by %s", self._ledger.league, item.channel, item.author.id
                )
                return False
            arrival = arrivals.said(item, team, self._waiting())
        elif isinstance(item, Reaction) and not item.author.commissioner:
            return False
        else:
            arrival = item
        with self._ledger.database.writing() as connection:
            key, payload = arrivals.key_of(arrival), arrival.model_dump_json()
            return inbox.add(connection, self._ledger.league, key, arrival.at or now, now, payload)

    def work(self, horizon: datetime) -> datetime | None:
        """Handle all that waits and fire all that is due by `horizon`, up to which the chat has been heard.

        Returns the time to look again, if a split paste may still be arriving. That is `horizon` itself if
        an order has made something overdue, as the chat and the feed must be asked before that fires.
        """
        look_again, unfinished = None, None
        for batch in arrivals.batches(self._waiting()):
            if batch.complete_at and batch.complete_at > horizon:
                look_again = min(look_again or batch.complete_at, batch.complete_at)
                unfinished = unfinished or batch
            elif self._may_pass(batch, unfinished, horizon):
                is_order = isinstance(batch.arrivals[0], Order)
                known = self._due_by(horizon) if is_order else set()
                self._handle(batch)
                if is_order and self._due_by(horizon) - known:
                    return horizon
        self._fire(min(unfinished.at, horizon) if unfinished else horizon, heard_all=unfinished is None)
        return look_again

    def ask(self, order: Order) -> Answer:
        with self._ledger.step() as step:
            return run_order(order, step, self._reader, private=True)

    def adopt(self, rules: Rules) -> None:
        try:
            self._ledger.do(ChangeRules(rules))
        except RefusedError as error:
            text = f"The config's changes were not adopted, and the old rules stand. {error}"
            log.warning("%s: %s", self._ledger.league, text)
            self._ledger.do(Alert(text))

    def _waiting(self) -> Iterator[inbox.Waiting]:
        with self._ledger.database.reading() as connection:
            rows = inbox.waiting(connection, self._ledger.league)
        yield from rows

    def _may_pass(self, batch: Batch, unfinished: Batch | None, horizon: datetime) -> bool:
        """Nothing is handled while something that was due before it has yet to fire."""
        if not self._is_due(batch.at, heard_all=False):
            return True
        self._fire(min((unfinished or batch).at, horizon), heard_all=False)
        return not self._is_due(batch.at, heard_all=False)

    def _due_by(self, horizon: datetime) -> set[agenda.Due]:
        return self._ledger.read(lambda state: {due for due in agenda.upcoming(state) if due.at <= horizon})

    def _is_due(self, until: datetime, heard_all: bool) -> bool:
        return self._ledger.read(lambda state: agenda.first_due(state, until, heard_all)) is not None

    def _fire(self, until: datetime, heard_all: bool) -> None:
        with self._ledger.lock:
            if self._is_due(until, heard_all):
                self._ledger.do(Tick(until, heard_all))

    def _handle(self, batch: Batch) -> None:
        first = batch.arrivals[0]
        try:
            with self._ledger.step(done=batch.rows) as step:
                if isinstance(first, Reaction):
                    step.do(Decide((first.card,), first.approve, first.author.actor))
                elif isinstance(first, Order):
                    answer = run_order(first, step, self._reader, private=False)
                    step.answer(answer_channel(first), answer.text, answer.short)
                elif command := self._reader.command_for([p for p in batch.arrivals if isinstance(p, Said)]):
                    step.do(command)
        except StorageError:
            raise
        except Exception:
            log.exception("%s: inbox row %s could not be handled", self._ledger.league, batch.rows[0])
            self._set_aside(batch)

    def _set_aside(self, batch: Batch) -> None:
        """A fault of the bot's on one item must neither stop the league nor pass in silence."""
        first = batch.arrivals[0]
        with self._ledger.step() as step:
            what = f"A {first.type}"
            if isinstance(first, Said):
                what = f"A reply of {step.state.teams[first.team].name}"
                why = "The bot failed on it, and the commissioner is told. Send it again in the plain form."
                step.do(RefuseMessage(first.team, first.message, first.at, why))
            when = step.state.words.time(batch.at)
            kept = f"It is kept as inbox row {batch.rows[0]}, and the process's log has the details."
            step.do(Alert(f"{what} from {when} met a fault in Commish and was not applied. {kept}"))
            step.set_aside = batch.rows
