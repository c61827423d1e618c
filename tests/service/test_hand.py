"""The commissioner's hand, through the commands that every platform offers."""

import pytest

from bot.chat.verbs import VERBS
from bot.service.verbs.dispatch import HANDLERS
from relay.events import BriefSent, DutyMissed, ReplyReceived, ReplyRetracted
from tests.support.table import COMMISSIONER, OBSERVER, operator
from tests.support.tiny import at

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"
HERONS_REPLY = """BIDS
1. $9 Cormac Yardley, drop Wade Huxley
LINEUP
QB: Silas Hadley
RB: Viktor Hobart
WR: Ulric Hewitt
FLEX: Tomas Harkin"""


def test_every_command_has_its_handler():
    assert HANDLERS.keys() == VERBS.keys()


@pytest.mark.parametrize("person", [OBSERVER, operator("otters")])
async def test_the_hand_is_the_commissioners_alone(table, person):
    before = table.ledger.seq
    for verb in VERBS.values():
        if verb.commissioners_only:
            assert "Only a commissioner" in (await table.command(f"{verb.name} x y z", by=person)).text
    assert table.ledger.seq == before


async def test_retract_lets_the_reply_before_stand(table):
    await table.say("otters", BID)
    await table.say("otters", "BIDS\nNo bids\nTRADES\nOffer to Herons: give Liam Oakes; get Silas Hadley")
    await table.command("retract otters-2 pasted from an old chat")
    assert (table.bids("otters"), table.statuses(), table.cards("offer")) == (
        [("tarrant", 5)],
        ["withdrawn"],
        [],
    )
    [event] = table.events(ReplyRetracted)
    assert (event.by.name, event.reason) == ("Casey", "pasted from an old chat")


async def test_retracting_an_answer_opens_the_offer_again(table):
    await table.trade("otters", "give Rhys Orwin; get Wade Huxley", "herons")
    await table.command("retract herons-1 a slip")
    assert (table.statuses(), table.cards("trade")) == (["forwarded"], [])


async def test_retract_says_what_is_settled_and_stands(table):
    await table.say("otters", BID)
    await table.decide("waivers", "10-07 12:01")
    assert "unchanged: the waiver run" in (await table.command("retract otters-1 a slip")).text
    assert table.budget("otters") == 95


async def test_a_paste_in_the_wrong_channel_is_held_then_moved_with_its_timestamp(table):
    await table.say("otters", BID)
    assert "held for the commissioner" in await table.say("otters", HERONS_REPLY, "10-07 11:59")
    assert "roster of Herons" in table.cards("doubt")[0].opened.text
    await table.command("move otters-2 Herons wrong tab", "10-07 12:10")
    await table.decide("waivers")
    await table.until("10-08 12:00")
    assert (table.state.holder("tarrant"), table.state.holder("yardley")) == ("otters", "herons")
    assert table.state.week.lineups["herons"] == ("hadley", "hobart", "hewitt", "harkin")
    assert table.state.week.lineups["otters"] == ("oakes", "oberon", "odell", "ogden")
    assert table.cards("doubt") == []


async def test_nothing_of_a_moved_reply_reaches_the_wrong_model(table):
    await table.say("otters", "BIDS\n1. $9 Lowry, drop Wade Huxley")
    await table.command("move otters-1 herons wrong tab")
    assert "Lowry (WR, DEN) or" not in (await table.command("next otters")).text
    assert table.state.questions(table.state.week, "otters") == ()
    assert table.state.questions(table.state.week, "herons")


async def test_a_repeat_of_a_rivals_reply_is_held_but_a_short_common_one_is_not(table):
    essay = "BIDS\nNo bids\nWHY\n" + "Nobody out there is worth the money this week. " * 6
    await table.say("herons", essay)
    await table.say("otters", essay)
    await table.say("foxes", "BIDS\nNo bids")
    await table.say("moles", "BIDS\nNo bids")
    [card] = table.cards("doubt")
    assert "repeats reply herons-1" in card.opened.text
    assert table.bids("otters") is None
    await table.decide("doubt")
    assert table.bids("otters") == []


