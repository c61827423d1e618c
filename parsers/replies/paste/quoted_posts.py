"""Finds parts of the bot's posts that come back without their frame."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from relay.context import ReplyContext

BY_CHANCE = 3
"""So many words in a row may be shared by chance, even if they are a whole line."""
SURELY_COPIED = 12

_MOST_PLACES = 8
_SOURCE_NOTE = re.compile(r" \[lines? \d{1,5}(?:-\d{1,5})?\]")
_WIDE_MARK = re.compile(r"[^\x00-\x7f](?<!\w)")
_MARKS_TO_SPACES = bytes(c if c > 127 or c == ord("\n") or chr(c).isalnum() else ord(" ") for c in range(256))


def _spoken(text: str) -> list[bytes]:
    """The words of each line, in small letters, each after one space. Bytes translate fastest."""
    plain = (text if text.isascii() else _WIDE_MARK.sub(" ", text)).lower().encode(errors="replace")
    return [b" ".join([b"", *line.split()]) for line in plain.translate(_MARKS_TO_SPACES).split(b"\n")]


class _Posts:
    def __init__(self, context: ReplyContext) -> None:
        text = _SOURCE_NOTE.sub("", "\n".join(context.posts))
        self._lines, spoken = text.split("\n"), _spoken(text)
        self._edges = [0, *accumulate(map(len, spoken))]
        self._labels = tuple(f"- {team.name}:" for team in context.teams)
        self.words = b"".join(spoken) + b" "

    def find(self, said: bytes) -> int | None:
        """Where these words stand: at the start of a line, if they do, and in a late post before an early."""
        places: list[int] = []
        end = len(self.words)
        while len(places) < _MOST_PLACES and (place := self.words.rfind(said + b" ", 0, end)) >= 0:
            places.append(place)
            end = place + len(said)
        return max(places, key=self._opens_line, default=None)

    def are_copied(self, start: int, end: int) -> bool:
        first, last = bisect_right(self._edges, start) - 1, bisect_left(self._edges, end)
        voiced = sum(
            self.words.count(b" ", max(start, self._edges[line]), min(end, self._edges[line + 1]))
            for line in range(first, last)
            if not self._may_be_restated(self._lines[line])
        )
        is_whole = self._edges[first] == start and self._edges[first + 1] <= end
        return voiced >= SURELY_COPIED * 2 or (is_whole and voiced > BY_CHANCE)

    def _opens_line(self, place: int) -> bool:
        return self._edges[bisect_left(self._edges, place)] == place

    def _may_be_restated(self, line: str) -> bool:
        """A receipt lists what stands as bare items, and a team may send any of those again as its own."""
        return line.startswith("- ") and not line.endswith((".", "?")) and not line.startswith(self._labels)


@dataclass
class _Run:
    """Lines of the reply, by number, that repeat a post one after another."""

    lines: list[int]
    start: int
    end: int


def quoted_posts(text: str, context: ReplyContext) -> Iterator[tuple[int, int]]:
    if not context.posts:
        return
    posts, lines = _Posts(context), text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    for run in _runs(_spoken(_SOURCE_NOTE.sub("", text)), posts):
        copied = posts.are_copied(run.start, run.end)
        for number in run.lines:
            if copied or lines[number].lstrip().startswith(">") or _SOURCE_NOTE.search(lines[number]):
                yield starts[number], starts[number] + len(lines[number])


def _runs(lines: list[bytes], posts: _Posts) -> Iterator[_Run]:
    run: _Run | None = None
    for number, said in enumerate(lines):
        if not said:
            continue
        if run and posts.words.startswith(said + b" ", run.end):
            run.lines.append(number)
            run.end += len(said)
            continue
        if run:
            yield run
        start = posts.find(said) if said.count(b" ") > 1 else None
        run = None if start is None else _Run([number], start, start + len(said))
    if run:
        yield run
