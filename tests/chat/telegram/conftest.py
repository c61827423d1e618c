import pytest
import pytest_asyncio

from tests.support.rigs import telegram as rigs

# Two teams and the control are enough here, and a third of the posts.
SMALL = {"without": ("foxes", "moles", "wrens")}
GROUPS = ("queue", "otters", "herons")
FIRST_PACKET = "10-06 09:00"


@pytest.fixture
async def bench(tmp_path):
    """A small league that is configured but not running, and has no group yet."""
    async with rigs.bench(tmp_path) as bench:
        bench.usual_keys = SMALL
        bench.configure()
        yield bench
        assert bench.fake.api.floods == 0, "the bot sent faster than Telegram allows"


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def database_after_first_packet(tmp_path_factory):
    async with rigs.bench(tmp_path_factory.mktemp("telegram")) as bench:
        bench.configure(**SMALL)
        bench.bind_beforehand(*GROUPS)
        await bench.until(FIRST_PACKET)
        await bench.up()
    return bench.config.database.read_bytes()


@pytest.fixture
async def pond(bench, database_after_first_packet):
    """Running just after its first packet, with empty groups for the queue, the Otters and the Herons."""
    bench.config.database.write_bytes(database_after_first_packet)
    for name in GROUPS:
        bench.group(name)
    await bench.until(FIRST_PACKET)
    await bench.start()
    await bench.service.settle()
    return bench
