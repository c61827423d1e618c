"""Writing files into a folder that may hold an earlier run's, or someone's own."""

from collections.abc import Mapping
from pathlib import Path

from bot.report.site import Report
from relay.errors import CommishError


def write_report(report: Report, folder: Path) -> None:
    pages = {address: report.render(address) or b"" for address in report.addresses}
    write_folder(pages, folder, ".commish-report")


def write_folder(contents: Mapping[str, bytes], folder: Path, manifest: str) -> None:
    """Replaces or removes only what `manifest` lists as written by an earlier run."""
    try:
        listing = folder / manifest
        earlier = set(listing.read_text("utf-8", "replace").splitlines()) if listing.is_file() else set()
        if foreign := next((n for n in contents if n not in earlier and (folder / n).exists()), None):
            raise CommishError(
                f"{folder / foreign} exists, and Commish did not write it. Name another --out."
            )
        for stale in (folder / name for name in earlier - set(contents)):
            if stale.resolve().is_relative_to(folder.resolve()) and stale.is_file():
                stale.unlink()
        for parent in {folder, *((folder / name).parent for name in contents)}:
            parent.mkdir(parents=True, exist_ok=True)
        # First, so that a run cut short can be run again.
        listing.write_text("".join(f"{name}\n" for name in contents), encoding="utf-8")
        for name, content in contents.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise CommishError(f"{folder} cannot be written: {error.strerror}. Name another --out.") from None
