"""Model-written, model-labelled replies on real players. The leagues are not in the repository."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from relay.basics import SECTIONS

LEAGUES = Path(__file__).parents[4] / "shared" / "leagues"
LABELS = {
    path: json.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).parent.glob("labelled/*/*.json"))
}

pytestmark = pytest.mark.skipif(
    not LEAGUES.is_dir(), reason="needs the league snapshots in ../shared/leagues"
)


@cache
def readings(league: str, team: str) -> dict[Path, dict[str, Any]]:
    paths = [path for path, label in LABELS.items() if (label["league"], label["team"]) == (league, team)]
    files = [str(path.with_suffix(".txt")) for path in paths]
    command = ["parse", "--snapshot", str(LEAGUES / f"{league}.json"), "--team", team, "--json", *files]
    lines = CliRunner().invoke(app, command, catch_exceptions=False).stdout.splitlines()
    return dict(zip(paths, map(json.loads, lines), strict=True))


def moves(reading: dict[str, Any]) -> dict[str, object]:
    def items(part: str, *fields: str) -> list[tuple[object, ...]]:
        return [tuple(item.get(field) for field in fields) for item in reading.get(part) or ()]

    def letters(pitch: str | None) -> str:
        return "".join(filter(str.isalpha, pitch or ""))

    return {
        "no bids": reading.get("bids") == [],
        "bids": items("bids", "add", "drop", "amount", "unless_won"),
        "lineup": sorted(items("lineup", "slot", "player")),
        "swaps": sorted(items("swaps", "start", "sit")),
        "answers": sorted(items("answers", "offer", "answer")),
        "picks": sorted(items("picks", "winner", "confidence", "score")),
        "offers": sorted(
            (o["to"], sorted(o["give"]), sorted(o["get"]), o.get("dollars") or 0, letters(o.get("pitch")))
            for o in reading.get("offers") or ()
        ),
    }


@pytest.mark.parametrize("path", LABELS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_reply_is_read_as_labelled(path: Path) -> None:
    label = LABELS[path]
    reading = readings(label["league"], label["team"])[path]
    asked = {question["section"] for question in reading["questions"]}

    assert moves(reading) == moves(label)
    assert [s for s in SECTIONS if s in asked] == [s for s in SECTIONS if s in label.get("ask", ())]
