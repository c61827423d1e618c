import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat.discord.permissions import BOT_IN_CHANNEL, BOT_IN_SERVER

SEND = "POST", "/channels/{channel_id}/messages"
VIEW = discord.Permissions.view_channel.flag


def lock_out(pond, channel):
    bot = Overwrite(pond.backend.bot_user.id, OverwriteType.MEMBER, 0, VIEW)
    pond.backend.set_overwrite(pond.channel(channel).id, bot)


def let_in(pond, channel):
    bot = Overwrite(pond.backend.bot_user.id, OverwriteType.MEMBER, VIEW, 0)
    pond.backend.set_overwrite(pond.channel(channel).id, bot)


async def test_a_post_whose_response_was_lost_is_not_repeated(pond, lose_response):
    lose_response(*SEND)
    await pond.say("otters", "BIDS\nno bids")
    await pond.down()
    await pond.wait(hours=1)
    await pond.up()
    assert pond.told("otters").count("Receipt") == 1


async def test_a_failed_post_is_retried_under_its_nonce_and_not_mistaken_for_its_twin(pond):
    await pond.write("otters", files=[("a.png", b"")])
    pond.backend.http_requests.clear()
    pond.env.inject_error("POST", "/channels/*/messages", status=503)
    await pond.write("otters", files=[("a.png", b"")])
    await pond.wait(minutes=1)

    first, second = pond.texts("otters")[-2:]
    assert first == second
    failed, retried = pond.requests("POST", r"/channels/\d+/messages")
    assert failed.json["nonce"] == retried.json["nonce"]
    assert len(retried.json["nonce"]) <= 25
    assert retried.json["enforce_nonce"]


async def test_a_deleted_channel_is_made_anew_and_gets_what_was_queued(pond):
    with pond.unheard():
        pond.backend.delete_channel(pond.channel("otters").id)
    await pond.command("brief", team="otters")
    await pond.gateway("ready")
    await pond.wait(minutes=1)
    assert "Someone deleted #otters" in pond.told("queue")
    assert len(pond.texts("otters")) == 1
    assert pond.can("otters", "send_messages", "otters")
    assert pond.state.alerts == {}


async def test_a_locked_channel_is_reported_holds_up_nothing_and_loses_nothing(pond):
    lock_out(pond, "otters")
    await pond.until("10-07 09:30")
    assert "In #otters the bot lacks" in pond.told("queue")
    assert "Reminder" in pond.texts("herons")[-1]
    assert "Reminder" not in pond.told("otters")

    await pond.say("otters", "BIDS\nno bids")
    let_in(pond, "otters")
    await pond.settle()
    reminder, receipt = pond.texts("otters")[-2:]
    assert "Reminder" in reminder
    assert "Receipt" in receipt
    assert pond.state.alerts == {}


async def test_history_that_the_bot_may_not_read_is_not_taken_for_silence(pond):
    pond.grant_bot(BOT_IN_SERVER & ~discord.Permissions(manage_channels=True))
    reading = discord.Permissions.read_message_history.flag
    bot = Overwrite(pond.backend.bot_user.id, OverwriteType.MEMBER, BOT_IN_CHANNEL.value & ~reading, reading)
    pond.backend.set_overwrite(pond.channel("otters").id, bot)
    await pond.settle()
    assert "In #otters the bot lacks Read Message History." in pond.told("queue")


async def test_a_broken_queue_is_told_once_by_direct_message(pond):
    lock_out(pond, "queue")
    await pond.settle()
    await pond.wait(minutes=1)
    [message] = pond.texts(pond.people["commissioner"].user.dm_channel)
    assert "In #queue the bot lacks" in message


async def test_nothing_is_posted_to_a_team_channel_that_everyone_can_see(pond):
    pond.grant_bot(BOT_IN_SERVER & ~discord.Permissions(manage_channels=True))
    pond.backend.delete_overwrite(pond.channel("otters").id, pond.guild.id)
    await pond.say("otters", "BIDS\nno bids")
    assert "Receipt" not in pond.told("otters")
    assert "Everyone can see #otters" in pond.told("queue")
