"""The `feed` keys of a league."""

import os
from typing import Self
from urllib.parse import unquote

from pydantic import Field, HttpUrl, PositiveInt, field_validator, model_validator

from bot.config.base import LocalPath, Section, VariableName

ESPN_URL = "https://lm-api-reads.fantasy.espn.com/apis/v3"
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class EspnConfig(Section):
    season: int = Field(ge=2018, le=2100)
    league: PositiveInt | None = None
    default_scoring: PositiveInt | None = None
    base_url: HttpUrl = HttpUrl(ESPN_URL)
    s2_env: VariableName = "ESPN_S2"
    swid_env: VariableName = "ESPN_SWID"
    timeout_seconds: float = Field(default=60, gt=0, le=600)

    @field_validator("base_url")
    @classmethod
    def _is_safe_for_cookies(cls, url: HttpUrl) -> HttpUrl:
        if url.username or url.password or url.query or url.fragment:
            raise ValueError(f"give a scheme, a host and a path alone, like {ESPN_URL}")
        if url.scheme != "https" and url.host not in LOOPBACK:
            raise ValueError("cookies would travel in the clear; use https")
        return url

    @model_validator(mode="after")
    def _has_one_scoring(self) -> Self:
        if self.league and self.default_scoring:
            raise ValueError("a `league` brings its own scoring; remove `default_scoring`")
        return self

    def cookies(self) -> dict[str, str]:
        """From the environment, by the name of the variable. One that is not set is empty."""
        return {name: os.environ.get(name, "").strip().strip("\"'") for name in (self.s2_env, self.swid_env)}

    def secrets(self) -> list[str]:
        """The cookies' values, in each spelling that a response or a library might repeat."""
        values = self.cookies().values()
        return [form for value in values for form in (value, unquote(value).strip("{}")) if form]


class FeedConfig(Section):
    csv: LocalPath | None = None
    espn: EspnConfig | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.csv is None) == (self.espn is None):
            raise ValueError("give exactly one of `csv` and `espn`")
        return self

    @property
    def has_site(self) -> bool:
        """Whether the real league lives on the feed's site, and moves must be keyed in there."""
        return bool(self.espn and self.espn.league)
