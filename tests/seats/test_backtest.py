import json
import re

import pytest
from aiohttp import web

from bot.backtest.play import _numbers, opened
from bot.backtest.show import run_backtest
from relay.errors import CommishError
from relay.seats import recall
from tests.support import tiny

SEATED = [team for team in tiny.ROSTERS if team != "abacus"]


def past_season(folder, api, **keys):
    folder.mkdir(exist_ok=True)
    teams = {team: api.seat(input_price=1, output_price=4) for team in SEATED}
    return tiny.config(folder, teams=teams, calendar={"last_week": 6}, **keys)


async def backtest(config, confirmed=True):
    await run_backtest(
        config, config.leagues["pond"], config.database.parent / "out", lambda: confirmed, allow_gaps=False
    )


async def test_the_estimate_comes_before_any_call(tmp_path, api, capsys):
    await backtest(past_season(tmp_path, api), confirmed=False)
    assert (api.requests, "$0.03" in capsys.readouterr().out) == ([], True)


async def test_no_prompt_holds_anything_from_the_future(tmp_path, api):
    prompts = []
    for name, points in (("one", 10), ("other", 77)):
        config = past_season(tmp_path / name, api)
        weeks = tmp_path / name / "feed" / "weeks.csv"
        weeks.write_text(weeks.read_text().replace("6,oakes,20.37,11", f"6,oakes,{points},{points}"))
        api.requests.clear()
        await backtest(config)
        sent = ["\n".join(message["content"] for message in request["messages"]) for request in api.requests]
        sent = [prompt for prompt in sent if "From memory" not in prompt]
        # Seats are asked side by side, so their offers may be numbered and answered in any order.
        prompts.append({re.sub(r"T\d+", "T", line) for prompt in sent for line in prompt.splitlines()})
        assert not any("Results of week 5\n" in prompt for prompt in sent if "Week 6 packet" not in prompt)
    assert prompts[0] == prompts[1]
    assert "## Lineups, week 6" in prompts[0]


async def test_it_stops_on_a_failure_resumes_without_paying_twice_and_probes_recall(tmp_path, api):
    config, manager = past_season(tmp_path, api), api.model
    api.model = lambda messages: (
        web.Response(status=402) if "Week 6 packet for Foxes" in str(messages) else manager(messages)
    )
    with pytest.raises(CommishError, match="Add credit"):
        await backtest(config)
    api.model = manager
    await backtest(config)

    asked = [json.dumps(request) for request in api.requests if "From memory" not in str(request)]
    assert len(asked) - len(set(asked)) == 1  # Only the call that failed.
    async with opened(config.leagues["pond"], tmp_path / "out" / "commish.db") as ended:
        assert (ended.weeks_left, ended.state.rules.backtest) == ([], True)
        scores = recall.scores(ended.state.seats.probes)
    assert [score.answered for score in scores.values()] == [recall.ITEMS] * 5
    assert scores["otters"].error < scores["otters"].projection_error
    assert not config.database.exists()
    assert "Contaminated" in (tmp_path / "out" / "report" / "index.html").read_text()
    assert "| `Otters` | `lab/model` | 40 |" in (tmp_path / "out" / "recall.md").read_text()


async def test_every_team_needs_a_model(tmp_path, api):
    with pytest.raises(CommishError, match="herons: nobody pastes"):
        await backtest(tiny.config(tmp_path, teams={"otters": api.seat()}))


def test_recalled_figures_are_read_in_the_usual_layouts():
    answer = "1: 12.5\n**2.** Player 7, week 3: ~8 points\n3) -2\n4: I do not recall week 5 at all"
    assert _numbers(answer) == {1: 12.5, 2: 8, 3: -2}
