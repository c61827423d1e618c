"""The tiny league at any address, and a week of it."""

from contextlib import asynccontextmanager

from storage.verify import verify
from tests.support import tiny
from tests.support.table import Table

BID = "BIDS\n1. $41 Basil Tarrant, drop Rhys Orwin\nWHY\nOrwin is fading."
LOSING_BID = "BIDS\n1. $37 Basil Tarrant, drop Emmet Furness"


def config_at(folder, address, league="pond", **keys):
    entry = tiny.league_entry(folder, **keys)
    return tiny.write_config(folder, {league: entry}, database=str(address), web={"port": 0})


@asynccontextmanager
async def table_at(folder, address, start="10-06 08:00", league="pond"):
    table = Table(config_at(folder, address, league), start, league)
    await table.up()
    try:
        yield table
    finally:
        await table.down()


async def place_bids(table):
    await table.say("otters", BID, "10-06 10:00:00.000001")
    await table.say("foxes", LOSING_BID)
    await table.command("pause\0", channel="queue")
    await table.service.remember("odd\0key", "odd\0\uffffvalue")


async def finish_the_week(table):
    await table.trade("otters", "give Pavel Ogden; get Viktor Hobart", "herons", "10-06 11:00")
    await table.decide("trade")
    await table.decide("waivers", "10-07 12:01")
    await table.say("wrens", "PREDICTIONS\nOtters over Herons, 62%, 44-40", "10-08 13:00")
    await table.until("10-13 07:00")


def verdict_of(database, league="pond"):
    with database.reading() as connection:
        return verify(connection, league)
