"""What the pages show and do, as the server alone gives it."""

import asyncio
import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.browser import BrowserChat, BrowserPlatform
from bot.chat.types import ChatError
from bot.chat.verbs import VERBS, applies
from bot.web.routes import ROUTES
from bot.web.views.reading import passages
from bot.web.views.shapes import shaped
from relay.letters.evidence import Evidence
from relay.moves import Span
from relay.settings import Backend
from tests.support import tiny
from tests.support.rigs.browser import rig, served

OTTERS = "/leagues/pond/teams/otters"
BID = "BIDS\n$7 Basil Tarrant, drop Rhys Orwin"
LINEUP = "LINEUP\nQB: Liam Oakes\nRB: Marco Oberon\nWR: Niall Odell\nFLEX: Pavel Ogden"
OFFER = "TRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley"


def words(element):
    return " ".join(element.text.split())


def amounts(web, team):
    return [bid.amount for bid in web.state.standing(web.state.week.entries[team].bids).bids]


def serve(folder, leagues, **how):
    return served(tiny.write_config(folder, leagues, web={"port": 0}), **how)


async def test_a_double_submit_is_one_reply_even_across_a_restart_and_a_changed_text_is_another(web):
    await asyncio.gather(*(web.say("otters", BID, once="same") for _ in range(3)))
    await web.restart()
    await web.until("10-06 10:05")
    await web.say("otters", BID, once="same")
    assert list(web.state.replies) == ["otters-1"]

    await web.say("otters", BID.replace("$7", "$9"), once="same")
    assert amounts(web, "otters") == [9]


async def test_a_command_submitted_twice_is_given_once(web):
    for _ in range(2):
        answer = await web.command("extend", deadline="bids", to="+2h", reason="an outage", once="same")
        assert "14:00" in answer
    assert web.state.week.times["bids"] == tiny.at("10-07 14:00")


async def test_a_reply_may_be_a_file_and_one_that_cannot_be_read_says_why(web):
    assert "counted for bids" in (await web.say("otters", "", file=("reply.md", BID.encode("utf-16")))).answer
    assert amounts(web, "otters") == [7]
    assert "paste its text instead" in (await web.say("otters", "", file=("reply.pdf", b"%PDF"))).answer
    assert "The box is empty" in (await web.say("otters", " ")).answer


async def test_the_reading_stands_beside_its_words_with_questions_faults_and_refusals(web):
    text = "Good morning.\nBIDS\n$700 Basil Tarrant, drop Rhys Orwin\n$2 Lowry, drop Pavel Ogden\n"
    page = await web.say("otters", text + "PREDICTIONS\nOtters over Herons, 60%")
    reading = page.tree.one(id="reading")
    rows = {words(row.one("mark")): words(row.all("td")[2]) for row in reading.all("tr", class_="read")}
    assert any(
        "Basil Tarrant" in said and "Bid $700 for Basil Tarrant" in read for said, read in rows.items()
    )
    assert any("60%" in said and read.endswith("not counted") for said, read in rows.items())
    labels = {trouble.text for trouble in reading.one(class_="troubles").all("strong")}
    assert labels == {"Question", "Fault", "Not counted"}
    assert "Good morning." in reading.all("tr", class_="unread")[0].text


@given(st.text("ab \n", min_size=1, max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))))
def test_passages_hold_every_word_and_every_move_once_however_spans_overlap(text, ends):
    spans = [Span(start=min(pair), end=max(pair), line=1) for pair in ends if max(pair) <= len(text)]
    found = passages(text, [Evidence("Bid", "", span) for span in spans], ["bids"])
    assert "\n".join("".join(piece for piece, _ in one.pieces) for one in found).split() == text.split()
    assert sum(len(one.moves) for one in found) == len(spans)


@given(st.text("a->1. \n\r"))
def test_shaping_a_text_changes_no_character(text):
    assert "".join(lines for _, lines in shaped(text)) == text


async def test_a_channel_has_replies_among_posts_and_older_ones_a_click_away(web):
    await web.say("otters", BID)
    await web.say("otters", LINEUP)
    entries = (await web.get(OTTERS, "observer")).tree.one(id="transcript").all("li")
    order = [entry.attributes.get("data-post") or entry.attributes["data-reply"] for entry in entries]
    assert order == ["receipt", "otters-2", "receipt", "otters-1", "packet", "brief"]

    short = await web.get(f"{OTTERS}?last=2", "observer")
    assert len(short.tree.one(id="transcript").all("li")) == 2
    assert "Show older" in short.html
    assert not short.tree.all(id="reply")


async def test_where_receipts_are_the_commissioners_an_operator_gets_no_reading(tmp_path):
    async with rig(tmp_path, rules={"receipts": "commissioner"}) as web:
        await web.until("10-06 10:00")
        page = await web.say("otters", BID)
        assert page.answer.endswith("received.")
        assert "counted" not in page.html
        assert (await web.get(OTTERS)).tree.all(id="reading")


