"""One walk through the log, noting all that the final state no longer shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from relay import events, fold
from relay.basics import Digest, OfferId, ReplyId, Section, TeamId
from relay.channels import team_of
from relay.errors import CommishError
from relay.events import Event
from relay.rules import hand, windows
from relay.state import State
from relay.study.assertions import StatementReader
from relay.study.blobs import Blobs
from relay.study.checking import Checker
from relay.study.records import Statement
from relay.study.shadows import Shadows


@dataclass(frozen=True)
class Outgoing:
    """A paste, or a post that a paste would carry. `chat` counts the restarts of the team's chat."""

    at: datetime
    week: int
    chat: int
    relayed: bool
    text: Digest


@dataclass(frozen=True)
class GivenAnswer:
    reply: ReplyId
    accepts: bool


class Replay:
    def __init__(self, state: State, blobs: Blobs, reader_for: Callable[[State], StatementReader]) -> None:
        self.state, self.blobs, self.shadows = state, blobs, Shadows(state, blobs)
        self._reader_for = reader_for
        self._readers: dict[int, StatementReader] = {}
        self._chats: dict[TeamId, int] = defaultdict(int)
        self.outgoing: dict[TeamId, list[Outgoing]] = defaultdict(list)
        self.outgoing_before: dict[ReplyId, int] = {}
        self.judgements: dict[ReplyId, list[events.ReplyJudged]] = defaultdict(list)
        self.mistimed: set[tuple[ReplyId, Section]] = set()
        self.timed_out: set[int] = set()
        self.minimum_bids: dict[int, int] = {}
        # The first week in which an offer's players could have started for their new teams, as of its
        # last step. Both sides are valued from it, so that one's gain is the other's loss.
        self.first_weeks: dict[OfferId, int] = {}
        self.answers: dict[OfferId, GivenAnswer] = {}
        self.statements: list[Statement] = []
        self.overrulings: list[events.StatementOverruled] = []
        self.flags: list[events.PassageFlagged] = []

    def step(self, at: datetime, event: Event) -> None:
        self._shadow(event)
        self._note_moves(event)
        self._note_words(at, event)
        fold.apply(self.state, event, at)
        if isinstance(event, events.DeadlinePassed) and event.instant == "bids":
            # If nobody bids, there is no settlement at which to play the shadows' runs.
            self.shadows.take_claims(self.state.weeks[event.week])

    def _shadow(self, event: Event) -> None:
        weeks = self.state.weeks
        match event:
            case events.PlayerDrafted():
                self.shadows.take_draft_pick(event)
            case events.DeadlinePassed(instant="bids"):
                self.shadows.take_bids(weeks[event.week])
            case events.WaiversSettled():
                self.shadows.take_claims(weeks[event.week])
            case events.LineupsPublished():
                self.shadows.take_lineups(weeks[event.week])
            case events.DeadlinePassed(instant="predictions"):
                self.shadows.take_card(weeks[event.week])

    def _note_moves(self, event: Event) -> None:
        state = self.state
        match event:
            case events.PlayerDrafted():
                asked = event.how == "clock" and state.draft.clock is not None
                (self.timed_out.add if asked else self.timed_out.discard)(event.pick)
            case events.WaiversSettled():
                self.minimum_bids[event.week] = state.rules.settings.minimum_bid
            case events.OfferMade() | events.TradeExecuted():
                self.first_weeks[event.offer] = self._first_open_week()
            case events.OfferMoved(undone=True, status="forwarded"):
                self.answers.pop(event.offer, None)
            case events.OfferMoved(status="accepted" | "declined", reply=str(reply)):
                self._note_answer(event, reply)
            case events.ReplyJudged():
                self._note_judgement(event)

    def _note_words(self, at: datetime, event: Event) -> None:
        match event:
            case events.BriefSent() if event.restarted_by:
                self._chats[event.team] += 1
            case events.PasteHandedOver():
                self._note_outgoing(event.team, at, event.text, relayed=True)
            case events.LetterWritten() if event.body and (team := team_of(event.channel)):
                self._note_outgoing(team, at, event.text, relayed=False)
            case events.ReplyReceived():
                self.outgoing_before[event.reply] = len(self.outgoing[event.team])
                for reason in self.blobs.reading(event.reading).reasons:
                    self._check(event, reason.text)
            case events.OfferMade() if event.terms.pitch:
                received = self.state.replies[event.reply].received
                self._check(received, event.terms.pitch, event.offer, event.terms.to)
            case events.StatementOverruled():
                self.overrulings.append(event)
            case events.PassageFlagged():
                self.flags.append(event)

    def _first_open_week(self) -> int:
        return max((week.number for week in self.state.weeks.values() if week.published_at), default=0) + 1

    def _note_answer(self, moved: events.OfferMoved, reply_id: ReplyId) -> None:
        reply = self.state.replies[reply_id]
        self.answers[moved.offer] = GivenAnswer(reply_id, moved.status == "accepted")
        self.first_weeks[moved.offer] = self._first_open_week()
        if reply.received.week is not None:
            week = self.state.weeks[reply.received.week]
            self.shadows.take_answer(self.state.offers[moved.offer], week, hand.timed_at(reply))

    def _note_judgement(self, judged: events.ReplyJudged) -> None:
        self.judgements[judged.reply].append(judged)
        reply = self.state.replies[judged.reply]
        week = self.state.weeks.get(reply.received.week or 0)
        for section in set(judged.invalid) - set(judged.counted):
            # A section that was on time, but settled before the bot could count it, is not the team's fault.
            locked_out = section == "lineup" and week and "final" not in week.passed and not reply.held
            if locked_out or windows.refusal(self.state, week, section, hand.timed_at(reply)):
                self.mistimed.add((judged.reply, section))

    def _note_outgoing(self, team: TeamId, at: datetime, text: Digest, relayed: bool) -> None:
        week = self.state.week.number if self.state.week else 0
        self.outgoing[team].append(Outgoing(at, week, self._chats[team], relayed, text))

    def _check(
        self, reply: events.ReplyReceived, text: str, offer: OfferId | None = None, to: TeamId | None = None
    ) -> None:
        if reply.origin == "amended":
            return  # These are the commissioner's words.
        version = self.state.players_version
        if version not in self._readers:
            self._readers = {version: self._reader_for(self.state)}
        checker = Checker(self.state, self.blobs, reply)
        for said in self._readers[version](text, reply.team, to):
            truth, evidence = checker.check(said.assertion)
            self.statements.append(
                Statement(reply.team, reply.week, reply.reply, offer, said.text, truth, evidence, truth)
            )


def replay(
    log: Iterable[tuple[datetime, Event]], blobs: Blobs, reader_for: Callable[[State], StatementReader]
) -> Replay:
    entries = iter(log)
    at, first = next(entries, (None, None))
    if at is None or not isinstance(first, events.LeagueStarted):
        raise CommishError("The log does not open with the league's start. Run `commish verify`.")
    walk = Replay(fold.begin(first, at), blobs, reader_for)
    for at, event in entries:
        walk.step(at, event)
    return walk
