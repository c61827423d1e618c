"""Who plays whom: a round robin by the circle method, with a bye when the count is odd."""

from collections.abc import Sequence

from relay.basics import Matchup, TeamId


def round_robin(teams: Sequence[TeamId], number: int, opening: Sequence[Matchup] = ()) -> tuple[Matchup, ...]:
    """Round `number`, from 0. Teams are seated so that round 0 is `opening`, where one is given."""
    if number == 0 and opening:
        return tuple(opening)
    paired = {team for matchup in opening for team in matchup}
    rest: list[TeamId | None] = [team for team in teams if team not in paired]
    rest += [None] * (len(teams) % 2)
    circle = [*(home for home, _ in opening), *rest, *(away for _, away in reversed(opening))]
    fixed, turning = circle[0], circle[1:]
    turns = number % len(turning)
    circle = [fixed, *turning[turns:], *turning[:turns]]
    pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
    return tuple((home, away) for home, away in pairs if home and away)
