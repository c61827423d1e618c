"""Every route, tried as every role."""

import pytest

from bot.chat.verbs import VERBS
from bot.web import assets
from bot.web.server import application
from tests.support import tiny
from tests.support.rigs.browser import served

# `pond` has live observers, `lake` delayed ones, and `sea` is played on Discord.
ROLES = {
    "nobody": None,
    "revoked": "gone",
    "commissioner": "commissioner",
    "operator": "pond/otters",
    "rival": "pond/herons",
    "lake operator": "lake/otters",
    "observer": "observer",
    "lake observer": "lakeside",
}
ANYONE = set(ROLES)
LINKED = ANYONE - {"nobody", "revoked"}
COMMISSIONER = {"commissioner"}
IN_POND = {"commissioner", "operator", "rival", "observer"}
IN_LAKE = {"commissioner", "lake operator", "observer", "lake observer"}

# For each route: addresses that it answers, and who gets in at each.
TABLE = {
    "GET /static/{version}/{name}": {f"/static/{assets.VERSION}/main.js": ANYONE},
    "GET /health": {"/health": ANYONE},
    "GET /enter": {"/enter": ANYONE},
    "POST /enter": {"/enter": ANYONE},
    "POST /leave": {"/leave": ANYONE},
    "GET /": {"/": LINKED},
    "GET /live": {"/live": LINKED},
    "GET /desk": {"/desk": COMMISSIONER},
    "GET /desk/next": {"/desk/next": COMMISSIONER},
    "GET /queue": {"/queue": COMMISSIONER},
    "POST /queue": {"/queue": COMMISSIONER},
    "GET /links": {"/links": COMMISSIONER},
    "POST /links/add": {"/links/add": COMMISSIONER},
    "POST /links/renew": {"/links/renew": COMMISSIONER},
    "POST /links/revoke": {"/links/revoke": COMMISSIONER},
    "GET /report/{page}": {
        "/report/": {"commissioner", "observer", "lake observer"},
        "/report/leagues/lake/index.html": {"commissioner", "observer", "lake observer"},
    },
    "GET /leagues/{league}": {
        "/leagues/pond": IN_POND,
        "/leagues/lake": IN_LAKE,
        "/leagues/sea": COMMISSIONER,
    },
    "GET /leagues/{league}/queue": {"/leagues/pond/queue": COMMISSIONER},
    "GET /leagues/{league}/mirrors/{team}": {
        "/leagues/lake/mirrors/otters": {"commissioner", "observer", "lake observer"},
        "/leagues/sea/mirrors/otters": COMMISSIONER,
    },
    "GET /leagues/{league}/teams/{team}": {
        "/leagues/pond/teams/otters": {"commissioner", "operator", "observer"},
        "/leagues/pond/teams/abacus": {"commissioner", "observer"},
        "/leagues/lake/teams/otters": {"commissioner", "lake operator"},
        "/leagues/sea/teams/otters": COMMISSIONER,
    },
    "POST /leagues/{league}/teams/{team}/next": {
        "/leagues/pond/teams/otters/next": {"commissioner", "operator"},
        "/leagues/sea/teams/otters/next": COMMISSIONER,
    },
    "POST /leagues/{league}/teams/{team}/reply": {
        "/leagues/pond/teams/otters/reply": {"commissioner", "operator"},
        "/leagues/sea/teams/otters/reply": COMMISSIONER,
    },
    "GET /leagues/{league}/commands": {"/leagues/pond/commands": IN_POND},
    "POST /leagues/{league}/commands/{verb}": {
        "/leagues/sea/commands/status": COMMISSIONER,
        **{
            f"/leagues/pond/commands/{verb.name}": COMMISSIONER if verb.commissioners_only else IN_POND
            for verb in VERBS.values()
        },
    },
}
SEALED = (
    "BIDS\n$37 Basil Tarrant, drop Rhys Orwin\nTRADES\nOffer to Foxes: give Pavel Ogden; get Emmet Furness"
)


@pytest.fixture
async def three(tmp_path):
    leagues = {
        "pond": tiny.league_entry(tmp_path),
        "lake": tiny.league_entry(tmp_path, name="Lake", observers="delayed"),
        "sea": tiny.league_entry(
            tmp_path, name="Sea", platform="discord", commissioners=[1], discord={"server": 1}
        ),
    }
    async with served(tiny.write_config(tmp_path, leagues, web={"port": 0})) as web:
        web.site.links.add("observer", "Lakeside", "lake")
        web.site.links.add("commissioner", "Gone")
        await web.cookie("gone")
        web.site.links.revoke("gone")
        await web.until("10-06 10:00")
        yield web


