"""What each part in a league may do in a channel, and what the bot itself must hold."""

import discord
from discord import PermissionOverwrite, Permissions

from relay.words import listed

_READ = Permissions(view_channel=True, read_message_history=True, use_application_commands=True)
_WRITE = Permissions(send_messages=True, send_messages_in_threads=True, attach_files=True, add_reactions=True)
_START_THREADS = Permissions(create_public_threads=True, create_private_threads=True)

# Without Manage Threads, a private thread that an Administrator starts would be hidden from the bot.
BOT_IN_CHANNEL = Permissions(view_channel=True, read_message_history=True, manage_threads=True) | _WRITE
# A bot can allow or deny only what it holds.
BOT_IN_SERVER = BOT_IN_CHANNEL | _READ | _START_THREADS | Permissions(manage_channels=True, manage_roles=True)

SHUT_OUT = PermissionOverwrite.from_pair(
    Permissions.none(), Permissions(view_channel=True) | _WRITE | _START_THREADS
)
READER = PermissionOverwrite.from_pair(_READ, _WRITE | _START_THREADS)
WRITER = PermissionOverwrite.from_pair(_READ | _WRITE, _START_THREADS)
BOT = PermissionOverwrite.from_pair(BOT_IN_CHANNEL, Permissions.none())

_NAMES_IN_THE_APP = {"read_messages": "View Channels"}


def lacking(held: Permissions, needed: Permissions) -> str:
    """The names of what is needed and not held. Empty if nothing is."""
    missing = [name for name, is_missing in needed & ~held if is_missing]
    names = [_NAMES_IN_THE_APP.get(name, name.replace("_", " ").title()) for name in missing]
    return listed(names) if names else ""


def invite_link(application: int, server: int) -> str:
    return discord.utils.oauth_url(application, permissions=BOT_IN_SERVER, guild=discord.Object(server))
