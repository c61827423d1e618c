from datetime import timedelta

import pytest

from tests.support import tiny
from tests.support.rigs.telegram import PEOPLE
from tests.support.telegram_fake import client
from tests.support.telegram_fake.world import User

BID = "BIDS\n1. $12 Basil Tarrant, drop Rhys Orwin"
TARRANT = [("tarrant", 12)]


def musing(length):
    return ("It was a long week and there is much to think over.\n" * 200)[: length - 1] + "\n"


def cut_after(head, tail):
    """The two messages of a paste that was cut just there, with white space trimmed."""
    return (musing(client.LIMIT - len(head)) + head).strip(), tail.strip()


def send(pond, text="", by="otters", **how):
    return pond.fake.send(pond.chats["otters"], PEOPLE.get(by, by), text, **how)


def replies(pond):
    return len(pond.state.teams["otters"].replies)


async def test_a_long_reply_reads_the_same_in_parts_and_as_a_file(pond):
    await pond.say("otters", musing(9000) + BID)
    assert (len(pond.typed), replies(pond), pond.bids("otters")) == (3, 1, TARRANT)

    send(pond, file=("reply.md", (musing(9000) + BID.replace("12", "13")).encode("utf-16")))
    await pond.settle()
    assert pond.bids("otters") == [("tarrant", 13)]


async def test_a_first_part_may_be_only_half_of_the_limit(pond):
    await pond.say("otters", f"{musing(2030)}{BID}\n\n2. $3 Cormac Yardley, drop Niall Odell\n{musing(3000)}")
    assert len(pond.typed[0].text) < 2100
    assert (replies(pond), pond.bids("otters")) == (1, [*TARRANT, ("yardley", 3)])


@pytest.mark.parametrize("cut", ["Basil |Tarrant", "Basil Tar|rant"])
async def test_a_cut_inside_a_name_in_a_code_block_and_across_a_restart(pond, cut):
    first, second = cut_after(*BID.replace("Basil Tarrant", cut).split("|"))
    send(pond, first, entities=[client.entity("pre", first, first.index("BIDS"), len(first))])
    await pond.settle()
    await pond.down()
    send(pond, second, entities=[client.entity("pre", second, 0, len(second))])
    await pond.wait(minutes=30)
    await pond.up()
    assert (replies(pond), pond.bids("otters")) == (1, TARRANT)


async def test_a_paste_across_the_deadline_is_timed_by_its_first_part(pond):
    first, second = cut_after("That is all my thinking.", BID)
    await pond.until(tiny.at("10-07 12:00") - timedelta(seconds=1))
    send(pond, first)
    await pond.wait(seconds=3)
    send(pond, second)
    await pond.settle()
    assert pond.bids("otters") == TARRANT
    assert "Basil Tarrant" in pond.cards("waivers")[0].text


async def test_half_a_paste_is_not_judged_while_telegram_is_out_of_reach(pond):
    first, second = cut_after(
        "BIDS\n1. $5 Cormac Yardley, drop Niall Odell\n", "2. $3 Gus Kendrick, drop Ogden"
    )
    send(pond, first)
    await pond.settle()
    pond.fake.fail("getupdates")
    pond.fake.stall_polls()
    send(pond, second)
    await pond.clock.advance(pond.clock.now() + timedelta(seconds=20), pond.services)
    assert replies(pond) == 0

    pond.fake.mend()
    await pond.settle()
    assert (replies(pond), pond.bids("otters")) == (1, [("yardley", 5), ("kendrick", 3)])


async def test_a_part_that_starts_like_a_command_belongs_to_its_paste(pond):
    for part in cut_after("I am thin at RB", f"/WR this week.\n{BID}"):
        send(pond, part)
    await pond.settle()
    assert (replies(pond), pond.bids("otters")) == (1, TARRANT)


