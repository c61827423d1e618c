"""The checks that every request passes before its page runs, and the headers that every response gets."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.chat.types import MAX_FILE_BYTES
from bot.chat.verbs import VERBS
from bot.config.web import WebConfig
from bot.web.rendering import MAX_POST_BYTES, error_page
from bot.web.site import PageError, Site, Visit, not_found
from relay.errors import CommishError

log = logging.getLogger(__name__)

LOOPBACK = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # Under `no-referrer`, browsers would blank the Origin of our own forms too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}

Page: TypeAlias = Callable[[Visit], Awaitable[web.StreamResponse]]


@dataclass(frozen=True)
class Route:
    """There is no route without a rule on whom it `admits`."""

    method: Literal["GET", "POST"]
    path: str
    admits: Callable[[Visit], bool]
    page: Page

    def handler(self, site: Site) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            visit = Visit(request, site, await site.visitor(request))
            if not self.admits(visit):
                raise _shut_out(visit)
            try:
                return await self.page(visit)
            except CommishError as error:
                log.error("%s %s: %s", self.method, self.path, error)
                raise PageError(503, "Commish could not do that", visit.explain(error)) from None

        return handle


def _shut_out(visit: Visit) -> PageError:
    verb = VERBS.get(visit.request.match_info.get("verb", ""))
    if verb and visit.league in visit.visitor.leagues:
        return PageError(403, "Your link does not allow this", f"Only a commissioner can use `{verb.name}`.")
    if visit.visitor.links:
        return PageError(403, "Your link does not open this", "Ask the commissioner if you think it should.")
    if visit.site.tickets(visit.request):
        return PageError(401, "Your link no longer works", "Ask the commissioner for a new one.")
    return PageError(401, "Open your link", "Each commissioner, team and observer has a link of their own.")


def checks(config: WebConfig) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            _check_host(request, config)
            if request.method not in ("GET", "HEAD"):
                _check_origin(request, config)
            if (request.content_length or 0) > MAX_POST_BYTES:
                raise _too_large()
            return await handler(request)
        except PageError as error:
            return error_page(error)
        except web.HTTPRequestEntityTooLarge:
            return error_page(_too_large())
        except (web.HTTPNotFound, web.HTTPMethodNotAllowed):
            return error_page(not_found())
        except ConnectionError:
            return web.Response(status=400)
        except Exception:
            log.exception("%s %s failed", request.method, request.rel_url.raw_path)
            return error_page(PageError(500, "Commish met a fault", "The process's log has the details."))

    return check


def _check_host(request: web.Request, config: WebConfig) -> None:
    """A hostile site can point its own name at this address, but not choose the name that browsers send."""
    known = {*LOOPBACK, config.host.lower(), _host_name(config.public_origin or "")} - {""}
    if _host_name(f"//{request.headers.get('Host', '')}") not in known:
        raise PageError(421, "Commish is not served under this name", "If it should be, set `web.url`.")


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _check_origin(request: web.Request, config: WebConfig) -> None:
    """Browsers name the site that a post comes from, and no page can forge that. No name is refused too."""
    public = config.public_origin or ""
    is_public = _host_name(f"//{request.host}") == _host_name(public)
    own = {public} if is_public else {public, f"http://{request.host}"}
    if request.headers.get("Origin") not in own - {""}:
        raise PageError(
            403,
            "That form came from another site",
            "Nothing was done. If Commish is behind a proxy, set `web.url` to the address that you opened.",
        )


def _too_large() -> PageError:
    limit = f"{MAX_FILE_BYTES // 1_000_000} MB"
    return PageError(413, "That is too large", f"Nothing over {limit} is read. Send the moves alone.")


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Server"] = "Commish"
