"""However a correction is brought in, it is made or asked about. The move as first written never stands."""

import pytest

from tests.parsers.replies.made_up import brief, read

LEAD_INS = (
    "",
    "Correction: ",
    "Wait. ",
    "Actually, ",
    "Hmm, no. ",
    "One change: ",
    "Scratch that: ",
    "Reading that back, ",
    "Having slept on it, ",
    "Note: ",
)
BIDS = "BIDS\n1. $12 Tom Vale, drop Rex Odom\n2. $3 Uri Wexford, drop Ian Sayle"
LINEUP = "LINEUP\nQB: Roe\nRB: Odom\nRB: Pruitt\nWR: Finch\nFLEX: Marsh\nDST: Broncos"
OFFER = "TRADES\nOffer to Voles: give Marsh; get Tibbs"
PICKS = "PREDICTIONS\nBadgers over Voles, 62%\nOtters over Herons, 55%"


@pytest.mark.parametrize(
    ("reply", "correction", "outdated"),
    [
        (BIDS, "Make Vale $15.", "$12 Vale"),
        (BIDS, "Drop Kemp for Vale, not Odom.", "Vale -Odom"),
        (BIDS, "I don't want Wexford after all.", "Wexford"),
        (BIDS, "Leave Wexford out.", "Wexford"),
        (BIDS, "Only the Vale bid should go in.", "Wexford"),
        (LINEUP, "FLEX should be Dunlop.", "FLEX Marsh"),
        (LINEUP, "Swap Marsh for Dunlop.", "FLEX Marsh"),
        (LINEUP, "I want Dunlop in there instead of Marsh.", "FLEX Marsh"),
        ("TRADES\nT7: accept", "T7 is a no.", "accept"),
        ("TRADES\nT7: accept", "I don't want T7 after all.", "accept"),
        (OFFER, "Send Dunlop instead of Marsh.", "Marsh"),
        (OFFER, "Don't send that offer.", "Marsh"),
        (PICKS, "The first pick should be 70%.", "Badgers 62"),
    ],
)
def test_a_corrected_move_does_not_stand(reply, correction, outdated):
    assert outdated in brief(read(reply))

    corrected = [f"{reply}{gap}{lead_in}{correction}" for lead_in in LEAD_INS for gap in ("\n", "\n\n")]

    assert [text for text in corrected if outdated in brief(read(text))] == []