async def test_a_bid_that_was_struck_out_is_no_bid(pond):
    await pond.say(
        "otters", "🏈 **BIDS**\n~~$40 Cormac Yardley, drop Niall Odell~~\n$12 Basil Tarrant, drop Orwin"
    )
    assert "~" not in pond.typed[0].text
    assert pond.bids("otters") == TARRANT


async def test_an_edit_counts_from_its_own_time_and_a_false_one_changes_nothing(pond):
    reply, sticker = send(pond, BID), send(pond, rich_message={"blocks": []})
    await pond.settle()
    assert "holds no text" in pond.chats["otters"].posts[-1].text

    await pond.restart()
    told = pond.told("otters")
    await pond.wait(minutes=1)
    pond.fake.edit(reply)
    pond.fake.edit(sticker)
    await pond.settle()
    assert pond.told("otters") == told

    pond.fake.edit(reply, BID.replace("12", "14"))
    await pond.until("10-07 12:00")
    pond.fake.edit(reply, BID.replace("12", "50"))
    await pond.settle()
    assert pond.bids("otters") == [("tarrant", 14)]


async def test_a_false_edit_between_the_parts_does_not_break_a_paste(pond):
    first, second = cut_after("BIDS\n", "1. $12 Basil Tarrant, drop Rhys Orwin")
    message = send(pond, first)
    await pond.wait(seconds=1)
    pond.fake.edit(message)
    send(pond, second)
    await pond.wait(seconds=10)
    assert (replies(pond), pond.bids("otters")) == (1, TARRANT)


async def test_a_caption_is_read_with_its_file_and_other_files_are_not_fetched(pond):
    send(pond, BID, file=("moves.pdf", b"%PDF"))
    send(pond, file=("huge.txt", b"x" * 2_000_000))
    await pond.settle()
    assert pond.bids("otters") == TARRANT
    assert "'moves.pdf' was not read" in pond.told("otters")
    assert "over the limit" in pond.told("otters")
    assert "getfile" not in dict(pond.fake.requests)


async def test_the_deadline_waits_for_a_download_that_fails(pond):
    await pond.until(tiny.at("10-07 12:00") - timedelta(seconds=5))
    pond.fake.fail("download", 404)
    send(pond, file=("reply.txt", BID.encode()))
    await pond.wait(seconds=20)
    assert "bids" not in pond.state.week.passed

    pond.fake.mend()
    await pond.restart()
    assert "Basil Tarrant" in pond.cards("waivers")[0].text


async def test_a_file_that_never_comes_is_asked_for_again(pond):
    pond.fake.fail("getfile")
    send(pond, file=("reply.txt", BID.encode()))
    await pond.settle()
    await pond.clock.advance(pond.clock.now() + timedelta(minutes=16))
    await pond.settle()
    assert "could not be downloaded" in pond.told("otters")
    assert "would not hand over a file sent to the channel of Otters" in pond.told("queue")
    assert pond.fake.updates == []


async def test_only_the_teams_own_people_and_allowed_bots_are_read(bench):
    allowed, other = User(51, "Relay", is_bot=True), User(52, "Spam", is_bot=True)
    bench.configure(teams={"otters": {"bots": [allowed.id]}})
    bench.bind_beforehand("queue", "otters", "herons")
    await bench.until("10-06 09:00")
    await bench.up()

    assert await bench.type("otters", other, BID) == ""
    assert "adds 3 to `teams.otters.operators`" in await bench.type("otters", "stranger", BID)
    assert await bench.type("otters", "stranger", "Why not?") == ""
    assert "Nothing from Operator of herons" in await bench.type("otters", "herons", BID)
    bench.chats["otters"].anonymous.add(PEOPLE["commissioner"])
    assert "Remain anonymous" in await bench.type("otters", "commissioner", BID)
    bench.fake.send(bench.chats["otters"], PEOPLE["otters"], new_chat_title="The Otters")
    assert await bench.type("queue", "commissioner", BID) == ""
    assert "Receipt" not in bench.told("otters")

    await bench.type("otters", allowed, BID)
    assert bench.bids("otters") == TARRANT
