"""The keys of one league."""

import os
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, HttpUrl, PositiveInt, model_validator

from bot.config.base import LocalPath, Name, Section
from bot.config.discord import DiscordConfig
from bot.config.feed import FeedConfig
from bot.config.fixtures import FixturesConfig
from bot.config.model import ModelConfig
from bot.config.telegram import TelegramConfig
from relay.calendar import Calendar
from relay.settings import ApiRules, DraftRules, PlayoffRules, Settings
from relay.snapshot import Slug
from relay.sports import PRESETS, SOCCER

LEAGUES_ONLY = {"snapshot", "feed", "roster", "draft", "playoffs", "authority", "second_reader"}


def _is_sport(name: str) -> str:
    if name.lower() not in (*PRESETS, SOCCER.id):
        raise ValueError(
            f"{name!r} is not a sport; use one of {', '.join(PRESETS)}, or soccer for a fixture study"
        )
    return name.lower()


class TeamConfig(Section):
    """`operators` and `bots` are the platform's user ids. `seat` ties one model's teams across leagues."""

    name: Name | None = None
    aliases: tuple[Name, ...] = ()
    control: bool = False
    seat: Name | None = None
    chat_url: HttpUrl | None = None
    operators: tuple[int, ...] = ()
    bots: tuple[int, ...] = ()
    espn_id: int | None = None
    model: ModelConfig | None = None


class WrittenCalendar(Calendar):
    def _fault(self) -> str | None:
        """Its order is checked by `bot.config.founding`, once a snapshot has said which week is the first."""
        return None


class RosterConfig(Section):
    """Departures from the sport's preset, or from the snapshot."""

    slots: tuple[Name, ...] | None = Field(default=None, min_length=1, max_length=30)
    flex: dict[Name, tuple[Name, ...]] = Field(default_factory=dict)
    size: int | None = Field(default=None, ge=1, le=60)
    injured_reserve: int = Field(default=0, ge=0, le=20)
    limits: dict[Name, PositiveInt] = Field(default_factory=dict)


class LeagueConfig(Section):
    id: str = Field(default="", exclude=True)  # its key under `leagues`
    name: Name
    sport: Annotated[str, AfterValidator(_is_sport)]
    platform: Literal["web", "discord", "telegram"] = "web"
    snapshot: LocalPath | None = None
    feed: FeedConfig | None = None
    fixtures: FixturesConfig | None = None
    calendar: WrittenCalendar
    roster: RosterConfig = RosterConfig()
    scoring: str | None = None
    sigma: float | None = Field(default=None, gt=0)
    rules: Settings = Settings()
    observers: Literal["live", "delayed"] = "live"
    authority: Literal["commish", "espn"] = "commish"
    draft: DraftRules | None = None
    playoffs: PlayoffRules | None = None
    api: ApiRules = ApiRules()
    second_reader: ModelConfig | None = None
    nicknames: dict[Name, Name] = Field(default_factory=dict)
    commissioners: tuple[int, ...] = ()
    teams: dict[Slug, TeamConfig] = Field(default_factory=dict, max_length=40)
    discord: DiscordConfig = DiscordConfig()
    telegram: TelegramConfig = TelegramConfig()

    @model_validator(mode="before")
    @classmethod
    def _a_study_needs_only_a_zone(cls, given: Any) -> Any:
        if (
            isinstance(given, dict)
            and given.get("fixtures")
            and isinstance(calendar := given.get("calendar", {}), dict)
        ):
            return {
                **given,
                "calendar": {"timezone": "Europe/London", **calendar, "starts": date.min, "last_week": 0},
            }
        return given

    @property
    def models(self) -> dict[str, ModelConfig]:
        return {key: team.model for key, team in self.teams.items() if team.model}

    @property
    def token_variable(self) -> str | None:
        return {"discord": self.discord.token_env, "telegram": self.telegram.token_env}.get(self.platform)

    def token(self) -> str:
        return os.environ.get(self.token_variable or "", "").strip()

    def secrets(self) -> list[str]:
        keys = [model.key() for model in (*self.models.values(), self.second_reader) if model]
        return [self.token(), *keys, *(self.feed.espn.secrets() if self.feed and self.feed.espn else ())]

    @model_validator(mode="after")
    def _can_start(self) -> Self:
        if (self.sport == SOCCER.id) != bool(self.fixtures):
            raise ValueError("`sport: soccer` and `fixtures` make a fixture study; give both or neither")
        if self.fixtures:
            if given := sorted(self.model_fields_set & LEAGUES_ONLY):
                raise ValueError(f"a fixture study has no rosters or weeks; remove `{given[0]}`")
            if any(team.control for team in self.teams.values()):
                raise ValueError("a fixture study is measured against the market; remove `control`")
        elif not self.calendar.last_week:
            raise ValueError("no week is played; raise `calendar.last_week`")
        elif self.snapshot is None and (self.feed is None or len(self.teams) < 2):
            raise ValueError(
                "it has nothing to start from; give a `snapshot`, or a `feed` and two `teams` or more"
            )
        if sum(team.control for team in self.teams.values()) > 1:
            raise ValueError("more than one team has `control: true`; keep one")
        if any(team.control and team.model for team in self.teams.values()):
            raise ValueError("the control follows its rule; remove its `model`")
        if self.snapshot and self.draft:
            raise ValueError("a `snapshot` brings its rosters, so there is no draft; remove one of the two")
        if self.authority == "espn" and not (self.feed and self.feed.has_site):
            raise ValueError("`authority: espn` needs an ESPN league; give its id under `feed.espn`")
        if self.platform != "web" and not self.commissioners:
            raise ValueError(
                f"nobody could approve a card; put your {self.platform} user id in `commissioners`"
            )
        if self.platform == "discord" and self.discord.server is None:
            raise ValueError("`discord.server` is missing; set it to your server's id")
        return self
