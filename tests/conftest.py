import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support import tiny

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# A worker holds every library at once, so frequent full collections are a large part of its time.
gc.set_threshold(50_000, 20, 20)


@pytest.fixture
async def open_table(tmp_path):
    """Starts the tiny league with these config keys. Every test that uses it also checks the replay."""
    from tests.support.table import Table

    tables = []

    async def start(start="10-06 08:00", **keys):
        folder = tmp_path / str(len(tables))
        folder.mkdir()
        tables.append(table := Table(tiny.config(folder, **keys), start))
        table.folder = folder
        await table.up()
        return table

    yield start
    for table in tables:
        try:
            table.assert_sound()
        finally:
            await table.down()


@pytest.fixture
async def table(open_table):
    """The tiny league an hour after its first packet."""
    table = await open_table()
    await table.until("10-06 10:00")
    return table


@pytest.fixture
def shared():
    if not tiny.SHARED.is_dir():
        pytest.skip("needs the shared material beside the checkout")
    return tiny.SHARED
