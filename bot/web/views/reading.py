"""A reply cut into passages, each beside the moves that were read from it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from bot.service.ledger import Ledger
from relay.basics import Section
from relay.letters.evidence import Evidence, evidence
from relay.moves import Reading
from relay.state import Reply, State

SECTION_OF: dict[str, Section] = {
    "Bid": "bids",
    "Start": "lineup",
    "Swap": "lineup",
    "Offer": "trades",
    "Answer": "trades",
    "Withdrawal": "trades",
    "Drop": "trades",
    "Pick": "picks",
    "Card": "picks",
}
REMARK_LABELS = {"refused": "Not counted", "fault": "Fault"}


@dataclass(frozen=True)
class Move:
    """`void` marks what was read but does not count."""

    kind: str
    meaning: str
    tone: str
    void: bool


@dataclass(frozen=True)
class Passage:
    """Whole lines of the reply from `line` on, in pieces, each with the tone of its highlight or none."""

    line: int
    pieces: list[tuple[str, str]]
    moves: list[Move]

    @property
    def lines(self) -> int:
        return sum(text.count("\n") for text, _ in self.pieces) + 1


@dataclass(frozen=True)
class ReadingView:
    """`unplaced` are the moves without words here, such as those that an earlier reply left standing."""

    passages: list[Passage]
    unplaced: list[Move]
    troubles: list[tuple[str, str]]
    done: list[str]


def reading_view(state: State, ledger: Ledger, reply: Reply) -> ReadingView:
    received, judged = reply.received, reply.judged
    reading = Reading.model_validate_json(ledger.blob(received.reading))
    if state.study:
        reading = state.study.for_people(reading)
    found = evidence(reading, state.words, received.team, received.reply)
    counted = judged.counted if judged and not reply.retracted else ()
    remarks = judged.remarks if judged else ()
    troubles = [(REMARK_LABELS[r.kind], r.text) for r in remarks if r.kind in REMARK_LABELS]
    # In a draft or a fixture study, a question is among the remarks already.
    troubles += [
        ("Question", q.text) for q in reading.questions if not any(q.text in r.text for r in remarks)
    ]
    return ReadingView(
        passages=passages(ledger.text(received.text), found, counted),
        unplaced=[_move(item, counted) for item in found if item.span is None],
        troubles=troubles if judged and not reply.retracted else [],
        done=[] if reply.retracted else [remark.text for remark in remarks if remark.kind == "done"],
    )


def _move(item: Evidence, counted: Sequence[Section]) -> Move:
    section = SECTION_OF.get(item.kind)
    tone = section or ("question" if item.kind == "Question" else "aside")
    return Move(item.kind, item.meaning, tone, void=section is not None and section not in counted)


@dataclass
class _Run:
    """Lines `first` to `last`, and the spans of the moves in them."""

    first: int
    last: int
    marks: list[tuple[int, int, Move]] = field(default_factory=list)


def passages(text: str, found: Sequence[Evidence], counted: Sequence[Section]) -> list[Passage]:
    """Every line with words is in one passage, so that a move that the reader missed can be seen."""
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    marks = [(item.span.start, item.span.end, _move(item, counted)) for item in found if item.span]
    return [
        Passage(
            run.first + 1,
            list(_pieces(text, starts[run.first], starts[run.last + 1] - 1, run.marks)),
            [move for *_, move in run.marks],
        )
        for run in _with_unread(_marked_runs(marks, starts[:-1]), lines)
    ]


def _marked_runs(marks: list[tuple[int, int, Move]], starts: list[int]) -> list[_Run]:
    runs: list[_Run] = []
    for start, end, move in sorted(marks, key=lambda mark: mark[0]):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, max(start, end - 1)) - 1
        if not runs or first > runs[-1].last:
            runs.append(_Run(first, last))
        runs[-1].last = max(runs[-1].last, last)
        runs[-1].marks.append((start, end, move))
    return runs


def _with_unread(runs: list[_Run], lines: list[str]) -> Iterator[_Run]:
    def unread(first: int, end: int) -> list[_Run]:
        worded = [number for number in range(first, end) if lines[number].strip()]
        return [_Run(worded[0], worded[-1])] if worded else []

    reached = 0
    for run in runs:
        yield from unread(reached, run.first)
        yield run
        reached = run.last + 1
    yield from unread(reached, len(lines))


def _pieces(text: str, at: int, limit: int, marks: list[tuple[int, int, Move]]) -> Iterator[tuple[str, str]]:
    for start, end, move in marks:
        start, end = max(start, at), min(end, limit)
        if start < end:
            yield text[at:start], ""
            yield text[start:end], move.tone
            at = end
    yield text[at:limit], ""
