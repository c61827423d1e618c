"""The library's failures as `ChatError`s that name the mend."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat.types import ChatError

BAD_TOKEN = (
    "Discord refused the bot's token. In the developer portal, press Reset Token on the Bot page, put the "
    "new one in the variable that `discord.token_env` names, and restart."
)
NO_INTENTS = (
    "The bot needs two privileged intents. In the developer portal, on the Bot page, switch on "
    "Server Members Intent and Message Content Intent, and restart."
)
FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)

_CLOSED_FOR_BAD_TOKEN = 4004


def explained(error: Exception, doing: str) -> ChatError:
    """`doing` completes "The bot could not"."""
    failed = f"The bot could not {doing}"
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return ChatError(BAD_TOKEN, lasting=True)
        case discord.ConnectionClosed() if error.code == _CLOSED_FOR_BAD_TOKEN:
            return ChatError(BAD_TOKEN, lasting=True)
        case discord.PrivilegedIntentsRequired():
            return ChatError(NO_INTENTS, lasting=True)
        case discord.HTTPException(status=403):
            mend = "`commish doctor` names the permission to give back, or the role to move."
            return ChatError(f"{failed}: Discord forbids it ({error.text}). {mend}", lasting=True)
        case discord.HTTPException(status=400):
            mend = "Check the server's AutoMod rules and limits, and run `commish doctor`."
            return ChatError(f"{failed}: Discord rejects it ({error.text[:200]}). {mend}", lasting=True)
        case discord.HTTPException():
            return ChatError(f"{failed}: Discord answered {error.status} ({error.text[:200]}).")
    # Only the kind is shown, since the text may hold a URL with a token in it.
    return ChatError(f"{failed}: the connection failed ({type(error).__name__}).")


@contextmanager
def trying_to(doing: str) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise explained(error, doing) from None


@contextmanager
def noting(faults: list[str], doing: str) -> Iterator[None]:
    """A fault that someone must mend is noted, so that other work goes on. One that may pass is raised."""
    try:
        with trying_to(doing):
            yield
    except ChatError as error:
        if not error.lasting:
            raise
        faults.append(str(error))
