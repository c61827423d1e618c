import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.discord import survey
from bot.chat.discord.permissions import BOT_IN_SERVER

CHANNELS = ["queue", "league", "otters", "herons", "abacus"]
MIRRORS = ["mirror:otters", "mirror:herons", "mirror:abacus"]
WRITING = ["send_messages", "send_messages_in_threads", "create_public_threads", "create_private_threads"]
VIEW = discord.Permissions.view_channel.flag


def where(pond, person, permission, among=CHANNELS):
    return [channel for channel in among if pond.can(person, permission, channel)]


def inventory(server):
    guild = server.backend.guilds[server.guild.id]
    channels = sorted(server.backend.channels[channel].name for channel in guild.channel_ids)
    return channels, sorted(role.name for role in guild.roles.values())


async def test_each_person_sees_and_writes_only_where_they_should(pond):
    await pond.give_role("observer", "observer")
    assert where(pond, "stranger", "view_channel") == []
    assert where(pond, "otters", "view_channel") == ["league", "otters"]
    assert where(pond, "otters", "send_messages") == ["otters"]
    assert where(pond, "commissioner", "view_channel") == CHANNELS
    assert where(pond, "commissioner", "send_messages") == ["queue", "otters", "herons", "abacus"]
    assert where(pond, "observer", "view_channel") == ["league", "otters", "herons", "abacus"]
    assert [where(pond, "observer", permission) for permission in WRITING] == [[]] * 4
    assert pond.state.alerts == {}


async def test_overwrites_are_given_at_creation_and_only_of_what_the_bot_holds(pond):
    for request in pond.requests("POST", r"/guilds/\d+/channels"):
        overwrites = {int(o["id"]): o for o in request.json["permission_overwrites"]}
        assert int(overwrites[pond.guild.id]["deny"]) & VIEW
        assert int(overwrites[pond.backend.bot_user.id]["allow"]) & VIEW
        assert not any((int(o["allow"]) | int(o["deny"])) & ~BOT_IN_SERVER.value for o in overwrites.values())


async def test_a_restart_changes_nothing(pond):
    pond.backend.http_requests.clear()
    await pond.restart()
    changes = [request.path for request in pond.backend.http_requests if request.method != "GET"]
    assert [path.rpartition("/")[2] for path in changes] == ["commands"]


async def test_what_was_made_but_never_remembered_is_not_made_twice(server, lose_response):
    lose_response("POST", "/guilds/{guild_id}/roles")
    lose_response("POST", "/guilds/{guild_id}/channels")
    await server.start()
    for _ in range(2):
        await server.service.tick()
        assert any(name.startswith("commish-") for names in inventory(server) for name in names)
        await server.down()
        await server.start()
    await server.settle()

    channels, roles = inventory(server)
    assert channels == sorted(["Pond League", *CHANNELS])
    assert [role for role in roles if "Pond" not in role] == ["@everyone", "TestBot"]
    assert len(roles) == 6


async def test_a_strangers_channel_and_role_of_the_same_name_are_left_alone(server):
    theirs, role = (
        server.guild.create_text_channel("otters"),
        server.guild.create_role("Otters · Pond League"),
    )
    server.backend.add_member_role(server.guild.id, server.people["stranger"].id, role.id)
    await server.up()
    assert theirs.history() == []
    assert server.texts("otters")
    assert where(server, "stranger", "view_channel") == []


async def test_a_missing_permission_is_told_by_direct_message_and_then_mended(server):
    server.grant_bot(BOT_IN_SERVER & ~discord.Permissions(manage_roles=True))
    await server.up()
    [message] = server.texts(server.people["commissioner"].user.dm_channel)
    assert "lacks Manage Roles" in message
    assert f"permissions={BOT_IN_SERVER.value}" in message
    assert inventory(server)[0] == []

    server.grant_bot(BOT_IN_SERVER)
    await server.settle()
    assert server.texts("otters")
    assert server.state.alerts == {}


@pytest.mark.parametrize("cap", ["MOST_ROLES", "MOST_CHANNELS"])
async def test_nothing_is_made_on_a_server_without_room_for_all(server, monkeypatch, cap):
    monkeypatch.setattr(survey, cap, 5)
    await server.up()
    assert "Discord allows 5. Remove 1." in server.state.alerts["chat"]
    assert inventory(server) == ([], ["@everyone", "TestBot"])


async def test_a_full_category_is_reported(pond, monkeypatch):
    monkeypatch.setattr(survey, "MOST_IN_CATEGORY", 4)
    pond.backend.delete_channel(pond.channel("herons").id)
    await pond.settle()
    assert "The category Pond League has 4 channels" in pond.told("queue")


async def test_switching_observers_between_live_and_delayed_moves_what_they_see(pond):
    await pond.give_role("observer", "observer")
    await pond.restart(observers="delayed")
    assert where(pond, "observer", "view_channel", CHANNELS + MIRRORS) == ["league", *MIRRORS]
    assert where(pond, "observer", "send_messages", MIRRORS) == []
    assert where(pond, "otters", "view_channel", MIRRORS) == []

    await pond.say("otters", "BIDS\n1. $17 Basil Tarrant, drop Rhys Orwin")
    assert "$17" not in pond.told("mirror:otters")
    await pond.until("10-07 13:00")
    await pond.decide("waivers")
    await pond.until("10-08 21:00")
    assert "1. $17 Basil Tarrant, drop Rhys Orwin" in pond.told("mirror:otters")

    await pond.restart(observers="live")
    assert pond.can("observer", "view_channel", "otters")
    assert where(pond, "otters", "view_channel", MIRRORS) == []


async def test_a_channel_opened_by_hand_is_closed_again(pond):
    rival = pond.role("herons")
    pond.backend.set_overwrite(pond.channel("otters").id, Overwrite(rival.id, OverwriteType.ROLE, VIEW, 0))
    await pond.settle()
    assert not pond.can("herons", "view_channel", "otters")
    assert "#otters was open to Herons · Pond League" in pond.told("queue")


async def test_a_deleted_role_and_category_are_made_anew(pond):
    pond.backend.delete_role(pond.guild.id, pond.role("otters").id)
    pond.backend.delete_channel(pond.guild.channels["Pond League"].id)
    for channel in pond.backend.channels.values():
        channel.parent_id = None
    await pond.settle()
    assert where(pond, "otters", "view_channel") == ["league", "otters"]
    assert "Someone deleted the role Otters · Pond League" in pond.told("queue")
