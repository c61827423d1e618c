import json

import pytest
import yaml

from tests.support import tiny

CALENDAR = {
    "packet": "2026-10-06 09:00",
    "bids": "2026-10-07 12:00",
    "lineups": "2026-10-08 12:00",
    "predictions": "2026-10-08 20:00",
    "final": "2026-10-13 06:00",
}
STEPS = [
    {
        "at": "2026-10-06 10:00",
        "team": "otters",
        "id": "m1",
        "say": "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin",
    },
    {"at": "2026-10-07 11:00", "bot": "down"},
    {"at": "2026-10-07 11:59:59", "edit": "m1", "say": "BIDS\n1. $8 Basil Tarrant, drop Rhys Orwin"},
    {"at": "2026-10-07 13:00", "bot": "up"},
    {"at": "2026-10-07 13:01", "redeliver": "m1"},
    {"at": "2026-10-07 13:02", "react": "reject", "card": "waivers", "by": "observer"},
    {"at": "2026-10-07 13:03", "command": "approve waivers"},
    {"at": "2026-10-13 07:00"},
]


@pytest.fixture
def script(tmp_path):
    def write(**keys):
        tiny.league_entry(tmp_path)
        usual = {"snapshot": "league.json", "data": "feed", "timezone": tiny.ZONE.key, "calendar": CALENDAR}
        (tmp_path / "week.yaml").write_text(yaml.safe_dump({**usual, "steps": STEPS, **keys}))
        return "week.yaml"

    return write


def test_a_week_is_played_and_reported(commish, script):
    outcome = json.loads(commish("rehearse", script(), "--json")[1])
    assert (outcome["budgets"]["otters"], outcome["scores"]["otters"], outcome["offers"]) == (92, 44, [])
    assert outcome["picks"]["abacus"][0].keys() == {"winner", "confidence", "score"}
    assert [post["at"][5:16] for post in outcome["channels"]["otters"][:3]] == [
        "10-06T09:00",
        "10-06T10:00",
        "10-07T13:00",
    ]
    assert "Otters (edited)" in commish("rehearse", script())[1]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"steps": STEPS[::-1]}, "give an earlier step that `id`"),
        ({"steps": [STEPS[-1], STEPS[0]]}, "Step 2 is earlier"),
        ({"steps": [{**STEPS[0], "team": "ducks"}]}, "no team 'ducks'"),
        (
            {"steps": [{"at": "2026-10-06 10:00", "sya": "Hello"}]},
            "steps.0.sya: unknown key; did you mean `say`?",
        ),
        ({"calendar": {**CALENDAR, "bids": "2026-10-09 12:00"}}, "must come before `lineups`"),
        ({"snapshot": "missing.json"}, "missing.json cannot be read"),
    ],
)
def test_a_faulty_script_is_explained(commish, script, keys, cause):
    code, printed = commish("rehearse", script(**keys))
    assert code == 1
    assert cause in printed
