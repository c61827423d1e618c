"""From what a platform hands over to what is read: edits, files, split pastes and late deliveries."""

import pytest

from bot.chat.types import Attachment, Message
from relay.events import MessageUnreadable, ReplyReceived
from tests.support.table import COMMISSIONER, OBSERVER, operator
from tests.support.tiny import at

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"
LINEUP = "LINEUP\nQB: Liam Oakes\nRB: Pavel Ogden\nWR: Niall Odell\nFLEX: Rhys Orwin"
LONG = "It has been a long week, and there is much to think about.\n" * 66 + BID


def file(name, content):
    return (Attachment(name, len(content), content),)


async def deliver_late(table, text, sent, seen):
    await table.until(seen)
    await table.service.hear(Message("late", "team:otters", operator("otters"), text, at(sent)))
    await table.until()


@pytest.mark.parametrize(
    ("author", "counts"), [(COMMISSIONER, True), (OBSERVER, False), (operator("herons"), False)]
)
async def test_only_a_teams_own_people_write_for_it(table, author, counts):
    await table.say("otters", BID, by=author)
    assert bool(table.bids("otters")) is counts


async def test_a_long_reply_reads_the_same_whole_in_parts_and_as_a_file(open_table):
    whole, parts, attached = [await open_table() for _ in range(3)]
    await whole.say("otters", LONG, "10-06 10:00")
    await attached.say("otters", "", "10-06 10:00", files=file("message.txt", LONG.encode("utf-16")))
    cut = LONG.index("rant")
    await parts.say("otters", LONG[:2000], "10-06 10:00", may_continue=True)
    await parts.say("otters", LONG[2000:cut], may_continue=True)
    await parts.say("otters", LONG[cut:])
    assert whole.bids("otters") == parts.bids("otters") == attached.bids("otters") == [("tarrant", 5)]
    assert len(parts.posts("otters", "receipt")) == 1


async def test_a_split_paste_is_timed_by_its_first_part_across_the_deadline_and_a_restart(table):
    await table.say("otters", LONG[: LONG.index("1. $5")], "10-07 11:59:59", may_continue=True)
    await table.until("10-07 12:00:01")
    assert "bids" not in table.state.week.passed
    await table.down()
    await table.say("otters", LONG[LONG.index("1. $5") :])
    await table.until("10-07 12:10")
    await table.up()
    assert "$5 for Basil Tarrant" in table.cards("waivers")[0].opened.text


async def test_a_long_message_that_never_continues_is_read_after_a_short_wait(table):
    await table.say("otters", LONG, may_continue=True)
    await table.say("herons", "BIDS\nNo bids")
    assert (table.bids("otters"), table.bids("herons")) == (None, [])
    await table.until("10-06 10:00:10")
    assert table.bids("otters") == [("tarrant", 5)]


async def test_an_edit_to_one_part_is_an_edit_to_the_whole(table):
    await table.say("otters", BID, may_continue=True)
    await table.say("otters", "2. $2 Cormac Yardley, drop Pavel Ogden")
    await table.edit(table.message, "2. $3 Cormac Yardley, drop Pavel Ogden", "10-06 11:00")
    assert table.bids("otters") == [("tarrant", 5), ("yardley", 3)]


async def test_an_edit_resubmits_only_the_sections_that_it_changed(table):
    offer = "TRADES\nOffer to Herons: give Liam Oakes; get Silas Hadley"
    await table.say("otters", f"{BID}\n{LINEUP}\n{offer}")
    first = table.message
    await table.decide("offer", approve=False)
    await table.say("otters", "BIDS\nNo bids", "10-06 11:00")
    await table.edit(first, f"{BID}\n{LINEUP.replace('Pavel Ogden', 'Marco Oberon')}\n{offer}", "10-06 12:00")
    await table.until("10-08 12:00")
    assert (table.bids("otters"), table.statuses()) == ([], ["rejected"])
    assert "oberon" in table.state.week.lineups["otters"]


