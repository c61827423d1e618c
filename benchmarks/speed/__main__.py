import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import crowd, replay, replies, startup
from benchmarks.speed.season import played_season

SHARED_SEASON = Path(__file__).parents[3] / "shared" / "data" / "nfl-2025"


def main() -> None:
    data = Path(sys.argv[1]) if len(sys.argv) > 1 else SHARED_SEASON if SHARED_SEASON.is_dir() else None
    # Beside the checkout, since a temporary folder may be in memory, where a durable write is free.
    with TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        print(f"Playing {data.name if data else 'a made-up season'} to measure on...", flush=True)
        season, met = asyncio.run(played_season(Path(folder).resolve(), data)), True
        for measure in (replies.measure, replay.measure, crowd.measure, startup.measure):
            for result in measure(season):
                print(result, flush=True)
                met &= result.is_met
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
