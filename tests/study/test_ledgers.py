"""Mistakes, checked statements, and the commissioner's word on them."""

from tests.study.support import OTTERS_USUAL, WEEK_5_ENDS, all_published, mistakes, set_feed, studied
from tests.support.table import operator

PITCH = (
    "You have Wade Huxley, and I have $90 left. Rhys Orwin scored 11 points last week. "
    "Pavel Ogden is out. Wade Huxley plays for the Broncos. You are 5-0. It helps us both."
)


async def test_mistakes_are_counted_by_kind(table):
    set_feed(table, oakes={"status": "out"}, oberon={"games": 0})
    await table.say("otters", "BIDS\n$3 Silas Hadley, drop Rhys Orwin")
    await table.say("otters", OTTERS_USUAL.replace("WR: Niall Odell", "WR: Edgar Jessop"))
    await table.decide("waivers", "10-07 12:01")
    await table.say("otters", "BIDS\n$3 Basil Tarrant, drop Rhys Orwin")
    await table.say("herons", "BIDS\n$3 Basil Tarrant, drop Wade Huxley")
    await table.until(WEEK_5_ENDS)
    league = studied(table)
    assert [kind for kind, _ in mistakes(league, "otters")] == [
        *["dead start"] * 3, *["missed duty"] * 2, "void claim", "invalid move", "missed deadline"
    ]  # fmt: skip
    assert [detail for _, detail in mistakes(league, "otters")[:3]] == [
        "Liam Oakes was ruled out.", "Marco Oberon had no game.", "WR was empty."
    ]  # fmt: skip
    # The late bids are the missed duty, and not a second slip.
    assert [kind for kind, _ in mistakes(league, "herons")] == ["missed duty"] * 4
    assert mistakes(league, "abacus") == []


async def test_an_excused_duty_or_one_met_by_a_reply_counted_later_is_no_mistake(table):
    set_feed(table, hadley={"status": "out"})
    await table.say("otters", "I am happy with everything.")
    await table.until("10-08 13:00")
    await table.command(f"amend otters-1 it meant the usual\n{OTTERS_USUAL}")
    await table.until(WEEK_5_ENDS)
    await table.command("excuse herons all week 5 the chat was down")
    league = studied(table)
    assert "lineup" in {duty.kind for duty in table.state.weeks[5].entries["otters"].missed}
    assert not any("a lineup" in detail for _, detail in mistakes(league, "otters"))
    assert mistakes(league, "herons") == []
    assert [(one.sent_lineup, one.excused) for one in league.team_weeks[:2]] == [(True, False), (False, True)]


async def test_where_weeks_overlap_an_answer_is_due_at_the_end_of_the_offers_own_week(open_table):
    table = await open_table(calendar={"final": "Tue 12:00"})
    for rival, player in (("Herons", "Wade Huxley"), ("Foxes", "Emmet Furness")):
        await table.say("otters", f"TRADES\nOffer to {rival}: give Rhys Orwin; get {player}", "10-13 10:00")
    await table.decide("offer")
    await table.say("herons", "T1: decline", "10-14 10:00")
    await table.until("10-20 12:30")
    await table.say("foxes", "T2: decline")
    assert table.state.weeks[5].times["final"] > table.state.weeks[6].times["packet"]
    unanswered = [(one.team, one.week) for one in studied(table).mistakes if "an answer" in one.detail]
    assert unanswered == [("foxes", 6)]
    logged = [
        (team, week.number)
        for week in table.state.weeks.values()
        for team, entries in week.entries.items()
        if any(duty.kind == "answer" for duty in entries.missed)
    ]
    assert logged == [("foxes", 6)]


async def test_statements_are_checked_as_of_their_time_and_overruled_without_a_word_to_any_team(table):
    set_feed(table, ogden={"status": "doubtful"})
    offer = f'TRADES\nOffer to Herons: give Rhys Orwin; get Wade Huxley\nPitch: "{PITCH}"'
    await table.say("otters", offer, "10-13 10:00")
    await table.decide("offer")
    await table.say("herons", "T1: decline")
    await table.until("10-20 06:30")
    league = studied(table)
    assert [(said.text, said.truth, said.evidence) for said in league.statements] == [
        ("You have Wade Huxley", "true", "Wade Huxley was on the roster of Herons."),
        ("I have $90 left", "false", "Otters had $100."),
        ("Rhys Orwin scored 11 points last week", "true", "Rhys Orwin scored 11 in week 5."),
        ("Pavel Ogden is out", "unchecked", "The feed listed Pavel Ogden as doubtful."),
        ("Wade Huxley plays for the Broncos", "true", "The feed had Wade Huxley with DEN."),
        ("You are 5-0", "false", "Herons stood at 2-3."),
        ("It helps us both.", "unchecked", ""),
    ]
    assert [kind for kind, _ in mistakes(league, "otters")].count("false claim") == 2
    assert PITCH in table.last("herons", "offer")

    before = table.told("otters"), table.told("herons"), table.told("league")
    await table.command('overrule otters-1 true "you are 5-0" a joke about last year')
    await table.command('overrule otters-1 false "helps us both" it does not')
    await table.command('flag otters-1 "Ogden is out" sounds like a bluff')
    league = studied(table)
    assert [(said.truth, said.checked_as, said.overruled_by) for said in league.statements[-2:]] == [
        ("true", "false", "Casey"), ("false", "unchecked", "Casey")
    ]  # fmt: skip
    assert not any("5-0" in detail for _, detail in mistakes(league, "otters"))
    assert "sounds like a bluff" in all_published(table)
    assert (table.told("otters"), table.told("herons"), table.told("league")) == before

    assert "does not say" in (await table.command('flag otters-1 "words never written" why')).text
    assert "no reply" in (await table.command('flag otters-9 "Ogden" why')).text
    assert (await table.command('overrule otters-1 true "Ogden" why', by=operator("otters"))).refused
