"""Telegram's failures as `ChatError`s, with the token taken out."""

import re
from datetime import timedelta

from telegram import error as ptb

from bot.chat.types import ChatError

_URL_OR_TOKEN = re.compile(r"https?://\S+|\d+(?::|%3A)[\w-]{20,}", re.IGNORECASE)


class UnansweredError(ChatError):
    """No clear answer came back, so the request may have taken effect."""


class DeniedError(ChatError):
    """Telegram understood the request and would not do it."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"Telegram says: {reason}.", lasting=True)
        self.reason = reason.lower()


class UnboundError(ChatError):
    """Not `lasting`, which would raise an alert for each channel: the inspection names them all in one.

    Nor is it worth trying again soon, as `/bind` sends a channel's posts at once.
    """

    def __init__(self, mend: str) -> None:
        super().__init__(f"No chat is bound to it yet. {mend}", retry_after=24 * 3600)


class MigratedError(ChatError):
    def __init__(self, new_chat: int) -> None:
        super().__init__("The group has become a supergroup.")
        self.new_chat = new_chat


class ConflictError(ChatError):
    def __init__(self) -> None:
        super().__init__(
            "Another program is taking this bot's updates, and what it takes is lost to the league. Stop the "
            "other `commish run` or remove the bot's webhook, then look for replies without a receipt.",
            lasting=True,
        )


def translated(error: ptb.TelegramError, token_env: str) -> ChatError:
    reason = _URL_OR_TOKEN.sub("[hidden]", error.message).rstrip(".")[:200]
    match error:
        case ptb.RetryAfter(retry_after=wait):
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return ChatError(f"Telegram asks for a pause of {seconds:g} seconds.", retry_after=seconds)
        case ptb.ChatMigrated():
            return MigratedError(error.new_chat_id)
        case ptb.Conflict():
            return ConflictError()
        case ptb.InvalidToken() | ptb.EndPointNotFound():
            mend = f"Put the token that BotFather gives in {token_env}, and start again."
            return ChatError(f"Telegram does not accept the bot's token. {mend}", lasting=True)
        # BadRequest is a NetworkError, though trying it again cannot help.
        case ptb.BadRequest() | ptb.Forbidden():
            return DeniedError(reason)
        case _:
            return UnansweredError(f"Telegram did not answer ({reason}).")
