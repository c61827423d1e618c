"""The paper trail of a decision: what the team was sent, what it wrote, and whether that was valid."""

from collections import defaultdict
from collections.abc import Iterable

from relay.basics import PlayerId, ReplyId, Section, TeamId
from relay.events import ReplyReceived
from relay.state import State
from relay.study.records import Paste, Source, Usage, Written
from relay.study.replay import Replay
from relay.study.secrecy import Secrecy


def usage_of(state: State, reply: ReplyReceived) -> Usage:
    """What an API seat's endpoint said of the call behind the reply. A chat shows none of it."""
    call = next((state.seats.calls[p.message] for p in reply.parts if p.message in state.seats.calls), None)
    if call is None:
        return Usage()
    said = call.usage
    return Usage(
        model=said.model,
        backend=said.backend,
        input_tokens=said.prompt_tokens,
        output_tokens=said.completion_tokens,
        cost_usd=said.cost,
        latency_seconds=said.seconds,
        prompt_hash=call.prompt,
    )


class Sources:
    """Retracted replies are left out: they were never the team's word."""

    def __init__(self, replay: Replay, secrecy: Secrecy) -> None:
        self._replay, self._secrecy = replay, secrecy
        self._pastes: dict[tuple[TeamId, int], Paste] = {}
        self._by_week: dict[tuple[TeamId, int | None], list[Written]] = defaultdict(list)
        kept = (reply.received for reply in replay.state.replies.values() if not reply.retracted)
        self.written = {
            received.reply: self._written(received)
            for received in sorted(kept, key=lambda received: received.sent_at)
            if secrecy.covers(received.week)
        }
        for written in self.written.values():
            self._by_week[written.team, written.week].append(written)

    @property
    def pastes(self) -> list[Paste]:
        return [self._pastes[key] for key in sorted(self._pastes)]

    def of_section(self, team: TeamId, week: int, section: Section, standing: ReplyId | None) -> Source:
        attempts = [
            (written, section not in judged.invalid)
            for written in self._by_week[team, week]
            for judged in self._replay.judgements.get(written.id, ())
            if section in (*judged.counted, *judged.invalid)
        ]
        return Source(
            replies=tuple(written for written, _ in attempts),
            standing=self.written.get(standing or ""),
            valid=next((valid for written, valid in attempts if written.id == standing), None),
            valid_first_time=attempts[0][1] if attempts else None,
        )

    def of_trade_move(self, reply: ReplyId | None) -> Source:
        """A move that was made is valid. Its first attempt is the week's first word on trades."""
        written = self.written.get(reply or "")
        if written is None or written.week is None:
            return Source()
        first = self.of_section(written.team, written.week, "trades", reply).valid_first_time
        return Source((written,), written, True, first)

    def of_draft_pick(self, reply: ReplyId | None, after: ReplyId | None) -> Source:
        """`after` is the reply behind the team's pick before. Those since were attempts at this one."""
        written = self.written.get(reply or "")
        if written is None:
            return Source()
        replies = self._by_week[written.team, None]
        names = [one.id for one in replies]
        start = names.index(after) + 1 if after in names else 0
        attempts = replies[start : names.index(written.id) + 1] if written.id in names else []
        attempts = attempts or [written]
        return Source(tuple(attempts), written, self._is_clean(written), self._is_clean(attempts[0]))

    def alternatives(self, replies: Iterable[Written]) -> list[tuple[PlayerId, PlayerId]]:
        """Each player said to be chosen, with the one he was preferred to."""
        received = self._replay.state.replies
        stated = (
            (reason.chosen, reason.rejected)
            for written in replies
            if written.text is not None
            for reason in self._replay.blobs.reading(received[written.id].received.reading).reasons
            if reason.chosen and reason.rejected and reason.chosen != reason.rejected
        )
        return list(dict.fromkeys(stated))

    def of_week(self, team: TeamId, week: int | None) -> list[Written]:
        return self._by_week[team, week]

    def _is_clean(self, written: Written) -> bool:
        judgements = self._replay.judgements.get(written.id, ())
        return all(remark.kind == "done" for judged in judgements for remark in judged.remarks)

    def _written(self, received: ReplyReceived) -> Written:
        blobs = self._replay.blobs
        shown = received.origin == "control" or self._secrecy.shows_reply(received.reply)
        return Written(
            id=received.reply,
            team=received.team,
            week=received.week,
            sent_at=received.sent_at,
            origin=received.origin,
            digest=received.text,
            text=blobs.text(received.text) if shown else None,
            reasons=tuple(reason.text for reason in blobs.reading(received.reading).reasons if shown),
            thinking_cut=received.thinking_cut,
            snapshot=received.figures,
            context=self._context(received),
            usage=usage_of(self._replay.state, received),
        )

    def _context(self, reply: ReplyReceived) -> tuple[Paste, ...]:
        """All since the chat began. In a week without pastes, the channel's posts stand in for them."""
        logged = self._replay.outgoing[reply.team][: self._replay.outgoing_before[reply.reply]]
        # Some platforms stamp whole seconds.
        earlier = [(n, out) for n, out in enumerate(logged) if out.at.replace(microsecond=0) <= reply.sent_at]
        in_chat = [(n, out) for n, out in earlier if out.chat == earlier[-1][1].chat]
        pasted = {out.week for _, out in in_chat if out.relayed}
        # What was posted before the first week goes out with that week's first paste.
        pasted |= {0} if next(iter(self._replay.state.weeks), 0) in pasted else set()
        return tuple(
            self._paste(reply.team, n) for n, out in in_chat if out.relayed or out.week not in pasted
        )

    def _paste(self, team: TeamId, number: int) -> Paste:
        if (team, number) not in self._pastes:
            out = self._replay.outgoing[team][number]
            text = self._replay.blobs.text(out.text) if self._secrecy.shows_text(team, out.at) else None
            name = f"{team}-p{number + 1}"
            self._pastes[team, number] = Paste(name, team, out.at, out.relayed, out.text, text)
        return self._pastes[team, number]
