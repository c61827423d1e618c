from datetime import timedelta

from tests.support.rigs.telegram import PEOPLE
from tests.support.telegram_fake.world import BOT

BID = "BIDS\n1. $12 Basil Tarrant, drop Rhys Orwin"
TARRANT = [("tarrant", 12)]
CASEY = PEOPLE["commissioner"]


async def test_from_no_group_to_the_first_packet(bench):
    private = bench.fake.private(CASEY)
    await bench.up()
    await bench.wait(seconds=10)
    assert bench.told(private).count("cannot be reached") == 1
    assert "Send /bind queue" in bench.told(private)

    assert "Send in each: /bind queue, /bind otters, /bind herons" in await bench.type(
        bench.group("queue"), "commissioner", "/bind queue"
    )
    for team, words in (("otters", "otters"), ("herons", "pond team Herons")):
        await bench.type(bench.group(team), "commissioner", f"/bind {words}")
        confirmation, brief = await bench.shown(team)
        assert confirmation == f"This chat is the channel of {team.title()} in Pond League."
        assert f"Brief for {team.title()}" in brief
    assert bench.state.alerts == {}

    await bench.restart()
    await bench.until("10-06 09:00")
    assert bench.chats["otters"].posts[-1].file["file_name"].startswith("packet")


async def test_a_first_start_raises_one_alert_for_all_missing_chats(bench):
    await bench.up()
    await bench.wait(hours=2)
    await bench.type(bench.group("queue"), "commissioner", "/bind queue")
    assert bench.told("queue").count("⚠️") == 1


async def test_a_league_does_without_its_league_and_control_groups_in_silence(pond):
    await pond.until("10-07 12:00")
    assert "⚠️" not in pond.told("queue")
    assert await pond.service.next_wake() > pond.clock.now() + timedelta(minutes=30), (
        "a post is being retried"
    )

    assert "Week 5" not in await pond.type(pond.group("league"), "commissioner", "/bind league")
    pond.chats["league"].members[BOT] = "kicked"
    await pond.type("queue", "commissioner", "/pause for tea")
    assert "To do without it, send /unbind league" in pond.told("queue")
    assert "are not shown" in await pond.type("queue", "commissioner", "/unbind league")
    assert pond.state.alerts == {}


async def test_a_bind_that_could_leak_or_is_not_the_senders_to_give_is_refused(pond):
    group = pond.fake.group("New", CASEY, PEOPLE["otters"], PEOPLE["herons"], bot="member")
    group.username = "open_to_all"
    refusal = await pond.type(group, "commissioner", "/bind otters")
    for reason in ("Nothing was bound", "not an admin", "is public", "plays for Herons"):
        assert reason in refusal

    group = pond.fake.group("Newer", CASEY, PEOPLE["otters"])
    assert "Only a commissioner" in await pond.type(group, "otters", "/bind otters")
    assert "Send one of: /bind queue, /bind league" in await pond.type(group, "commissioner", "/bind voles")
    assert "Nothing was bound" in await pond.type(group, "commissioner", "/bind mirror otters")
    pond.fake.fail("getchat", chat=group)
    assert "could not check" in await pond.type(group, "commissioner", "/bind otters")
    group.anonymous.add(CASEY)
    assert "Remain anonymous" in await pond.type(group, "commissioner", "/bind otters")
    assert "Nothing was released" in await pond.type("otters", "otters", "/unbind")
    assert "Receipt" in await pond.type("otters", "otters", BID)


async def test_one_chat_is_never_two_channels_nor_speaks_for_one_from_before(pond):
    group = pond.chats["otters"]
    del group.members[PEOPLE["otters"]]
    assert "this chat is the channel of Otters" in await pond.type(group, "commissioner", "/bind herons")
    assert "wait until it has one" in await pond.type(group, "commissioner", "/unbind")
    await pond.type(group, "commissioner", "No bids.")
    [before] = pond.typed

    await pond.type(group, "commissioner", "/bind herons")
    pond.fake.edit(before, "BIDS\n1. $12 Basil Tarrant, drop Wade Huxley")
    await pond.settle()
    assert pond.state.teams["herons"].replies == []
    assert "Nothing is read or posted here any more" in pond.told("herons")


async def test_an_operator_plays_their_own_team_from_a_private_chat(pond):
    private = pond.fake.private(PEOPLE["otters"])
    for words in ("herons", "queue"):
        assert "Nothing was bound" in await pond.type(private, "otters", f"/bind {words}")
    assert "the channel of Otters" in await pond.type(private, "otters", "/bind")
    assert "has moved the channel of Otters" in pond.told("queue")
    assert "Receipt" in await pond.type(private, "otters", BID)
    assert "Budget: $100" in await pond.type(private, "otters", "/roster")
    assert "Nothing was read" in await pond.type("otters", "otters", "No bids.")
    assert pond.bids("otters") == TARRANT

    told = pond.told(private)
    pond.configure(teams={"otters": {"operators": [PEOPLE["stranger"].id]}})
    await pond.restart()
    await pond.command("brief", team="otters")
    assert pond.told(private) == told
    assert "the config no longer lets read it" in pond.told("queue")


async def test_the_queue_can_be_the_commissioners_private_chat(pond):
    await pond.say("otters", "TRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley")
    [old_card] = pond.cards("offer")
    pond.chats["queue"] = pond.fake.private(CASEY)
    await pond.type("queue", "commissioner", "/bind queue")
    press = pond.fake.press(old_card, CASEY, "👎")
    assert "👍 Approved by Casey" in await pond.command("approve", cards="C1")
    assert "not a card in the league's queue" in press["answer"]


async def test_where_a_token_has_several_leagues_a_bind_names_one(bench):
    bench.configure(others={"lake": bench.entry(name="Lake League")})
    await bench.up()
    group = bench.group("otters")
    assert "/bind lake otters" in await bench.type(group, "commissioner", "/bind otters")
    assert "Otters in Lake League" in await bench.type(group, "commissioner", "/bind lake otters")
    assert "Nothing was bound" in await bench.type(group, "commissioner", "/bind pond otters")
    assert "Pond League" not in bench.told(group)


async def test_bindings_follow_a_group_that_becomes_a_supergroup(pond):
    for team in ("otters", "herons"):
        assert "no supergroup" in await pond.type(
            pond.group(team, kind="group"), "commissioner", f"/bind {team}"
        )
    pond.chats["otters"] = pond.fake.upgrade(pond.chats["otters"])
    assert "Receipt" in await pond.type("otters", "otters", BID)

    pond.chats["herons"] = pond.fake.upgrade(pond.chats["herons"], announce=False)
    await pond.command("brief", team="herons")
    assert len(pond.chats["herons"].posts) == 1
    await pond.restart()
    assert "Silas Hadley" in await pond.type("herons", "herons", "/roster")
