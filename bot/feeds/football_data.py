"""A fixture study's files: a folder of Football-Data CSV files, and the frozen cohort."""

import json
from functools import lru_cache
from pathlib import Path

from pydantic import Field

from bot.files import read_bytes, read_json
from parsers.football_data import read_catalogue
from relay.errors import CommishError
from relay.fixtures.model import Cohort, Listing


class _CohortFile(Cohort):
    stated_hash: str = Field(alias="hash", exclude=True)


def read_folder(folder: Path) -> tuple[tuple[Listing, ...], dict[str, bytes]]:
    """The catalogue, and the files that it was read from. They can be replaced while a study runs."""
    try:
        paths = sorted(path for path in folder.iterdir() if _is_data(path))
    except OSError as error:
        raise CommishError(
            f"{folder} cannot be read: {error.strerror}. Name a folder of Football-Data CSV files."
        ) from None
    if not paths:
        raise CommishError(f"{folder} holds no CSV file. Save Football-Data's results and fixtures there.")
    sources = {path.name: read_bytes(path) for path in paths}
    try:
        return _parsed(tuple(sources.items())), sources
    except CommishError as error:
        raise CommishError(f"In {folder}: {error}") from None


def _is_data(path: Path) -> bool:
    """Editors and archivers leave hidden files beside the real ones."""
    return path.suffix.lower() == ".csv" and not path.name.startswith((".", "~$")) and path.is_file()


@lru_cache(maxsize=4)
def _parsed(sources: tuple[tuple[str, bytes], ...]) -> tuple[Listing, ...]:
    return read_catalogue(dict(sources))


def cohort_json(cohort: Cohort) -> str:
    fields = {"hash": cohort.hash, **cohort.model_dump(mode="json")}
    return json.dumps(fields, indent=2, ensure_ascii=False) + "\n"


def read_cohort(path: Path) -> Cohort:
    stored = read_json(path, _CohortFile)
    cohort = Cohort.model_validate(stored.model_dump())
    if cohort.hash != stored.stated_hash:
        raise CommishError(
            f"{path} was changed after it was drawn: its content does not match its hash. "
            "Restore the file, or draw a new cohort for a new study."
        )
    return cohort
