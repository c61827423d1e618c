import asyncio

from bot.chat.telegram.pacing import Pacer, Timer
from tests.support.telegram_fake.server import Stopwatch


async def times_of_sends(chats):
    stopwatch = Stopwatch()
    pacer = Pacer(Timer(stopwatch.now, stopwatch.sleep))

    async def send(chat):
        async with pacer.turn(chat):
            return stopwatch.now()

    return await asyncio.gather(*map(send, chats))


async def test_a_private_chat_gets_one_message_a_second_in_order():
    assert await times_of_sends([7] * 25) == list(range(25))


async def test_a_group_gets_twenty_a_minute():
    assert await times_of_sends([-7] * 22) == [*range(20), 60, 61]


async def test_all_chats_together_get_thirty_a_second():
    assert await times_of_sends(range(1, 33)) == [0] * 30 + [1] * 2
