"""The files that every site of the report carries."""

from importlib.resources import files

STATIC = ("style.css", "icon.svg")


def static_file(name: str) -> bytes:
    return files("bot.report").joinpath("static", name).read_bytes()
