"""The CSV feed reads files as people save them, and refuses by line what could be read two ways."""

from datetime import UTC, datetime

import pytest

from bot.feeds.csv_folder import CsvFeed
from parsers.feed_csv import read_season
from relay.errors import CommishError
from relay.figures import Line

PLAYERS = "id,name,positions,pro_team,rank\n007,Zoé Park,C/LW,DEN,1\n8,Al Reed,D,SEA,2\n9,Bo Vale,G,MIA,3\n"
WEEKS = "week,id,projected,points\n1,007,12.5,-3\n1,8,4,\n1,9,,\n"
SCHEDULE = (
    "week,start_utc,home,away\n1,2026-10-08T17:00:00Z,DEN,SEA\n1,2026-10-07T23:00:00Z,DEN,ATL\n2,,MIA,SEA\n"
)
KICKOFF = datetime(2026, 10, 8, 17, tzinfo=UTC)


def season(**changed):
    files = {"players": PLAYERS, "weeks": WEEKS, "schedule": SCHEDULE} | changed
    return read_season(
        {f"{name}.csv": text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    )


def projected(*cells, separator=";"):
    rows = [
        ("week", "id", "projected", "points"),
        *((str(n), "8", cell, "") for n, cell in enumerate(cells, 1)),
    ]
    return season(weeks="\n".join(map(separator.join, rows))).weeks[1]["8"].projected


def kickoff(*cells):
    rows = (f"{week};{cell};DEN;SEA" for week, cell in enumerate(cells, 1))
    return season(schedule="\n".join(["week;start_utc;home;away", *rows])).figures(1).kickoffs["DEN"]


@pytest.fixture
def folder(tmp_path):
    players, weeks = PLAYERS + "10,Cy Dunn,D,SEA,4\n", WEEKS + "1,10,,\n"
    for name, text in {"Players.CSV": players, "weeks.csv": weeks, "schedule.csv": SCHEDULE}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_the_schedule_gives_first_kickoffs_and_game_counts():
    figures = season().figures(1)
    assert figures.of("007") == Line(rank=1, projected=12.5, points=-3, games=2)
    assert [line.games for line in figures.lines.values()] == [2, 1, 0]
    assert (figures.kickoffs["SEA"], figures.kickoffs["DEN"].day, "MIA" in figures.kickoffs) == (
        KICKOFF,
        7,
        False,
    )


def test_a_game_without_a_time_leaves_its_clubs_first_start_unknown():
    kickoffs = season(schedule=SCHEDULE + "1,,SEA,MIA\n").figures(1).kickoffs
    assert (kickoffs["SEA"], kickoffs["MIA"], kickoffs["DEN"].day) == (None, None, 7)


def test_a_club_spelled_two_ways_is_not_taken_to_have_no_game():
    figures = season(schedule=SCHEDULE.replace("DEN", "DNV")).figures(1)
    assert (figures.of("007").games, figures.kickoffs["DEN"]) == (None, None)


@pytest.mark.parametrize(
    "saved",
    [
        PLAYERS.replace(",", ";").encode("cp1252"),
        PLAYERS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "My league, 2026\n\n" + PLAYERS.replace("\n", ",,\n,,,\n"),
        PLAYERS.replace("id,name,positions,pro_team", "ID, Name, Positions, Pro Team").replace(
            "C/LW", '"c, lw"'
        ),
        PLAYERS.replace("\n8", "\nid,name,positions,pro_team,rank\n8"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(saved):
    assert season(players=saved) == season()


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["12,5"], 12.5), (["−3"], -3), (["1.234,5"], 1234.5), (["1,234.5"], 1234.5), (["1\xa0234"], 1234),
        (["1,234", "2,5"], 1.234), (["1.234", "2.5"], 1.234), (["0,125"], 0.125), (["n/a"], None),
    ],
)  # fmt: skip
def test_numbers(cells, value):
    assert projected(*cells) == value


@pytest.mark.parametrize("cells", [["1.234"], ["1,234"], ["1.234", "2,5"], ["1,234", "2.5"]])
def test_a_mark_that_may_be_for_thousands_is_refused(cells):
    with pytest.raises(CommishError, match=r"weeks.csv, line 2: `projected` .* decimals or thousands"):
        projected(*cells)


def test_among_commas_a_point_marks_decimals():
    assert projected("1.234", separator=",") == 1.234


@pytest.mark.parametrize(
    "cells",
    [
        ["2026-10-08 17:00"], ["2026/10/8 13:00-04:00"], ["2026-10-08T17:00:00.000+00:00"],
        ["Thu, 8 Oct 2026 17:00 GMT"], ["October 8th, 2026 at 5:00 p.m."], ["08-Oct-26 17:00"],
        ["08.10.2026 17:00", "15.10.2026 17:00"], ["10/8/26 5:00 PM", "10/15/26 5:00 PM"],
    ],
)  # fmt: skip
def test_times(cells):
    assert kickoff(*cells) == KICKOFF


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["01/02/2026 17:00"], "days or months"),
        (["01/02/2026 17:00", "13/02/2026 17:00", "02/14/2026 17:00"], "days or months"),
        (["2026-10-08"], "time of day"),
        (["46303.7"], "time of day"),
        (["2026-10-08 17:00 EST"], "in UTC"),
        (["2026-02-30 17:00"], "no such time"),
    ],
)
def test_a_doubtful_time_is_refused(cells, cause):
    with pytest.raises(CommishError, match=f"schedule.csv, line 2: `start_utc` .*{cause}"):
        kickoff(*cells)


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ({"players": PLAYERS.replace("007", "4.36E+06")}, "players.csv, line 2: .*spreadsheet"),
        ({"weeks": WEEKS.replace(",8,", ",8.0,")}, "weeks.csv, line 3: .*spreadsheet"),
        ({"weeks": WEEKS.replace("007", "7")}, "line 2: the id '7' is '007' in players.csv"),
        ({"weeks": WEEKS.replace("12.5", "12,5")}, "line 2: it has more cells"),
        ({"weeks": WEEKS.replace("12.5", "1_2")}, "line 2: .*write a number"),
        ({"weeks": WEEKS + "1,8,5,5"}, "line 5: '8' has two rows"),
        ({"weeks": WEEKS.replace("points", "pts")}, "line 1: the header lacks the column `points`"),
        ({"players": PLAYERS.replace("Zoé", '"Zoé')}, "line 2: a quote opens here"),
        ({"players": PLAYERS.replace("é", "\ufffd")}, "line 2: .*broken character"),
        ({"schedule": SCHEDULE + "1,2026-10-08 17:00,den.,sea"}, "line 5: this game is listed twice"),
    ],
)
def test_a_fault_is_named_by_file_and_line(changed, fault):
    with pytest.raises(CommishError, match=fault):
        season(**changed)


