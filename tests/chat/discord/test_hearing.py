import pytest
from simcord.builders import ChannelHandle
from simcord.enums import ChannelType
from simcord.http.client import FakeHTTPClient

from bot.chat.discord.chat import FAILURES_BEFORE_ALERT
from bot.chat.types import MAX_FILE_BYTES
from storage.database import StorageError
from tests.support.tiny import at


def bid(dollars):
    return f"BIDS\n1. ${dollars} Basil Tarrant, drop Rhys Orwin"


def receipts(pond):
    return [text for text in pond.texts("otters") if "Receipt" in text]


@pytest.fixture
def cdn(monkeypatch):
    class Cdn:
        downloads, is_up = 0, True

    real = FakeHTTPClient.get_from_cdn

    async def get_from_cdn(http, url):
        if not Cdn.is_up:
            raise ConnectionResetError
        Cdn.downloads += 1
        return await real(http, url)

    monkeypatch.setattr(FakeHTTPClient, "get_from_cdn", get_from_cdn)
    return Cdn


async def test_files_are_chosen_by_extension_and_size_and_downloaded_once(pond, cdn):
    files = [("a.png", b"picture"), ("big.txt", b"x" * (MAX_FILE_BYTES + 1)), ("REPLY.MD", bid(4).encode())]
    await pond.write("otters", files=files)
    await pond.gateway("ready")
    await pond.restart()
    assert pond.bids("otters") == [("tarrant", 4)]
    assert cdn.downloads == 1
    [receipt] = receipts(pond)
    assert "a.png" in receipt
    assert "big.txt" in receipt


async def test_a_failed_download_holds_the_deadline_until_the_reply_is_had(pond, cdn):
    cdn.is_up = False
    message = await pond.write("otters", files=[("message.txt", bid(4).encode())])
    await pond.down()
    await pond.until("10-07 12:30")
    await pond.up()
    for _ in range(FAILURES_BEFORE_ALERT):
        await pond.settle()
    assert "bids" not in pond.state.week.passed
    assert f"{message.id} cannot be downloaded" in pond.told("queue")

    cdn.is_up = True
    await pond.settle()
    assert pond.bids("otters") == [("tarrant", 4)]
    assert len(pond.cards("waivers")) == 1


async def test_a_message_that_could_not_be_stored_is_caught_up_on(pond, monkeypatch):
    hear, faults = pond.service.hear, [StorageError("The disk is full.")]

    async def hear_but_once(item):
        if faults:
            raise faults.pop()
        await hear(item)

    monkeypatch.setattr(pond.service, "hear", hear_but_once)
    await pond.say("otters", bid(4))
    assert faults == []
    assert pond.bids("otters") == [("tarrant", 4)]


async def test_only_a_changed_text_is_an_edit_and_a_deletion_withdraws_nothing(pond):
    message = await pond.say("otters", bid(4))
    await pond.restart()
    pond.backend.set_pinned(message.channel.id, message.id, True, actor_id=pond.people["commissioner"].id)
    await pond.wait(minutes=1)
    await pond.people["otters"].edit(message, bid(4))
    await pond.settle()
    assert len(receipts(pond)) == 1

    await pond.people["otters"].edit(message, bid(5))
    await pond.people["otters"].delete(message)
    await pond.settle()
    assert pond.bids("otters") == [("tarrant", 5)]


async def test_catching_up_pages_back_to_an_old_message_that_was_edited(pond):
    message = await pond.say("otters", bid(4))
    await pond.down()
    for _ in range(250):
        pond.backend.create_message(message.channel.id, pond.backend.bot_user.id, "filler")
    await pond.until("10-07 11:00")
    await pond.people["otters"].edit(message, bid(6))
    await pond.until("10-07 13:00")
    await pond.up()
    assert pond.bids("otters") == [("tarrant", 6)]
    assert pond.state.replies[pond.state.teams["otters"].replies[-1]].received.sent_at == at("10-07 11:00")


async def test_a_late_edit_of_a_message_never_seen_goes_to_the_commissioner(pond):
    await pond.down()
    message = await pond.say("otters", bid(4))
    await pond.until("10-07 12:30")
    await pond.people["otters"].edit(message, bid(40))
    await pond.up()
    assert pond.bids("otters") is None
    assert len(pond.cards("doubt")) == 1


async def test_a_reply_split_over_messages_is_one_reply(pond):
    text = "Some thoughts on the week.\n" * 73 + bid(4)
    for part in (text[:1990], text[1990:]):
        await pond.write("otters", part)
    assert pond.bids("otters") == [("tarrant", 4)]
    assert len(receipts(pond)) == 1


@pytest.mark.parametrize("kind", [ChannelType.PUBLIC_THREAD, ChannelType.PRIVATE_THREAD])
async def test_a_reply_in_a_thread_counts_live_and_after_it_is_archived(pond, kind):
    made = pond.backend.create_thread(pond.channel("otters").id, "aside", pond.people["otters"].id, type=kind)
    thread = ChannelHandle(pond.env, pond.guild, made)
    await pond.people["otters"].send(thread, bid(4))
    await pond.settle()
    assert pond.bids("otters") == [("tarrant", 4)]

    for dollars, archived in ((5, False), (6, True)):
        with pond.unheard():
            await pond.people["otters"].send(thread, bid(dollars))
            pond.backend.edit_channel(thread.id, {}, thread_metadata={"archived": archived})
        await pond.gateway("ready")
        assert pond.bids("otters") == [("tarrant", dollars)]
    assert len(receipts(pond)) == 3
