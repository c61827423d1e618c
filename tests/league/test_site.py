"""A league that lives on a league site: the entry sheet, the drift check, and the site's scores."""

from dataclasses import replace

import pytest

from bot import wiring
from bot.config.feed import FeedConfig
from bot.feeds.csv_folder import CsvFeed
from relay.figures import SiteLeague
from tests.support import tiny


class Site:
    """The CSV feed, with a site beside it that the test edits by hand."""

    def __init__(self, folder):
        self.feed, self.scores = CsvFeed(folder), {}
        self.rosters = {team["id"]: team["roster"] for team in tiny.snapshot()["teams"]}
        self.budgets = dict.fromkeys(self.rosters, 100)

    def fetch(self, week, purpose="projections"):
        scores = self.scores if purpose == "points" else {}
        return replace(
            self.feed.fetch(week), site=SiteLeague(rosters=self.rosters, budgets=self.budgets, scores=scores)
        )


@pytest.fixture
def open_site(open_table, monkeypatch):
    async def start(**keys):
        sites = []
        monkeypatch.setattr(FeedConfig, "has_site", True)
        monkeypatch.setattr(
            wiring, "feed_of", lambda config, *_: sites.append(Site(config.feed.csv)) or sites[-1]
        )
        teams = {team: {"espn_id": number} for number, team in enumerate(tiny.ROSTERS, start=1)}
        table = await open_table(teams=teams, **keys)
        await table.until("10-06 10:00")
        return table, sites[-1]

    return start


def sheet(table):
    return [entry.text.replace(", DEN", "") for entry in table.state.sheet.values()]


async def test_the_sheet_lists_only_what_must_be_keyed_in_and_makes_room_first(open_site):
    table, _ = await open_site()
    await table.trade("otters", "give Oberon, Orwin; get Harkin", "herons")
    await table.say("herons", "T1: drop Wade Huxley")
    await table.decide("trade")
    await table.say(
        "foxes", "BIDS\n1. $7 Basil Tarrant, drop Emmet Furness\nIf I get Tarrant, start him over Forde"
    )
    await table.say("moles", "BIDS\n1. $2 Basil Tarrant, drop Kip Munro")
    await table.decide("waivers", "10-07 12:01")
    await table.until("10-08 12:00")
    assert sheet(table) == [
        "Herons: drop Wade Huxley (WR)",
        "Trade T1: Otters sends Marco Oberon (RB) and Rhys Orwin (WR); Herons sends Tomas Harkin (RB)",
        "Foxes: drop Emmet Furness (WR), then add Basil Tarrant (RB) for $7",
        "Foxes, lineup: bench Dario Forde; Basil Tarrant to FLEX",
    ]
    assert "E3. Foxes: drop" in table.told("queue")
    assert table.cards("correction") == []  # What is still on the sheet is no drift.
    await table.command("tick E4")
    assert "E4" not in (await table.command("sheet")).text


async def test_an_entry_that_the_site_shows_is_ticked_by_itself(open_site):
    table, site = await open_site()
    await table.say("foxes", "BIDS\n1. $7 Basil Tarrant, drop Emmet Furness")
    await table.decide("waivers", "10-07 12:01")
    site.rosters["foxes"][-1] = "tarrant"
    await table.command("refresh")
    assert len(sheet(table)) == 1
    site.budgets["foxes"] = 93
    await table.command("refresh")
    assert (sheet(table), table.cards("correction")) == ([], [])


async def test_each_difference_raises_one_card_and_approval_follows_the_site(open_site):
    table, site = await open_site()
    site.rosters["foxes"][-1], site.budgets["moles"] = "tarrant", 80
    await table.command("refresh")
    await table.command("refresh")
    assert len(table.cards("correction")) == 3
    await table.decide("correction")
    assert (table.roster("foxes"), table.budget("moles"), sheet(table)) == (site.rosters["foxes"], 80, [])


async def test_a_rejected_difference_is_not_raised_again_and_a_mended_one_is_closed(open_site):
    table, site = await open_site()
    site.budgets["moles"] = 80
    await table.command("refresh")
    await table.decide("correction", approve=False)
    site.budgets["wrens"] = 1
    await table.command("refresh")
    assert ["Wrens" in card.opened.text for card in table.cards("correction")] == [True]
    site.budgets["wrens"] = 100
    await table.command("refresh")
    assert table.cards("correction") == []


async def test_a_score_that_differs_is_a_card_unless_the_site_is_the_authority(open_site):
    table, site = await open_site()
    site.scores = {"otters": 44, "herons": 50.5}
    await table.until("10-13 07:00")
    assert table.state.week.scores["herons"] == 40
    assert ["Herons scored 50.5" in card.opened.text for card in table.cards("correction")] == [True]

    table, site = await open_site(authority="espn")
    await table.until("10-13 06:30")
    assert table.state.week.provisional
    site.scores = {"otters": 44, "herons": 50.5}
    await table.until("10-13 07:00")
    assert (str(table.state.teams["herons"].record), table.cards("correction")) == ("3-2", [])
