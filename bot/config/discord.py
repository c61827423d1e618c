"""The `discord` keys of a league."""

from bot.config.base import Section, VariableName


class DiscordConfig(Section):
    server: int | None = None
    token_env: VariableName = "DISCORD_TOKEN"
