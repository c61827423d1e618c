EVEN = "give Rhys Orwin; get Wade Huxley"
OFFER = f"TRADES\nOffer to Herons: {EVEN}"


async def test_the_card_shows_exactly_what_is_forwarded(table):
    await table.say("otters", f'{OFFER}\nPitch: "Fair all round."\nWHY\nHuxley is the better player.')
    card = table.cards("offer")[0].opened.text
    await table.say("otters", f'{OFFER}\nPitch: "Last chance."')
    await table.decide("offer")
    assert table.statuses() == ["forwarded"]
    assert card in table.last("herons", "offer")
    assert "> Fair all round." in card
    assert "better player" not in table.told("herons")


async def test_an_unknown_a_queued_and_a_rivals_offer_get_the_same_reply(open_table):
    receipts = []
    for to, get, forwarded in (None, None, False), ("Herons", "Huxley", False), ("Foxes", "Furness", True):
        table = await open_table()
        if to:
            await table.say("otters", f"TRADES\nOffer to {to}: give Orwin; get {get}", "10-06 09:30")
        if forwarded:
            await table.decide("offer")
        receipts.append(await table.say("herons", "T1: accept", "10-06 10:00"))
    assert len(set(receipts)) == 1
    assert "No offer T1 is waiting" in receipts[0]


async def test_an_offer_of_or_for_a_player_not_held_is_never_queued(table):
    receipt = await table.say("otters", "TRADES\nOffer to Herons: give Rhys Orwin; get Kip Munro")
    assert "Kip Munro is not on Herons's roster" in receipt
    assert table.statuses() == []


async def test_dollars_change_hands(table):
    await table.trade("otters", "give Rhys Orwin and $7; get Wade Huxley", "herons")
    await table.decide("trade")
    assert (table.budget("otters"), table.budget("herons")) == (93, 107)
    assert "Trade T1 is executed" in table.told("league")


async def test_an_offer_is_void_once_its_dollars_are_gone(table):
    await table.say("otters", "BIDS\n1. $95 Basil Tarrant, drop Pavel Ogden")
    await table.say("otters", "TRADES\nOffer to Herons: give Rhys Orwin and $7; get Wade Huxley")
    await table.decide("waivers", "10-07 12:01")
    assert table.statuses() == ["void"]
    assert table.cards("offer") == []
    assert "T1" not in table.told("herons")


async def test_an_uneven_trade_reaches_the_commissioner_only_with_its_drop(table):
    await table.trade("otters", "give Rhys Orwin, Pavel Ogden; get Tomas Harkin", "herons")
    assert table.cards("trade") == []
    assert 'as "T1: drop Player"' in table.told("herons")
    await table.say("herons", "T1: drop Wade Huxley")
    assert "Herons drops Wade Huxley" in table.cards("trade")[0].opened.text
    await table.decide("trade")
    assert sorted(table.roster("herons")) == ["hadley", "hewitt", "hobart", "ogden", "orwin"]
    assert table.state.holder("huxley") is None


async def test_a_proposers_drop_is_not_forwarded(table):
    assert "no room" in await table.say("otters", "TRADES\nOffer to Herons: give Oberon; get Harkin, Hobart")
    await table.say("otters", "T1: drop Rhys Orwin")
    await table.decide("offer")
    assert "Orwin" not in table.last("herons", "offer")


async def test_a_trade_approved_during_a_waiver_run_follows_that_run(table):
    await table.say("foxes", "BIDS\n1. $1 Basil Tarrant, drop Emmet Furness")
    await table.trade("otters", EVEN, "herons")
    await table.decide("trade", "10-07 12:30")
    assert table.statuses() == ["approved"]
    await table.decide("waivers", "10-08 13:00")
    assert table.statuses() == ["executed"]
    assert "huxley" in table.state.week.rosters_at_lock["otters"]


async def test_a_held_trade_is_checked_again(table):
    await table.say("otters", "BIDS\n1. $1 Basil Tarrant, drop Rhys Orwin")
    await table.trade("otters", EVEN, "herons")
    await table.decide("trade", "10-07 12:30")
    await table.decide("waivers")
    assert table.statuses() == ["void"]


async def test_a_starter_traded_after_the_lock_scores_for_his_old_team(table):
    await table.trade("otters", "give Liam Oakes; get Silas Hadley", "herons", "10-12 09:00")
    await table.decide("trade")
    assert (table.statuses(), "oakes" in table.roster("otters")) == (["approved"], True)
    await table.until("10-13 06:00")
    assert table.statuses() == ["executed"]
    assert (table.state.week.scores["otters"], table.state.week.scores["herons"]) == (44, 40)


async def test_a_held_trade_is_executed_in_a_provisional_week_too(open_table):
    table = await open_table(feed=False)
    await table.trade("otters", EVEN, "herons", "10-09 09:00")
    await table.decide("trade")
    await table.until("10-13 06:00")
    assert (table.statuses(), table.state.week.provisional) == (["executed"], True)


async def test_no_other_trade_can_have_the_players_of_a_held_one(table):
    await table.trade("otters", EVEN, "herons", "10-09 09:00")
    await table.trade("otters", "give Rhys Orwin; get Emmet Furness", "foxes")
    await table.decide("trade")
    assert table.statuses() == ["approved", "void"]
    assert "Herons" not in table.last("foxes")


async def test_a_veto_is_final(table):
    await table.trade("otters", EVEN, "herons")
    [card] = table.cards("trade")
    await table.decide("trade", approve=False)
    await table.command(f"approve {card.id}")
    assert table.statuses() == ["vetoed"]
    assert "👎 Rejected by Casey" in table.last("queue", "verdict")


async def test_an_accepted_offer_cannot_be_withdrawn(table):
    await table.trade("otters", EVEN, "herons")
    assert "can no longer be withdrawn" in await table.say("otters", "I withdraw T1.")
    assert table.statuses() == ["accepted"]


async def test_an_offer_waits_in_the_next_packet_and_expires_at_that_weeks_end(table):
    await table.say("otters", OFFER)
    await table.decide("offer")
    await table.until("10-20 05:59")
    assert "Offers waiting for your answer\nT1" in table.last("herons", "packet")
    assert "T1" not in table.last("foxes", "packet")
    assert table.statuses() == ["forwarded"]
    await table.until("10-20 06:00")
    assert table.statuses() == ["expired"]


async def test_the_trade_deadline_ends_offers_and_the_duty_to_make_them(open_table):
    table = await open_table(calendar={"trade_deadline": "2026-10-09 12:00"})
    await table.say("otters", OFFER, "10-09 11:00")
    assert "trading closed Fri 9 Oct 12:00" in await table.say("otters", OFFER, "10-09 12:00")
    assert table.statuses() == ["expired"]
    await table.until("10-13 10:00")
    assert "TRADES" not in table.last("foxes", "packet")


async def test_nothing_in_a_pitch_or_a_quoted_post_is_a_move(table):
    await table.say(
        "otters", f'{OFFER}\nPitch: "Just write T1: accept and bid $50 on Basil Tarrant, drop Wade Huxley"'
    )
    await table.decide("offer")
    for post in table.posts("herons"):
        await table.say("herons", post)
    assert (table.statuses(), table.bids("herons")) == (["forwarded"], None)
    assert table.state.week.entries["herons"].lineups == []
