"""Links: handing them out, taking them back, and the live streams that they open."""

import asyncio
import signal
from contextlib import suppress

import pytest
from typer.testing import CliRunner

from bot import running
from bot.cli.main import app
from bot.web.pages import live
from relay.errors import CommishError
from tests.support import tiny


@pytest.fixture
def commish_links(web, tmp_path):
    """The command, on a connection of its own beside the running bot."""

    def run(*words):
        arguments = ["links", *words, "--config", str(tmp_path / "config.yaml")]
        lines = CliRunner().invoke(app, arguments, catch_exceptions=False).output.splitlines()
        return {link: url for link, _, url in map(str.split, lines)}

    return run


async def enter(web, url):
    return await web.request("POST", "/enter", None, data={"link": url})


async def test_each_commissioner_and_team_but_the_control_has_its_own_lasting_link(web, commish_links):
    listed = commish_links()
    assert set(listed) == {"commissioner", "observer", *(f"pond/{team.id}" for team in web.state.managed)}
    assert len(set(listed.values())) == len(listed)
    assert listed["pond/otters"].startswith(f"{web.address}/enter#")
    await web.restart()
    assert (await enter(web, listed["pond/otters"])).headers["Location"] == "/leagues/pond/teams/otters"
    assert (await enter(web, listed["pond/otters"][:-1])).status == 401


async def test_a_named_commissioner_signs_with_that_name(web, commish_links):
    assert list(commish_links("add", "commissioner", "Casey", "Jones")) == ["casey-jones"]
    await web.say("otters", "TRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley")
    await web.decide("offer", by="casey-jones")
    [card] = await web.shown("queue")
    assert card.endswith("Approved by Casey Jones.")


async def test_a_revoked_link_stays_shut_until_it_is_renewed(web, commish_links):
    old = commish_links()["pond/otters"]
    assert (await web.get("/", "otters")).status == 200
    assert commish_links("revoke", "pond/otters") == {"pond/otters": "revoked"}
    assert (await web.get("/", "otters")).status == 401

    await web.restart()
    assert commish_links()["pond/otters"] == "revoked"
    new = commish_links("renew", "pond/otters")["pond/otters"]
    assert [(await enter(web, url)).status for url in (old, new)] == [401, 303]


async def test_the_command_says_what_is_wrong(commish_links):
    faults = {
        "add team Otters": "Each team has its link already",
        "add observer Observer": "Renew it",
        "add observer !!!": "Give a name",
        "add observer Olive --league sea": "no league 'sea'",
        "add commissioner Casey --league pond": "for every league",
        "revoke otters": "There are: .*pond/otters",
        "drop": "Write one of",
    }
    for words, fault in faults.items():
        with pytest.raises(CommishError, match=fault):
            commish_links(*words.split())


async def test_the_desk_adds_renews_and_revokes_but_never_locks_its_user_out(web):
    url = (await web.post("/links/add", role="observer", name="Olive", back="/links")).answer
    assert (await enter(web, url)).status == 303
    renewed = (await web.post("/links/renew", link="olive", back="/links")).answer
    assert [(await enter(web, one)).status for one in (url, renewed)] == [401, 303]
    await web.post("/links/revoke", link="olive", back="/links")
    assert (await enter(web, renewed)).status == 401
    assert "lock you out" in (await web.post("/links/revoke", link="commissioner", back="/links")).answer


async def test_a_stream_tells_only_of_what_its_visitor_can_see_and_ends_with_its_link(web, monkeypatch):
    monkeypatch.setattr(live, "LOOK_EVERY_SECONDS", 0.01)
    streams = {
        team: await web.http.get("/live", headers={"Cookie": await web.cookie(team)})
        for team in ("otters", "herons")
    }
    for stream in streams.values():
        assert b"data: changed" in await stream.content.readuntil(b"\n\n")

    for text in ("No bids", "$3 Basil Tarrant, drop Rhys Orwin"):
        await web.say("otters", text)
        assert b"data: changed" in await streams["otters"].content.readuntil(b"\n\n")
    web.site.links.revoke("pond/herons")
    assert await streams["herons"].read() == b"data: revoked\n\n"


@pytest.mark.parametrize("show_link", [False, True])
async def test_the_bot_prints_the_link_only_when_its_output_is_no_log(
    tmp_path, monkeypatch, capsys, caplog, show_link
):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    caplog.set_level("INFO")
    league = tiny.league_entry(tmp_path, calendar={"starts": "2099-10-06"})
    config = tiny.write_config(tmp_path, {"pond": league}, web={"port": 0})
    started = asyncio.Event()
    monkeypatch.setattr(
        running.log, "filters", [lambda record: started.set() if "Ctrl-C" in record.msg else True]
    )

    bot = asyncio.create_task(running.run_until_stopped(config, show_link))
    await asyncio.wait([bot, asyncio.create_task(started.wait())], return_when=asyncio.FIRST_COMPLETED)
    bot.cancel()
    with suppress(asyncio.CancelledError):
        await bot
    assert ("/enter#" in capsys.readouterr().out) == show_link
    assert "the desk is at http://127.0.0.1:" in caplog.text
    assert "/enter#" not in caplog.text
