from bot.chat.verbs import VERBS
from tests.support.rigs.telegram import PEOPLE
from tests.support.telegram_fake.world import BOT_NAME

BID = "BIDS\n1. $12 Basil Tarrant, drop Rhys Orwin"


async def test_commands_are_in_the_menu_and_answered_within_what_the_chat_may_know(pond):
    assert {entry["command"] for entry in pond.fake.api.menu} == {*VERBS, "bind", "unbind", "id", "withdraw"}
    status = await pond.type("otters", "commissioner", f"/status@{BOT_NAME.upper()}")
    assert "Otters owes" in status
    assert "Herons" not in status
    assert "Herons owes" in await pond.type("queue", "commissioner", "`/status`")
    assert "Only a commissioner" in await pond.type("otters", "otters", "/pause for tea")
    assert "There is no command 'stat'" in await pond.type("otters", "otters", "/stat")
    assert await pond.type("otters", "otters", "/status@another_bot") == ""
    assert "is 2." in await pond.type("otters", "observer", "/id")


async def test_no_command_is_run_from_an_edit_a_forward_or_an_anonymous_admin(pond):
    queue, commissioner = pond.chats["queue"], PEOPLE["commissioner"]
    for original in ("/status", "a note to myself"):
        await pond.type("queue", "commissioner", original)
        pond.fake.edit(pond.typed[0], "/pause by an edit")
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Sam"}
    pond.fake.send(queue, commissioner, "/pause by a forward", forward_origin=origin)
    queue.anonymous.add(commissioner)
    assert "Remain anonymous" in await pond.type("queue", "commissioner", "/pause unseen")
    assert pond.state.paused_since is None

    queue.anonymous.clear()
    await pond.type("queue", "commissioner", "/pause for tea")
    assert pond.state.paused_since == pond.clock.now()


async def test_an_amendment_keeps_its_markdown_and_is_refused_whole_if_it_may_be_split(pond):
    await pond.say("otters", BID)
    [reply] = pond.state.teams["otters"].replies
    amendment = "BIDS\n~~$9 Gus Kendrick, drop Pavel Ogden~~\n$3 Cormac Yardley, drop Niall Odell"
    await pond.type("queue", "commissioner", f"/amend `{reply}` misread\n{amendment}")
    assert pond.bids("otters") == [("yardley", 3)]

    long = f"/amend {reply} misread\n" + "Some more thought.\n" * 230 + BID
    assert "was not run" in await pond.type("otters", "commissioner", long)
    await pond.wait(seconds=10)
    assert (len(pond.typed), pond.bids("otters")) == (2, [("yardley", 3)])


async def test_a_chat_that_is_no_channel_gets_guidance(pond):
    stranger, operator = pond.fake.private(PEOPLE["stranger"]), pond.fake.private(PEOPLE["otters"])
    welcome = await pond.type(stranger, "stranger", "/start")
    assert "Your user id is 3" in welcome
    assert "Pond" not in welcome
    assert "not a channel of any league" in await pond.type(stranger, "stranger", "/standings")
    assert "Nothing was read" in await pond.type(operator, "otters", BID)
    assert "/bind otters" in operator.posts[-1].text
    assert await pond.type(pond.group("chatter"), "stranger", "Hello all") == ""
    assert not pond.bids("otters")


async def test_withdraw_stands_in_for_deleting_a_message(pond):
    await pond.say("otters", f"{BID}\nTRADES\nOffer to Herons: give Niall Odell; get Wade Huxley")
    assert "In your team's chat" in await pond.type("otters", "herons", "/withdraw T1")
    assert "In your team's chat" in await pond.type("otters", "otters", "/withdraw")
    await pond.type("otters", "otters", "/withdraw T1")
    assert (pond.state.offers["T1"].status, pond.bids("otters")) == ("withdrawn", [("tarrant", 12)])
    await pond.type("otters", "otters", "/withdraw all bids")
    assert pond.bids("otters") == []
