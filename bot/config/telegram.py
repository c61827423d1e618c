"""The `telegram` keys of a league."""

from pydantic import HttpUrl

from bot.config.base import Section, VariableName


class TelegramConfig(Section):
    """Leagues with the same `token_env` share one connection, at the `api_url` of the first of them."""

    token_env: VariableName = "TELEGRAM_TOKEN"
    api_url: HttpUrl = HttpUrl("https://api.telegram.org")
