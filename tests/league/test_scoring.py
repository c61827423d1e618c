from relay.events import DutyMissed, FeedRead
from relay.figures import Figures
from tests.support import tiny


def record(table, team):
    return str(table.state.teams[team].record)


async def test_a_scored_week_moves_the_standings_and_equal_scores_tie(table):
    await table.until("10-13 09:00")
    assert [record(table, team) for team in ("otters", "herons", "foxes", "moles")] == [
        "5-0",
        "2-3",
        "1-3-1",
        "0-4-1",
    ]
    assert "Otters beat Herons, 44 to 40" in table.last("moles", "packet")
    assert "1 of 5 teams outscored the control" in table.last("league", "recap")


async def test_a_team_on_a_bye_has_no_result_and_owes_the_rest(open_table):
    table = await open_table(without=["moles"])
    await table.decide("waivers", "10-07 12:01")  # The control wants the players that the Moles would hold.
    await table.until("10-13 06:00")
    assert table.state.teams["foxes"].record == table.state.teams["foxes"].opening_record
    missed = [event.duty for event in table.events(DutyMissed) if event.team == "foxes"]
    assert [duty.kind for duty in missed] == ["bids", "lineup", "pick", "pick", "offer"]
    assert all("foxes" not in duty.about for duty in missed)


async def test_a_starter_without_points_scores_zero_and_the_commissioner_is_told_who(table):
    tiny.write_feed(table.folder / "feed", {"oakes": {"points": ""}})
    await table.until("10-13 06:00")
    assert table.state.week.scores["otters"] == 33
    assert "Otters: Liam Oakes" in table.last("queue", "alert")


async def test_missing_scores_leave_the_week_provisional_and_stop_nothing(table):
    tiny.write_feed(table.folder / "feed", {player["id"]: {"points": ""} for player in tiny.players()})
    await table.until("10-13 09:30")
    assert (table.state.week.number, record(table, "otters")) == (6, "4-0")
    assert len([alert for alert in table.posts("queue", "alert") if "provisional" in alert]) == 1
    tiny.write_feed(table.folder / "feed")
    await table.until("10-13 11:00")
    assert record(table, "otters") == "5-0"


async def test_a_broken_feed_alerts_once_and_the_last_snapshot_stands(table):
    (table.folder / "feed" / "weeks.csv").write_text("week,id,projected,points\n5,oakes,lots,")
    await table.until("10-08 12:00")
    [alert] = table.posts("queue", "alert")
    assert "weeks.csv, line 2" in alert
    assert table.state.week.entries["abacus"].lineups


async def test_a_changed_score_raises_a_card_for_three_days(table):
    await table.until("10-13 07:00")
    tiny.write_feed(table.folder / "feed", {"hadley": {"points": 15}})
    await table.until("10-14 07:00")
    assert "Herons: 2-3 becomes 3-2" in table.cards("correction")[0].opened.text
    assert record(table, "herons") == "2-3"
    await table.decide("correction")
    assert record(table, "herons") == "3-2"

    await table.until("10-16 07:00")
    tiny.write_feed(table.folder / "feed", {"hadley": {"points": 0}})
    await table.until("10-19 07:00")
    assert table.cards("correction") == []


async def test_every_read_is_snapshotted_and_none_before_the_games_holds_points(table):
    await table.until("10-13 06:00")
    reads = table.events(FeedRead)
    assert [Figures.model_validate_json(table.ledger.blob(read.figures)).has_points for read in reads] == [
        read.purpose == "points" for read in reads
    ]
    assert (
        table.ledger.blob(reads[0].sources["weeks.csv"]) == (table.folder / "feed" / "weeks.csv").read_bytes()
    )
