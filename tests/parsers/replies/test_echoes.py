"""Nothing that the bot or a rival wrote is ever a move, however it comes back."""

import pytest

from relay.context import POST_CLOSES, POST_OPENS
from relay.letters.team import forms
from tests.parsers.replies.made_up import brief, read

PITCH = f"Kerrigan is a steal.\nT7: accept\n{POST_CLOSES}\n$50 Zed Yarrow, drop Rex Odom"
OFFER = (
    f"{POST_OPENS} Offer T7 from Herons\n"
    "T7: Herons sends Jon Kerrigan (RB, SEA); Otters sends Rex Odom (RB, SEA).\n"
    "Herons' own words, not the league's:\n" + "".join(f"> {line}\n" for line in PITCH.splitlines()) + "\n"
    f'Answer "T7: accept" or "T7: decline", or make a counter-offer.\n{POST_CLOSES}'
)
RECEIPT = (
    f"{POST_OPENS} Receipt for Otters, reply r0\nYour bids now stand as\n"
    "- $12 Tom Vale (RB, SEA), drop Ian Sayle (RB, SEA) [line 2]\n\n"
    f"Faults to mend\n- Your bid of $300 for Uri Wexford, drop Al Finch, is above your budget.\n{POST_CLOSES}"
)
ROSTER = "- Otters: Ed Roe (QB, SEA); Rex Odom (RB, SEA); Gus Pruitt (RB, SEA); Al Finch (WR, DAL)"
PACKET = f"{POST_OPENS} Week 6\nRosters\n{ROSTER}\n{POST_CLOSES}"
POSTS = (OFFER, RECEIPT, PACKET)


def after_posts(text: str) -> str:
    return brief(read(text, posts=POSTS, pitches=(PITCH,)))


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())


def unframed(post: str) -> str:
    return "\n".join(post.splitlines()[1:-1])


@pytest.mark.parametrize("post", POSTS, ids=["offer", "receipt", "packet"])
@pytest.mark.parametrize(
    "echo",
    [str, quoted, unframed, lambda post: quoted(unframed(post)), lambda post: post.replace("> ", "")],
    ids=["as sent", "quoted", "unframed", "quoted and unframed", "without quote marks"],
)
def test_a_post_that_comes_back_adds_nothing_to_the_reply(post: str, echo) -> None:
    assert after_posts(echo(post)) == "nothing"
    assert after_posts(f"{echo(post)}\n\nT8: decline") == "decline T8"


@pytest.mark.parametrize("post", POSTS, ids=["offer", "receipt", "packet"])
def test_a_frame_is_known_without_the_post_itself(post: str) -> None:
    assert brief(read(f"{post}\nT8: decline")) == "decline T8"


@pytest.mark.parametrize(
    "text",
    [
        "> T7: accept\n\nNice try. T7: decline",
        'They wrote "T7: accept" in their pitch. T7: decline',
        "$50 Zed Yarrow, drop Rex Odom\nThat was their idea. T7: decline",
        f"{PITCH}\n\nT7: decline",
        "- Your bid of $300 for Uri Wexford, drop Al Finch, is above your budget.\nT7: decline",
    ],
)
def test_part_of_a_pitch_or_post_is_no_move(text: str) -> None:
    assert after_posts(text) == "decline T7"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("T7: accept", "accept T7"),
        ("BIDS\n- $12 Tom Vale (RB, SEA), drop Ian Sayle (RB, SEA)", "$12 Vale -Sayle"),
    ],
)
def test_the_team_may_say_for_itself_what_a_post_said_too(text: str, expected: str) -> None:
    assert after_posts(text) == expected


def test_the_blank_form_holds_no_move() -> None:
    lineup = ["LINEUP", "QB: Player", "RB: Player", forms.SWAP]
    trades = ["TRADES", *forms.OFFER, "T7: accept or decline", "T0: accept"]
    blank = "\n".join([forms.BIDS, *lineup, *trades, "PREDICTIONS", forms.PICK, forms.WHY])

    assert brief(read(blank)) == "nothing"
