"""`commish init`, `commish doctor`, and what a faulty config is told."""

import json

import pytest

from bot.config.load import load_config
from bot.doctor import examine
from relay.errors import CommishError
from tests.support import tiny


@pytest.mark.parametrize("sport", ["nfl", "nhl", "nba"])
def test_a_new_config_is_ready_to_run(commish, tmp_path, sport):
    assert commish("init", "--sport", sport)[0] == 0
    code, printed = commish("doctor")
    assert (code, "a draft by rank" in printed, "Bids close" in printed) == (0, True, True)
    assert not (tmp_path / "commish.db").exists()
    assert "exists already" in commish("init")[1]


def test_a_config_can_start_from_a_snapshot_in_another_folder(commish, tmp_path):
    (tmp_path / "league.json").write_text(json.dumps(tiny.snapshot()))
    commish("init", "--snapshot", "league.json", "--config", "new/config.yaml")
    assert "6 teams, with Abacus as the control" in commish("doctor", "--config", "new/config.yaml")[1]


def test_a_chat_platform_asks_for_what_is_left_to_fill_in(commish):
    assert "FILL IN" in commish("init", "--platform", "discord")[1]
    assert "put your discord user id in `commissioners`" in commish("doctor")[1]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"rules": {"budgte": 5}}, "leagues.pond.rules.budgte: unknown key; did you mean `budget`?"),
        ({"rules": {"budget": -1}}, "leagues.pond.rules.budget: -1 should be greater than or equal to 0"),
        ({"teams": {"otters": {"operators": 5}}}, "leagues.pond.teams.otters.operators: this takes a list"),
        ({"teams": {"ducks": {}}}, "leagues.pond.teams.ducks: the league has no such team"),
        ({"calendar": {"bids": "noon"}}, "leagues.pond.calendar.bids: 'noon' is not a weekday"),
        ({"observers": "late"}, "should be 'live' or 'delayed'"),
        ({"roster": {"slots": ["QB", "GOALIE"]}}, "leagues.pond.roster.slots: no player can fill 'GOALIE'"),
        ({"sport": "nhl"}, "this league plays nfl"),
        ({"teams": {"otters": {"model": {"name": "lab/model"}}}}, "pin one with `provider`"),
    ],
)
def test_a_wrong_key_or_value_is_told_with_its_path_and_the_mend(tmp_path, keys, told):
    with pytest.raises(CommishError) as raised:
        tiny.first_rules(tmp_path, **keys)
    assert told in str(raised.value)


@pytest.mark.parametrize("key", ["token", "token_env"])
def test_a_secret_in_the_config_is_refused_without_being_repeated(tmp_path, key):
    with pytest.raises(CommishError, match="environment variable") as raised:
        tiny.config(tmp_path, discord={key: "MTA.abc-def"})
    assert "MTA" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("leagues:\n  a: 1\n  a: 2", "line 3: `a` is given twice"),
        ("leagues: [\n", "line 2"),
        ("", "must hold keys"),
    ],
)
def test_broken_yaml_is_told_with_its_line(tmp_path, text, told):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(CommishError, match=told):
        load_config(tmp_path / "config.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_reads_the_same_however_it_was_saved(tmp_path, encoding):
    tiny.config(tmp_path)
    text = (tmp_path / "config.yaml").read_text().replace("Pond League", "Étang")
    (tmp_path / "config.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_config(tmp_path / "config.yaml").leagues["pond"].name == "Étang"


async def findings(config, when):
    return [
        f"{found.level}: {found.text}"
        for found in await examine(config, config.leagues["pond"], tiny.at(when))
    ]


async def test_the_doctor_gives_deadlines_in_local_time_and_warns_of_an_early_game(tmp_path):
    config = tiny.config(tmp_path)
    (tmp_path / "feed" / "schedule.csv").write_text(
        "week,start_utc,home,away\n5,2026-10-08T15:00:00Z,DEN,SEA"
    )
    told = "\n".join(await findings(config, "10-06 08:00"))
    assert "ok: Week 5. Bids close: Wed 7 Oct 12:00 EDT" in told
    assert "warning: `lineups` of week 5 falls after its first game (Thu 8 Oct 11:00 EDT)" in told


async def test_a_league_cannot_start_in_the_past(tmp_path):
    assert (
        "calendar.starts: bids for week 5 would have closed"
        in (await findings(tiny.config(tmp_path), "10-08 08:00"))[0]
    )


def test_an_override_is_judged_by_the_snapshots_week(tmp_path):
    rules = tiny.first_rules(tmp_path, calendar={"overrides": {5: {"bids": "2026-10-07 15:00"}}})
    assert rules.calendar.times(5)["bids"] == tiny.at("10-07 15:00")
    with pytest.raises(CommishError, match=r"leagues\.pond\.calendar: `bids` of week 5"):
        tiny.first_rules(tmp_path, calendar={"overrides": {5: {"bids": "2026-10-09 15:00"}}})
