"""The league's numbers and switches. They are logged, so a change bears on the future only."""

from datetime import datetime
from itertools import islice
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from relay.basics import Frozen
from relay.calendar import Calendar
from relay.sports import Sport

WakingKind = Literal["packet", "waivers", "lineups", "offer", "trade", "notice", "draft", "fixtures"]


class Settings(Frozen):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    budget: int = Field(default=100, ge=0)
    minimum_bid: int = Field(default=0, ge=0)
    reminder_hours: float = Field(default=3, ge=0, le=168)
    silence_approves_hours: float | None = Field(default=None, ge=0, le=168)
    lock: Literal["week", "game"] = "week"
    receipts: Literal["team", "commissioner"] = "team"
    offer_owed: bool = True
    offer_weeks: int = Field(default=1, ge=0)
    trade_dollars: bool = True
    control_bid: int = Field(default=1, ge=0)
    control_offers_weighed: int = Field(default=1, ge=0)
    fetch_ahead_minutes: float = Field(default=15, gt=0, le=1440)
    recheck_days: int = Field(default=3, ge=0, le=60)


class DraftRules(Frozen):
    """A draft held in chat. Without these, the whole draft is made by rank when the league starts."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    starts: datetime
    pick_minutes: float = Field(default=60, gt=0, le=10080)


class PlayoffRules(Frozen):
    """The playoffs take the season's last weeks. `round_weeks` is one length for all rounds, or one each."""

    model_config = ConfigDict(extra="forbid")

    teams: int = Field(ge=2, le=32)
    round_weeks: tuple[Annotated[int, Field(ge=1, le=4)], ...] = Field(default=(1,), min_length=1)

    @property
    def lengths(self) -> tuple[int, ...]:
        return self.round_weeks * (self._rounds if len(self.round_weeks) == 1 else 1)

    @property
    def _rounds(self) -> int:
        return (self.teams - 1).bit_length()

    @model_validator(mode="after")
    def _fits_the_bracket(self) -> Self:
        if len(self.lengths) != self._rounds:
            raise ValueError(
                f"{self.teams} teams play {self._rounds} rounds; give one length, or one for each"
            )
        return self


class ApiRules(Frozen):
    """The wake policy and the bounds of API seats. The caps are for each seat's whole season."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    wakes_on: tuple[WakingKind, ...] = ("packet", "lineups", "offer", "trade", "draft", "fixtures")
    question_retries: int = Field(default=2, ge=0, le=10)
    attempts: int = Field(default=4, ge=1, le=10)
    spending_cap: float = Field(default=10, ge=0)
    token_cap: int = Field(default=5_000_000, ge=0)
    context_characters: int = Field(default=60_000, ge=1000)
    answer_tokens: int = Field(default=8000, ge=1)


class FixtureRules(Frozen):
    """A batch goes out `lead_hours` before its first kickoff, and holds the fixtures of `span_hours`."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    lead_hours: float = Field(default=24, gt=0, le=720)
    span_hours: float = Field(default=96, ge=0, le=720)
    batch_size: int = Field(default=30, ge=1, le=200)
    refresh_hours: float = Field(default=24, ge=0.25, le=720)
    result_days: float = Field(default=7, gt=0, le=365)


class Backend(Frozen):
    model: str
    provider: str | None = None


class Rules(Frozen):
    name: str
    sport: Sport
    calendar: Calendar
    settings: Settings = Settings()
    observers: Literal["live", "delayed"] = "live"
    has_feed: bool = False
    draft: DraftRules | None = None
    playoffs: PlayoffRules | None = None
    # Whether the real league lives on a league site, and whether that site's scores are the final ones.
    on_site: bool = False
    site_scores: bool = False
    api: ApiRules = ApiRules()
    models: dict[str, Backend] = Field(default_factory=dict, description="The teams that are played by API")
    backtest: bool = False
    fixtures: FixtureRules = FixtureRules()

    @property
    def playoff_rounds(self) -> tuple[tuple[int, ...], ...]:
        """The weeks of each round."""
        lengths = self.playoffs.lengths if self.playoffs else ()
        weeks = iter(self.calendar.weeks[-sum(lengths) :])
        return tuple(tuple(islice(weeks, length)) for length in lengths)
