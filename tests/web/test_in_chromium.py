"""The desk as a commissioner uses it, in a real browser."""

import asyncio
import shutil

import pytest
import pytest_asyncio
from aiohttp.test_utils import RawTestServer
from aiohttp.web import Response
from playwright.async_api import async_playwright, expect

from storage.database import StorageError
from tests.support import tiny
from tests.support.rigs.browser import rig

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
CLIPBOARD = ["clipboard-read", "clipboard-write"]
CHAT = "https://chat.example/otters"

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        CHROMIUM is None, reason="needs Chromium on PATH; on Debian: apt-get install chromium"
    ),
    pytest.mark.asyncio(loop_scope="module"),
]
# Only a failing test waits this long.
expect.set_options(timeout=20_000)

MANAGED = ["otters", "herons", "foxes", "moles", "wrens"]
PICKS = "PREDICTIONS\nOtters over Herons, 60%\nFoxes over Moles, 55%\nAbacus over Wrens, 70%"


def first_reply(team):
    """A lineup, and an offer of its bench player to the next team. The Otters bid too."""
    roster, rival = tiny.ROSTERS[team], MANAGED[(MANAGED.index(team) + 1) % len(MANAGED)]
    return "\n".join(
        [
            "BIDS",
            "$7 Basil Tarrant, drop Pavel Ogden" if team == "otters" else "No bids",
            "LINEUP",
            *(f"{slot}: {player}" for slot, player in zip(tiny.SLOTS, roster, strict=False)),
            "TRADES",
            f"Offer to {rival.title()}: give {roster[4]}; get {tiny.ROSTERS[rival][4]}",
        ]
    )


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def web(tmp_path):
    async with rig(tmp_path, teams={"otters": {"chat_url": CHAT}}) as browser:
        await browser.until("10-06 10:00")
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def open_link(chromium, web):
    """Opens a link in a fresh profile. A script's error, or anything the policy blocks, fails the test."""
    contexts, faults = [], []

    async def open_as(link, path=None, **options):
        contexts.append(context := await chromium.new_context(base_url=web.address, **options))
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        await page.goto(web.link(link).url(web.address), wait_until="commit")
        await ready(page)
        if path:
            await page.goto(path)
        return page

    yield open_as
    for context in contexts:
        await context.close()
    assert faults == []


async def ready(page, heading=""):
    await page.locator("html[data-ready] h1", has_text=heading).wait_for()


async def go(page, key, heading):
    await page.keyboard.press(key)
    await ready(page, heading)


async def told(page, text):
    await page.locator(".notice", has_text=text).wait_for(state="attached")


async def relay_by_keys(page, team, reply):
    """Returns what the model was given."""
    await go(page, "n", team.title())
    await page.keyboard.press("c")
    await told(page, "Copied")
    paste = await page.evaluate("navigator.clipboard.readText()")
    await page.evaluate("text => navigator.clipboard.writeText(text)", reply)
    await page.keyboard.press("Control+v")
    await page.keyboard.press("Control+Enter")
    await told(page, "counted for")
    return paste


