"""HTTP to ESPN: one deadline for a whole visit, a few retries, and cookies that go nowhere else."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from ssl import SSLContext

import httpx

from bot.config.feed import LOOPBACK, EspnConfig
from relay.errors import CommishError

PAUSES: Sequence[float] = (1, 4)  # seconds before each further attempt
LONGEST_SILENCE = 20
MAX_BYTES = 100_000_000
_COOKIE_VALUE = re.compile(r"[\w%+/={}.-]{16,}", re.ASCII)


@dataclass(frozen=True)
class Response:
    body: bytes
    headers: Mapping[str, str]


class _PassingError(Exception):
    """A failure that another attempt may not meet."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Client:
    """`sources` collects every response, as it came but for the cookies, which ESPN repeats as member ids."""

    def __init__(self, config: EspnConfig) -> None:
        self.sources: dict[str, bytes] = {}
        self._config = config
        self._deadline = time.monotonic() + config.timeout_seconds
        self._cookies = _cookie_header(config) if config.league else {}
        self._http = httpx.Client(
            base_url=str(config.base_url),
            headers={"accept": "application/json", **self._cookies},
            verify=_certificates(),
            follow_redirects=False,  # the cookies are for the configured host alone
            trust_env=config.base_url.host not in LOOPBACK,  # a proxy would see plain HTTP
        )

    def close(self) -> None:
        self._http.close()

    def get(
        self, name: str, path: str, query: Mapping[str, int | Sequence[str]], wanted: object = None
    ) -> Response:
        """`wanted` is ESPN's filter, and `name` is what the response is kept under."""
        headers = {"x-fantasy-filter": json.dumps(wanted, separators=(",", ":"))} if wanted else {}
        pauses = iter(PAUSES)
        while True:
            try:
                response = self._attempt(path, query, headers)
            except _PassingError as error:
                pause = next(pauses, None)
                if pause is None or max(pause, error.wait) >= self._deadline - time.monotonic():
                    raise CommishError(
                        f"ESPN ({self._config.base_url.host}) {error}. "
                        "If this lasts, check the connection and the feed's `base_url`."
                    ) from None
                time.sleep(max(pause, error.wait))
            else:
                self.sources[name] = response.body
                return response

    def _attempt(
        self, path: str, query: Mapping[str, int | Sequence[str]], headers: dict[str, str]
    ) -> Response:
        timeout = min(self._time_left(), LONGEST_SILENCE)
        # httpx's own messages can quote a header, so only the kind of failure is passed on.
        try:
            with self._http.stream("GET", path, params=query, headers=headers, timeout=timeout) as response:
                self._check_status(response)
                return Response(self._without_cookies(self._body(response)), response.headers)
        except httpx.TimeoutException:
            raise _PassingError("did not answer in time") from None
        except httpx.HTTPError as error:
            raise _PassingError(f"could not be read ({type(error).__name__})") from None

    def _time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise CommishError(
                f"ESPN took over {self._config.timeout_seconds:g} seconds. "
                "If this lasts, raise the feed's `timeout_seconds`."
            )
        return left

    def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            self._time_left()
            if len(body) > MAX_BYTES:
                raise CommishError("ESPN's answer is far too large. Check the feed's `base_url`.")
        if not body:
            raise _PassingError("sent an empty answer")
        return bytes(body)

    def _without_cookies(self, body: bytes) -> bytes:
        for secret in self._config.secrets() if self._cookies else ():
            body = re.sub(re.escape(secret.encode()), b"[secret]", body, flags=re.IGNORECASE)
        return body

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        if status in (408, 429) or status >= 500:
            asked = response.headers.get("retry-after", "")
            raise _PassingError(f"answered {status}", float(asked) if asked.isdecimal() else 0)
        if status != 200:
            raise CommishError(f"ESPN answered {status}. {self._mend(status)}")

    def _mend(self, status: int) -> str:
        config = self._config
        if status in (401, 403) and config.league:
            cause = (
                "It refused the cookies, which may have expired" if self._cookies else "The league is private"
            )
            return (
                f"{cause}. Put a member's espn_s2 and SWID cookies in the environment variables "
                f"{config.s2_env} and {config.swid_env}, and start Commish again."
            )
        if 300 <= status < 400:
            return (
                "It may have moved, and a redirect is not followed. Set the feed's `base_url` to its address."
            )
        if status == 404:
            what = f"league {config.league}" if config.league else "that `default_scoring`"
            return f"Check that {what} exists in this sport and season {config.season}, and the `base_url`."
        return "Check the feed's `base_url`. If that is right, update Commish or use a CSV feed."


@cache
def _certificates() -> SSLContext:
    """Loading them takes longer than most requests."""
    return httpx.create_ssl_context()


def _cookie_header(config: EspnConfig) -> dict[str, str]:
    variables = {"espn_s2": config.s2_env, "SWID": config.swid_env}
    values = {cookie: config.cookies()[name] for cookie, name in variables.items()}
    if not any(values.values()):
        return {}
    for cookie, value in values.items():
        if not _COOKIE_VALUE.fullmatch(value):
            cause = "does not hold a cookie's value" if value else "is not set, though the other cookie is"
            raise CommishError(
                f"The environment variable {variables[cookie]} {cause}. Copy the value of {cookie} into it."
            )
    return {"cookie": "; ".join(f"{cookie}={value}" for cookie, value in values.items())}