async def test_an_edit_that_changes_no_text_is_not_a_reply(table):
    await table.say("otters", BID)
    await table.edit(table.message, BID, "10-06 11:00")
    assert len(table.events(ReplyReceived)) == 1


async def test_editing_last_weeks_message_places_nothing_this_week(table):
    await table.say("otters", "BIDS\nNo bids")
    await table.edit(table.message, BID, "10-13 10:00")
    assert table.bids("otters") is None
    assert "Too late" in table.last("otters")


async def test_an_unseen_late_edit_does_not_count_once_the_run_is_settled(table):
    await table.say("herons", "BIDS\n1. $1 Basil Tarrant, drop Wade Huxley")
    await table.down()
    await table.say("otters", "to follow", "10-07 11:00")
    await table.edit(table.message, f"{BID}\n{LINEUP}", "10-07 12:30")
    await table.up()
    assert table.state.week.entries["otters"].lineups  # This section was still open at the edit.
    await table.decide("waivers")
    await table.decide("doubt")
    assert table.state.holder("tarrant") == "herons"
    assert "settled before" in table.last("otters")


async def test_an_on_time_bid_that_arrives_after_the_deadline_reworks_the_run(table):
    await table.say("herons", "BIDS\n1. $1 Basil Tarrant, drop Wade Huxley")
    await deliver_late(table, BID, sent="10-07 11:59:59", seen="10-07 12:00:03")
    await table.decide("waivers")
    assert table.state.holder("tarrant") == "otters"
    assert "Closed: the run was worked out again" in table.told("queue")


async def test_an_on_time_lineup_that_arrives_after_publication_is_republished(table):
    await deliver_late(table, LINEUP, sent="10-08 11:59:59", seen="10-08 12:00:03")
    assert table.state.week.lineups["otters"] == ("oakes", "ogden", "odell", "orwin")
    assert "RB Pavel Ogden" in table.last("herons", "notice")


async def test_the_later_list_stands_whichever_arrives_first(table):
    await table.say("otters", "BIDS\nNo bids", "10-06 11:00")
    await deliver_late(table, BID, sent="10-06 10:30", seen="10-06 11:01")
    assert table.bids("otters") == []


@pytest.mark.parametrize(
    ("text", "files", "cause"),
    [
        ("", file("photo.png", b"x"), "Only .txt, .md and .json files"),
        ("", (Attachment("huge.txt", 10**8),), "over the limit of 200 KB"),
        ("", file("big.txt", b"a " * 150_000), "over the limit of 200 KB"),
        ("", (Attachment("lost.txt", 5),), "could not be downloaded"),
        (" ", (), "holds no text"),
    ],
)
async def test_what_cannot_be_read_is_answered_and_logged(table, text, files, cause):
    assert cause in await table.say("otters", text, files=files)
    assert len(table.events(MessageUnreadable)) == 1


async def test_a_skipped_file_is_named_and_the_text_beside_it_counts(table):
    assert "'notes.pdf' was not read" in await table.say("otters", BID, files=file("notes.pdf", b"x"))
    assert table.bids("otters") == [("tarrant", 5)]


@pytest.mark.parametrize("split", [False, True])
async def test_a_thinking_block_is_cut_before_storage(table, split):
    opening, closing = "<think>A private musing", f"and another</think>\n{BID}"
    if split:
        await table.say("otters", opening, may_continue=True)
    await table.say("otters", closing if split else f"{opening} {closing}")
    [reply] = table.events(ReplyReceived)
    assert table.ledger.text(reply.text).strip() == BID
    assert reply.thinking_cut >= len(opening)
    assert all(b"musing" not in table.ledger.blob(name) for name in reply.blobs())
    await table.down()
    assert b"musing" not in table.config.database.read_bytes()
    await table.up()


async def test_a_reply_records_the_snapshot_that_was_current(table):
    await table.say("otters", BID)
    assert table.events(ReplyReceived)[0].figures == table.state.feed[5, "projections"].reads[-1].figures
