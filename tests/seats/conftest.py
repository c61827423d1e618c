import pytest

from bot.seats import playing
from tests.support.model_fake import endpoint


@pytest.fixture
async def api(monkeypatch):
    monkeypatch.setattr(playing, "FIRST_RETRY_SECONDS", 0)
    async with endpoint() as fake:
        yield fake
