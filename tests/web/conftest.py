import pytest

from tests.support.rigs.browser import rig


@pytest.fixture
async def web(tmp_path):
    """The tiny league in the browser, an hour after its first packet."""
    async with rig(tmp_path) as browser:
        await browser.until("10-06 10:00")
        yield browser
