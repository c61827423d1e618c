"""How often the study calls a level manager different, and how often it finds a better one.

Run `python -m benchmarks.error_rates`. Each study has eleven managers and the control, and is seeded.
"""

import argparse
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from scipy.special import ndtr

from relay.study.intervals import ALPHA, RESAMPLES, Difference, Series, compare

MANAGERS = 11
GAMES = 6
WEEKS = (4, 8, 14)
# A football team's week: two of them differ with a spread of 30 points, which is the control's sigma.
MEAN_POINTS, SPREAD = 120, 21

Board = Mapping[str, Series]
Season = Callable[[np.random.RandomState, int], Board]


def points(random, weeks, edge=0.0, roster_luck=0.0):
    """Right-skewed scores, with a swing that a week's teams share. Manager 0 is better by `edge`."""
    shape = (MEAN_POINTS / SPREAD) ** 2
    scores = random.gamma(shape, MEAN_POINTS / shape, (MANAGERS + 1, weeks)) + random.normal(0, 8, weeks)
    scores += random.normal(0, roster_luck, (MANAGERS + 1, 1))
    scores[0] += edge
    return _board((scores[:-1] - scores[-1])[..., None])


def lineups(random, weeks):
    """Half of the lineups equal the shadow's, and the rest differ from it with heavy tails."""
    departs = random.random_sample((MANAGERS, weeks, 1)) < 0.5
    return _board(departs * 8 * random.standard_t(4, departs.shape))


def forecasts(random, weeks, missing=0.0, insight=0.0):
    """All see each game's true margin through noise of one size. Manager 0 also foresees part of the luck."""
    margins, luck = random.normal(0, 0.5, (weeks, GAMES)), random.normal(0, 1, (weeks, GAMES))
    seen = margins + random.normal(0, 0.3, (MANAGERS + 1, weeks, GAMES))
    if insight:
        foreseen = insight * luck + np.sqrt(insight * (1 - insight)) * random.normal(0, 1, luck.shape)
        seen[0] = (margins + foreseen) / np.sqrt(1 - insight)
    brier = (ndtr(seen) - (margins + luck > 0)) ** 2
    differences = brier[-1] - brier[:-1]
    gaps = random.random_sample(differences.shape) < missing
    return _board(np.where(gaps, np.nan, differences))


def _board(differences):
    return {
        str(manager): {week: games[~np.isnan(games)].tolist() for week, games in enumerate(weeks)}
        for manager, weeks in enumerate(differences)
    }


def plain_bootstrap(board, resamples):
    """The percentile interval with Bonferroni's correction, which the study does not use."""
    random, tail, found = np.random.RandomState(0), ALPHA / 2 / len(board), {}
    for name, series in board.items():
        sums = np.array([sum(games) for games in series.values()])
        means = sums[random.randint(len(sums), size=(resamples, len(sums)))].mean(axis=1)
        found[name] = Difference(len(sums), sums.mean(), *np.quantile(means, [tail, 1 - tail]))
    return found


def anyone_differs(found):
    return any(difference.verdict in ("ahead", "behind") for difference in found.values())


def the_better_one_is_ahead(found):
    return found["0"].verdict == "ahead"


def rate(season: Season, weeks, studies, happens=anyone_differs, method=compare, resamples=RESAMPLES):
    random = np.random.RandomState(weeks)
    return sum(happens(method(season(random, weeks), resamples)) for _ in range(studies)) / studies


def _power(season):
    return partial(rate, season, happens=the_better_one_is_ahead)


ROWS = {
    "False alarm: points": partial(rate, points),
    "False alarm: lineups against the shadow": partial(rate, lineups),
    "False alarm: forecasts": partial(rate, forecasts),
    "False alarm: forecasts, a third of picks missing": partial(rate, partial(forecasts, missing=1 / 3)),
    "False alarm: points, by the plain bootstrap": partial(rate, points, method=plain_bootstrap),
    "Called different: lasting roster luck of 5 points": partial(rate, partial(points, roster_luck=5)),
    "Found: better by 10 points a week": _power(partial(points, edge=10)),
    "Found: better by 20 points a week": _power(partial(points, edge=20)),
    "Found: better by 40 points a week": _power(partial(points, edge=40)),
    "Found: foresees half of each game's luck": _power(partial(forecasts, insight=0.5)),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=2000, help="simulated studies for each cell")
    studies = parser.parse_args().studies
    print("| Share of studies |", " | ".join(f"{weeks} weeks" for weeks in WEEKS), "|")
    print("|---|" + "---:|" * len(WEEKS))
    for name, measure in ROWS.items():
        print(f"| {name} |", " | ".join(f"{measure(weeks, studies):.1%}" for weeks in WEEKS), "|", flush=True)


if __name__ == "__main__":
    main()
