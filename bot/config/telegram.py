"""The `telegram` keys of a league."""

from bot.config.base import Section, VariableName


class TelegramConfig(Section):
    token_env: VariableName = "TELEGRAM_TOKEN"
