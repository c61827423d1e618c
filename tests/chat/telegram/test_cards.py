import asyncio

import pytest

from tests.support.rigs.telegram import PEOPLE

OFFER = "TRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley"
CASEY = PEOPLE["commissioner"]


def status(pond):
    return pond.state.offers["T1"].status


@pytest.fixture
async def card(pond):
    await pond.say("otters", OFFER)
    return pond.cards("offer")[0]


async def test_a_commissioners_button_decides_and_the_card_shows_the_verdict(pond, card):
    refused = pond.fake.press(card, PEOPLE["otters"], "👍")
    await pond.settle()
    assert (refused["answer"], status(pond)) == ("Only a commissioner decides a card.", "queued")

    press = pond.fake.press(card, CASEY, "👎")
    await pond.settle()
    assert ("👎 on C1" in press["answer"], status(pond)) == (True, "rejected")
    assert card.text.endswith("👎 Rejected by Casey.")
    assert (card.buttons, pond.chats["queue"].posts[-1]) == ([], card)


async def test_only_a_thumb_that_a_known_commissioner_adds_counts(pond, card):
    queue = pond.chats["queue"]
    card.reactions[CASEY] = ("👎",)
    pond.fake.react(card, CASEY, "👎", "🔥")
    pond.fake.react(card, CASEY)
    pond.fake.react(card, CASEY, "👍", "👎")
    pond.fake.react(card, CASEY)
    pond.fake.react(card, PEOPLE["observer"], "👍")
    queue.anonymous.add(CASEY)
    pond.fake.react(card, CASEY, "👍")
    await pond.settle()
    assert status(pond) == "queued"
    assert "neither counts" in queue.posts[-2].text
    assert "cannot tell who sent it" in queue.posts[-1].text

    queue.anonymous.clear()
    pond.fake.react(card, CASEY)
    pond.fake.react(card, CASEY, "🔥", "👍")
    await pond.settle()
    assert status(pond) == "forwarded"


async def test_a_reaction_during_downtime_counts_from_its_own_time(pond):
    await pond.say("otters", "BIDS\n1. $12 Basil Tarrant, drop Rhys Orwin")
    await pond.until("10-07 12:00")
    [card] = pond.cards("waivers")
    await pond.down()
    await pond.until("10-08 11:00")
    pond.fake.react(card, CASEY, "👍")
    await pond.until("10-08 13:00")
    await pond.up()
    assert "tarrant" in pond.state.teams["otters"].roster
    assert "undecided" not in pond.told("queue")


async def test_a_press_too_old_to_answer_still_counts(pond, card):
    await pond.down()
    press = pond.fake.press(card, CASEY, "👍")
    await pond.wait(minutes=5)
    await pond.up()
    assert (press["answer"], status(pond)) == (None, "forwarded")


async def test_a_reaction_that_overtakes_the_send_of_its_card_counts(pond):
    queue, fake = pond.chats["queue"], pond.fake

    async def react_at_once():
        looked_up, recall = asyncio.Event(), pond.service.recall

        async def watched(prefix):
            notes = await recall(prefix)
            if prefix.endswith(f":{queue.posts[-1].id}"):
                looked_up.set()
            return notes

        pond.service.recall = watched
        fake.react(queue.posts[-1], CASEY, "👍")
        await looked_up.wait()

    fake.delay_response("sendmessage", queue, react_at_once)
    await pond.say("otters", OFFER)
    await pond.settle()
    assert status(pond) == "forwarded"


async def test_the_buttons_of_both_copies_of_a_repeated_card_work(pond):
    pond.fake.lose_response("sendmessage", pond.chats["queue"])
    await pond.say("otters", OFFER)
    await pond.wait(seconds=3)
    first, second = pond.chats["queue"].posts
    assert second.text.startswith("(This may be a repeat. If so, a reaction counts only on this copy.)")

    pond.fake.press(first, CASEY, "👍")
    pond.fake.lose_response("editmessagetext")
    await pond.wait(seconds=1)
    await pond.wait(seconds=3)
    assert status(pond) == "forwarded"
    assert (second.buttons, pond.chats["queue"].posts) == ([], [first, second])


async def test_the_verdict_on_a_deleted_card_is_posted_anew(pond, card):
    del pond.chats["queue"].messages[card.id]
    assert "👍 Approved by Casey" in await pond.command("approve", cards="C1")
