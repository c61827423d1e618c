import pytest

from tests.support.rigs import telegram as rigs

# Two teams and the control are enough here, and a third of the posts.
SMALL = {"without": ("foxes", "moles", "wrens")}


@pytest.fixture
async def bench(tmp_path):
    """A small league that is configured but not running, and has no group yet."""
    async with rigs.bench(tmp_path) as bench:
        bench.usual_keys = SMALL
        bench.configure()
        yield bench
        assert bench.fake.api.floods == 0, "the bot sent faster than Telegram allows"


@pytest.fixture
async def pond(bench):
    """Running just after its first packet, with groups for the queue, the Otters and the Herons."""
    bench.bind_beforehand("queue", "otters", "herons")
    await bench.until("10-06 09:00")
    await bench.up()
    return bench
