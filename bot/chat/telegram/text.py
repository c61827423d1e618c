"""Text as Telegram measures it, and the markup that keeps plain text from acting."""

import re

from telegram import MessageEntity

MESSAGE_LIMIT = 4096
CAPTION_LIMIT = 1024
# Telegram ignores a message's entities beyond this many.
ENTITY_LIMIT = 100

_LIVE = re.compile(r"(?<![A-Za-z0-9_])@\w+|(?<![A-Za-z0-9_/])/[A-Za-z0-9_]+(?:@\w+)?")


def units(text: str) -> int:
    """The length in UTF-16, in which entities are placed and which is never below Telegram's own count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def inert(text: str) -> list[MessageEntity]:
    """Marks each @name and /command as code, where it pings nobody and runs nothing, and stays as written."""
    return [
        MessageEntity(MessageEntity.CODE, units(text[: live.start()]), units(live[0]))
        for live in _LIVE.finditer(text)
    ]


def fits(text: str, limit: int = MESSAGE_LIMIT) -> bool:
    return units(text) <= limit and len(_LIVE.findall(text)) <= ENTITY_LIMIT


def clipped(text: str, limit: int) -> str:
    if fits(text, limit):
        return text
    text = text[: limit - 1]
    while not fits(text, limit - 1):
        text = text[: -max(1, len(text) // 20)]
    return f"{text}…"
