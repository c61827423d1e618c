import json

import pytest

from relay.seats.events import SecondReadingTried

REPLY = "BIDS\n1. $9 Lowry, drop Rhys Orwin\nWHY\nHe runs good routes."
ITEM = {"section": "bids", "line": "1. $9 Hank Lowry, drop Rhys Orwin", "quote": "$9 Lowry, drop Rhys Orwin"}


@pytest.fixture
def read_twice(open_table, api):
    async def start(*items):
        api.model = lambda messages: f"```json\n{json.dumps({'items': items})}\n```"
        table = await open_table(second_reader=api.seat()["model"])
        await table.say("otters", REPLY, "10-06 10:00")
        return table

    return start


async def test_a_proposal_is_a_card_and_counts_only_once_approved(read_twice, api):
    table = await read_twice(ITEM)
    assert "$9 for Hank Lowry" in table.cards("doubt")[0].opened.text
    assert (table.bids("otters"), len(table.posts("otters", "receipt")), len(api.requests)) == ([], 1, 1)
    await table.decide("doubt", "10-07 13:00")
    assert table.bids("otters") == [("hank-lowry", 9)]


async def test_the_teams_own_answer_closes_the_card(read_twice):
    table = await read_twice(ITEM)
    await table.say("otters", "I meant Ike Lowry.")
    assert (table.cards("doubt"), table.bids("otters")) == ([], [("ike-lowry", 9)])


@pytest.mark.parametrize(
    ("item", "why"),
    [
        ({**ITEM, "quote": "$9 on Hank"}, "not in the reply"),
        ({**ITEM, "line": "1. $9 Zebedee Quill, drop Rhys Orwin"}, "no real player"),
        ({**ITEM, "section": "trades", "line": "Offer to Herons: give Oakes; get Hadley"}, "no move"),
        ({"nonsense": True}, "no move"),
    ],
)
async def test_an_unfounded_proposal_never_reaches_the_queue(read_twice, item, why):
    table = await read_twice(item)
    assert table.cards("doubt") == []
    assert why in table.events(SecondReadingTried)[0].why


async def test_a_clear_reply_is_shown_to_no_model(open_table, api):
    table = await open_table(second_reader=api.seat()["model"])
    await table.say("otters", "BIDS\nNo bids", "10-06 10:00")
    assert api.requests == []
