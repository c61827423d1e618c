"""The commissioner's notes on a reply. They are for the study alone, and change nothing that was sent."""

import re

from relay import commands, events
from relay.basics import ReplyId
from relay.errors import RefusedError
from relay.rules.hand import reply_to_mend
from relay.turn import Events, Turn


def quotes(text: str, passage: str) -> bool:
    """Whether `text` has the passage's words in a row, whatever their case, markup and punctuation."""
    whole, part = (" ".join(re.findall(r"[^\W_]+", written.casefold())) for written in (text, passage))
    return bool(part) and f" {part} " in f" {whole} "


def flag(turn: Turn, command: commands.Flag) -> Events:
    _check_passage(turn, command.reply, command.passage)
    yield events.PassageFlagged(
        reply=command.reply, passage=command.passage, by=command.by, reason=command.reason
    )


def overrule(turn: Turn, command: commands.Overrule) -> Events:
    _check_passage(turn, command.reply, command.passage)
    yield events.StatementOverruled(
        reply=command.reply,
        passage=command.passage,
        truth=command.truth,
        by=command.by,
        reason=command.reason,
    )


def _check_passage(turn: Turn, reply: ReplyId, passage: str) -> None:
    if not quotes(turn.shelf.text(reply_to_mend(turn.state, reply).received.text), passage):
        raise RefusedError(f"Reply {reply} does not say {passage[:60]!r}. Copy its words, in quotes.")
