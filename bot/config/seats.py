"""Who plays the teams. One seat can hold a team in each league, which ties them together in the report."""

from typing import Literal

from pydantic import field_validator

from bot.config.base import Name, Section


class SeatConfig(Section):
    """`name` defaults to the team's. A `script` is labelled as one, and never as a model."""

    name: Name | None = None
    lab: Name | None = None
    country: Name | None = None
    tier: Literal["free", "paid"] | None = None
    script: bool = False

    @field_validator("country", mode="before")
    @classmethod
    def _keep_norway(cls, country: object) -> object:
        """YAML reads a bare NO as false."""
        return "NO" if country is False else country
