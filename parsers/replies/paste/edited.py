"""Text that is edited pass by pass, and still knows where each character came from."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable

Replacement = str | Callable[[re.Match[str]], str]


class EditedText:
    def __init__(self, original: str) -> None:
        self.text = original
        self._breaks = [
            match.start() for match in re.finditer(r"\n|\r(?!\n)" if "\r" in original else "\n", original)
        ]
        self._size = len(original)
        # For each pass: places in its output, and the places in its input that they stand for.
        self._passes: list[tuple[list[int], list[int]]] = []

    def sub(self, pattern: re.Pattern[str], replacement: Replacement) -> None:
        if found := list(pattern.finditer(self.text)):
            self.replace((*match.span(), _replaced(match, replacement)) for match in found)

    def replace(self, edits: Iterable[tuple[int, int, str]]) -> None:
        """Apply edits that come in order and do not overlap."""
        parts: list[str] = []
        new_places, old_places = [0], [0]
        for start, end, new in edits:
            kept = self.text[old_places[-1] : start]
            parts += (kept, new)
            place = new_places[-1] + len(kept)
            new_places += (place, place + len(new))
            old_places += (start, end)
        if parts:
            self.text = "".join(parts) + self.text[old_places[-1] :]
            self._passes.append((new_places, old_places))

    def origin(self, place: int) -> int:
        for new_places, old_places in reversed(self._passes):
            edge = bisect_right(new_places, place) - 1
            place = old_places[edge] + place - new_places[edge]
            if edge + 1 < len(old_places):
                place = min(place, old_places[edge + 1])
        return min(place, self._size)

    def locate(self, start: int, end: int) -> tuple[int, int, int]:
        """Start, end and line number in the original of `text[start:end]`."""
        first = self.origin(start)
        last = min(self.origin(max(start, end - 1)) + 1, self._size)
        return first, max(first, last), bisect_right(self._breaks, first - 1) + 1


def _replaced(match: re.Match[str], replacement: Replacement) -> str:
    if not isinstance(replacement, str):
        return replacement(match)
    return match.expand(replacement) if "\\" in replacement else replacement
