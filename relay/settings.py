"""The league's numbers and switches. They are logged, so a change bears on the future only."""

from typing import Literal

from pydantic import ConfigDict, Field

from relay.basics import Frozen
from relay.calendar import Calendar
from relay.sports import Sport


class Settings(Frozen):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    budget: int = Field(default=100, ge=0)
    minimum_bid: int = Field(default=0, ge=0)
    reminder_hours: float = Field(default=3, ge=0, le=168)
    silence_approves_hours: float | None = Field(default=None, ge=0, le=168)
    receipts: Literal["team", "commissioner"] = "team"
    offer_owed: bool = True
    offer_weeks: int = Field(default=1, ge=0)
    trade_dollars: bool = True
    control_bid: int = Field(default=1, ge=0)
    control_offers_weighed: int = Field(default=1, ge=0)
    fetch_ahead_minutes: float = Field(default=15, gt=0, le=1440)
    recheck_days: int = Field(default=3, ge=0, le=60)


class Rules(Frozen):
    name: str
    sport: Sport
    calendar: Calendar
    settings: Settings = Settings()
    observers: Literal["live", "delayed"] = "live"
    has_feed: bool = False