async def test_a_week_is_played_from_the_desk_in_two_rounds_and_three_approvals(web, open_link):
    page = await open_link("commissioner", permissions=CLIPBOARD)
    assert page.url == f"{web.address}/desk"
    await expect(page.get_by_text("Bids close in 1 d 2 h")).to_be_visible()

    for team in MANAGED:
        paste = await relay_by_keys(page, team, first_reply(team))
        assert paste == web.bot.leagues["pond"].ledger.text(web.state.teams[team].last_paste)
        assert f"packet for {team.title()}" in paste
    await go(page, "n", "Queue")
    await page.keyboard.press("Shift+A")
    await told(page, "C5 is approved")

    await web.until("10-07 12:30")
    await page.locator("[data-card=waivers]").get_by_role("button", name="Approve").click()
    await told(page, "C6 is approved")

    await web.until("10-08 12:30")
    await go(page, "d", "Desk")
    for team in MANAGED:
        answer = f"T{MANAGED.index(team) or 5}: {'accept' if team == 'herons' else 'decline'}"
        assert "Starters" in await relay_by_keys(page, team, f"{answer}\n{PICKS}")
    await go(page, "q", "Queue")
    await page.keyboard.press("j")
    await page.keyboard.press("y")
    await told(page, "C7 is approved")
    # Only news is left, and the next packet's paste will carry it.
    await expect(page.locator("#rail .status", has_text="Can wait")).to_have_count(4)
    await expect(page.locator("#next")).to_have_count(0)

    await web.until("10-13 07:00")
    week = web.state.weeks[5]
    assert {"tarrant", "huxley"} <= set(web.state.teams["otters"].roster)
    assert [entries.missed for entries in week.entries.values()] == [[]] * 6
    await page.get_by_role("link", name="League channel").click()
    await expect(page.locator("#transcript")).to_contain_text("Results of week 5")


async def test_a_reply_pasted_to_the_wrong_team_is_moved_and_both_end_as_they_should(web, open_link):
    await web.say("herons", "BIDS\n$3 Cormac Yardley, drop Wade Huxley")
    page = await open_link("commissioner", "/leagues/pond/teams/herons")
    await page.get_by_label("The reply of Herons").fill(first_reply("otters"))
    await page.get_by_role("button", name="Read the reply").click()
    await expect(page.locator("#reading")).to_contain_text("mostly about the roster of Otters")

    await page.locator("#reading").get_by_role("button", name="Move reply herons-2").click()
    await page.get_by_role("combobox", name="Team").select_option("Otters")
    await page.get_by_role("button", name="Move it").click()
    await told(page, "is now Otters's")

    standing = {team: web.state.standing(web.state.week.entries[team].bids) for team in ("otters", "herons")}
    assert {team: placed.bids[0].add for team, placed in standing.items()} == {
        "otters": "tarrant",
        "herons": "yardley",
    }
    assert web.state.week.entries["herons"].lineups == []
    assert [card.opened.kind for card in web.state.waiting.values()] == ["offer"]


async def test_typed_text_outlives_live_updates_errors_and_reloads(web, open_link):
    page = await open_link("otters")
    box = page.get_by_label("The reply of Otters")
    await page.keyboard.press("r")
    await page.keyboard.type("No bi")
    await web.command("pause", reason="a storm")
    await expect(page.locator("#transcript")).to_contain_text("The calendar is paused")
    await page.keyboard.type("ds")

    await page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    await page.keyboard.press("Control+Enter")
    await told(page, "did not answer")
    await page.reload()
    await expect(box).to_have_value("No bids")

    await page.keyboard.press("Control+Enter")
    await told(page, "counted for bids")
    await expect(box).to_have_value("")
    assert list(web.state.replies) == ["otters-1"]


async def test_a_refused_amendment_stays_in_its_box_to_be_mended(web, open_link):
    await web.say("otters", "BIDS\n$2 Lowry, drop Rhys Orwin")
    page = await open_link("commissioner", "/leagues/pond/teams/otters")
    await page.keyboard.press("a")
    box = page.get_by_role("textbox", name="Text")
    await expect(box).to_be_focused()
    await page.keyboard.insert_text("BIDS\n")
    await page.keyboard.press("Control+Enter")
    await told(page, "No move was found")

    await page.keyboard.insert_text("$2 Hank Lowry, drop Rhys Orwin")
    await page.keyboard.press("Control+Enter")
    await expect(page.locator("#reading")).to_contain_text("amends otters-1")
    assert web.state.standing(web.state.week.entries["otters"].bids).bids[0].add == "hank-lowry"


