import pytest
from simcord.backend.errors import BackendError

from storage.verify import verify
from tests.support.rigs.discord import rig

OTTERS_REPLY = f"""{"I have weighed this week with some care. " * 60}

BIDS
1. $12 Basil Tarrant, drop Rhys Orwin
LINEUP
QB: Liam Oakes
RB: Marco Oberon
WR: Niall Odell
FLEX: Pavel Ogden
TRADES
Offer to Herons: give Niall Odell; get Ulric Hewitt
Pitch: "A fair swap, @everyone knows it"
"""
PICK = "PREDICTIONS\nOtters over Herons, 62%"


async def test_a_whole_week(tmp_path):
    async with rig(tmp_path) as pond:
        await the_packet_goes_out(pond)
        await a_file_is_read_and_its_offer_forwarded(pond)
        await an_early_prediction_is_refused(pond)
        await a_restart_over_the_deadline_loses_nothing(pond)
        await the_week_is_played_out(pond)

        with pond.bot.database.reading() as connection:
            assert verify(connection, "pond").faults == []
        sent = pond.requests("POST", r"/channels/\d+/messages")
        assert all(request.json["allowed_mentions"]["parse"] == [] for request in sent)


async def the_packet_goes_out(pond):
    await pond.until("10-06 10:00")
    assert "Silas Hadley" in pond.texts("otters")[-1]
    assert pond.texts("otters")[-1] == await pond.command("packet", by="otters")
    assert "Week 5" in pond.told("league")


async def a_file_is_read_and_its_offer_forwarded(pond):
    message = await pond.say("otters", OTTERS_REPLY)
    assert [file.filename for file in message.attachments] == ["message.txt"]
    assert pond.bids("otters") == [("tarrant", 12)]
    assert "Receipt for Otters" in pond.texts("otters")[-1]

    observer = pond.people["observer"]
    assert message.id in [seen.id for seen in pond.channel("otters").history(viewer=observer)]
    with pytest.raises(BackendError, match="Missing"):
        await observer.send(pond.channel("otters"), "BIDS\nno bids")
    await pond.decide("offer", by="observer")
    assert "Only a commissioner" in await pond.command("approve", by="observer", cards="offers")
    assert "A fair swap" not in pond.told("herons")

    await pond.decide("offer")
    assert "A fair swap, @everyone knows it" in pond.told("herons")
    assert "Tarrant" not in pond.told("herons")
    assert "Approved by Commissioner" in pond.told("queue")


async def an_early_prediction_is_refused(pond):
    await pond.say("moles", PICK)
    assert pond.state.replies[pond.state.teams["moles"].replies[-1]].judged.counted == ()
    assert "open" in pond.texts("moles")[-1]


async def a_restart_over_the_deadline_loses_nothing(pond):
    await pond.down()
    await pond.until("10-07 11:59")
    await pond.say("foxes", "BIDS\n1. $5 Cormac Yardley, drop Emmet Furness")
    await pond.say("herons", "T1: accept")
    await pond.until("10-07 12:00")
    await pond.say("moles", "BIDS\n1. $50 Basil Tarrant, drop Kip Munro")
    await pond.until("10-07 15:00")
    await pond.up()

    assert pond.bids("foxes") == [("yardley", 5)]
    assert pond.bids("moles") is None
    assert "late" in pond.texts("moles")[-1].lower()


async def the_week_is_played_out(pond):
    await pond.decide("waivers")
    await pond.decide("trade")
    otters = pond.state.teams["otters"]
    assert {"tarrant", "hewitt"} <= set(otters.roster)
    assert otters.budget == 88

    await pond.until("10-08 13:00")
    await pond.say("moles", PICK)
    assert pond.state.replies[pond.state.teams["moles"].replies[-1]].judged.counted == ("picks",)

    await pond.until("10-13 07:00")
    assert pond.state.weeks[5].scored_at
    assert "Otters" in await pond.command("standings", by="observer")
