"""What an outage, or a delivery out of order, must not change."""

from bot.chat.types import Message
from storage.database import StorageError
from tests.support.table import operator
from tests.support.tiny import at

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"
OFFER = "TRADES\nOffer to Herons: give Pavel Ogden; get Wade Huxley"


async def arrives(table, text, sent, edited=None):
    message = Message("one", "team:otters", operator("otters"), text, at(sent), edited and at(edited))
    await table.service.hear(message)
    await table.until()


async def test_a_team_that_wrote_during_an_outage_is_not_reminded_after_it(table):
    await table.until("10-07 08:00")
    await table.down()
    await table.say("otters", BID, "10-07 10:00")
    await table.until("10-07 11:00")
    await table.up()
    assert table.posts("otters", "reminder") == []
    assert len(table.posts("herons", "reminder")) == 1
    assert "Otters" not in table.last("queue", "digest")


async def test_a_text_that_arrives_after_its_own_edit_makes_no_second_offer(table):
    await arrives(table, f"{OFFER}\n{BID}", "10-06 09:30", edited="10-06 09:40")
    await table.decide("offer", approve=False)
    await arrives(table, OFFER, "10-06 09:30")
    assert table.statuses() == ["rejected"]
    assert table.bids("otters") == [("tarrant", 5)]


async def test_the_text_from_before_a_late_edit_ends_the_doubt(table):
    await table.until("10-07 12:30")
    await arrives(table, BID.replace("$5", "$9"), "10-07 11:00", edited="10-07 12:10")
    assert table.cards("doubt")
    await arrives(table, BID, "10-07 11:00")
    assert table.cards("doubt") == []
    assert table.bids("otters") == [("tarrant", 5)]


async def test_a_failure_after_a_channels_last_post_does_not_leave_the_bot_ticking(table, monkeypatch):
    clear_alert, failures = table.service.clear_alert, [StorageError("The disk failed.")]

    async def failing_once(key):
        if key == "send team:otters" and failures:
            raise failures.pop()
        await clear_alert(key)

    monkeypatch.setattr(table.service, "clear_alert", failing_once)
    await table.say("otters", BID)
    await table.until("10-06 11:00")
    assert not failures
    assert await table.service.next_wake() > table.clock.now()
