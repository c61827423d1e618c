"""How soon the command answers."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.result import Result, seconds
from benchmarks.speed.season import Season

ROUNDS = 9


def measure(season: Season) -> Iterator[Result]:
    commands = (
        [Path(sys.executable).with_name("commish"), "--help"],
        [sys.executable, "-c", "import discord"],
    )
    runs = [partial(subprocess.run, command, check=True, capture_output=True) for command in commands]
    rounds = [[seconds(run) for run in runs] for _ in range(ROUNDS)]
    ours, theirs = (1000 * min(times) for times in zip(*rounds, strict=True))
    yield Result(
        "commish --help / importing discord", ours / theirs, "at most", 1, f"{ours:.0f} ms, {theirs:.0f} ms"
    )
