"""Plays many seeded seasons under faults, on all cores: `python -m tests.proof.soak --seeds 1000`."""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from tests.proof.pond import League
from tests.proof.simulation import play

CALM_WEEK = {"league": League((5,)), "odds": {}}


class Game(NamedTuple):
    """With `crash_at`, a week in which that crash is the only fault."""

    seed: int
    crash_at: int | None = None

    def __str__(self):
        replay = f"python -m tests.proof.soak --first {self.seed} --seeds 1"
        return f"{replay} --every-point (point {self.crash_at})" if self.crash_at else replay


def attempt(game):
    try:
        result = play(game.seed, crash_at=game.crash_at, **(CALM_WEEK if game.crash_at else {}))
    except Exception:
        return [("error", traceback.format_exc())], Counter()
    return result.findings, result.met


def _games(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="how many seasons to play")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument(
        "--every-point", action="store_true", help="crash a week of each seed at each of its points in turn"
    )
    options = parser.parse_args(arguments)
    if options.seeds < 1:
        parser.error("--seeds must be 1 or more")
    seeds = range(options.first, options.first + options.seeds)
    if options.every_point:
        return [Game(seed, point + 1) for seed in seeds for point in range(play(seed, **CALM_WEEK).points)]
    return [Game(seed) for seed in seeds]


def main(arguments=None):
    games, failed, met = _games(arguments), 0, Counter()
    with ProcessPoolExecutor() as pool:
        for game, (findings, faults) in zip(games, pool.map(attempt, games), strict=True):
            met += faults
            if findings:
                failed += 1
                print(f"Seed {game.seed} fails. Replay it: {game}")
                print(*(f"  {kind}: {words}" for kind, words in findings[:10]), sep="\n", flush=True)
    print(*(f"{count:>8} {fault}" for fault, count in sorted(met.items())), sep="\n")
    print(f"{len(games) - failed} of {len(games)} seasons hold")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
