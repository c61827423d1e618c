"""Serves the Bot API on a loopback port, and injects faults."""

import asyncio
import math
import sys
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from aiohttp import web

from tests.support.telegram_fake.methods import MEGABYTE, ApiError, Methods, too_many
from tests.support.telegram_fake.world import World

TOKEN = "4242:made-up-token-for-the-loopback-fake"


class Stopwatch:
    """Time for pacing, which passes only by sleeping, and at once."""

    def __init__(self):
        self.seconds = 0

    def now(self):
        return self.seconds

    async def sleep(self, seconds):
        until = self.seconds + seconds
        await asyncio.sleep(0)
        self.seconds = max(self.seconds, until)


@dataclass
class Fault:
    """With no `error`, the request takes effect. Then `meanwhile` runs, or else its response is lost."""

    method: str
    chat: int | None
    times: float
    error: ApiError | None = None
    meanwhile: Callable[[], Awaitable[None]] | None = None


@asynccontextmanager
async def serve(now):
    fake = FakeTelegram(now)
    app = web.Application(client_max_size=60 * MEGABYTE)
    app.router.add_post("/bot{token}/{method}", fake.handle)
    app.router.add_get("/file/bot{token}/{path:.+}", fake.handle)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    fake.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        with _quick_httpx():
            yield fake
    finally:
        await runner.cleanup()
    assert fake.bugs == []


@contextmanager
def _quick_httpx():
    """Keeps httpx off any proxy, and spares it a third of its time on loopback."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        # Each client would parse a whole bundle of certificates.
        patch.delenv("SSL_CERT_FILE", raising=False)
        patch.setenv("SSL_CERT_DIR", str(Path(__file__).parent))
        # Each request would search the disk several times for this optional module.
        patch.setitem(sys.modules, "sniffio", sys.modules.get("sniffio"))
        yield


class FakeTelegram(World):
    """Methods are named in lower case. A file's download counts as the method "download"."""

    def __init__(self, now):
        super().__init__(now)
        self.stopwatch = Stopwatch()
        self.api = Methods(self, self.stopwatch.now)
        self.requests = []  # (method, parameters)
        self.bugs = []
        self._faults = []

    def fail(self, method, status=502, *, times=math.inf, chat=None, retry_after=None, why="Bad Gateway"):
        error = too_many(retry_after) if retry_after else ApiError(status, why)
        self._faults.append(Fault(method, chat and chat.id, times, error))

    def lose_response(self, method, chat=None):
        self._faults.append(Fault(method, chat and chat.id, 1))

    def delay_response(self, method, chat, meanwhile):
        self._faults.append(Fault(method, chat.id, 1, meanwhile=meanwhile))

    def stall_polls(self):
        """A long poll that is open now never hears of anything again, as on a dead connection."""
        self.news = asyncio.Event()

    def mend(self):
        self._faults.clear()

    async def handle(self, request):
        method, asked = request.match_info.get("method", "download").lower(), dict(await request.post())
        self.requests.append((method, asked))
        fault = self._fault_for(method, asked)
        try:
            if request.match_info["token"] != TOKEN:
                raise ApiError(401, "Unauthorized")
            if fault and fault.error:
                return web.json_response(fault.error.body, status=fault.error.status)
            if method == "download":
                response = web.Response(body=self.api.download(request.match_info["path"]))
            else:
                response = web.json_response({"ok": True, "result": await self.api.call(method, asked)})
        except ApiError as error:
            return web.json_response(error.body, status=error.status)
        except Exception as error:
            # The bot would take it for one more 500.
            self.bugs.append(error)
            raise
        if fault and fault.meanwhile:
            await fault.meanwhile()
        elif fault:
            request.transport.abort()
        return response

    def _fault_for(self, method, asked):
        for fault in self._faults:
            if fault.method == method and fault.times and fault.chat in (None, int(asked.get("chat_id", 0))):
                fault.times -= 1
                return fault
        return None
