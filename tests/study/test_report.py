"""The site, the tables and the commands, on one week of the tiny league with unruly names and words."""

import csv
import json
import os
import posixpath
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.report.exporting import inert
from bot.report.tables import TABLES
from relay.errors import CommishError
from tests.study.support import play_a_week, played
from tests.support import tiny

ROOT = Path(__file__).parents[2]
MARKUP = "<img src=x onerror=alert(1)>"
FORMULA = "=SUM(A1:A9)"


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pond")
    entry = tiny.league_entry(folder, name=f"Pond [/b] {MARKUP}", teams={"otters": {"seat": "../Big One"}})
    seats = {"../Big One": {"name": MARKUP, "lab": MARKUP, "tier": "paid"}, "foxes": {"script": True}}

    async def play(table):
        offer = f'TRADES\nOffer to Foxes: give Wade Huxley; get Bruno Fenn\nPitch: "{FORMULA} {MARKUP}"'
        await table.say("herons", f"{offer}\nWHY\n\x1b[31m{MARKUP}", "10-06 09:30")
        await table.decide("offer", approve=False)
        await play_a_week(table)

    played(tiny.write_config(folder, {"pond": entry}, seats=seats), play)
    return folder / "config.yaml"


def run(config, *arguments):
    result = CliRunner().invoke(app, [*map(str, arguments), "--config", str(config)], catch_exceptions=False)
    return result.output


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def site(config):
    printed = run(config, "report", "--out", config.parent / "site")
    assert all(
        words in printed for words in ("managing", "forecasting", "Foxes (script)", "Too early to say")
    )
    return files(config.parent / "site")


def html(site):
    return {address: content.decode() for address, content in site.items() if address.endswith(".html")}


def test_the_same_log_gives_the_same_report_byte_for_byte(config, site, tmp_path):
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "report"]
    elsewhere = {**os.environ, "PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    subprocess.run([*command, "--config", config, "--out", tmp_path], env=elsewhere, cwd=ROOT, check=True)
    assert files(tmp_path) == site


def test_every_link_stays_inside_the_site_and_every_page_is_linked(site):
    linked = set()
    for address, page in html(site).items():
        for link in re.findall(r'<\w+ [^<>]*?(?:href|src)="([^"]*)"', page):
            path, _, anchor = link.partition("#")
            linked.add(target := posixpath.normpath(posixpath.join(posixpath.dirname(address), path)))
            assert not anchor or f'id="{anchor}"'.encode() in site[target]
    assert linked == set(site) - {".commish-report"}
    assert not re.search(rb"url\(|@import", site["style.css"])


def test_users_text_is_never_markup_and_pages_pass_the_desks_content_policy(site):
    pages = html(site)
    assert "&lt;img src=x" in pages["leagues/pond/trades/T1.html"]
    assert [address for address, page in pages.items() if re.search("<img src=x|<script| style=", page)] == []


def test_a_decisions_page_shows_what_was_sent_written_read_and_shadowed(site):
    page = html(site)["leagues/pond/decisions/w5-otters-lineup.html"]
    for words in ("Paste relayed", "more targets", "FLEX: Rhys Orwin (WR", "FLEX: Basil Tarrant (RB", "−0.6"):
        assert words in page


def test_a_report_replaces_its_own_files_and_no_others(config, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "old.html").write_text("stale")
    (tmp_path / ".commish-report").write_text("old.html\n")
    run(config, "report", "--out", tmp_path)
    assert ((tmp_path / "notes.txt").exists(), (tmp_path / "old.html").exists()) == (True, False)
    (tmp_path / ".commish-report").unlink()
    with pytest.raises(CommishError, match="did not write it"):
        run(config, "report", "--out", tmp_path)
    with pytest.raises(CommishError, match="cannot be written"):
        run(config, "report", "--out", tmp_path / "notes.txt")


def test_explain_prints_a_record_or_says_what_was_meant(config):
    printed = run(config, "explain", "w5-otters-bids")
    for words in (
        "> $12 Basil Tarrant",
        "next bid (Basil Tarrant): 7",
        "Process",
        "Outcome",
        "Context: 1 paste",
    ):
        assert words in printed
    assert "\x1b" not in run(config, "explain", "t1-offer")
    with pytest.raises(CommishError, match="Did you mean w5-otters-bids"):
        run(config, "explain", "w5-otter-bids")


def test_both_formats_hold_the_same_tables_and_no_cell_is_a_formula(config, tmp_path):
    for form in ("csv", "jsonl"):
        run(config, "export", "--format", form, "--out", tmp_path)
    read = {}
    for table in TABLES:
        with (tmp_path / f"{table.name}.csv").open(newline="", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        exact = [json.loads(line) for line in (tmp_path / f"{table.name}.jsonl").read_text().splitlines()]
        assert header == table.header
        assert rows == [["" if cell is None else str(inert(cell)) for cell in row.values()] for row in exact]
        read[table.name] = [dict(zip(header, row, strict=True)) for row in rows]
    assert [name for name, rows in read.items() if not rows] == ["flags"]
    assert read["offers"][0]["pitch"].startswith(f"'{FORMULA}")
    assert "-0.63" in {row["value"] for row in read["grades"]}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", " \n=1", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_made_inert(text):
    assert inert(text) == f"'{text}"
