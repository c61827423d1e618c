"""An ESPN league's response: its settings, teams, rosters and matchups."""

from pydantic import Field, NonNegativeInt

from parsers.espn.shapes import Athlete, Milliseconds, PoolEntry, Shape, read_shape
from relay.errors import CommishError

VIEWS = ("mSettings", "mTeam", "mRoster", "mMatchup", "mMatchupScore")


class Acquisition(Shape):
    is_using_acquisition_budget: bool
    acquisition_budget: NonNegativeInt
    minimum_bid: NonNegativeInt = 0


class RosterSettings(Shape):
    lineup_slot_counts: dict[int, int]
    position_limits: dict[int, int] = Field(default_factory=dict)
    lineup_locktime_type: str = ""


class ScheduleSettings(Shape):
    matchup_period_count: int  # of the regular season
    matchup_periods: dict[int, tuple[int, ...]] = Field(min_length=1)
    playoff_team_count: int = 0
    playoff_reseed: bool = False
    divisions: tuple[object, ...] = ()


class ScoringItem(Shape):
    stat_id: int
    points: float
    points_overrides: dict[int, float] = Field(default_factory=dict)


class Scoring(Shape):
    scoring_type: str
    player_rank_type: str = "STANDARD"
    scoring_items: tuple[ScoringItem, ...] = ()
    matchup_tie_rule: str = "NONE"
    home_team_bonus: float = 0
    playoff_home_team_bonus: float = 0


class Trading(Shape):
    deadline_date: Milliseconds | None = None


class Drafting(Shape):
    pick_order: tuple[int, ...] = ()


class LeagueSettings(Shape):
    name: str
    acquisition_settings: Acquisition
    roster_settings: RosterSettings
    schedule_settings: ScheduleSettings
    scoring_settings: Scoring
    trade_settings: Trading = Field(default_factory=Trading)
    draft_settings: Drafting = Field(default_factory=Drafting)


class Status(Shape):
    current_matchup_period: int
    latest_scoring_period: int
    final_scoring_period: int = Field(lt=1000)


class RosterEntry(Shape):
    lineup_slot_id: int
    player_pool_entry: PoolEntry

    @property
    def athlete(self) -> Athlete:
        return self.player_pool_entry.player


class Roster(Shape):
    entries: tuple[RosterEntry, ...]


class Tally(Shape):
    wins: int
    losses: int
    ties: int
    points_for: float


class Records(Shape):
    overall: Tally


class Spending(Shape):
    acquisition_budget_spent: int


class LeagueTeam(Shape):
    id: int
    name: str = ""
    location: str = ""  # older seasons have these two in place of `name`
    nickname: str = ""
    record: Records
    roster: Roster
    transaction_counter: Spending

    @property
    def title(self) -> str:
        return " ".join((self.name or f"{self.location} {self.nickname}").split()) or f"Team {self.id}"


class Side(Shape):
    team_id: int
    total_points: float
    points_by_scoring_period: dict[int, float] = Field(default_factory=dict)


class Fixture(Shape):
    matchup_period_id: int
    winner: str
    home: Side | None = None
    away: Side | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(side for side in (self.home, self.away) if side)

    @property
    def is_bye(self) -> bool:
        return len(self.sides) < 2


class DraftDetail(Shape):
    drafted: bool


class League(Shape):
    settings: LeagueSettings
    status: Status
    teams: tuple[LeagueTeam, ...] = Field(min_length=2)
    schedule: tuple[Fixture, ...]
    draft_detail: DraftDetail

    @property
    def athletes(self) -> list[Athlete]:
        return [entry.athlete for team in self.teams for entry in team.roster.entries]

    def fixtures(self, period: int) -> list[Fixture]:
        return [fixture for fixture in self.schedule if fixture.matchup_period_id == period]

    def is_decided(self, period: int) -> bool:
        """A bye stays undecided for ever, so it is not asked."""
        games = [fixture for fixture in self.fixtures(period) if not fixture.is_bye]
        return bool(games) and all(game.winner in ("HOME", "AWAY", "TIE") for game in games)

    def days_scored(self, period: int) -> set[int]:
        sides = (side for fixture in self.fixtures(period) for side in fixture.sides)
        return {day for side in sides for day in side.points_by_scoring_period}

    def is_playoff(self, period: int) -> bool:
        return period > self.settings.schedule_settings.matchup_period_count

    def budget_left(self, team: LeagueTeam) -> int | None:
        waivers = self.settings.acquisition_settings
        left = waivers.acquisition_budget - team.transaction_counter.acquisition_budget_spent
        return max(left, 0) if waivers.is_using_acquisition_budget else None


class _Kind(Shape):
    settings: LeagueSettings


def read_league(raw: bytes) -> League:
    # The kind is read first, as a league of another kind may lack the rest.
    kind = read_shape(raw, _Kind, "league").settings.scoring_settings.scoring_type
    if kind != "H2H_POINTS":
        raise CommishError(
            f"This ESPN league's scoring is {kind}, and Commish runs head-to-head points leagues only. "
            "Use a league of that kind."
        )
    return read_shape(raw, League, "league")
