from dataclasses import replace

from bot.chat.builtin import BuiltinChat
from bot.demo.managers import SCRIPTS, Manager
from bot.demo.setting import LEAGUE, prepare
from bot.service.clock import SimulatedClock
from relay.events import PasteHandedOver
from relay.rules import duties
from relay.viewing import team_view
from tests.support.table import OBSERVER, Table, operator


async def test_the_paste_holds_what_is_new_in_order_and_is_logged_to_the_letter(table):
    await table.command("next herons")
    await table.say(
        "herons",
        "BIDS\n1. $1 Basil Tarrant, drop Wade Huxley\nTRADES\nOffer to Foxes: give Hadley; get Falkner",
    )
    await table.say("otters", "TRADES\nOffer to Herons: give Liam Oakes; get Tomas Harkin")
    await table.decide("offer")
    await table.decide("waivers", "10-07 12:01")
    paste = (await table.command("next", "10-08 12:01", by=operator("herons"))).text

    headings = [line for line in paste.splitlines() if line.startswith("## ")]
    assert headings == ["## Offer T2 from Otters", "## Waiver results, week 5", "## Lineups, week 5"]
    form = paste[paste.index("Reply in one message") :]
    assert [word for word in ("BIDS", "LINEUP", "Offer to", "T2: accept", "PREDICTIONS") if word in form] == [
        "T2: accept",
        "PREDICTIONS",
    ]
    assert table.ledger.text(table.events(PasteHandedOver)[-1].text) == paste


async def test_a_paste_is_handed_over_once_and_can_be_shown_again(table):
    first = await table.command("next otters")
    assert (await table.command("next otters")).refused
    assert (await table.command("next again otters")).text == first.text
    assert len(table.events(PasteHandedOver)) == 1


async def test_an_observer_cannot_take_a_paste(table):
    assert (await table.command("next otters", by=OBSERVER)).refused


async def test_a_question_is_in_the_paste_until_it_is_answered(table):
    await table.command("next otters")
    await table.command("next herons")
    await table.say("otters", "BIDS\n1. $9 Lowry, drop Rhys Orwin")
    await table.say("herons", "BIDS\n1. $9 Lowry, drop Wade Huxley")
    await table.say("herons", "I meant Ike Lowry.")
    assert "Hank Lowry" in (await table.command("next otters")).text
    assert (await table.command("next herons")).refused


async def test_a_new_packet_outdates_one_that_was_never_relayed(table):
    paste = (await table.command("next otters", "10-13 10:00")).text
    assert [line for line in paste.splitlines() if line.startswith("## ")] == [
        "## Brief for Otters",
        "## Week 6 packet for Otters",
    ]


async def test_an_ordinary_week_takes_44_pastes_and_at_most_4_approvals(tmp_path):
    setting = prepare(tmp_path, "nfl", None, weeks=2, seed=1)
    table, pastes, approvals = Table(setting.config, league=LEAGUE), 0, 0
    times = setting.config.leagues[LEAGUE].calendar.times(1)
    table.clock = SimulatedClock(times["packet"])
    table.chat = BuiltinChat(table.clock.now)
    await table.up()  # The draft's time has passed, so it is made by rank.

    async def relay_round():
        count = 0
        for script in (replace(script, forgets=0) for script in SCRIPTS):
            count += not (await table.command(f"next {script.id}")).refused
            view = team_view(table.state, script.id)
            await table.say(script.id, Manager(script, view, view.league.week, setting.season, 1).reply())
            count += 1
        return count

    async def approve(cards):
        return not (await table.command(f"approve {cards}")).refused

    pastes += await relay_round()
    assert {offer.proposer for offer in table.state.offers.values()} == {script.id for script in SCRIPTS}
    approvals += await approve("offers")
    await table.until(times["bids"])
    approvals += await approve("waivers")
    await table.until(times["lineups"])
    pastes += await relay_round()
    approvals += await approve("trades")
    await table.until(times["final"])

    state = table.state
    assert (pastes, approvals) == (44, 3)
    assert not state.waiting
    assert "executed" in table.statuses()
    assert [duty for team in state.teams for duty in duties.undelivered(state, state.week, team)] == []
    await table.down()
