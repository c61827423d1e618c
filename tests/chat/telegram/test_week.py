from tests.support.rigs.telegram import rig


async def test_a_week_from_the_packet_to_the_standings(tmp_path):
    async with rig(tmp_path, without=("moles", "wrens")) as pond:
        await pond.until("10-06 10:00")
        await pond.say("otters", "BIDS\n1. $12 Basil Tarrant, drop Rhys Orwin")
        await pond.say("herons", 'Offer to Foxes: give Wade Huxley; get Emmet Furness\nPitch: "Be bold"')
        await pond.decide("offer", by="observer")
        assert "Be bold" not in pond.told("foxes")
        await pond.decide("offer")
        assert "Be bold" in (await pond.shown("team:foxes"))[-1]
        await pond.restart()
        await pond.say("foxes", "T1: accept")
        await pond.decide("trade")
        assert "13:00" in await pond.command(
            "extend", deadline="bids", to="+1h", week=5, reason="a slow model"
        )
        await pond.until("10-07 13:00")
        assert "Basil Tarrant" not in pond.told("league")
        await pond.decide("waivers")
        await pond.until("10-13 07:00")

        assert pond.state.teams["otters"].budget == 88
        assert "furness" in pond.state.teams["herons"].roster
        assert "Otters" in await pond.command("standings", by="observer")
        assert "⚠️" not in pond.told("queue")
        assert pond.fake.api.floods == 0
