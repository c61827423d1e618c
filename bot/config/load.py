"""Reading the config file."""

from pathlib import Path
from typing import Self

from pydantic import Field, field_validator, model_validator

from bot.config.base import Name, Section
from bot.config.database import DatabaseAddress, database_secrets
from bot.config.league import LeagueConfig
from bot.config.seats import SeatConfig
from bot.config.web import WebConfig
from bot.files import read_yaml
from relay.errors import CommishError
from relay.snapshot import Slug


class Config(Section):
    database: DatabaseAddress = Field(default=Path("commish.db"), validate_default=True)
    web: WebConfig = WebConfig()
    seats: dict[Name, SeatConfig] = Field(default_factory=dict)
    leagues: dict[Slug, LeagueConfig] = Field(min_length=1)

    @field_validator("leagues")
    @classmethod
    def _know_their_ids(cls, leagues: dict[str, LeagueConfig]) -> dict[str, LeagueConfig]:
        return {key: league.model_copy(update={"id": key}) for key, league in leagues.items()}

    @model_validator(mode="after")
    def _browser_leagues_are_served(self) -> Self:
        for league in self.leagues.values():
            if league.platform == "web" and not self.web.enabled:
                raise ValueError(f"league {league.id} has `platform: web`, so `web.enabled` must be true")
        return self

    def secrets(self) -> list[str]:
        """All that the environment holds for this config, and that no log may show."""
        return database_secrets() + [s for league in self.leagues.values() for s in league.secrets()]

    def choose(self, league: str | None) -> list[LeagueConfig]:
        """The league of that id, or all of them."""
        if league is not None and league not in self.leagues:
            raise CommishError(f"The config has no league {league!r}. It has: {', '.join(self.leagues)}.")
        return [self.leagues[league]] if league else list(self.leagues.values())


def load_config(path: Path) -> Config:
    if not path.exists():
        raise CommishError(f"There is no config at {path}. Write one with `commish init`, or pass --config.")
    return read_yaml(path, Config)
