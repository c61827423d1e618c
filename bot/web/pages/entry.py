"""Getting in and out: a link's secret is traded for a cookie, and then leaves the address bar."""

import asyncio
from datetime import timedelta

from aiohttp import web

from bot.web import assets
from bot.web.forms import read_form, redirect
from bot.web.links import Link, ticket_for
from bot.web.rendering import render
from bot.web.site import PageError, Visit, not_found

COOKIE_LIFE = timedelta(days=365)
MOST_TICKETS = 40


async def static_file(visit: Visit) -> web.Response:
    asked = visit.request.match_info
    if asked["version"] != assets.VERSION or asked["name"] not in assets.FILES:
        raise not_found()
    content, content_type = assets.FILES[asked["name"]]
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return web.Response(body=content, content_type=content_type, charset="utf-8", headers=headers)


async def door(visit: Visit) -> web.Response:
    text = "Each commissioner, team and observer has a link of their own."
    return render("gate.html", title="Open your link", text=text, code=401)


async def enter(visit: Visit) -> web.Response:
    site, form = visit.site, await read_form(visit)
    ticket = ticket_for(form["link"].strip().rpartition("#")[2])
    opened = await asyncio.to_thread(site.links.opened_by, [ticket])
    if not opened:
        raise PageError(401, "That link does not work", "It is cut short or revoked. Ask for a new one.")
    # Earlier tickets stay, so that one browser can operate a team in each of several leagues.
    kept = [link.ticket for link in visit.visitor.links if link.ticket and link.ticket != ticket]
    response = redirect(_first_page(opened[0]))
    response.set_cookie(
        site.cookie,
        ".".join([ticket, *kept][:MOST_TICKETS]),
        max_age=int(COOKIE_LIFE.total_seconds()),
        httponly=True,
        samesite="Lax",
        secure=visit.request.headers["Origin"].startswith("https:"),
    )
    return response


async def leave(visit: Visit) -> web.Response:
    response = redirect("/enter")
    response.del_cookie(visit.site.cookie)
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


async def home(visit: Visit) -> web.Response:
    visitor = visit.visitor
    if not visitor.leagues:
        raise PageError(404, "Your link has no league here", "Ask the commissioner where it is played now.")
    link = next(link for link in visitor.links if link.league in (None, *visitor.leagues))
    path = _first_page(link)
    return redirect(f"/leagues/{visitor.leagues[0]}" if path == "/" else path)


def _first_page(link: Link) -> str:
    if link.role == "commissioner":
        return "/desk"
    if link.team:
        return f"/leagues/{link.league}/teams/{link.team}"
    return f"/leagues/{link.league}" if link.league else "/"
