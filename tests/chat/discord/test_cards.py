import pytest

OFFER = "TRADES\nOffer to Herons: give Niall Odell; get Ulric Hewitt"


@pytest.fixture
async def card(pond):
    await pond.say("otters", OFFER)
    [card] = pond.cards("offer")
    return card


def status(pond):
    return pond.state.offers["T1"].status


def thumbs(message):
    return [str(reaction.emoji) for reaction in message.reactions]


async def test_the_first_thumb_of_a_commissioner_decides_and_the_card_says_so(pond, card):
    assert thumbs(card) == ["👍", "👎"]
    await pond.react(card, "👍", by="otters")
    await pond.react(card, "🎉")
    await pond.restart()
    assert status(pond) == "queued"

    await pond.react(card, "👎🏽")
    await pond.react(card, "👍")
    assert status(pond) == "rejected"
    [decided] = [post for post in pond.posts("queue") if "C1" in post.content]
    assert decided.id == card.id
    assert "Rejected by Commissioner" in decided.content


async def test_a_thumb_given_while_the_bot_was_down_counts(pond, card):
    await pond.down()
    await pond.react(card, "👎", by="otters")
    await pond.react(card, "👍")
    await pond.up()
    assert status(pond) == "forwarded"


async def test_both_thumbs_in_an_unknown_order_decide_nothing(pond, card):
    with pond.unheard():
        await pond.react(card, "👎")
    await pond.gateway("disconnect")
    await pond.react(card, "👍")
    await pond.gateway("ready")
    assert status(pond) == "queued"
    assert "Card C1 has both 👍 and 👎" in pond.told("queue")

    await pond.people["commissioner"].unreact(card, "👎")
    await pond.settle()
    assert status(pond) == "forwarded"
    assert pond.state.alerts == {}


async def test_a_card_sent_just_before_a_crash_gets_its_thumbs_and_keeps_a_verdict(pond):
    pond.env.inject_error("PUT", "/channels/*/reactions/*", times=None)
    await pond.say("otters", OFFER)
    [card] = pond.cards("offer")
    assert thumbs(card) == []
    await pond.down()
    pond.backend.faults.clear()
    await pond.react(card, "👍")
    await pond.up()

    [decided] = [post for post in pond.posts("queue") if "C1" in post.content]
    assert thumbs(decided) == ["👍", "👎"]
    assert status(pond) == "forwarded"


async def test_a_deleted_card_is_reported_and_its_verdict_posted_anew(pond, card):
    pond.backend.delete_message(card.channel.id, card.id)
    await pond.settle()
    assert "card C1 was deleted" in pond.told("queue")
    await pond.command("approve", cards="C1")
    assert "Approved by Commissioner" in pond.texts("queue")[-1]
    assert pond.state.alerts == {}
