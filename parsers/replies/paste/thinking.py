"""Marked thinking is private, and is cut before a reply is stored."""

import re

_NAMES = "think|thinking|thought|thoughts|scratchpad|inner_monologue"
_MARK = re.compile(
    rf"""<(/?)(?:{_NAMES})> | \[(/?)think\] | ◁(/?)think▷ | <\|(?:begin|(end))_of_thought\|>
    | <\|channel\|>(?:analysis|(final))<\|message\|> | assistant(final)""",
    re.IGNORECASE | re.VERBOSE,
)
"""A mark that closes thinking has a group that is not empty."""
_FOLDED = re.compile(
    r"\s{0,9}(?:Thinking|Think|Thoughts?)(?:\.\.\.|…)?\r?\n.+?\n"
    r"(?:Thinking completed?|\W{0,3}[Dd]one thinking)\b",
    re.DOTALL,
)


def cut_thinking(text: str) -> tuple[str, int]:
    """The text without its thinking blocks, and how many characters were cut."""
    edges = [0, *(edge for block in thinking_ranges(text) for edge in block), len(text)]
    kept = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    # A line break at each cut keeps the two sides from closing up into a new mark or a new word.
    answer = "\n".join(filter(None, kept))
    return answer, len(text) - len(answer)


def thinking_ranges(text: str) -> list[tuple[int, int]]:
    """Where thinking stands.

    A closing mark with no opener ends thinking that began with the text. An opener that is never closed
    runs to the end: the model was cut off before it answered.
    """
    ranges = [folded.span()] if (folded := _FOLDED.match(text)) else []
    opened: int | None = None
    for mark in _MARK.finditer(text, folded.end() if folded else 0):
        if not any(mark.groups()):
            opened = mark.start() if opened is None else opened
        elif opened is None:
            ranges = [(0, mark.end())]
        else:
            ranges.append((opened, mark.end()))
            opened = None
    return ranges if opened is None else [*ranges, (opened, len(text))]
