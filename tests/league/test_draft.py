"""The draft in chat. The order is One, Two, then the control; each drafts a QB, an RB and one more."""

import pytest

from relay.channels import QUEUE
from relay.events import PlayerDrafted
from tests.support.table import COMMISSIONER
from tests.support.tiny import at


@pytest.fixture
def open_draft(open_table):
    async def start(**roster):
        return await open_table(
            start="10-04 11:00",
            snapshot=None,
            teams={"one": {"name": "Anvils"}, "two": {"name": "Bellows"}, "ctl": {"control": True}},
            roster={"slots": ["QB", "RB"], "size": 3, **roster},
            calendar={"first_week": 5},
            draft={"starts": "2026-10-04 12:00", "pick_minutes": 30},
        )

    return start


@pytest.fixture
async def draft(open_draft):
    table = await open_draft()
    await table.until("10-04 12:00")
    return table


def picks(table):
    return [f"{pick.team} {pick.player} {pick.how}" for pick in table.state.draft.picks]


async def test_a_queue_is_worked_through_without_asking_again(open_draft):
    table = await open_draft()
    await table.say(
        "two", "DRAFT\n1. Basil Tarrant\n2. Gus Kendrick\n3. Liam Oakes\n4. Kip Munro\n5. Edgar Jessop"
    )
    assert picks(table) == []
    await table.say("one", "I'll take Basil Tarrant.", "10-04 12:10")
    assert picks(table) == [
        "one tarrant own", "two kendrick own", "ctl oakes control", "ctl oberon control", "two munro own",
    ]  # fmt: skip
    assert table.posts("two", "draft") == []
    assert "Kendrick" not in table.posts("one", "draft")[0]


async def test_the_next_paste_holds_only_the_picks_since_the_last_turn(draft):
    await draft.command("next one")
    await draft.say("one", "Basil Tarrant")
    await draft.command("next two")
    await draft.say("two", "Gus Kendrick")
    paste = (await draft.command("next two")).text
    assert [line for line in paste.splitlines() if line.startswith("- Pick")] == [
        "- Pick 2, Bellows: Gus Kendrick (RB, DEN)",
        "- Pick 3, ctl: Liam Oakes (QB, DEN)",
        "- Pick 4, ctl: Marco Oberon (RB, DEN)",
    ]
    assert "DRAFT\n1. Player" in paste


async def test_a_team_out_of_time_gets_the_controls_pick_logged_as_such(draft):
    await draft.until("10-04 12:29:59")
    assert picks(draft) == []
    await draft.until("10-04 12:30")
    assert picks(draft) == ["one oakes clock"]
    assert "Time ran out" in draft.last("one")


async def test_an_outage_costs_one_pick_at_most_and_an_on_time_pick_none(draft):
    await draft.down()
    await draft.say("one", "Basil Tarrant", "10-04 12:20")
    await draft.until("10-04 18:00")
    await draft.up()
    assert picks(draft) == ["one tarrant own"]


async def test_on_time_queues_count_after_an_outage_that_outlasts_the_first_packet(draft):
    await draft.down()
    await draft.say("one", "Basil Tarrant", "10-04 12:10")
    await draft.say("two", "Gus Kendrick", "10-04 12:20")
    await draft.until("10-06 10:00")
    await draft.up()
    assert picks(draft)[:2] == ["one tarrant own", "two kendrick own"]
    assert (len(picks(draft)), draft.state.week.number) == (9, 5)


async def test_a_pick_that_is_gone_unclear_or_illegal_is_asked_about_never_replaced(draft):
    await draft.say("one", "DRAFT\n1. Cormac Yardley\n2. Desmond Ingram")
    assert "Drafted already: Cormac Yardley" in await draft.say("two", "Cormac Yardley")
    assert "Hank Lowry" in await draft.say("two", "DRAFT\n1. Lowry\n2. Basil Tarrant")
    assert picks(draft) == ["one yardley own"]
    await draft.say("two", "DRAFT\n1. Hank Lowry\n2. Basil Tarrant")
    assert draft.state.draft.clock.team == "one"  # A second receiver would leave it no QB or no RB.
    assert "to keep your roster legal: Desmond Ingram" in await draft.say("one", "Desmond Ingram")


async def test_position_limits_bind_queues_and_the_control(open_draft):
    table = await open_draft(limits={"RB": 1, "WR": 1})
    await table.say("one", "DRAFT\n1. Basil Tarrant\n2. Gus Kendrick\n3. Edgar Jessop\n4. Kip Munro")
    await table.until("10-06 09:00")
    assert table.roster("one") == ["tarrant", "jessop", "munro"]
    for team in table.state.teams.values():
        assert [table.state.players[player].positions for player in team.roster].count(("RB",)) == 1


async def test_the_commissioner_can_undo_a_pick(draft):
    await draft.say("two", "DRAFT\n1. Basil Tarrant\n2. Gus Kendrick")
    await draft.say("one", "Basil Tarrant")
    assert (await draft.command("undo 3 why not")).refused
    await draft.command("undo 1 pasted the wrong chat")
    assert (picks(draft), draft.roster("two")) == ([], [])
    await draft.say("one", "Edgar Jessop")
    assert picks(draft)[:2] == ["one jessop own", "two tarrant own"]
    assert len(draft.events(PlayerDrafted)) > len(picks(draft))


async def test_a_pause_stops_the_pick_clock(draft):
    await draft.command("pause dinner", "10-04 12:25")
    await draft.command("resume back", "10-04 20:00")
    await draft.until("10-04 20:29")
    assert picks(draft) == []


async def test_a_pause_sent_in_an_outage_stops_the_pick_clock(draft):
    await draft.down()
    await draft.until("10-04 12:25")
    await draft.chat.order(QUEUE, COMMISSIONER, "pause dinner")
    await draft.until("10-04 20:00")
    await draft.up()
    assert (picks(draft), draft.state.paused_since) == ([], at("10-04 12:25"))


async def test_the_draft_is_completed_by_the_first_packet(draft):
    await draft.command("extend packet 2026-10-04 12:40 an early start")
    await draft.until("10-04 12:40")
    assert [len(team.roster) for team in draft.state.teams.values()] == [3, 3, 3]
    assert draft.state.week.number == 5
    assert (await draft.command("undo 1 too late")).refused
