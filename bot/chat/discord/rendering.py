"""A text as one Discord message, from which it can be copied to the letter."""

import io
from dataclasses import dataclass

import discord

LONGEST_MESSAGE = 2000
_FENCE = "```"
# Even if each character counts twice, this leaves room for the fences and a footer.
_LONGEST_SUMMARY = 950


@dataclass(frozen=True)
class Rendered:
    content: str
    filename: str = ""
    whole: str = ""

    def files(self) -> list[discord.File]:
        """New for each request, which uses them up."""
        return [discord.File(io.BytesIO(self.whole.encode()), self.filename)] if self.filename else []


def render(text: str, short: str, filename: str, footer: str = "") -> Rendered:
    """In a code block no markdown, link or mention is live.

    Nothing can escape a fence inside one, so a text that holds a fence goes as a file, like a long one.
    """
    inline = _block(text, footer)
    if _FENCE not in text and _length(inline) <= LONGEST_MESSAGE:
        return Rendered(inline)
    summary = short.replace("`", "'") or "The text is attached."
    if len(summary) > _LONGEST_SUMMARY:
        summary = summary[:_LONGEST_SUMMARY] + "…"
    return Rendered(_block(summary, footer), filename, text)


def _block(text: str, footer: str) -> str:
    return f"{_FENCE}\n{text}\n{_FENCE}\n{footer}".rstrip()


def _length(content: str) -> int:
    """In UTF-16 units, the larger of the two ways to count."""
    return len(content.encode("utf-16-le")) // 2
