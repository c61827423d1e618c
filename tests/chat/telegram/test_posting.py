import logging

import pytest

from bot.chat.types import ChatError, Post
from bot.wiring import assemble
from relay.errors import CommishError
from tests.support.rigs.telegram import PEOPLE
from tests.support.telegram_fake.server import TOKEN
from tests.support.telegram_fake.world import BOT

SECRET = TOKEN.partition(":")[2]


async def post(pond, text, channel="team:otters", kind="notice", short="In short", **more):
    written = Post(1, f"{abs(hash(text)):020}", channel, kind, text, short, pond.clock.now(), **more)
    return await pond.service.chat.send(written)


async def test_text_stays_as_written_and_neither_pings_nor_previews(pond):
    text = "🏈 *a* <b>b</b> [c](d) @casey_real /approve https://example.org"
    await post(pond, text)
    shown = pond.chats["otters"].posts[-1]
    assert (shown.text, shown.live) == (text, [])
    asked = next(asked for _, asked in pond.fake.requests if asked.get("text") == text)
    assert "parse_mode" not in asked
    assert asked["link_preview_options"] == '{"is_disabled": true}'


async def test_packets_and_all_that_does_not_fit_go_as_one_file(pond):
    otters = pond.chats["otters"]
    await post(pond, "A short packet", kind="packet")
    assert otters.posts[-1].file["file_name"].startswith("packet-")
    await post(pond, "x" * 4096)
    assert otters.posts[-1].file is None
    for text in ("x" * 4097, "🏈" * 2049, "@casey_real " * 101):
        await post(pond, text, short="@casey_real " + "s" * 2000)
        assert (otters.posts[-1].content.decode(), otters.posts[-1].live) == (text, [])


async def test_the_verdict_on_a_long_card_takes_the_place_of_its_caption(pond):
    ref = await post(pond, "x" * 4000, "queue", "card", card="C9")
    [card] = pond.chats["queue"].posts
    assert [button["text"] for button in card.buttons] == ["👍", "👎"]
    await post(pond, "x" * 4100, "queue", "verdict", short="Approved", card="C9", replaces=ref)
    assert (card.text, card.buttons, len(card.content)) == ("Approved", [], 4000)


@pytest.mark.filterwarnings("ignore:.*`retry_after` will be")
@pytest.mark.parametrize("as_timedelta", ["0", "1"])
async def test_a_request_to_pause_is_honoured(pond, monkeypatch, as_timedelta):
    monkeypatch.setenv("PTB_TIMEDELTA", as_timedelta)
    before = pond.fake.stopwatch.now()
    pond.fake.fail("sendmessage", retry_after=17, times=1)
    await post(pond, "soon")
    assert pond.fake.stopwatch.now() >= before + 17

    pond.fake.fail("sendmessage", retry_after=600, times=1)
    with pytest.raises(ChatError) as raised:
        await post(pond, "later")
    assert (raised.value.retry_after, raised.value.lasting) == (600, False)


async def test_a_post_is_labelled_only_if_it_may_be_a_repeat(pond):
    await pond.restart()
    assert "repeat" not in await pond.type("otters", "otters", "/standings")

    pond.fake.lose_response("sendmessage")
    answer = await pond.type("otters", "otters", "/roster")
    await pond.restart()
    assert pond.chats["otters"].posts[-1].text == f"(This may be a repeat.)\n{answer}"


async def test_a_broken_group_is_reported_holds_up_no_other_and_loses_nothing(pond):
    otters = pond.chats["otters"]
    pond.fake.send(otters, PEOPLE["otters"], "/roster")
    otters.members[BOT] = "kicked"
    assert "Silas Hadley" in await pond.type("herons", "herons", "/roster")
    assert "Make the bot an admin there again, or send /bind otters" in pond.told("queue")

    pond.fake.set_status(otters, BOT, "administrator")
    await pond.settle()
    assert otters.posts[-1].text.count("Liam Oakes") == 1
    assert "repeat" not in otters.posts[-1].text
    assert pond.state.alerts == {}


async def test_the_token_reaches_no_log_and_no_alert(pond, caplog):
    caplog.set_level(logging.DEBUG)
    leaky = f"no route to {pond.fake.url}/bot{TOKEN}/send, for {TOKEN}"
    pond.fake.fail("sendmessage", 500, chat=pond.chats["otters"], why=leaky, times=4)
    pond.fake.fail("download", 500, why=leaky, times=1)
    pond.fake.send(pond.chats["otters"], PEOPLE["otters"], file=("reply.txt", b"No bids."))
    await pond.settle()
    await pond.wait(seconds=40)
    assert "no route to" in pond.told("queue")
    assert "Receipt" in pond.told("otters")
    assert SECRET not in caplog.text + pond.told("queue")
    assert pond.fake.url not in caplog.text + pond.told("queue")


async def test_a_wrong_token_names_the_mend_and_not_the_token(bench, caplog):
    wrong = f"1:{SECRET}"
    with pytest.raises(CommishError, match="BotFather gives in TELEGRAM_TOKEN") as raised:
        async with assemble(bench.config, bench.clock.now, lambda league: bench.connect(league, wrong)):
            pass
    assert SECRET not in str(raised.getrepr(style="native")) + caplog.text
