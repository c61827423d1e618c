"""The desk on draft day, and for a league that lives on a league site."""

from bot.config import founding
from tests.support.rigs.browser import rig


async def test_a_draft_is_relayed_from_the_desk(tmp_path):
    keys = {
        "snapshot": None,
        "teams": {"one": {}, "two": {}},
        "roster": {"slots": ["QB", "RB"], "size": 3},
        "calendar": {"first_week": 5},
        "draft": {"starts": "2026-10-06 08:00", "pick_minutes": 30},
    }
    async with rig(tmp_path, **keys) as web:
        assert "The pick closes in" in (await web.get("/desk")).tree.text
        assert "Pick 1 is yours" in await web.command("next", team="one")
        page = await web.say("one", "DRAFT\n1. Basil Tarrant")
        assert "Basil Tarrant (RB, DEN)" in page.tree.text
        assert web.state.draft.clock.team == "two"


async def test_the_entry_sheet_is_ticked_on_the_desk(tmp_path, monkeypatch):
    first_rules = founding.first_rules
    monkeypatch.setattr(
        founding, "first_rules", lambda *given: first_rules(*given).model_copy(update={"on_site": True})
    )
    async with rig(tmp_path) as web:
        await web.until("10-06 10:00")
        await web.say("otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin")
        await web.until("10-07 12:00")
        await web.decide("waivers")
        assert "1 line to key in" in (await web.get("/desk")).tree.text
        entry = (await web.get("/queue")).tree.one(data_entry="E1")
        assert "then add Basil Tarrant" in entry.text
        after = await web.post(entry.one("form").attributes["action"], entries="E1", back="/queue")
        assert (after.tree.all(data_entry=...), web.state.sheet) == ([], {})
