"""The keys of a model that is called through an OpenAI-compatible endpoint."""

import os
from typing import Self

from pydantic import Field, HttpUrl, model_validator

from bot.config.base import Section, VariableName
from bot.config.feed import LOOPBACK

OPENROUTER = HttpUrl("https://openrouter.ai/api/v1")


class ModelConfig(Section):
    """Prices are dollars for a million tokens. They serve estimates, and endpoints that report no cost."""

    name: str = Field(min_length=1, max_length=200)
    base_url: HttpUrl = OPENROUTER
    key_env: VariableName | None = None
    provider: str | None = None
    provider_name: str | None = None
    input_price: float | None = Field(default=None, ge=0)
    output_price: float | None = Field(default=None, ge=0)
    timeout_seconds: float = Field(default=300, gt=0, le=3600)

    @property
    def key_variable(self) -> str | None:
        """OpenRouter's key is never sent to another host unless `key_env` asks for it."""
        return self.key_env or ("OPENROUTER_API_KEY" if self.base_url.host == OPENROUTER.host else None)

    def key(self) -> str:
        return os.environ.get(self.key_variable or "", "").strip()

    def price(self, prompt_tokens: int, completion_tokens: int) -> float | None:
        if self.input_price is None or self.output_price is None:
            return None
        return (prompt_tokens * self.input_price + completion_tokens * self.output_price) / 1e6

    @model_validator(mode="after")
    def _is_pinned_and_safe(self) -> Self:
        url = self.base_url
        if url.username or url.password or url.query or url.fragment:
            raise ValueError(f"`base_url` takes a scheme, a host and a path alone, like {OPENROUTER}")
        if self.key_variable and url.scheme != "https" and url.host not in LOOPBACK:
            raise ValueError("the key would travel in the clear; use https in `base_url`")
        if url.host == OPENROUTER.host and not self.provider:
            raise ValueError("OpenRouter would choose a backend for each call; pin one with `provider`")
        return self
