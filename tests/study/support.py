"""Studying the tiny league. Its players project 20.37, 17.37, 14.37, 11.37 and 8.37 by roster place."""

import asyncio

from bot.report.exporting import table_files
from bot.report.loading import read_study
from bot.report.site import Report
from tests.support import tiny
from tests.support.table import Table

WEEK_5_ENDS = "10-13 06:30"
OTTERS_USUAL = "LINEUP\nQB: Liam Oakes\nRB: Marco Oberon\nWR: Niall Odell\nFLEX: Pavel Ogden"
OTTERS_DARING = OTTERS_USUAL.replace("Pavel Ogden", "Rhys Orwin")


def whole_study(table):
    return read_study(table.database, table.config, [table.config.leagues[table.league]])


def studied(table):
    return whole_study(table).leagues[0]


def decision(league, name):
    return next(one for one in league.decisions if one.id == name)


def grades(league, column):
    return {one.id: getattr(one, column) for one in league.decisions}


def mistakes(league, team):
    return [(one.kind, one.detail) for one in league.mistakes if one.team == team]


def pages(study):
    report = Report(study)
    return {address: report.render(address).decode() for address in report.addresses}


def all_published(table):
    study = whole_study(table)
    return "\n".join([*pages(study).values(), *map(bytes.decode, table_files(study, "csv").values())])


def set_feed(table, **changes):
    tiny.write_feed(table.folder / "feed", changes)


def played(config, play):
    """What `play` returns for a fresh table, for fixtures that several tests share."""

    async def run():
        table = Table(config)
        table.folder = config.database.parent
        await table.up()
        try:
            return await play(table)
        finally:
            await table.down()

    return asyncio.run(run())


async def play_a_week(table, after_the_lock=None, **feed):
    """Every kind of weekly decision, by the Otters and by the control."""
    feed = {"tarrant": {"projected": 9, "owned": 55}, **feed}
    set_feed(table, **feed)
    await table.until("10-06 10:00")
    await table.command("next otters")
    why = "WHY\nRhys Orwin over Pavel Ogden: more targets.\nBasil Tarrant over Gus Kendrick: the starter."
    await table.say("otters", f"BIDS\n$12 Basil Tarrant, drop Pavel Ogden\n{OTTERS_DARING}\n{why}")
    await table.say("foxes", "BIDS\n$5 Basil Tarrant, drop Emmet Furness\n$2 Liam Oakes, drop Dario Forde")
    await table.say("moles", "TRADES\nOffer to Abacus: give Ivan Milner; get Vern Ashby")
    await table.decide("offer")
    await table.decide("trade")
    await table.trade("wrens", "give Piet Wyatt; get Ulric Hewitt", "herons")
    await table.decide("trade")
    await table.decide("waivers", "10-07 12:01")
    await table.say(
        "otters", "PREDICTIONS\nHerons over Otters, 80%, 50-30\nFoxes over Moles, 60%", "10-08 13:00"
    )
    await table.until("10-08 21:00")
    set_feed(table, **{**feed, **(after_the_lock or {})})
    await table.command("refresh")
    await table.until(WEEK_5_ENDS)
    return studied(table)