def test_points_wait_until_every_club_that_plays_has_some(folder):
    feed = CsvFeed(folder)
    assert not feed.fetch(1, "points").figures.has_points
    (folder / "weeks.csv").write_text(WEEKS + "1,10,,0")
    assert feed.fetch(1, "points").figures.of("007").points == -3


def test_leagues_on_the_same_files_share_one_parsed_season(folder):
    assert CsvFeed(folder).season() is CsvFeed(folder).season()


def test_one_player_without_points_holds_up_no_week(folder):
    (folder / "weeks.csv").write_text(WEEKS)
    assert CsvFeed(folder).fetch(1, "points").figures.has_points


def test_feed_check_prints_what_was_read(commish, folder):
    status, said = commish("feed", "check", folder, "--week", 1)
    assert status == 0
    for part in ("4 players", "2 (16.5)", "Zoé Park (C/LW, DEN)", "until SEA", "Thu 2026-10-08 17:00 UTC"):
        assert part in said
    assert "is not a folder" in commish("feed", "check", folder / "missing")[1]


def test_a_real_season_has_kickoffs_and_complete_weeks(shared):
    feed = CsvFeed(shared / "data" / "nba-2025")
    opening, cup = feed.fetch(1, "points").figures, feed.fetch(8, "points").figures
    assert opening.kickoffs["OKC"] == datetime(2025, 10, 21, 23, 30, tzinfo=UTC)
    assert (cup.kickoffs["ATL"], cup.has_points) == (None, True)
