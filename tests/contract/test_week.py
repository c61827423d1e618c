"""The same week on every platform ends in the same league, and tells nobody what they must not know."""

from importlib import import_module

import pytest

from relay.summary import summary

PADDING = "It has been a long week, and there is much to think about.\n" * 80
OTTERS = f"""{PADDING}
BIDS
1. $41 Basil Tarrant, drop Rhys Orwin
LINEUP
QB: Liam Oakes
RB: Marco Oberon
WR: Niall Odell
FLEX: Pavel Ogden
If I get Basil Tarrant, start him over Pavel Ogden
TRADES
Offer to Herons: give Pavel Ogden; get Viktor Hobart
Pitch: "Fair all round."
WHY
Ogden is fading."""
CARD = "PREDICTIONS\nOtters over Herons, 62%, 44-40"


async def play(league):
    await league.until("10-06 10:00")
    await league.say("otters", OTTERS)
    await league.say("foxes", "BIDS\n1. $37 Basil Tarrant, drop Emmet Furness\n2. $2 Lowry, drop Caleb Finch")
    await league.say("foxes", "I meant Hank Lowry.")
    await league.say("moles", "BIDS\n1. $90 Basil Tarrant, drop Kip Munro")
    await league.command("retract", reply="moles-1", reason="an old chat")
    await league.decide("offer", by="observer")
    await league.decide("offer", by="herons")
    assert [offer.status for offer in league.state.offers.values()] == ["queued"]
    await league.decide("offer")
    await league.restart()

    await league.until("10-07 12:00")
    await league.say("wrens", "BIDS\n1. $99 Basil Tarrant, drop Piet Wyatt")
    await league.say("wrens", CARD)
    await league.decide("waivers")
    await league.until("10-08 13:00")
    await league.say("herons", f"T1: accept\n{CARD}")
    await league.decide("trade")
    await league.until("10-13 07:00")


@pytest.mark.parametrize("platform", ["discord", "telegram", "browser"])
async def test_a_week(platform, tmp_path):
    async with import_module(f"tests.support.rigs.{platform}").rig(tmp_path) as league:
        await play(league)
        end = summary(league.state)
        herons, wrens = ["\n".join(await league.shown(f"team:{team}")) for team in ("herons", "wrens")]
        paste = await league.command("next", team="herons")

    assert end["rosters"] == {
        "otters": ["oakes", "oberon", "odell", "tarrant", "hobart"],
        "herons": ["hadley", "harkin", "hewitt", "huxley", "ogden"],
        "foxes": ["falkner", "fenn", "forde", "furness", "hank-lowry"],
        "moles": ["maddox", "mercer", "milner", "moffat", "munro"],
        "wrens": ["wadlow", "webber", "wicks", "wolfe", "wyatt"],
        "abacus": ["abbot", "acker", "adler", "ames", "ashby"],
    }
    assert end["budgets"] == {
        "otters": 59,
        "herons": 100,
        "foxes": 98,
        "moles": 100,
        "wrens": 100,
        "abacus": 100,
    }
    assert end["lineups"]["otters"] == ["oakes", "oberon", "odell", "tarrant"]
    assert end["scores"] == {"otters": 34, "herons": 40, "foxes": 30, "moles": 40, "wrens": 40, "abacus": 40}
    assert [team for team, picks in end["picks"].items() if picks] == ["herons", "abacus"]
    assert ([offer["status"] for offer in end["offers"]], end["cards"]) == (["executed"], [])

    assert (herons.count("Fair all round."), paste.count("Fair all round.")) == (1, 1)
    assert [secret for secret in ("fading", "$37", "$90", "20.37") if secret in herons + paste] == []
    assert "Too late" in wrens
    assert "Too early" in wrens