async def test_amend_is_timed_as_its_reply_and_kept_beside_it(table):
    await table.say("otters", "BIDS\n1. $9 Lowry, drop Rhys Orwin", "10-07 11:00")
    answer = await table.command(
        "amend otters-1 it wanted a receiver\nBIDS\n1. $9 Hank Lowry, drop Rhys Orwin", "10-07 13:00"
    )
    assert "$9 for Hank Lowry" in answer.text
    await table.decide("waivers")
    assert "hank-lowry" in table.roster("otters")
    raw, amendment = (reply for reply in table.events(ReplyReceived) if reply.team == "otters")
    assert (amendment.follows, amendment.sent_at, amendment.origin) == (raw.reply, raw.sent_at, "amended")


@pytest.mark.parametrize(
    "to", ["+3h", "+180 min", "15:00", "Wed 15:00", "2026-10-07 15:00", "2026-10-07T19:00Z"]
)
async def test_extend_moves_a_deadline_for_all(table, to):
    await table.command(f"extend bids {to} a vendor was down")
    assert table.state.week.times["bids"] == at("10-07 15:00")
    assert all("Wed 7 Oct 15:00" in table.last(team) for team in ("otters", "wrens", "league"))
    await table.say("otters", BID, "10-07 14:59")
    assert table.bids("otters")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("extend bids +1h too late", "has passed"),
        ("extend lineups +9h too far", "must come before `predictions`"),
        ("extend lineups soon why not", "is not a time"),
        ("extend lineups +1h", "`reason` is missing"),
        ("extend lineups +1h week 40 why not", "not played"),
        ("retract otters-9 why not", "no reply otters-9"),
        ("retract abacus-1 why not", "the control's"),
        ("excuse ducks bids why not", "does not name one team"),
        ("correct score otters 50 why not", "No week fits"),
        ("correct budget otters 1.5 why not", "whole dollars"),
        ('correct roster otters "+Basil Tarrant" why not', "would hold 6 players"),
        ('correct roster otters "+Basil Tarant" why not', "Basil Tarrant (RB, DEN), id tarrant"),
        ("resume why not", "not paused"),
        ("approve C9", "no card"),
        ("status please", "not understood"),
        ("dance", "no command"),
    ],
)
async def test_a_refusal_names_its_cause_and_changes_nothing(table, typed, cause):
    await table.until("10-07 13:00")
    before = table.ledger.seq
    answer = await table.command(typed)
    assert (answer.refused, table.ledger.seq) == (True, before)
    assert cause in answer.text


async def test_a_pause_stops_the_calendar_and_gives_back_the_time_that_was_left(table):
    await table.command("pause power cut", "10-07 11:00")
    await table.say("otters", BID, "10-07 14:00")
    await table.command("resume back on", "10-07 15:00")
    assert table.bids("otters")
    assert (table.state.week.times["bids"], table.state.week.times["lineups"]) == (
        at("10-07 16:00"),
        at("10-08 12:00"),
    )


async def test_a_long_pause_keeps_the_instants_in_order(table):
    await table.command("pause a long outage", "10-07 11:00")
    await table.command("resume back on", "10-15 11:00")
    await table.until("10-15 11:59")
    assert (table.state.week.number, table.state.week.passed) == (5, {"packet"})
    assert table.state.times(6)["packet"] == at("10-21 09:00")


async def test_an_excused_duty_is_neither_owed_nor_missed(table):
    await table.command("excuse Otters bids its vendor was down")
    await table.until("10-07 12:00")
    assert table.posts("otters", "reminder") == []
    assert "otters" not in [missed.team for missed in table.events(DutyMissed)]


