"""The keys of one league."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, HttpUrl, PositiveInt, model_validator

from bot.config.base import LocalPath, Name, Section
from bot.config.discord import DiscordConfig
from bot.config.feed import FeedConfig
from bot.config.telegram import TelegramConfig
from relay.calendar import Calendar
from relay.settings import DraftRules, PlayoffRules, Settings
from relay.snapshot import Slug
from relay.sports import PRESETS


def _is_sport(name: str) -> str:
    if name.lower() not in PRESETS:
        raise ValueError(f"{name!r} is not a sport; use one of {', '.join(PRESETS)}")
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
    calendar: Calendar
    roster: RosterConfig = RosterConfig()
    scoring: str | None = None
    sigma: float | None = Field(default=None, gt=0)
    rules: Settings = Settings()
    observers: Literal["live", "delayed"] = "live"
    authority: Literal["commish", "espn"] = "commish"
    draft: DraftRules | None = None
    playoffs: PlayoffRules | None = None
    nicknames: dict[Name, Name] = Field(default_factory=dict)
    commissioners: tuple[int, ...] = ()
    teams: dict[Slug, TeamConfig] = Field(default_factory=dict, max_length=40)
    discord: DiscordConfig = DiscordConfig()
    telegram: TelegramConfig = TelegramConfig()

    @model_validator(mode="after")
    def _can_start(self) -> Self:
        if self.snapshot is None and (self.feed is None or len(self.teams) < 2):
            raise ValueError(
                "it has nothing to start from; give a `snapshot`, or a `feed` and two `teams` or more"
            )
        if sum(team.control for team in self.teams.values()) > 1:
            raise ValueError("more than one team has `control: true`; keep one")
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
