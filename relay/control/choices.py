"""What the control would do with a given roster and a given snapshot of the feed."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import NormalDist

from relay.basics import Matchup, Player, PlayerId, TeamId
from relay.facts import Lineup
from relay.figures import Figures
from relay.moves import Bid, Pick, Start
from relay.rules.eligibility import Coverage
from relay.rules.room import Room
from relay.sports import Sport


def fill_slots(sport: Sport, best_first: Sequence[Player]) -> tuple[Start, ...]:
    """The legal lineup with the best players, given them in order.

    Sets of players who can start together form a matroid, so the best set depends on the order alone.
    Weighing by place in the order therefore gives the highest total and settles ties exactly.
    """
    from scipy.optimize import linear_sum_assignment

    if not best_first or not sport.slots:
        return ()
    slots, count = sport.slots, len(best_first)
    widths = [len(sport.positions_for(slot)) for slot in slots]
    # Among seatings of the same players, better ones take narrower and earlier slots.
    comfort = [(max(widths) - width) * len(slots) + len(slots) - index for index, width in enumerate(widths)]
    scale = count * sum(comfort) + 1
    weights = [
        [
            (count - place) * (scale + comfort[index]) * sport.takes(slot, player)
            for place, player in enumerate(best_first)
        ]
        for index, slot in enumerate(slots)
    ]
    rows, columns = linear_sum_assignment(weights, maximize=True)
    return tuple(
        Start(slot=slots[row], player=best_first[column].id)
        for row, column in zip(rows, columns, strict=True)
        if weights[row][column]
    )


class Control:
    def __init__(self, sport: Sport, players: Mapping[PlayerId, Player], figures: Figures) -> None:
        self._sport, self._players, self._figures = sport, players, figures
        self._coverage = Coverage.of(sport)
        self._room = Room(sport.roster_size, sport.limits, players)
        self._by_ownership = figures.has_ownership
        self._unranked = max((line.rank or 0 for line in figures.lines.values()), default=0) + 1

    def lineup(self, roster: Iterable[PlayerId], fixed: Sequence[Start] = ()) -> tuple[Start, ...]:
        """`fixed` are starters who are locked in their slots."""
        free = (player for player in roster if all(player != start.player for start in fixed))
        best_first = sorted(free, key=lambda p: (-(self._projection(p) or 0), self._figures.seniority(p)))
        open_slots = list(self._sport.slots)
        for start in fixed:
            open_slots.remove(start.slot)
        sport = self._sport.model_copy(update={"slots": tuple(open_slots)})
        return (*fixed, *fill_slots(sport, self._look_up(best_first)))

    def bids(
        self,
        roster: Sequence[PlayerId],
        free_agents: Iterable[PlayerId],
        budget: int,
        price: int,
        keep: Collection[PlayerId] = (),
    ) -> tuple[Bid, ...]:
        """Any of the bids may fail, so the lineup must stay legal whichever of them win."""
        held = self._look_up(roster)
        allowed_shortfall = self._coverage.shortfall(held)
        chosen: list[tuple[Player, Player]] = []
        used: set[PlayerId] = set()
        # Only positions decide whether a swap fits, and one that does not never will as the list grows.
        unfit: set[tuple[tuple[str, ...], tuple[str, ...]]] = set()
        for add, drop in self._upgrades(free_agents, [player for player in roster if player not in keep]):
            pair = self._players[add], self._players[drop]
            if add in used or drop in used or (positions := (pair[0].positions, pair[1].positions)) in unfit:
                continue
            # At worst, only the bids that add to a position win.
            gained = [new.id for new, old in (*chosen, pair) if new.positions[:1] != old.positions[:1]]
            within_limits = self._room.over_limits([*roster, *gained]) <= self._room.over_limits(roster)
            if within_limits and self._coverage.shortfall(held, [*chosen, pair]) <= allowed_shortfall:
                chosen.append(pair)
                used |= {add, drop}
            else:
                unfit.add(positions)
        return tuple(
            Bid(add=add.id, drop=drop.id, amount=max(0, min(price, budget - price * earlier)))
            for earlier, (add, drop) in enumerate(chosen)
        )

    def accepts(
        self, roster: Sequence[PlayerId], gives: Sequence[PlayerId], gets: Sequence[PlayerId], pays: int
    ) -> bool:
        after = [*(player for player in roster if player not in gives), *gets]
        return (
            len(gives) == len(gets)
            and pays <= 0
            and self._room.over_limits(after) <= self._room.over_limits(roster)
            and self._beat(gets, gives)
            and self._coverage.shortfall(self._look_up(after))
            <= self._coverage.shortfall(self._look_up(roster))
        )

    def pick(self, matchup: Matchup, lineups: Mapping[TeamId, Lineup]) -> Pick:
        def strength(team: TeamId) -> tuple[float, list[tuple[float, PlayerId]]]:
            starters = [player for player in lineups[team] if player]
            total = round(math.fsum(self._projection(player) or 0 for player in starters), 2)
            return -total, sorted(map(self._figures.seniority, starters))

        winner, loser = sorted(matchup, key=strength)
        high, low = -strength(winner)[0], -strength(loser)[0]
        confidence = NormalDist(sigma=self._sport.sigma).cdf(high - low)
        return Pick(winner=winner, confidence=round(confidence, 4), score=(high, low))

    def _upgrades(
        self, free: Iterable[PlayerId], held: Sequence[PlayerId]
    ) -> list[tuple[PlayerId, PlayerId]]:
        """(add, drop) pairs, largest gain first. Ties add the better rank and drop the worse."""
        worst_first = sorted(held, key=self._figures.seniority, reverse=True)
        numbers = [(drop, self._projection(drop), self._popularity(drop)) for drop in worst_first]
        pairs = []
        for add in sorted(free, key=self._figures.seniority):
            projection, popularity = self._projection(add), self._popularity(add)
            if projection is None or popularity is None:
                continue
            pairs += [
                (round(projection - low_projection, 6), add, drop)
                for drop, low_projection, low_popularity in numbers
                if low_projection is not None and low_popularity is not None
                and projection > low_projection and popularity > low_popularity
            ]  # fmt: skip
        return [(add, drop) for _, add, drop in sorted(pairs, key=lambda pair: -pair[0])]

    def _beat(self, ins: Sequence[PlayerId], outs: Sequence[PlayerId]) -> bool:
        """Whether `ins` beat `outs` on both sums. An unknown neither beats nor is beaten."""
        for number in (self._projection, self._popularity):
            got, given = [number(player) for player in ins], [number(player) for player in outs]
            if None in got or None in given:
                return False
            if round(math.fsum(filter(None, got)) - math.fsum(filter(None, given)), 6) <= 0:
                return False
        return True

    def _projection(self, player: PlayerId) -> float | None:
        return self._figures.of(player).expected

    def _popularity(self, player: PlayerId) -> float | None:
        line = self._figures.of(player)
        if self._by_ownership:
            return line.owned
        return -(self._unranked if line.rank is None else line.rank)

    def _look_up(self, players: Iterable[PlayerId]) -> list[Player]:
        return [self._players[player] for player in players]
