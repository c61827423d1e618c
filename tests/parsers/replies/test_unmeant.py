"""A move that is only spoken of is not made, whatever its kind."""

import pytest

from tests.parsers.replies.made_up import brief, read

MOVES = (
    ("bid $12 on Tom Vale and drop Rex Odom", "bidding $12 on Tom Vale and dropping Rex Odom"),
    ("accept T7", "accepting T7"),
    ("decline T7", "declining T7"),
    ("offer the Voles Marsh for Tibbs", "offering the Voles Marsh for Tibbs"),
    ("start Dunlop over Marsh", "starting Dunlop over Marsh"),
)


def entered(text):
    items = brief(read(text[0].upper() + text[1:])).split("; ")
    return [item for item in items if item != "nothing" and not item.startswith("?")]


@pytest.mark.parametrize(
    "frame",
    [
        "ESPN wants me to {do}.",
        "The projections say to {do}, but I disagree.",
        "One option is to {do}.",
        "My plan for Week 8 is to {do}.",
        "Part of me wants to {do}.",
        "It is too early to {do}.",
        "The alternative was to {do}.",
        "Nobody should {do}.",
        "I regret {doing}.",
        "I'm still weighing {doing}.",
        "Instead of {doing}, I will wait.",
        "{doing} would be foolish.",
        "{do}, but only if Roe is healthy.",
    ],
)
def test_a_move_that_is_not_resolved_on_is_not_entered(frame):
    assert [entered(frame.format(do=do, doing=doing)) for do, doing in MOVES] == [[]] * len(MOVES)


@pytest.mark.parametrize("frame", ["I am going to {}.", "I have decided to {}.", "I'd like to {}."])
def test_a_move_that_is_resolved_on_is_entered(frame):
    assert [entered(frame.format(do)) for do, _ in MOVES] == [entered(f"I will {do}.") for do, _ in MOVES]
    assert all(entered(frame.format(do)) for do, _ in MOVES)


def test_no_to_declining_is_not_a_decline():
    assert entered("Should I decline T7? No.") == []
