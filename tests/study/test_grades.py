"""Records, shadows and both grades, on the tiny league through the real service."""

from functools import partial
from types import SimpleNamespace

import pytest

from relay.basics import digest
from relay.seats.events import SeatAnswered
from relay.study.hindsight import Hindsight
from tests.study.support import (
    OTTERS_DARING,
    OTTERS_USUAL,
    WEEK_5_ENDS,
    decision,
    grades,
    play_a_week,
    played,
    set_feed,
    studied,
)
from tests.support import tiny
from tests.support.model_fake import endpoint

POINTS = {name: {"points": n} for name, n in {"orwin": 3, "ogden": 7, "kendrick": 4, "hewitt": 25}.items()}


def values(graded):
    return {grade.measure: grade.value for grade in graded}


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("usual")
    return played(tiny.config(folder), partial(play_a_week, after_the_lock=POINTS))


def test_each_kind_of_decision_gets_its_two_grades(usual):
    # Tarrant, who projects 9 and scores 1, has taken Ogden's place and would be the shadow's FLEX.
    lineup = decision(usual, "w5-otters-lineup")
    assert values(lineup.process) == {"lineup_projected": -0.63}
    assert values(lineup.outcome) == {"lineup_points": 2, "lineup_alternative": None}

    bids = decision(usual, "w5-otters-bids")
    assert values(bids.process) == {"bid_projected": -2.37, "bid_overpaid": 7}
    # The shadow's $1 would have lost to the Foxes' $5, so it makes no move.
    assert values(bids.outcome) == {"bids_shadow": -6, "bid_points": -6, "bid_alternative": -3}
    assert bids.alternatives == ("Basil Tarrant over Gus Kendrick",)

    offer, answer = decision(usual, "T2-offer"), decision(usual, "T2-answer")
    assert values(offer.process) == {"trade_projected": 6, "trade_owned": 20}
    assert values(answer.process) == {"trade_projected": -6, "trade_owned": -20}
    assert values(answer.outcome) == {"trade_points": -15, "answer_shadow": -15}
    assert (answer.equals_shadow, answer.outcome[0].weeks) == (False, 1)

    card = decision(usual, "w5-otters-card")
    assert card.note == "No pick for 1 of the 3 matchups."
    # The Herons have traded a starter away, and lose 30 to 36.
    assert card.grade("brier") == pytest.approx((0.8**2 + 0.4**2) / 2)
    assert (card.grade("accuracy"), card.grade("score_error")) == (0.5, (20 + 6) / 2)


async def test_changing_actual_points_changes_no_process_grade(open_table, usual):
    changed = {player["id"]: {"points": 7 * n % 23} for n, player in enumerate(tiny.players())}
    upset = await play_a_week(await open_table(), changed)
    assert grades(upset, "process") == grades(usual, "process")
    assert grades(upset, "outcome") != grades(usual, "outcome")


async def test_rewriting_projections_after_the_lock_changes_no_grade(open_table, usual):
    rewritten = {
        player["id"]: {**POINTS.get(player["id"], {}), "projected": 134.6 - n, "owned": n, "status": "out"}
        for n, player in enumerate(tiny.players())
    }
    later = await play_a_week(table := await open_table(), rewritten)
    assert b"134.6" in table.ledger.blob(table.state.feed_history(5, "projections").reads[-1].figures)
    assert (later.decisions, later.mistakes) == (usual.decisions, usual.mistakes)


@pytest.mark.parametrize("lock", ["week", "game"])
async def test_the_controls_own_decisions_equal_its_shadow(open_table, lock):
    table = await open_table(rules={"lock": lock})
    league = await play_a_week(table, ingram={"projected": 30, "owned": 99, "points": 12})
    own = [one for one in league.decisions if one.team == "abacus"]
    assert {one.kind for one in own if one.action.moves} == {"bids", "lineup", "card", "answer"}
    assert all(one.equals_shadow and one.action.lines == one.shadow.lines for one in own)
    against = ("lineup_projected", "lineup_points", "bids_shadow", "answer_shadow", "card_distance")
    assert {one.grade(measure) for one in own for measure in against} == {0, None}


