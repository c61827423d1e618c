"""The reader's contract: spans, questions, what stands, and its limits."""

from dataclasses import replace

import pytest

from parsers.replies import MAX_REPLY_BYTES, cut_thinking
from relay.context import KnownOffer
from relay.errors import CommishError
from relay.moves import Item
from tests.parsers.replies.made_up import CONTEXT, FORM, FORM_READ, brief, converse, read


def words_behind(item: Item, text: str) -> str:
    assert item.span
    return text[item.span.start : item.span.end]


def test_the_reply_form_is_read_whole() -> None:
    assert brief(read(FORM)) == FORM_READ


def test_spans_index_the_text_as_pasted() -> None:
    text = "<think>$9 Yarrow</think>Hi[1] &amp; welcome\r\n\r\n"
    text += "1. **\\$12** Tom\u202fVale[cite: 2], drop Rex Odom\r\nT7: accept"
    reading = read(text)

    assert reading.bids
    assert words_behind(reading.bids[0], text) == "\\$12** Tom\u202fVale[cite: 2], drop Rex Odom"
    assert words_behind(reading.answers[0], text) == "T7: accept"
    assert [(s.reply, s.line) for s in (reading.bids[0].span, reading.answers[0].span) if s] == [
        ("r1", 3),
        ("r1", 4),
    ]


def test_what_a_follow_up_leaves_alone_keeps_its_old_span() -> None:
    bids = converse("1. $9 Lomax, drop Odom\n2. $4 Vale, drop Sayle", "Pete").bids

    assert [(bid.add, bid.span and bid.span.reply) for bid in bids or ()] == [("Pete", "r2"), ("Vale", "r1")]


def test_a_changed_lineup_keeps_the_swaps_that_still_apply() -> None:
    reading = converse(FORM, "Start Marsh over Finch.")

    assert brief(reading) == "QB Roe, RB Odom, RB Pruitt, WR Marsh, FLEX Dunlop, DST Broncos; Vale>Pruitt"


def test_a_question_names_the_candidates() -> None:
    (question,) = read("$9 Lomax, drop Odom").questions

    assert question.text == "Which Lomax: Pete Lomax (WR, DAL) or Rudy Lomax (RB, SEA)?"
    assert question.candidates == ("Pete", "Rudy")


@pytest.mark.parametrize("holder", ["Otters", "Herons"])
@pytest.mark.parametrize("text", ["BIDS\n1. $9 Lomax, drop Odom", "BIDS\n1. $9 Pete Lomax, drop Odom"])
def test_a_bid_reads_alike_whoever_owns_the_player(holder: str, text: str) -> None:
    teams = tuple(replace(t, roster=(*t.roster, "Pete")) if t.id == holder else t for t in CONTEXT.teams)

    owned, free = read(text, teams=teams), read(text)

    assert (owned.bids, owned.questions) == (free.bids, free.questions)


@pytest.mark.parametrize(
    "text", ["T7: drop Dunlop", "Drop Dunlop.", "I'll release Cy Dunlop to make room.", "Dunlop"]
)
def test_a_drop_makes_room_for_the_trade_that_waits_for_it(text: str) -> None:
    waiting = KnownOffer("T7", "Herons", "Otters", ("Kerrigan", "Mabry"), ("Odom",), drops_owed=1)

    assert brief(read(text, offers=(waiting,))) == "room T7 -Dunlop"


def test_a_drop_for_one_of_two_trades_is_asked_about() -> None:
    waiting = tuple(replace(offer, awaits_answer=False, drops_owed=1) for offer in CONTEXT.offers[:2])

    assert brief(read("Drop Dunlop.", offers=waiting)) == "?trades"


def test_reasons_carry_the_rejected_alternative() -> None:
    (reason,) = read(FORM).reasons

    assert (reason.text, reason.chosen, reason.rejected) == (
        "Dunlop over Marsh: more targets.",
        "Dunlop",
        "Marsh",
    )


def test_players_in_talk_are_mentioned_but_those_in_doubt_are_not() -> None:
    assert read("Kerrigan and Mabry scare me more than Lomax does.").mentioned == ("Kerrigan", "Mabry")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'll take Tom Vale.", "#Vale"),
        ("1. Tom Vale\n2. Uri Wexford, ahead of Yarrow\n3. Lomax", "#Vale; #Wexford; ?picks"),
        ("| # | Player |\n|---|---|\n| 1 | Uri Wexford |\n| 2 | Tom Vale |", "#Wexford; #Vale"),
    ],
)
def test_during_a_draft_any_list_of_players_is_a_ranking(text: str, expected: str) -> None:
    assert brief(read(text, drafting=True)) == expected


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("<think>secret</think>T7: accept", "T7: accept"),
        ("secret</think>T7: accept", "T7: accept"),
        ("T7: accept<THINKING>secret", "T7: accept"),
        ("[THINK]secret[/THINK]T7<think>more</think>: accept", "T7\n: accept"),
        ("<thi<think>secret</think>nk>", "<thi\nnk>"),
        ("I think so", "I think so"),
    ],
)
def test_thinking_is_cut_once_and_for_all(text: str, answer: str) -> None:
    assert cut_thinking(text) == (answer, len(text) - len(answer))
    assert cut_thinking(answer) == (answer, 0)


def test_a_reply_over_the_limit_is_refused_by_its_bytes() -> None:
    with pytest.raises(CommishError, match="over 200 KB"):
        read("é" * (MAX_REPLY_BYTES // 2 + 1))
