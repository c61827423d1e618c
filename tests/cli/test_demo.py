import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.demo.managers import SCRIPTS, Manager
from bot.demo.play import Demo
from bot.demo.setting import prepare
from parsers.replies import Reader
from relay.viewing import reply_context, team_view
from storage.database import Database


def test_the_demo_plays_from_draft_to_champion_and_its_log_can_be_checked_and_replayed(commish, tmp_path):
    code, printed = commish("demo", "--weeks", 2, "--sport", "nba", "--out", "out")
    assert code == 0
    for words in ("scripts, not models", "Receipt for Sharp Script", "Final standings", "Champion"):
        assert words in printed
    assert commish("verify", "--config", "out/config.yaml")[0] == 0

    def state(*at):
        return json.loads(commish("state", "--config", "out/config.yaml", "--json", *at)[1])

    assert state()["champion"] in state()["rosters"]
    sealed = state("--at", "2025-10-19 11:00")
    assert (sealed["week"], sealed["lineups"], set(sealed["budgets"].values())) == (1, {}, {100})
    assert (
        "Bids close: Sun 19 Oct 12:00 EDT"
        in commish("state", "--config", "out/config.yaml", "--at", "2025-10-19")[1]
    )
    assert "not a time" in commish("state", "--config", "out/config.yaml", "--at", "Tuesday")[1]

    with closing(sqlite3.connect(tmp_path / "out" / "commish.db")) as database, database:
        database.execute("DELETE FROM events WHERE seq = 9")
    code, printed = commish("verify", "--config", "out/config.yaml")
    assert (code, "event 9 is missing" in printed) == (1, True)


def test_the_demo_overwrites_no_league_but_its_own(commish, tmp_path):
    commish("init")
    before = (tmp_path / "config.yaml").read_text()
    code, printed = commish("demo", "--out", ".")
    assert (code, "not a demo's" in printed) == (1, True)
    assert (tmp_path / "config.yaml").read_text() == before


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--sport", "golf"], "not a sport"), (["--data", "nowhere"], "not a folder")]
)
def test_bad_options_are_explained(commish, arguments, cause):
    code, printed = commish("demo", *arguments)
    assert (code, cause in printed) == (1, True)


@pytest.mark.parametrize("sport", ["nfl", "nhl"])
async def test_every_writing_habit_is_read_as_the_script_meant_it(tmp_path, sport):
    setting = prepare(tmp_path, sport, None, weeks=2, seed=3)
    with closing(Database.open(setting.config.database)) as database:
        demo = await Demo.open(setting, database)
        await demo.open_week(1, [])
        state = demo.state
    reader = Reader(state.rules.sport, state.players.values())
    for script in (replace(script, forgets=0) for script in SCRIPTS):
        view = team_view(state, script.id)
        manager = Manager(script, view, view.league.week, setting.season, 3)
        meant = manager.moves()
        read = reader.read(
            script.habit(state.words, ()).write(meant), reply_context(state, script.id, state.week)
        )
        for part in ("bids", "lineup", "swaps", "offers", "questions"):
            assert [item.meaning() for item in getattr(read, part)] == [
                item.meaning() for item in getattr(meant, part)
            ]
