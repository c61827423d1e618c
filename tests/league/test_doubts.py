"""Which pastes are held for the commissioner, and when a waiting card is brought up again."""

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"
WHOLE_REPLY = f"""{BID}
LINEUP
QB: Liam Oakes
RB: Marco Oberon
WR: Niall Odell
FLEX: Pavel Ogden
WHY
Tarrant over Kendrick: the backfield is thin, and he should see far more of the ball in the month ahead
than anyone else who is still to be had."""


async def test_a_short_repeat_about_its_authors_players_is_held(table):
    await table.say("otters", BID)
    await table.say("herons", BID)
    [card] = table.cards("doubt")
    assert "repeats reply otters-1" in card.opened.text
    assert table.bids("herons") is None


async def test_a_short_reply_counts_in_its_own_channel_after_a_stray_copy(table):
    await table.say("herons", BID)
    await table.say("otters", BID)
    assert table.bids("otters") == [("tarrant", 5)]


async def test_a_held_paste_counts_when_it_is_pasted_again_in_the_right_channel(table):
    await table.say("herons", WHOLE_REPLY)
    await table.say("otters", WHOLE_REPLY)
    assert [card.opened.about for card in table.cards("doubt")] == ["herons-1"]
    assert table.bids("otters") == [("tarrant", 5)]


async def test_the_digest_tells_of_a_waiting_card_though_no_team_owes_anything(table):
    await table.say("otters", BID)
    await table.command("excuse all lineup a holiday")
    await table.until("10-08 09:00")
    assert "Lineups close" in table.last("queue", "digest")
    assert "Waiting for you: 1 card" in table.last("queue", "digest")