async def test_the_paste_can_be_copied_where_the_browser_keeps_the_clipboard_shut(web, open_link):
    page = await open_link("otters")
    await expect(page.get_by_role("link", name="Open the chat")).to_have_attribute("href", CHAT)
    await page.evaluate("() => { navigator.clipboard.write = () => Promise.reject(new Error()); }")
    await page.get_by_role("button", name="Copy the next paste").click()
    await told(page, "Copied")
    paste = web.bot.leagues["pond"].ledger.text(web.state.teams["otters"].last_paste)
    await page.keyboard.press("Control+v")
    await expect(page.get_by_label("The reply of Otters")).to_have_value(paste)

    await page.evaluate("() => { document.execCommand = () => false; }")
    await page.get_by_role("button", name="Copy again").click()
    await expect(page.get_by_label("Text to copy")).to_be_focused()
    assert await page.evaluate("getSelection().toString()") == paste


async def test_a_failed_copy_leaves_no_rivals_reply_to_paste_and_next_waits_for_a_slow_one(web, open_link):
    page = await open_link("commissioner", "/leagues/pond/teams/otters", permissions=CLIPBOARD)
    await page.evaluate("text => navigator.clipboard.writeText(text)", first_reply("herons"))
    service, may_answer = web.bot.leagues["pond"], asyncio.Event()
    ask = service.ask

    async def fail(order):
        raise StorageError("The disk is full.")

    async def dawdle(order):
        await may_answer.wait()
        return await ask(order)

    service.ask = fail
    await page.keyboard.press("c")
    await told(page, "The disk is full.")
    assert "Nothing was copied" in await page.evaluate("navigator.clipboard.readText()")

    service.ask = dawdle
    await page.keyboard.press("c")
    await page.keyboard.press("n")
    may_answer.set()
    await ready(page, "Herons")
    assert "packet for Otters" in await page.evaluate("navigator.clipboard.readText()")


async def test_an_observer_follows_live_sees_markup_as_text_and_is_shut_out_when_revoked(web, open_link):
    markup = "</pre></textarea><img src=x onerror=document.title=1><script>document.title=1</script>"
    page = await open_link("observer", "/leagues/pond/teams/otters")
    await web.say("otters", f"{markup}\nNo bids")
    await expect(page.locator("#reading")).to_contain_text(markup)
    await expect(page.locator("main :is(img, script, textarea)")).to_have_count(0)
    await web.say("foxes", f"{markup}\n{first_reply('otters')}")
    queue = (await web.get("/queue")).tree.one("main")
    assert markup in queue.text
    assert not queue.all("script")

    web.site.links.revoke("observer")
    await expect(page.get_by_role("heading", name="Your link no longer works")).to_be_visible()


async def test_a_form_on_a_page_of_another_origin_does_nothing(web, open_link):
    page = await open_link("commissioner")
    action = f"{web.address}/leagues/pond/commands/pause"

    async def form(request):
        fields = "<input name=once value=1><button name=reason value=x>Go"
        return Response(text=f'<form method=post action="{action}">{fields}', content_type="text/html")

    # Another port of the same host is the worst case: the browser sends the cookie along.
    async with RawTestServer(form) as elsewhere:
        await page.goto(str(elsewhere.make_url("/")))
        await page.get_by_role("button").click()
    await expect(page.get_by_role("heading")).to_have_text("That form came from another site")
    assert web.state.paused_since is None


async def test_a_phone_fits_every_page_and_reaches_teams_and_signing_out(web, open_link):
    await web.say("otters", f"{first_reply('otters')}\n{'x' * 300}")
    page = await open_link("commissioner", viewport={"width": 360, "height": 740}, has_touch=True)
    for path in ("/desk", "/queue", "/links", "/leagues/pond/commands", "/leagues/pond/teams/otters"):
        await page.goto(path)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360, path
    await page.get_by_role("button", name="Teams").tap()
    await page.get_by_role("link", name="Herons Paste ready").tap()
    await ready(page, "Herons")

    await page.get_by_role("button", name="Teams").tap()
    await page.get_by_role("button", name="Sign out").tap()
    await expect(page.get_by_role("heading")).to_have_text("Open your link")
    assert await page.context.cookies() == []
