"""Names of the places that the bot posts to. Each chat platform maps them to its own."""

from typing import TypeAlias

from relay.basics import TeamId

Channel: TypeAlias = str

QUEUE: Channel = "queue"
LEAGUE: Channel = "league"


def team_channel(team: TeamId) -> Channel:
    return f"team:{team}"


def mirror_channel(team: TeamId) -> Channel:
    return f"mirror:{team}"


def team_of(channel: Channel | None) -> TeamId | None:
    """The team whose own channel this is."""
    return channel.removeprefix("team:") if channel and channel.startswith("team:") else None
