"""`commish parse`, as a commissioner runs it."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from parsers.replies import MAX_REPLY_BYTES
from relay.errors import CommishError
from tests.parsers.replies.made_up import CONTEXT, FORM, PLAYERS, SLOTS


@pytest.fixture
def snapshot(tmp_path: Path) -> Path:
    league = {
        "sport": "nfl",
        "week": 6,
        "slots": SLOTS,
        "roster_size": 9,
        "teams": [
            {"id": t.id.replace(" ", "-"), "name": t.name, "budget": 50, "roster": t.roster}
            for t in CONTEXT.teams
        ],
        "matchups": [[team.replace(" ", "-") for team in pair] for pair in CONTEXT.matchups],
        "players": [player.model_dump() for player in PLAYERS],
    }
    path = tmp_path / "league.json"
    path.write_text(json.dumps(league))
    return path


def parse(snapshot: Path, replies: list[bytes], *options: str) -> str:
    paths = [snapshot.with_name(f"{number}.txt") for number in range(len(replies))]
    for path, reply in zip(paths, replies, strict=True):
        path.write_bytes(reply)
    command = ["parse", "--snapshot", str(snapshot), "--team", "Otters", *options, *map(str, paths)]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_bids_print_as_an_empty_list_only_when_none_are_made(snapshot: Path) -> None:
    lines = parse(snapshot, [b"No bids.", b"$9 Lomax, drop Odom", b"Hello"], "--json").splitlines()

    assert [json.loads(line)["bids"] for line in lines] == [[], None, None]


@pytest.mark.parametrize(
    "reply", [b"\x89PNG\r\n\x1a\n\0\0", b"a" * (MAX_REPLY_BYTES + 1)], ids=["binary", "large"]
)
def test_an_unreadable_file_gives_one_line_and_the_rest_are_read(snapshot: Path, reply: bytes) -> None:
    refused, read = map(json.loads, parse(snapshot, [reply, b"T7: accept"], "--json").splitlines())

    assert refused["error"] in refused["questions"][0]["text"]
    assert read["answers"][0]["offer"] == "T7"


def test_the_readable_form_shows_the_words_behind_each_move(snapshot: Path) -> None:
    shown = parse(snapshot, [FORM.encode()])

    assert (
        "  Bid: $12 for Tom Vale (RB, SEA), dropping Ian Sayle\n      line 2: $12 Tom Vale, drop Ian" in shown
    )
    assert "  Offer: Otters sends Bo Marsh (WR, DAL) and $5; Voles sends Stan Tibbs (WR, DAL), with" in shown
    assert "  Pick: Badgers, 62%, 118 to 109.5\n" in shown


def test_a_fault_in_the_reader_enters_nothing(snapshot, monkeypatch) -> None:
    monkeypatch.setattr("parsers.replies.reader.read_bids", lambda source: [][0])

    assert "Nothing was read: the reader failed on it." in parse(snapshot, [FORM.encode()])


def test_an_unknown_team_is_refused_with_the_known_ones(snapshot: Path) -> None:
    with pytest.raises(CommishError, match=r"no team 'Moles'.*Otters, Herons"):
        parse(snapshot, [b""], "--team", "Moles")


def test_a_missing_file_is_refused(snapshot: Path) -> None:
    with pytest.raises(CommishError, match=r"absent\.txt cannot be read"):
        parse(snapshot, [], "absent.txt")


def test_a_bad_snapshot_is_refused_by_its_name(snapshot: Path) -> None:
    snapshot.write_text('{"sport": "nfl"}')

    with pytest.raises(CommishError, match=r"league\.json"):
        parse(snapshot, [b""])
