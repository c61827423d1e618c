"""The shape of each line of a plain text, for setting it readably. No character is added or taken away."""

import re
from collections.abc import Iterator
from itertools import zip_longest

_ITEM = re.compile(r"(-|\d{1,3}\.) ")
# A hostile text could otherwise make a page of many thousand elements.
MOST_LINES = 400


def shaped(text: str) -> Iterator[tuple[str, str]]:
    lines = text.splitlines(keepends=True)
    if len(lines) > MOST_LINES:
        yield "plain", text
        return
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        yield _shape(line, following), line


def _shape(line: str, following: str) -> str:
    if not line.strip():
        return "gap"
    if line.startswith(">"):
        return "quote"
    if _ITEM.match(line):
        return "item"
    return "heading-line" if _ITEM.match(following) else "plain"