async def test_a_corrected_score_flips_the_standings_and_past_waivers_stand(table):
    for team, drop in (("herons", "Wade Huxley"), ("wrens", "Piet Wyatt")):
        await table.say(team, f"BIDS\n1. $5 Basil Tarrant, drop {drop}", "10-13 10:00")
    await table.decide("waivers", "10-14 12:01")
    preview = await table.command("correct score herons 46 a stat correction")
    assert "Otters: 5-0 becomes 4-1" in preview.text
    assert str(table.state.teams["herons"].record) == "2-3"
    await table.decide("correction")
    assert (str(table.state.teams["herons"].record), table.state.holder("tarrant")) == ("3-2", "herons")
    await table.until("10-20 09:00")
    assert "Herons scored 46 in week 5, not 40" in table.last("moles", "packet")


async def test_rosters_and_budgets_can_be_corrected(table):
    await table.command('correct roster otters "+Basil Tarrant, -Rhys Orwin" keyed in wrongly')
    await table.command("correct budget otters $80 keyed in wrongly")
    await table.command("approve corrections")
    assert (table.roster("otters")[-2:], table.budget("otters")) == (["ogden", "tarrant"], 80)


async def test_a_league_without_a_feed_is_scored_by_hand(open_table):
    table = await open_table(feed=False)
    await table.until("10-13 07:00")
    for score, team in enumerate(table.state.teams):
        await table.command(f"correct score {team} {score} from the league site")
    await table.command("approve corrections")
    assert str(table.state.teams["herons"].record) == "3-2"


async def test_a_new_chat_gets_the_brief_and_this_weeks_letters_again(table):
    await table.command("next otters")
    await table.command("brief otters the chat was full")
    paste = (await table.command("next otters")).text
    assert paste.index("Brief for Otters") < paste.index("Week 5 packet")
    assert table.events(BriefSent)[-1].reason == "the chat was full"


async def test_a_typed_command_runs_once_and_its_secrets_go_to_the_queue(table):
    await table.say("otters", BID)
    await table.chat.order(
        "team:herons", COMMISSIONER, "/amend otters-1 a slip\nBIDS\n1. $7 Basil Tarrant, drop Rhys Orwin"
    )
    await table.chat.order("team:herons", COMMISSIONER, "/reading otters-1")
    await table.chat.order("team:herons", COMMISSIONER, "/status")
    await table.until()
    assert "$7" in table.last("queue", "answer")
    assert "Tarrant" not in table.told("herons")
    assert "Herons owes" in table.last("herons")
    assert "Otters" not in table.last("herons")


@pytest.mark.parametrize(
    "typed",
    [
        "status",
        "queue",
        "packet otters",
        "roster otters",
        "replies otters",
        "reading otters-1",
        "next otters",
    ],
)
async def test_a_rivals_operator_learns_nothing_by_asking(open_table, typed):
    answers = []
    for reply in ("Thinking it over.", f"{BID}\nTRADES\nOffer to Herons: give Liam Oakes; get Silas Hadley"):
        table = await open_table()
        await table.say("otters", reply, "10-06 10:00")
        answers.append(await table.command(typed, by=operator("herons")))
    assert answers[0] == answers[1]
    assert "$100" not in answers[0].text


async def test_reading_shows_the_words_behind_each_move(table):
    await table.say("otters", f"Good morning.\n{BID}")
    text = (await table.command("reading otters-1")).text
    assert "Bid: $5 for Basil Tarrant (RB, DEN), dropping Rhys Orwin\n    line 3: " in text


@pytest.mark.parametrize("typed", ["reading otters-1", "replies"])
async def test_withheld_receipts_cannot_be_asked_for(open_table, typed):
    table = await open_table(rules={"receipts": "commissioner"})
    await table.say("otters", BID, "10-06 10:00")
    assert (await table.command(typed, by=operator("otters"))).refused
    assert not (await table.command(typed, channel="otters")).refused
