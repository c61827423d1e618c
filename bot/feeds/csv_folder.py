"""A feed that is a folder of CSV files. It is read afresh each time, so the files can be updated in place."""

from functools import lru_cache
from pathlib import Path

from bot.feeds.interface import Fetched
from bot.files import read_bytes
from parsers.feed_csv import Season, read_season
from relay.errors import CommishError
from relay.facts import Purpose

REQUIRED = ("players.csv", "weeks.csv")
OPTIONAL = ("schedule.csv",)


class CsvFeed:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def fetch(self, week: int, purpose: Purpose = "projections") -> Fetched:
        sources, season = self._read()
        if week not in season.weeks:
            raise CommishError(f"{self._folder / 'weeks.csv'} has no rows for week {week}. Add them.")
        figures = season.figures(week)
        if purpose == "points" and season.awaited(figures):
            figures = figures.without_points()
        return Fetched(season.players, figures, sources)

    def season(self) -> Season:
        return self._read()[1]

    def _read(self) -> tuple[dict[str, bytes], Season]:
        if not self._folder.is_dir():
            raise CommishError(
                f"The feed {self._folder} is not a folder. It must hold {' and '.join(REQUIRED)}."
            )
        try:
            present = {path.name.lower(): path for path in self._folder.iterdir()}
        except OSError as error:
            raise CommishError(f"{self._folder} cannot be read: {error.strerror}. Check the path.") from None
        names = [*REQUIRED, *(name for name in OPTIONAL if name in present)]
        sources = {name: read_bytes(present.get(name, self._folder / name)) for name in names}
        try:
            return sources, _season(tuple(sources.items()))
        except CommishError as error:
            raise CommishError(f"In {self._folder}: {error}") from None


@lru_cache(maxsize=4)
def _season(files: tuple[tuple[str, bytes], ...]) -> Season:
    """A parsed season takes some 15 MB, so leagues share one, and few are kept."""
    return read_season(dict(files))
