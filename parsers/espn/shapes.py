"""The parts of ESPN's responses that are read. A field without a default is one that must be there."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from relay.errors import CommishError

Milliseconds = Annotated[int, Field(ge=0, lt=10**13)]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, frozen=True, defer_build=True)


S = TypeVar("S", bound=Shape)


def read_shape(raw: bytes, shape: type[S], what: str) -> S:
    try:
        return shape.model_validate_json(raw)
    except ValidationError as error:
        # Without the value at fault, as a response can hold its reader's cookie.
        fault = error.errors(include_input=False)[0]
        if fault["type"] == "json_invalid":
            raise CommishError(
                f"ESPN's {what} is not JSON. If this lasts, check the feed's `base_url`."
            ) from None
        place = ".".join(map(str, fault["loc"])) or "its top"
        raise changed_shape(what, f"{place}: {fault['msg'].lower()}") from None


def changed_shape(what: str, how: str) -> CommishError:
    return CommishError(
        f"ESPN's {what} is not as expected ({how}). If this lasts, update Commish or use a CSV feed."
    )


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=milliseconds)


# Players


class StatRow(Shape):
    season_id: int
    scoring_period_id: int
    stat_source_id: int
    stat_split_type_id: int
    external_id: str = ""  # the game's id, in a row of one game
    applied_total: float | None = None
    applied_average: float | None = None
    stats: dict[str, object] = Field(default_factory=dict)


class Ownership(Shape):
    percent_owned: float | None = None


class DraftRank(Shape):
    rank: float | None = None


class Athlete(Shape):
    id: int
    full_name: str
    default_position_id: int
    eligible_slots: tuple[int, ...]
    pro_team_id: int
    injury_status: str | None = None
    ownership: Ownership | None = None
    draft_ranks_by_rank_type: dict[str, DraftRank] = Field(default_factory=dict)
    stats: tuple[StatRow, ...] = ()


class PoolEntry(Shape):
    player: Athlete


class Page(Shape):
    players: tuple[PoolEntry, ...]


# The pro schedule


class ProGame(Shape):
    id: int
    date: Milliseconds
    home_pro_team_id: int
    away_pro_team_id: int
    scoring_period_id: int = Field(ge=0, lt=1000)
    valid_for_locking: bool
    start_time_tbd: bool = Field(default=False, alias="startTimeTBD")
    stats_official: bool = False


class ProTeam(Shape):
    id: int
    abbrev: str
    pro_games_by_scoring_period: dict[int, tuple[ProGame, ...]] = Field(default_factory=dict)


class ProSettings(Shape):
    pro_teams: tuple[ProTeam, ...]


class ProSeason(Shape):
    settings: ProSettings
