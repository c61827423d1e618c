"""Taking a reply: it is logged, then held in doubt or judged section by section."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from relay import events
from relay.basics import Section
from relay.commands import TakeReply
from relay.facts import Part, Remark
from relay.moves import Reading
from relay.rules import doubts, draft, forecasts, lineups, locks, predictions, sections, waivers, windows
from relay.rules.dealing import Dealer
from relay.state import State, Week
from relay.turn import Events, Turn


def take(turn: Turn, command: TakeReply) -> Events:
    state = turn.state
    week = week_of(state, command.sent_at, command.first_sent_at)
    yield (received := _received(turn, command, week))
    yield from doubts.close_late_edits(state, received)

    reading = sections.changes(command.before, command.reading) if command.before else command.reading
    remarks = [Remark(section=None, kind="refused", text=note) for note in command.skipped]
    if state.drafting:
        yield from draft.take_queue(state, received, command.reading, remarks)
        reading = reading.model_copy(update={"questions": ()})
    elif reading.ranking and week is None:
        remarks.append(Remark(section=None, kind="refused", text="No draft is under way."))
    if command.origin == "chat" and sections.touched(reading):
        if why := doubts.suspicion(state, week, received, command.text, command.reading):
            yield from doubts.hold(turn, received, reading, command.sent_at, "wrong team", why)
            return
        if late := _late_only_as_edited(state, week, command):
            assert command.first_sent_at
            edited = state.words.time(command.sent_at)
            why = f"It was first sent on time, but the bot saw only its text as edited {edited}."
            held = sections.only(reading, late)
            yield from doubts.hold(turn, received, held, command.first_sent_at, "late edit", why)
            reading = sections.only(reading, [s for s in sections.touched(reading) if s not in late])
            if not sections.touched(reading):
                return
    if command.before and not sections.touched(reading) and not state.drafting:
        remarks.append(
            Remark(section=None, kind="done", text="The edit changes no move. What stood still stands.")
        )
    yield from Judge(state, received, command.sent_at, remarks).judge(reading)


def take_held(state: State, held: events.ReplyHeld) -> Events:
    """The commissioner has approved a doubt."""
    judge = Judge(
        state, state.replies[held.reply].received, held.sent_at, may_republish=held.doubt == "wrong team"
    )
    yield from judge.judge(held.reading)


def week_of(state: State, sent_at: datetime, first_sent_at: datetime | None = None) -> Week | None:
    """An edit belongs to its message's week: editing last week's bids does not place this week's."""
    first = state.week_at(first_sent_at) if first_sent_at else None
    if first and first_sent_at and first_sent_at < first.times["predictions"]:
        return first
    return state.week_at(sent_at)


def _received(turn: Turn, command: TakeReply, week: Week | None) -> events.ReplyReceived:
    state, put = turn.state, turn.shelf.put
    return events.ReplyReceived(
        reply=state.next_reply(command.team),
        team=command.team,
        week=week.number if week else None,
        sent_at=command.sent_at,
        author=command.author,
        origin=command.origin,
        text=put(command.text),
        reading=put(command.reading.model_dump_json()),
        parts=tuple(
            Part(message=message, text=None if text is None else put(text))
            for message, text in command.parts.items()
        ),
        thinking_cut=command.thinking_cut,
        fingerprint=doubts.fingerprint(command.text),
        figures=state.snapshot_before(week.number, command.sent_at) if week else None,
        follows=command.follows,
        reason=command.reason,
    )


def _late_only_as_edited(state: State, week: Week | None, command: TakeReply) -> list[Section]:
    if command.first_sent_at is None or command.before is not None:
        return []
    first, edited = command.first_sent_at, command.sent_at
    if state.study:
        cards = command.reading.forecasts
        closed = (
            forecasts.is_late(state, card, edited) > forecasts.is_late(state, card, first) for card in cards
        )
        return ["picks"] if any(closed) else []
    return [
        section
        for section in sections.touched(command.reading)
        if windows.refusal(state, week, section, command.sent_at)
        and not windows.refusal(state, week, section, command.first_sent_at)
    ]


