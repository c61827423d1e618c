"""An edited follow-up takes the place of what it first said."""

BID = "BIDS\n1. $5 Basil Tarrant, drop Rhys Orwin"


async def test_an_edited_addition_replaces_the_bid_that_it_added(table):
    await table.say("otters", BID)
    await table.say("otters", "Also bid $3 on Cormac Yardley, drop Pavel Ogden.", "10-06 10:01")
    await table.edit(table.message, "Also bid $3 on Desmond Ingram, drop Pavel Ogden.", "10-06 10:02")
    await table.edit(table.message, "Also bid $2 on Gus Kendrick, drop Pavel Ogden.", "10-06 10:03")
    assert table.bids("otters") == [("tarrant", 5), ("kendrick", 2)]


async def test_an_edited_answer_answers_its_question_anew(table):
    await table.say("otters", f"{BID}\n2. $3 Lowry, drop Pavel Ogden")
    await table.say("otters", "Hank Lowry.", "10-06 10:01")
    await table.edit(table.message, "Ike Lowry.", "10-06 10:02")
    assert table.bids("otters") == [("tarrant", 5), ("ike-lowry", 3)]
