"""The `discord` keys of a league."""

from pydantic import Field

from bot.config.base import Section, VariableName


class DiscordConfig(Section):
    server: int | None = Field(default=None, gt=0, lt=2**64)
    token_env: VariableName = "DISCORD_TOKEN"