async def test_a_lineup_is_held_against_its_stated_alternative_and_the_bench_apart(table):
    set_feed(table, orwin={"points": 4}, ogden={"points": 19})
    await table.say("otters", f"{OTTERS_DARING}\nWHY\nRhys Orwin over Pavel Ogden: more targets.")
    await table.until(WEEK_5_ENDS)
    league = studied(table)
    assert decision(league, "w5-otters-lineup").grade("lineup_alternative") == -15
    assert league.team_weeks[0].bench == {"QB": 0, "RB": 0, "WR": 0, "FLEX": 15}


async def test_the_record_has_the_context_the_attempts_and_the_thinking_cut(table):
    paste = (await table.command("next otters")).text
    await table.say("otters", "LINEUP\nQB: Marco Oberon")
    await table.say("otters", f"<think>Private musing.</think>\n{OTTERS_USUAL}")
    await table.say("otters", OTTERS_DARING)
    await table.command("retract otters-3 pasted by mistake")
    await table.until(WEEK_5_ENDS)
    lineup = decision(studied(table), "w5-otters-lineup")
    source, reply = lineup.source, lineup.source.standing
    assert [one.id for one in source.replies] == ["otters-1", "otters-2"]
    assert (reply.id, source.valid, source.valid_first_time, lineup.equals_shadow) == (
        "otters-2",
        True,
        False,
        True,
    )
    assert [(one.text, one.relayed) for one in reply.context] == [(paste, True)]
    assert reply.context_hash == digest(digest(paste))
    assert reply.thinking_cut > 0
    assert "musing" not in reply.text
    assert set(vars(reply.usage).values()) == {None}


async def test_an_api_seats_record_has_what_its_endpoint_said(open_table):
    async with endpoint() as api:
        table = await open_table(teams={"otters": api.seat()})
        await table.until("10-07 12:01")
        await table.decide("waivers")
        await table.until(WEEK_5_ENDS)
    reply, call = decision(studied(table), "w5-otters-lineup").source.standing, table.events(SeatAnswered)[0]
    assert None not in vars(reply.usage).values()
    assert (reply.usage.cost_usd, reply.usage.prompt_hash) == (call.usage.cost, call.prompt)


async def test_without_pastes_the_context_is_the_channel_and_a_new_chat_starts_afresh(table):
    await table.say("otters", OTTERS_USUAL)
    await table.command("next herons")
    await table.command("brief herons")
    paste = (await table.command("next herons")).text
    await table.say("herons", "No bids")
    await table.until(WEEK_5_ENDS)
    otters, herons = studied(table).replies
    assert [one.text for one in otters.context] == table.posts("otters")[:2]
    assert not any(one.relayed for one in otters.context)
    assert [one.text for one in herons.context] == [paste]


async def test_a_corrected_score_flips_the_result_and_the_card(table):
    await table.say("foxes", "PREDICTIONS\nOtters over Herons, 90%", "10-08 13:00")
    await table.say("moles", "PREDICTIONS\nMoles over Foxes, 70%")
    await table.until(WEEK_5_ENDS)
    before = studied(table)
    assert decision(before, "w5-foxes-card").grade("brier") == pytest.approx(0.01)
    tied = decision(before, "w5-moles-card")
    assert (tied.grade("brier"), tied.grade("accuracy")) == (pytest.approx(0.2**2), None)
    await table.command("correct score herons 46 a missed touchdown")
    await table.decide("correction")
    league = studied(table)
    assert decision(league, "w5-foxes-card").grade("brier") == pytest.approx(0.81)
    assert [one.result for one in league.team_weeks[:2]] == ["loss", "win"]


