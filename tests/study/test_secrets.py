"""Nothing that is still secret is published, and no team can fetch the report."""

from tests.study.support import OTTERS_USUAL, WEEK_5_ENDS, all_published, studied
from tests.support import tiny
from tests.support.rigs.browser import served

BID = "BIDS\n$37 Basil Tarrant, drop Rhys Orwin"


async def test_an_open_offer_is_withheld_with_every_text_that_may_repeat_it(table):
    await table.say(
        "otters", f'{OTTERS_USUAL}\nTRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley\nPitch: "Zebra"'
    )
    await table.decide("offer")
    await table.command("next herons")
    await table.say("herons", "No bids")
    await table.say("foxes", "No bids. Giraffe.")
    await table.until("10-13 10:00")
    published = all_published(table)
    assert "Giraffe" in published
    assert [word for word in ("Zebra", "T1 ", "T1-", "T1.", "give Rhys") if word in published] == []

    await table.say("herons", "T1: decline")
    assert "Zebra" in all_published(table)


def sealed_bids_in(published):
    return [bid for bid in ("$37", "$41") if bid in published]


async def test_bids_for_the_running_week_are_withheld_even_if_sent_too_early(table):
    await table.say("otters", BID, WEEK_5_ENDS)
    assert table.state.replies["otters-1"].received.week == 5
    await table.say("herons", "BIDS\n$41 Gus Kendrick, drop Wade Huxley", "10-13 10:00")
    assert sealed_bids_in(all_published(table)) == []
    await table.decide("waivers", "10-14 12:01")
    await table.until("10-20 06:30")
    assert sealed_bids_in(all_published(table)) == ["$37", "$41"]


async def test_before_a_week_has_finished_there_is_nothing_but_a_front_page(table):
    await table.say("otters", BID)
    assert studied(table).decisions == []
    published = all_published(table)
    assert ("Too early to say" in published, "$37" in published) == (True, False)


async def test_the_served_report_follows_the_log_and_the_visitors_links(tmp_path):
    leagues = {"pond": tiny.league_entry(tmp_path), "lake": tiny.league_entry(tmp_path, name="Lake")}
    async with served(tiny.write_config(tmp_path, leagues, web={"port": 0})) as web:
        web.site.links.add("observer", "Lakeside", "lake")

        async def status(path, by="commissioner", **how):
            return (await web.request("GET", f"/report/{path}", by, **how)).status

        assert await status("leagues/pond/weeks/5.html") == 404
        await web.until(WEEK_5_ENDS)
        assert await status("leagues/pond/weeks/5.html") == 200
        assert await status("leagues/pond/weeks/5.html", "lakeside") == 404
        assert await status("leagues/lake/weeks/5.html", "lakeside") == 200
        assert await status("style.css", "lakeside") == 200

        observer, team = await web.cookie("observer"), await web.cookie("pond/otters")
        assert await status("", None, headers={"Cookie": observer}) == 200
        assert await status("", None, headers={"Cookie": f"{observer}.{team.partition('=')[2]}"}) == 403
