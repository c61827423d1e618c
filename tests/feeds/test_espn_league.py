"""A league imported from ESPN, run by the real service."""

import logging

import pytest
import yaml

from bot.config.load import load_config
from relay.events import FeedFailed, FeedRead
from storage import blobs, schema
from tests.support.espn_fake import LEAGUE, S2, SEASON, SWID, FakeEspn, Reply, fixture
from tests.support.table import Table


def edit_config(table, **keys):
    path = table.config.database.with_suffix(".yaml")
    written = yaml.safe_load(path.read_text())
    written["leagues"]["football"] |= keys
    path.write_text(yaml.safe_dump(written))
    table.config = load_config(path)


@pytest.fixture
async def table(espn, cookies, commish, tmp_path):
    options = ("--espn", LEAGUE, "--sport", "nfl", "--season", SEASON, "--base-url", espn.url)
    assert commish("import", *options, "--control", "abacus")[0] == 0
    table = Table(load_config(tmp_path / "config.yaml"), league="football")
    await table.up()
    yield table
    table.assert_sound()
    await table.down()


def all_that_is_kept(table):
    with table.database.reading() as connection:
        names = connection.scalars(schema.blobs.select().with_only_columns(schema.blobs.c.digest)).all()
        kept = [blobs.get(connection, name) for name in names]
    return b"".join([*kept, *(path.read_bytes() for path in table.config.database.parent.iterdir())]).lower()


async def test_a_401_at_the_lock_alerts_keeps_the_last_snapshot_and_shows_no_cookie(table, espn, caplog):
    caplog.set_level(logging.DEBUG)
    await table.until("10-08 11:00")
    standing = table.state.snapshot_before(5, table.clock.now())
    espn.meddle = lambda request: Reply(401, request.headers["cookie"].encode())
    await table.until("10-08 12:01")

    [alert] = table.posts("queue", "alert")
    assert "the last snapshot stands" in alert
    assert "refused the cookies" in alert
    assert table.state.snapshot_before(5, table.clock.now()) == standing
    assert None not in table.state.week.lineups["abacus"]
    for secret in (S2, SWID.strip("{}")):
        assert secret.lower().encode() not in all_that_is_kept(table) + caplog.text.lower().encode()
    assert {S2, SWID} <= set(table.config.secrets())


async def test_a_moved_host_leaves_the_week_provisional_until_the_base_url_is_set(table, espn):
    await table.until("10-13 05:50")
    moved = FakeEspn()
    moved.finish(5)
    espn.meddle = lambda request: Reply(301, headers={"Location": moved.url})
    try:
        await table.until("10-13 06:01")
        assert "`base_url`" in table.told("queue")
        assert (table.state.weeks[5].provisional, table.state.weeks[5].scores) == (True, {})
        assert (len(table.events(FeedFailed)), moved.requests) == (1, [])

        await table.down()
        edit_config(table, feed={"espn": moved.keys(league=LEAGUE)})
        await table.up()
        await table.until("10-13 06:10")
    finally:
        moved.close()
    assert table.state.weeks[5].scores["otters"] == 40
    assert "feed" not in table.state.alerts
    assert set(table.events(FeedRead)[-1].sources) == {"schedule.json", "league.json", "players-0.json"}


async def test_with_espn_as_the_authority_its_scores_are_the_final_ones(table, espn):
    await table.down()
    edit_config(table, authority="espn")
    await table.up()
    espn.finish(5)
    espn.league["schedule"] = [fixture(5, home, home + 1, (41.5, 42), "AWAY") for home in (1, 3, 5)]
    await table.until("10-13 06:01")
    assert (table.state.weeks[5].scores["otters"], table.state.teams["herons"].record.wins) == (41.5, 3)
