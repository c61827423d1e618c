import aiohttp
import pytest
from simcord.http.client import FakeHTTPClient

from tests.support.rigs import discord as rigs


@pytest.fixture
async def server(tmp_path):
    """Configured for three teams, which is quicker, and not yet running."""
    async with rigs.server(tmp_path) as simulated:
        simulated.usual_keys = {"without": ("foxes", "moles", "wrens"), "feed": False}
        simulated.configure()
        yield simulated


@pytest.fixture
async def pond(server):
    """Running, just after the first packet."""
    await server.until("10-06 09:00")
    await server.up()
    return server


@pytest.fixture
def lose_response(monkeypatch):
    """Discord carries out the next request of this method and route, but its answer never arrives."""
    real, doomed = FakeHTTPClient.request, []

    async def request(http, route, **options):
        response = await real(http, route, **options)
        if (route.method, route.path) in doomed:
            doomed.remove((route.method, route.path))
            raise aiohttp.ServerDisconnectedError
        return response

    monkeypatch.setattr(FakeHTTPClient, "request", request)
    return lambda method, path: doomed.append((method, path))
