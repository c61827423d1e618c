"""Which words are taken for a statement that the data can settle."""

import pytest

from parsers.claims import ClaimReader
from relay.basics import Player
from relay.study.assertions import HasBudget, HasRecord, HasStatus, Holds, PlaysFor, Scored
from tests.support import tiny


def read(text, sport="nfl", hearer="herons"):
    players = [
        *map(Player.model_validate, tiny.players()),
        Player(id="aj", name="A.J. Quill Jr.", positions=("WR",)),
    ]
    reader = ClaimReader(sport, players, {team: [team.title()] for team in tiny.ROSTERS})
    return [said.assertion for said in reader.read(text, "otters", hearer)]


@pytest.mark.parametrize(
    ("text", "assertion"),
    [
        ("You already have Wade Huxley.", Holds("huxley", "herons")),
        ("**Oakes** is on my roster", Holds("oakes", "otters")),
        ("Bruno Fenn is on the Foxes' team.", Holds("fenn", "foxes")),
        ("A.J. Quill Jr. is a free agent.", Holds("aj", None)),
        ("Look, Oakes (QB, DEN) plays for Denver.", PlaysFor("oakes", ("DEN",))),
        ("Oakes put up 24.5 points in week 3!", Scored("oakes", "24.5", 3)),
        ("Start Odell because Orwin is ruled out this week.", HasStatus("orwin", "out")),
        ("Odell over Orwin: Orwin is on a bye.", HasStatus("orwin", "bye")),
        ("You're 1–3.", HasRecord("herons", 1, 3, None)),
        ("My record is 3-1-1", HasRecord("otters", 3, 1, 1)),
        ("I only have $12 left.", HasBudget("otters", 12)),
    ],
)
def test_a_plain_clause_is_read(text, assertion):
    assert read(text) == [assertion]


@pytest.mark.parametrize(
    "text",
    [
        "If Orwin is out, Odell gets the targets.",
        "Orwin is out of form.",
        "Orwin is not injured.",
        "I think Orwin is out.",
        "Orwin is out?",
        "I have Oakes ranked above Hadley.",
        "After this trade, you have Liam Oakes.",
        "Accept and you have Liam Oakes.",
        "Last year, Oakes scored 30 points in week 3.",
        "Last week, Orwin is out.",
        "Oakes will score 30 points.",
        "Oakes had 300 yards last week.",
        "Against Denver, I am 0-2.",
        "Lowry is a free agent.",
        "Tom Oakes is injured.",
        "Oakes plays for keeps.",
        "<script>" * 3000,
    ],
    ids=lambda text: text[:40],
)
def test_anything_less_plain_stays_unchecked(text):
    assert read(text) == [None]


def test_you_means_nobody_in_a_why_line():
    assert read("You have Wade Huxley.", hearer=None) == [None]


def test_points_in_basketball_must_be_called_fantasy_points():
    assert read("Oakes scored 30 points last week.", "nba") == [None]
    assert read("Oakes scored 30 fantasy points last week.", "nba") == [Scored("oakes", "30", None)]
