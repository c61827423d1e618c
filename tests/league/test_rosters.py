"""`lock: game`, injured reserve, position limits and custom slots."""

import pytest

from tests.support import tiny

RESERVE = {"injured_reserve": 1}


def lineup(*players):
    return "LINEUP\n" + "\n".join(
        f"{slot}: {player}" for slot, player in zip(tiny.SLOTS, players, strict=True)
    )


def early_game(table, kickoff, players):
    """These players are with SEA, who kick off first. DEN, who have all others, play on Sunday."""
    path = table.folder / "feed" / "players.csv"
    rows = [
        row.replace("DEN", "SEA") if row.split(",")[0] in players else row
        for row in path.read_text().splitlines()
    ]
    path.write_text("\n".join(rows))
    games = f"week,start_utc,home,away\n5,{kickoff},SEA,MIA\n5,2026-10-11T17:00:00Z,DEN,BUF"
    (table.folder / "feed" / "schedule.csv").write_text(games)


@pytest.fixture
async def by_game(open_table):
    """A Los Angeles league. Oberon and Orwin kick off on Thursday at 20:15 Eastern."""
    calendar = {"timezone": "America/Los_Angeles", "predictions": "Thu 17:00"}
    table = await open_table(rules={"lock": "game"}, calendar=calendar)
    early_game(table, "2026-10-09T00:15:00Z", {"oberon", "orwin"})
    return table


async def test_a_change_after_kickoff_is_late_in_any_zone(by_game):
    receipt = await by_game.say("otters", lineup("Oakes", "Oberon", "Odell", "Orwin"), "10-08 20:16")
    assert "Too late to move Rhys Orwin" in receipt
    assert by_game.state.week.lineups["otters"] == ("oakes", "oberon", "odell", "ogden")


async def test_a_change_after_publication_scores_stays_private_and_leaves_the_record(by_game):
    await by_game.until("10-08 20:14")
    heard = by_game.told("herons") + by_game.told("league")
    await by_game.say("otters", lineup("Oakes", "Oberon", "Odell", "Orwin"))
    assert by_game.told("herons") + by_game.told("league") == heard
    assert "Not counted" not in await by_game.say(
        "otters", lineup("Oakes", "Oberon", "Ogden", "Orwin"), "10-10 10:00"
    )
    await by_game.until("10-13 09:00")
    week = by_game.state.weeks[5]
    assert week.published["otters"] == ("oakes", "oberon", "odell", "ogden")
    assert (week.lineups["otters"], week.scores["otters"]) == (("oakes", "oberon", None, "orwin"), 33)


async def test_the_control_leaves_locked_players_where_they_are(open_table):
    table = await open_table(
        rules={"lock": "game"}, calendar={"lineups": "Sat 12:00", "predictions": "Sat 20:00"}
    )
    early_game(table, "2026-10-09T00:15:00Z", {"ames"})
    weeks = table.folder / "feed" / "weeks.csv"
    weeks.write_text(weeks.read_text().replace("5,ashby,8.37", "5,ashby,30"))
    await table.until("10-10 12:00")
    assert table.state.week.lineups["abacus"] == ("abbot", "acker", "ashby", "ames")


async def test_without_game_times_everyone_locks_at_the_deadline(open_table):
    table = await open_table(rules={"lock": "game"})
    assert "Too late" in await table.say("otters", lineup("Oakes", "Oberon", "Odell", "Orwin"), "10-08 12:00")


async def name_for_reserve(table, name, when):
    return await table.say("otters", f"LINEUP\nIR: {name}", when)


async def test_a_player_on_injured_reserve_frees_a_place_for_the_run(open_table):
    table = await open_table(roster=RESERVE)
    tiny.write_feed(table.folder / "feed", {"orwin": {"status": "ir"}})
    assert "Named for injured reserve" in await name_for_reserve(table, "Rhys Orwin", "10-06 10:00")
    await table.say("otters", "BIDS\n1. $1 Basil Tarrant")
    await table.decide("waivers", "10-07 12:01")
    assert (len(table.roster("otters")), table.state.teams["otters"].reserve) == (6, ["orwin"])

    await table.say("otters", lineup("Oakes", "Oberon", "Odell", "Orwin"))
    await table.until("10-08 12:00")
    assert table.state.week.lineups["otters"][-1] is None  # There was no room to bring him back.

    await table.say("otters", "BIDS\n1. $0 Rhys Orwin, drop Pavel Ogden", "10-13 10:00")
    await table.decide("waivers", "10-14 12:01")
    assert (len(table.roster("otters")), table.state.teams["otters"].reserve) == (5, [])


async def test_a_healthy_player_is_refused_only_at_the_deadline(open_table):
    receipts = []
    for status in ("ir", "active"):
        table = await open_table(roster=RESERVE)
        tiny.write_feed(table.folder / "feed", {"orwin": {"status": status}})
        receipts.append(await name_for_reserve(table, "Rhys Orwin", "10-06 10:00"))
    assert receipts[0] == receipts[1]
    await table.until("10-07 12:00")
    assert "Not placed on it: Rhys Orwin" in table.last("otters")


async def test_starting_a_player_brings_him_back_where_there_is_room(open_table):
    table = await open_table(roster=RESERVE)
    tiny.write_feed(table.folder / "feed", {"orwin": {"status": "out"}})
    await name_for_reserve(table, "Rhys Orwin", "10-06 10:00")
    await table.say("otters", lineup("Oakes", "Oberon", "Odell", "Orwin"), "10-13 10:00")
    await table.until("10-15 12:00")
    assert (table.state.week.lineups["otters"][-1], table.state.teams["otters"].reserve) == ("orwin", [])


async def test_position_limits_bind_bids_and_trades(open_table):
    table = await open_table(roster={"limits": {"RB": 2}})
    assert "limit on RB" in await table.say(
        "otters", "BIDS\n1. $1 Basil Tarrant, drop Rhys Orwin", "10-06 10:00"
    )
    await table.trade("herons", "give Tomas Harkin; get Emmet Furness", "foxes")
    await table.say("foxes", "T1: drop Caleb Finch")
    assert table.cards("trade") == []
    await table.say("foxes", "T1: drop Dario Forde")
    await table.decide("trade")
    await table.decide("waivers", "10-07 12:01")
    assert "position limit" in table.last("otters", "waivers")
    assert sorted(table.roster("foxes")) == ["falkner", "fenn", "finch", "harkin"]


async def test_the_control_keeps_within_position_limits(open_table):
    table = await open_table(roster={"limits": {"RB": 2}})
    tiny.write_feed(table.folder / "feed", {"tarrant": {"projected": 12, "owned": 70}})
    await table.until("10-07 12:00")
    assert [(claim.bid.add, claim.bid.drop) for claim in table.state.week.claims] == [("tarrant", "ames")]


async def test_a_custom_slot_takes_what_the_config_says(open_table):
    table = await open_table(roster={"slots": ["QB", "SUPERFLEX"], "flex": {"SUPERFLEX": ["QB", "RB", "WR"]}})
    await table.say(
        "otters",
        "BIDS\n1. $1 Edgar Jessop, drop Rhys Orwin\nLINEUP\nQB: Oakes\nSUPERFLEX: Edgar Jessop",
        "10-06 10:00",
    )
    await table.decide("waivers", "10-07 12:01")
    await table.until("10-08 12:00")
    assert table.state.week.lineups["otters"] == ("oakes", "jessop")
