"""What every request must pass, whoever sends it."""

import logging

import pytest
from pydantic import ValidationError

from bot.config.web import WebConfig
from bot.web import assets
from bot.web.routes import ROUTES
from relay.errors import CommishError
from tests.support import tiny
from tests.support.rigs.browser import served

REPLY = "/leagues/pond/teams/otters/reply"
NO_BIDS = {"once": "1", "text": "No bids"}


async def test_no_post_is_taken_from_another_site(web):
    paths = [r.path.format(league="pond", team="otters", verb="pause") for r in ROUTES if r.method == "POST"]
    before = web.bot.leagues["pond"].ledger.seq
    for origin in ("https://elsewhere.example", "null", None, "http://127.0.0.1:1", f"{web.address}.example"):
        for path in paths:
            page = await web.request(
                "POST", path, headers={"Origin": origin}, data={**NO_BIDS, "reason": "x"}
            )
            assert page.status == 403, f"{origin} to {path}"
    await web.until()
    assert web.bot.leagues["pond"].ledger.seq == before


async def test_only_known_host_names_are_served(web):
    names = {"localhost": 200, "[::1]": 200, "rebound.example": 421, "127.0.0.1.example": 421, "[": 421}
    for name, status in names.items():
        assert (
            await web.request("GET", "/desk", headers={"Host": f"{name}:{web.site.port}"})
        ).status == status


async def test_behind_a_proxy_the_public_address_is_in_links_and_is_the_only_origin(tmp_path):
    keys = {"port": 0, "url": "https://league.example"}
    async with served(tiny.write_config(tmp_path, {"pond": tiny.league_entry(tmp_path)}, web=keys)) as web:
        link = web.link("otters").url(web.site.address)
        assert link.startswith("https://league.example/enter#")

        async def enter(origin):
            headers = {"Host": "league.example", "Origin": origin}
            return await web.request("POST", "/enter", None, headers, data={"link": link})

        cookie = (await enter("https://league.example")).headers["Set-Cookie"]
        assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
        assert web.link("otters").secret not in cookie
        assert (await enter("http://league.example")).status == 403


async def test_every_response_forbids_foreign_content_and_referrers(web):
    for path in ("/desk", "/", "/nowhere", f"/static/{assets.VERSION}/main.js", "/live"):
        headers = (await web.request("GET", path)).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"
    assert (await web.get("/desk")).headers["Cache-Control"] == "no-store"


async def test_an_oversized_post_is_refused_whether_or_not_it_says_its_length(web):
    async def unannounced():
        yield b"once=1&text=" + b"x" * 1_100_000

    form = {"Content-Type": "application/x-www-form-urlencoded"}
    pages = [
        await web.say("otters", "x" * 1_100_000),
        await web.request("POST", REPLY, "otters", form, data=unannounced()),
    ]
    assert [(page.status, "1 MB" in page.answer) for page in pages] == [(413, True)] * 2
    assert "over the limit" in (await web.say("otters", "word " * 50_000)).answer
    assert not web.state.replies


async def test_bad_addresses_and_forms_get_a_page_that_says_so(web):
    for path in (
        "/leagues/nowhere/queue",
        "/leagues/pond/teams/nobody",
        f"/static/{assets.VERSION}/..%2Flinks.py",
        "/leave",
    ):
        assert (await web.get(path)).status == 404
    broken = {"Content-Type": "multipart/form-data; boundary=x"}
    assert (await web.request("POST", REPLY, headers=broken, data=b"no parts")).status == 400
    assert (await web.request("POST", REPLY, data={"text": "No bids"})).status == 400
    assert (await web.post("/queue", cards="pond/C1", verdict="pause")).status == 400
    assert (await web.post("/leagues/pond/commands/dance")).status == 404
    assert (await web.say("abacus", "No bids", by="commissioner")).status == 409


async def test_a_form_leads_back_only_to_this_site(web):
    for back in ("//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example"):
        page = await web.request("POST", "/leagues/pond/commands/status", data={"once": "1", "back": back})
        assert page.headers["Location"].startswith("/?answer=")


async def test_no_secret_reaches_the_log_even_from_a_malformed_request(web, caplog):
    caplog.set_level(logging.DEBUG)
    link, cookie = web.link("commissioner"), await web.cookie("commissioner")
    await web.get("/desk")
    assert (await web.request("GET", "/desk", headers={"Cookie": f"{cookie}; a={'x' * 9000}"})).status == 400
    assert link.secret not in caplog.text
    assert link.ticket not in caplog.text


async def test_a_taken_port_is_a_clear_error(web, tmp_path):
    (other := tmp_path / "other").mkdir()
    config = tiny.write_config(other, {"pond": tiny.league_entry(other)}, web={"port": web.site.port})
    with pytest.raises(CommishError, match=r"is taken.*`web\.port`"):
        async with served(config):
            pass


def test_the_server_binds_to_loopback_unless_told_where_it_is_opened():
    assert WebConfig().address(8765) == "http://127.0.0.1:8765"
    assert WebConfig(host="::1").address(80) == "http://[::1]:80"
    with pytest.raises(ValidationError, match="put that address in `url`"):
        WebConfig(host="0.0.0.0")
    with pytest.raises(ValidationError, match="a scheme and a host alone"):
        WebConfig(url="https://example.org/league")