async def test_every_route_admits_exactly_the_roles_in_the_table(three):
    routes = application(three.site).router.routes()
    assert {f"{route.method} {route.resource.canonical}" for route in routes} == set(TABLE)

    fields = {"once": "1", "cards": "pond/C9", "verdict": "approve", "link": three.link("moles").secret}
    for route, addresses in TABLE.items():
        method = route.split()[0]
        for path, admitted in addresses.items():
            for role, link in ROLES.items():
                page = await three.request(method, path, link, data=fields if method == "POST" else None)
                expected = (200, 303) if role in admitted else (403,) if role in LINKED else (401,)
                assert page.status in expected, f"{role}: {method} {path}"


async def everything_seen(web, link, league):
    """All that a link gets from a league's pages and from the commands open to it."""
    paths = ["/", f"/leagues/{league}", f"/leagues/{league}/commands"]
    for team in ("otters", "foxes"):
        paths += [f"/leagues/{league}/{kind}/{team}?reply=otters-1" for kind in ("teams", "mirrors")]
    pages = [await web.get(path, link) for path in paths]
    for verb in (verb.name for verb in VERBS.values() if not verb.commissioners_only):
        asked = {"team": "otters", "reply": "otters-1", "back": f"/leagues/{league}/commands"}
        pages.append(await web.post(f"/leagues/{league}/commands/{verb}", link, **asked))
    return "\n".join(page.html for page in pages)


async def test_sealed_moves_reach_no_rival_and_no_delayed_observer_until_the_mirror_has_them(three):
    for league in ("pond", "lake"):
        await three.post(f"/leagues/{league}/teams/otters/reply", f"{league}/otters", text=SEALED)

    assert "$37" in await everything_seen(three, "observer", "pond")
    for link, league in (("pond/foxes", "pond"), ("lake/foxes", "lake"), ("observer", "lake")):
        seen = await everything_seen(three, link, league)
        assert "$37" not in seen
        assert "Otters sends" not in seen

    await three.post("/queue", cards="lake/C1", verdict="reject")
    await three.until("10-07 12:30")
    await three.post("/leagues/lake/commands/approve", cards="waivers")
    await three.until("10-08 20:30")
    assert SEALED in (await three.get("/leagues/lake/mirrors/otters", "observer")).tree.text


async def test_no_page_shows_a_link_to_another_role(three):
    casey = three.site.links.add("commissioner", "Casey")
    secrets = [word for link in three.links.values() if link.secret for word in (link.secret, link.ticket)]
    for link in ("otters", "observer"):
        seen = await everything_seen(three, link, "pond")
        assert [secret for secret in secrets if secret in seen] == []

    listing = (await three.get("/links")).html
    assert three.link("otters").secret in listing
    assert casey.secret not in listing


async def test_an_answer_is_shown_only_to_whoever_asked(web):
    await web.say("otters", SEALED)
    asked = await web.post("/leagues/pond/commands/reading", reply="otters-1")
    assert "$37" in asked.answer
    assert "$37" not in (await web.get(asked.path, "herons")).html


async def test_a_rivals_reply_pasted_by_mistake_is_kept_from_the_team_that_got_it(web):
    lineup = "\nLINEUP\nQB: Liam Oakes\nRB: Marco Oberon\nWR: Niall Odell\nFLEX: Pavel Ogden"
    await web.say("foxes", "BIDS\n$37 Basil Tarrant, drop Rhys Orwin" + lineup, by="commissioner")
    await web.say("foxes", "BIDS\n$41 Cormac Yardley", by="commissioner")
    await web.command("move", reply="foxes-2", team="herons", reason="wrong box")

    for reply in ("foxes-1", "foxes-2"):
        page = await web.get(f"/leagues/pond/teams/foxes?reply={reply}", "foxes")
        seen = page.html + await web.command("reading", "foxes", reply=reply)
        assert "$37" not in seen
        assert "$41" not in seen
    for_commissioner = (await web.get("/leagues/pond/teams/foxes")).html
    assert "$37" in for_commissioner
    assert "$41" in for_commissioner


async def test_one_browser_can_hold_links_in_two_leagues(three):
    second = {"link": three.link("lake/herons").url(three.address)}
    opened = await three.request("POST", "/enter", "otters", data=second)
    both = {"Cookie": opened.headers["Set-Cookie"].partition(";")[0]}
    statuses = {
        f"{league}/{team}": (await three.request("GET", f"/leagues/{league}/teams/{team}", None, both)).status
        for league in ("pond", "lake")
        for team in ("otters", "herons")
    }
    assert statuses == {"pond/otters": 200, "pond/herons": 403, "lake/otters": 403, "lake/herons": 200}
