"""Adds a database of today's format to this folder: `python -m tests.releases.keep NAME`.

Run it for a release that changes the format. The files already here are never rewritten.
"""

import asyncio
import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from relay.summary import summary
from tests.fixtures.test_running import CARDS, study_config
from tests.support import tiny
from tests.support.model_fake import endpoint
from tests.support.table import Table


async def season(folder, api):
    keys = {"teams": {"wrens": api.seat()}, "playoffs": {"teams": 2}, "observers": "delayed"}
    table = Table(tiny.config(folder, **keys))
    await table.up()
    await table.say(
        "otters", "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin\n2. $1 Lowry, drop Odell", "10-06 10:00"
    )
    await table.say("otters", "I meant Hank Lowry.")
    await table.say(
        "moles", "LINEUP\nQB: Silas Hadley\nRB: Viktor Hobart\nWR: Ulric Hewitt\nFLEX: Tomas Harkin"
    )
    await table.command("move moles-1 herons wrong tab")
    await table.command("next otters")
    await table.trade("foxes", "give Fenn, Forde and $3; get Harkin", "herons")
    await table.say("herons", f"T{table.state.last_offer_number}: drop Wade Huxley")
    await table.command("extend bids +1h an outage")
    await table.decide("waivers", "10-07 14:00")
    await table.say("otters", "PREDICTIONS\nOtters over Herons, 62%, 44-40", "10-08 13:00")
    await table.decide("trade")
    await table.command("correct score moles 41 a stat correction", "10-13 10:00")
    await table.decide("correction")
    await table.command("approve waivers", "10-14 13:00")
    await table.command("approve waivers", "10-21 13:00")
    await table.until("10-27 07:00")
    return table


async def draft(folder):
    keys = {
        "snapshot": None,
        "teams": {"one": {}, "two": {"control": True}},
        "draft": {"starts": "2026-10-06 08:00"},
    }
    entry = tiny.league_entry(
        folder, roster={"slots": ["QB", "RB"], "size": 3}, calendar={"first_week": 5}, **keys
    )
    table = Table(tiny.write_config(folder, {"draft": entry}), league="draft")
    await table.up()
    await table.say("one", "DRAFT\n1. Basil Tarrant\n2. Edgar Jessop")
    await table.until("10-06 10:00")
    return table


async def study(folder):
    config = study_config(folder)
    league = config.leagues["pond"].model_copy(update={"id": "study"})
    table = Table(config.model_copy(update={"leagues": {"study": league}}), league="study")
    await table.up()
    await table.say("owls", CARDS, "10-09 11:00")
    await table.until("10-12 10:00")
    return table


async def play(folder):
    summaries = {}
    async with endpoint() as api:
        for league in (lambda: season(folder, api), lambda: draft(folder), lambda: study(folder)):
            table = await league()
            summaries[table.league] = summary(table.state)
            await table.down()
    return summaries


if __name__ == "__main__":
    kept = Path(__file__).with_name(sys.argv[1])
    with TemporaryDirectory() as scratch, Path(f"{kept}.json").open("x") as expected:
        json.dump(asyncio.run(play(Path(scratch))), expected, indent=1)
        Path(f"{kept}.sqlite.gz").write_bytes(gzip.compress(Path(scratch, "commish.db").read_bytes()))
