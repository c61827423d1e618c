import discord
from simcord.actors import MemberActor

BID = "BIDS\n1. $7 Basil Tarrant, drop Rhys Orwin"


async def test_whoever_holds_the_role_operates_the_team(pond):
    await pond.give_role("stranger", "otters")
    await pond.write("otters", BID, by="stranger")
    assert pond.bids("otters") == [("tarrant", 7)]


async def test_operating_and_observing_exclude_each_other_except_for_commissioners(pond):
    await pond.give_role("otters", "observer")
    await pond.give_role("observer", "observer")
    await pond.give_role("observer", "herons")
    await pond.give_role("commissioner", "observer")
    await pond.give_role("commissioner", "herons")

    assert not pond.can("otters", "view_channel", "herons")
    assert not pond.can("observer", "view_channel", "otters")
    assert pond.told("queue").count("also held the observers' role") == 2
    assert pond.role("observer").id in [role.id for role in pond.people["commissioner"].member.roles]


async def test_roles_follow_the_config_and_what_changed_while_the_bot_was_down(pond):
    await pond.down()
    await pond.give_role("herons", "observer")
    pond.sends_members = False
    newcomer = pond.env.create_user("Newcomer")
    await pond.restart(teams={"otters": {"operators": [newcomer.id]}})
    assert not pond.can("otters", "view_channel", "otters")
    assert not pond.can("herons", "view_channel", "otters")
    assert f"The user {newcomer.id} of `teams.otters.operators` is not in the server" in pond.told("queue")

    pond.people["newcomer"] = pond.guild.add_member(newcomer)
    await pond.settle()
    assert pond.can("newcomer", "send_messages", "otters")


async def test_a_role_that_the_bot_cannot_take_away_is_reported(pond):
    pond.backend.edit_role(pond.guild.id, pond.role("observer").id, {"position": 99})
    await pond.give_role("otters", "observer")
    assert "could not take the observers' role from Otters" in pond.told("queue")
    assert "Budget" not in await pond.command("roster", by="otters", team="herons")


async def test_only_listed_bots_and_webhooks_write_for_a_team(pond):
    listed, unlisted = (pond.guild.create_webhook(pond.channel("otters"), name) for name in "ab")
    relay = pond.join("relay", bot=True)
    pond.join("rogue", bot=True)
    await pond.restart(teams={"otters": {"bots": [listed.id, relay.id]}})

    await pond.give_role("rogue", "otters")
    await pond.write("otters", BID, by="rogue")
    await unlisted.send(BID, username="Commissioner")
    await pond.settle()
    assert pond.bids("otters") is None
    assert f"add {unlisted.id} to the team's `bots`" in pond.told("queue")

    await listed.send(BID)
    await pond.settle()
    assert pond.bids("otters") == [("tarrant", 7)]
    await pond.write("otters", BID.replace("$7", "$8"), by="relay")
    assert pond.bids("otters") == [("tarrant", 8)]


async def test_a_strangers_words_do_not_become_moves_with_a_later_role(pond):
    await pond.make_administrator("stranger")
    await pond.write("otters", BID, by="stranger")
    await pond.write("otters", "Hello?", by="stranger")
    await pond.give_role("stranger", "otters")
    await pond.restart()
    assert pond.bids("otters") is None
    assert pond.told("queue").count("Stranger wrote in #otters") == 1


async def test_those_who_pass_every_lock_are_reported(server):
    owner = server.people["owner"] = MemberActor(server.env, server.guild, server.guild.owner)
    await server.up()
    await server.give_role("owner", "herons")
    await server.make_administrator("otters")
    await server.give_role("stranger", "otters")
    await server.give_role("stranger", "herons")

    told = server.told("queue")
    assert "Otters operates Otters and can see #queue, #herons and #abacus. An Administrator" in told
    assert f"{owner.name} operates Herons and can see #queue, #otters and #abacus. The server's owner" in told
    assert "Stranger operates Herons and Otters, and so can see a rival's channel" in told


async def test_a_role_that_gains_administrator_is_noticed_at_once(pond):
    role = pond.guild.create_role("Helpers")
    await pond.give_role("otters", role)
    pond.backend.edit_role(pond.guild.id, role.id, {"permissions": discord.Permissions.administrator.flag})
    await pond.settle()
    assert "Otters operates Otters and can see #queue" in pond.told("queue")


async def test_an_observer_who_is_an_administrator_is_reported(server):
    server.configure(observers="delayed")
    await server.up()
    await server.give_role("observer", "observer")
    await server.make_administrator("observer")
    findings = [finding for finding in await server.service.chat.inspect() if finding.level != "ok"]
    assert [finding.level for finding in findings] == ["warning", "fault"]
    assert "can see #otters, #herons and #abacus undelayed" in findings[1].text
