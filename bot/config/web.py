"""The `web` keys: where the desk and the browser platform are served."""

from pydantic import Field

from bot.config.base import Section


class WebConfig(Section):
    enabled: bool = True
    host: str = "127.0.0.1"
    port: int = Field(default=8765, ge=0, le=65535)