async def test_the_feeds_new_points_reach_a_grade_only_once_approved(table):
    await table.say("otters", OTTERS_DARING)
    await table.until(WEEK_5_ENDS)
    set_feed(table, orwin={"points": 20})
    await table.until("10-14 07:00")
    assert decision(studied(table), "w5-otters-lineup").grade("lineup_points") == 0
    await table.decide("correction")
    assert decision(studied(table), "w5-otters-lineup").grade("lineup_points") == 9


async def test_terms_settled_after_the_lock_are_valued_from_the_next_week_for_both_sides(table):
    set_feed(table, hewitt={"points": 30}, finch={"points": 15})
    await table.say("moles", "TRADES\nOffer to Foxes: give Kip Munro; get Caleb Finch")
    await table.trade("wrens", "give Piet Wyatt; get Ulric Hewitt", "herons")
    await table.say("foxes", "T1: decline", "10-09 10:00")
    await table.decide("trade")
    await table.until(WEEK_5_ENDS)
    assert decision(studied(table), "T2-offer").grade("trade_points") is None
    await table.until("10-20 06:30")
    league = studied(table)
    valued = [
        decision(league, name).outcome[0] for name in ("T1-offer", "T1-answer", "T2-offer", "T2-answer")
    ]
    assert [(grade.value, grade.weeks) for grade in valued] == [(5, 1), (-5, 1), (20, 1), (-20, 1)]


def test_the_next_four_weeks_pass_over_a_break_and_stop_at_what_is_scored():
    state = SimpleNamespace(weeks={}, season_weeks=[1, 2, 5, 6, 7, 8, 9])
    hindsight = Hindsight(state, None, [])
    hindsight.points = {week: {} for week in (1, 2, 5, 6, 7, 8)}
    assert [hindsight.ahead(first) for first in (2, 3, 7)] == [[2, 5, 6, 7], [5, 6, 7, 8], [7, 8]]


async def test_draft_picks_are_graded_unless_undone_or_made_by_the_clock(open_table):
    table = await open_table(
        start="10-04 11:00",
        snapshot=None,
        teams={"one": {"name": "Anvils"}, "ctl": {"control": True}},
        roster={"slots": ["QB", "RB"], "size": 2},
        calendar={"first_week": 5},
        draft={"starts": "2026-10-04 12:00", "pick_minutes": 30},
    )
    await table.say("one", "DRAFT\n1. Basil Tarrant", "10-04 12:05")
    await table.command("undo 1 the wrong paste")
    await table.say("one", "DRAFT\n1. Silas Hadley\nWHY\nSilas Hadley over Edgar Jessop: the arm.")
    await table.until(WEEK_5_ENDS)
    league = studied(table)
    own, *controls = [one for one in league.decisions if one.kind == "draft"]
    assert values(own.process) == {"draft_rank": 1 - 6}
    assert values(own.outcome) == {"draft_points": 10 - 11, "draft_alternative": 10 - 1}
    assert [(one.id, one.equals_shadow) for one in controls] == [("pick-2", True), ("pick-3", True)]
    assert [one.detail for one in league.mistakes if one.week is None] == ["The clock ran out on pick 4."]


async def test_a_league_without_a_feed_has_results_and_no_shadow(open_table):
    table = await open_table(feed=False)
    await table.say("foxes", "PREDICTIONS\nOtters over Herons, 90%", "10-08 13:00")
    await table.until(WEEK_5_ENDS)
    assert (studied(table).weeks, studied(table).provisional) == ([], [5])
    for score, team in enumerate(tiny.ROSTERS):
        await table.command(f"correct score {team} {score + 50} by hand")
        await table.decide("correction")
    league = studied(table)
    assert decision(league, "w5-foxes-card").grade("brier") == pytest.approx(0.81)
    assert {one.shadow for one in league.decisions} == {None}
    assert {grade.value for one in league.decisions for grade in one.process} == {None}