async def test_approve_all_decides_the_cards_that_were_shown_in_every_league_and_no_later_one(tmp_path):
    async with serve(tmp_path, {name: tiny.league_entry(tmp_path) for name in ("pond", "lake")}) as web:
        await web.until("10-06 10:00")
        for league in web.bot.leagues:
            await web.post(f"/leagues/{league}/teams/otters/reply", text=OFFER)
        shown = (await web.get("/queue")).tree.one(id="all-offers").one("input", name="cards")
        await web.say("foxes", "TRADES\nOffer to Moles: give Emmet Furness; get Kip Munro")
        await web.post("/queue", cards=shown.attributes["value"], verdict="approve")
        statuses = [[o.status for o in one.ledger.state.offers.values()] for one in web.bot.leagues.values()]
        assert statuses == [["forwarded", "queued"], ["forwarded"]]


async def test_every_verb_is_offered_with_all_its_arguments_to_those_who_may_use_it(web):
    for link in ("commissioner", "otters"):
        forms = (await web.get("/leagues/pond/commands", link)).tree.one(id="commands").all("form")
        offered = {
            form.attributes["action"].rpartition("/")[2]: [f.attributes["name"] for f in form.all(name=...)][
                2:
            ]
            for form in forms
        }
        usable = (verb for verb in VERBS.values() if link == "commissioner" or not verb.commissioners_only)
        assert offered == {
            verb.name: [parameter.name for parameter in verb.parameters]
            for verb in usable
            if applies(verb, in_study=False)
        }


async def test_next_takes_one_models_teams_in_a_row_across_leagues(tmp_path):
    seats = {"foxes": {"seat": "otters"}, "otters": {"seat": "another"}}
    leagues = {"pond": tiny.league_entry(tmp_path), "lake": tiny.league_entry(tmp_path, teams=seats)}
    async with serve(tmp_path, leagues) as web:
        path, visited = "", []
        for _ in range(4):
            path = (await web.request("GET", f"/desk/next?after={path}")).headers["Location"]
            visited.append(path.removeprefix("/leagues/").replace("/teams", ""))
        assert visited == ["pond/otters", "lake/foxes", "pond/herons", "lake/herons"]


async def test_news_of_an_offer_can_wait_for_the_lineups_so_next_passes_it_by(web):
    await web.command("next", team="otters")
    await web.say("otters", f"{BID}\n{LINEUP}")
    await web.say("wrens", "TRADES\nOffer to Otters: give Piet Wyatt; get Niall Odell")
    await web.decide("offer")
    desk = (await web.get("/desk")).tree
    assert "Can wait" in next(row.text for row in desk.all("tr") if "Otters" in row.text)
    assert words(desk.one(id="next")) == "Next: Herons N"


async def test_next_passes_by_a_team_that_is_played_by_api(web):
    backend = Backend(model="made-up", provider="openai")
    web.state.rules = web.state.rules.model_copy(update={"models": {"otters": backend}})
    desk = (await web.get("/desk")).tree
    assert "By API" in next(row.text for row in desk.all("tr") if "Otters" in row.text)
    assert words(desk.one(id="next")) == "Next: Herons N"


class Unreachable(BrowserChat, BrowserPlatform):
    down = False

    def chat(self, league):
        return self

    async def send(self, post):
        if self.down:
            raise ChatError("The channel was deleted. Make it again.", lasting=True, retry_after=600)
        return await super().send(post)

    async def catch_up(self):
        if self.down:
            raise ChatError("No connection.")


async def test_failures_are_on_the_desk_and_hold_up_no_other_league(tmp_path):
    chat = Unreachable()
    leagues = {"pond": tiny.league_entry(tmp_path), "lake": tiny.league_entry(tmp_path, snapshot="lost.json")}
    async with serve(tmp_path, leagues, platform_for=lambda league: chat) as web:
        await web.until("10-06 10:00")
        chat.down = True
        await web.say("otters", BID)
        await web.until("10-06 10:02")
        web.bot.leagues["pond"].fault = "The disk is full."

        desk = words((await web.get("/desk")).tree)
        for trouble in ("lost.json", "The disk is full.", "Make it again.", "1 post to team:otters not sent"):
            assert trouble in desk
        for path in ("/leagues/lake", "/leagues/pond"):
            seen = (await web.get(path, "observer")).html
            assert "Tell the commissioner" in seen
            assert "lost.json" not in seen
            assert "disk" not in seen


async def test_a_reply_given_while_the_chat_is_down_is_kept_with_its_time(tmp_path):
    chat = Unreachable()
    async with serve(
        tmp_path, {"pond": tiny.league_entry(tmp_path)}, platform_for=lambda league: chat
    ) as web:
        await web.until("10-07 11:59")
        chat.down = True
        web.bot.leagues["pond"].fell_behind()
        assert "stored with its time" in (await web.say("otters", BID, by="commissioner")).answer
        await web.until("10-07 12:01")
        chat.down = False
        await web.until("10-07 12:02")
        assert [claim.bid.amount for claim in web.state.week.claims] == [7]


def test_the_docs_list_every_route():
    page = (Path(__file__).parents[2] / "docs" / "desk.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`((?:GET|POST) /\S*)`", page)) == {f"{r.method} {r.path}" for r in ROUTES}
