"""A league at the start of a week: the file format that a league is started from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from relay.basics import Frozen, Matchup, Player, PlayerId, Record, TeamId
from relay.moves import Start
from relay.sports import SOCCER

Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,39}$")]


class SnapshotTeam(Record):
    id: Slug
    name: str = Field(min_length=1, max_length=80)
    aliases: tuple[str, ...] = ()
    control: bool = False
    budget: int = Field(ge=0)
    roster: tuple[PlayerId, ...] = ()
    lineup: tuple[Start, ...] = ()
    reserve: tuple[PlayerId, ...] = ()  # those of `roster` who are on injured reserve


class SnapshotOffer(Frozen):
    id: str = Field(pattern=r"^T[0-9]{1,6}$")
    proposer: TeamId = Field(alias="from")
    to: TeamId
    give: tuple[PlayerId, ...]
    get: tuple[PlayerId, ...]
    dollars: int = 0
    pitch: str | None = None


class Snapshot(Frozen):
    sport: str
    week: int = Field(ge=1)
    slots: tuple[str, ...]
    roster_size: int = Field(ge=0)
    teams: tuple[SnapshotTeam, ...] = Field(min_length=2)
    matchups: tuple[Matchup, ...] = ()
    schedule: dict[int, tuple[Matchup, ...]] = Field(
        default_factory=dict
    )  # later weeks, where they are fixed
    offers: tuple[SnapshotOffer, ...] = ()
    players: tuple[Player, ...]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if fault := next(self._faults(), None):
            raise ValueError(fault)
        return self

    def _faults(self) -> Iterator[str]:
        players, teams = {p.id for p in self.players}, {t.id for t in self.teams}
        weeks = [
            [team for pair in pairs for team in pair] for pairs in (self.matchups, *self.schedule.values())
        ]
        paired = [team for week in weeks for team in week]
        yield from _repeats((p.id for p in self.players), "player id {} is used twice; give each its own")
        yield from _repeats((t.id for t in self.teams), "team id {} is used twice; give each its own")
        yield from _repeats((o.id for o in self.offers), "offer {} is listed twice; keep one")
        for week in weeks:
            yield from _repeats(week, "team {} is in two matchups of one week; keep one")
        held = [player for team in self.teams for player in team.roster]
        yield from _repeats(held, "player {} is on the rosters twice; keep him on one")

        started = [start.player for team in self.teams for start in team.lineup]
        offered = [player for offer in self.offers for player in (*offer.give, *offer.get)]
        for player in (*held, *started, *offered):
            if player not in players:
                yield f"player {player!r} is not in `players`; add him there, or mend the id"
        for team in (*paired, *(side for offer in self.offers for side in (offer.proposer, offer.to))):
            if team not in teams:
                yield f"team {team!r} is not in `teams`; use one of {', '.join(sorted(teams))}"
        for entry in self.teams:
            if not set(entry.reserve) <= set(entry.roster):
                yield f"{entry.name} has a player in `reserve` who is not in its `roster`; add him there"
            if len(entry.roster) - len(entry.reserve) > self.roster_size:
                yield f"{entry.name} holds {len(entry.roster)} players; drop some or raise `roster_size`"
        if self.sport != SOCCER.id and not (self.slots and self.roster_size):
            yield "it has no `slots` or no `roster_size`; give both"
        if sum(team.control for team in self.teams) > 1:
            yield "more than one team has `control: true`; keep one"


def _repeats(values: Iterable[str], message: str) -> Iterator[str]:
    return (message.format(repr(value)) for value, count in Counter(values).items() if count > 1)