@dataclass
class Judge:
    """Judges one reply as of `sent_at`. A refused section leaves the others standing."""

    state: State
    received: events.ReplyReceived
    sent_at: datetime
    remarks: list[Remark] = field(default_factory=list)
    may_republish: bool = True

    def judge(self, reading: Reading) -> Events:
        state, team = self.state, self.received.team
        week = None if self.received.week is None else state.weeks[self.received.week]
        touched, counted = sections.touched(reading), []
        for section in touched:
            if state.study:
                counted.append(section)
                in_doubt = not self.may_republish
                yield from forecasts.take(state, self.received, reading, self.sent_at, self.remarks, in_doubt)
            elif refusal := windows.refusal(state, week, section, self.sent_at):
                self.remarks.append(Remark(section=section, kind="refused", text=refusal))
            elif week and self._is_settled(week, section):
                yield from self._refuse_as_settled(week, section)
            elif week and section == "lineup" and (locked := self._locked_out(week, reading)):
                self.remarks.append(Remark(section=section, kind="refused", text=locked))
            elif week:
                counted.append(section)
                yield from self._take(week, section, reading)
        yield from doubts.close_second_readings(state, team, counted)
        troubled = {r.section for r in self.remarks if r.kind != "done"} | {
            q.section for q in reading.questions
        }
        yield events.ReplyJudged(
            reply=self.received.reply,
            counted=tuple(counted),
            remarks=tuple(self.remarks),
            invalid=tuple(section for section in touched if section in troubled),
            first_attempts=tuple(s for s in touched if not week or s not in week.entries[team].attempted),
        )

    def _is_settled(self, week: Week, section: Section) -> bool:
        if section == "bids":
            return waivers.is_final(week)
        if section == "lineup" and week.published_at and not self.may_republish:
            return True
        return section != "trades" and "final" in week.passed

    def _refuse_as_settled(self, week: Week, section: Section) -> Events:
        what = f"{windows.NAMES[section]} for week {week.number}"
        text = f"{what} were settled before this could be counted. The commissioner is told."
        self.remarks.append(Remark(section=section, kind="refused", text=text))
        yield events.AlertRaised(
            text=f"{what} in reply {self.received.reply} were on time, but were settled before they could be "
            "counted. Use `excuse` or `correct` if the team should not lose by it."
        )

    def _take(self, week: Week, section: Section, reading: Reading) -> Events:
        state, team = self.state, self.received.team
        stamp = self._stamp(week)
        faults: list[str] = []
        if section == "bids" and reading.bids is not None:
            yield events.BidsPlaced(**stamp, bids=reading.bids, no_bids=reading.no_bids)
            faults += waivers.faults(state, team, reading.bids)
        elif section == "lineup":
            if lineup := self._whole_lineup(week, reading):
                yield lineup
                faults += lineups.faults(state, week, team, lineup.starts, lineup.swaps)
                yield from lineups.keep_current(state, week, team)
            yield from self._name_reserve(week, reading)
        elif section == "trades":
            yield from Dealer(state, team, week.number, self.received.reply, self.sent_at, self.remarks).take(
                reading
            )
        elif section == "picks":
            verdicts = [(pick, predictions.fault(state, week, pick)) for pick in reading.picks]
            faults += [fault for _, fault in verdicts if fault]
            if valid := tuple(pick for pick, fault in verdicts if not fault):
                yield events.PicksMade(**stamp, picks=valid)
        self.remarks += [Remark(section=section, kind="fault", text=fault) for fault in faults]

        questions = tuple(question for question in reading.questions if question.section == section)
        if questions or any(asked.section == section for asked in week.entries[team].questions):
            yield events.QuestionsAsked(**stamp, section=section, questions=questions)

    def _stamp(self, week: Week) -> dict[str, Any]:
        return {
            "week": week.number,
            "team": self.received.team,
            "reply": self.received.reply,
            "sent_at": self.sent_at,
        }

    def _locked_out(self, week: Week, reading: Reading) -> str | None:
        lineup = self._whole_lineup(week, reading)
        return locks.refusal(self.state, week, lineup) if lineup else None

    def _name_reserve(self, week: Week, reading: Reading) -> Events:
        state, players = self.state, tuple(start.player for start in reading.reserve)
        if players and week.published_at:
            self.remarks.append(
                Remark(section="lineup", kind="refused", text="Injured reserve is settled for this week.")
            )
        elif players:
            yield events.ReserveNamed(**self._stamp(week), players=players)
            text = f"Named for injured reserve, from the next deadline: {state.words.labels(players)}."
            self.remarks.append(Remark(section="lineup", kind="done", text=text))

    def _whole_lineup(self, week: Week, reading: Reading) -> events.LineupSet | None:
        stamp = self._stamp(week)
        if reading.lineup is None and not reading.swaps:
            return None
        if reading.lineup is not None:
            return events.LineupSet(**stamp, starts=reading.lineup, swaps=reading.swaps)
        # A swap alone joins the lineup that stands, and replaces an earlier swap for the same player.
        sent = self.state.standing(week.entries[self.received.team].lineups)
        starts = sent.starts if sent else self.state.lineup_before(week.number, self.received.team)
        renamed = {swap.start for swap in reading.swaps}
        kept = tuple(swap for swap in (sent.swaps if sent else ()) if swap.start not in renamed)
        return events.LineupSet(**stamp, starts=starts, swaps=kept + reading.swaps)
