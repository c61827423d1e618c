"""What teams and delayed observers are sent."""

from relay.events import LetterWritten
from tests.support import tiny
from tests.support.table import OBSERVER, operator

BID = "BIDS\n1. $41 Basil Tarrant, drop Rhys Orwin"


async def test_the_shared_part_of_the_packet_is_the_same_to_the_byte(table):
    packets = [letter for letter in table.events(LetterWritten) if letter.kind == "packet"]
    [shared] = {letter.shared for letter in packets}
    assert all(table.ledger.text(shared) in table.ledger.text(letter.text) for letter in packets)
    assert "Tarrant" not in table.told("otters")  # There is no list of free agents.


async def test_a_teams_post_does_not_depend_on_what_it_must_not_know(open_table):
    async def otters_post(losing_bid, why, pick, offer_for, numbers):
        table = await open_table()
        tiny.write_feed(table.folder / "feed", numbers)
        await table.say("otters", BID, "10-06 10:00")
        await table.say("herons", f"BIDS\n1. {losing_bid}, drop Wade Huxley\nWHY\n{why}")
        await table.say("herons", f"TRADES\nOffer to Foxes: give Wade Huxley; get {offer_for}")
        await table.decide("offer")
        await table.decide("waivers", "10-07 12:05")
        await table.say("herons", f"PREDICTIONS\n{pick}", "10-08 13:00")
        await table.until("10-13 10:00")
        paste = await table.command("next", by=operator("otters"))
        return [*table.posts("otters"), *table.posts("league"), paste.text]

    assert await otters_post("$40 Basil Tarrant", "Worth it.", "Otters over Herons, 90%", "Finch", {}) == (
        await otters_post(
            "$3 Marco Oberon", "A punt.", "Moles over Foxes, 51%", "Furness",
            {"oakes": {"projected": 2, "owned": 3, "status": "out"}},
        )
    )  # fmt: skip


async def test_receipts_can_go_to_the_commissioner_only(open_table):
    table = await open_table(rules={"receipts": "commissioner"})
    await table.say("otters", BID, "10-06 10:00")
    assert table.posts("otters", "receipt") == []
    assert "$41" in table.last("queue", "receipt")


async def test_the_mirror_shows_a_reply_only_once_the_window_has_closed(open_table):
    table = await open_table(observers="delayed")
    await table.say("otters", BID, "10-06 10:00")
    assert "Week 5 packet" in table.told("mirror:otters")
    await table.until("10-08 21:00")
    assert "$41" not in table.told("mirror:otters")  # The run is undecided, so lineups are still sealed.
    await table.decide("waivers")
    assert BID in table.told("mirror:otters")
    assert "Receipt for Otters" in table.told("mirror:otters")


async def test_the_mirror_holds_an_offer_until_it_has_ended(open_table):
    table = await open_table(observers="delayed")
    await table.say(
        "otters", 'TRADES\nOffer to Herons: give Orwin; get Huxley\nPitch: "Between us"', "10-06 10:00"
    )
    await table.decide("offer")
    await table.until("10-14 10:00")
    assert "Between us" not in table.told("mirror:otters") + table.told("mirror:herons")
    await table.say("herons", "T1: decline")
    assert "Between us" in table.told("mirror:otters")
    assert "Between us" in table.told("mirror:herons")


async def test_bids_sent_between_weeks_wait_for_the_next_window(open_table):
    table = await open_table(observers="delayed")
    await table.say("otters", BID, "10-12 10:00")
    await table.until("10-15 19:59")
    assert BID not in table.told("mirror:otters")
    await table.until("10-15 20:00")
    assert BID in table.told("mirror:otters")


async def test_a_delayed_observers_commands_show_nothing_of_a_team(open_table):
    table = await open_table(observers="delayed")
    await table.say("otters", BID, "10-06 10:00")
    assert (await table.command("reading otters-1", by=OBSERVER)).refused
    assert "Otters owes" not in (await table.command("status", by=OBSERVER)).text
    assert "You are Otters" not in (await table.command("packet otters", by=OBSERVER)).text
