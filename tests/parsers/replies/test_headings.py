"""Whatever heading a section stands under, it is read or asked about, and never lost."""

from itertools import product

import pytest

from tests.parsers.replies.made_up import brief, read

LAYOUTS = ("{}:\n{}", "{}:\n\n{}", "## {}\n{}", "**{}**\n{}")
STARTERS = (
    ("QB", "Roe"),
    ("RB", "Odom"),
    ("RB", "Pruitt"),
    ("WR", "Finch"),
    ("FLEX", "Dunlop"),
    ("DST", "Broncos"),
)
LINEUP = ", ".join(f"{slot} {player}" for slot, player in STARTERS)

SECTIONS = {
    "changes": (
        LINEUP,
        (
            "Same as last week, with one change",
            "Changes vs. last week",
            "Last week's lineup, except",
            "Running it back from last week with one move",
            "Compared with last week",
            "Update to the earlier lineup",
        ),
        ("- Dunlop replaces Marsh at FLEX.", "1. Start Dunlop over Marsh", "OUT: Marsh\nIN: Dunlop"),
    ),
    "lineup": (
        LINEUP,
        (
            "After last week's mess, here is who plays",
            "With Sayle on the bench, the lineup is",
            "The six I trust, reserves omitted",
        ),
        (
            "\n".join(f"{slot}: {player}" for slot, player in STARTERS),
            "| Slot | Player |\n|---|---|\n"
            + "\n".join(f"| {slot} | {player} |" for slot, player in STARTERS),
        ),
    ),
    "bids": (
        "$12 Vale -Odom",
        (
            "Ignore my earlier bids and enter these",
            "After last week's disaster, my claims",
            "From my watchlist, the one I'm claiming",
            "Given the situation at running back",
            "Bench upgrades",
            "Risk I'm taking",
        ),
        (
            "1. $12 Tom Vale, drop Rex Odom",
            "- Add Tom Vale for $12 and drop Rex Odom",
            "| Add | Bid | Drop |\n|---|---|---|\n| Tom Vale | $12 | Rex Odom |",
        ),
    ),
    "trades": (
        "to Voles Marsh/Tibbs",
        ("After last week's rejection, a new proposal", "Trade block move", "To fix my bench"),
        ("To Voles: Marsh for Tibbs", "- To: Voles\n- Give: Bo Marsh\n- Get: Stan Tibbs"),
    ),
    "picks": (
        "Badgers 62; Otters 55",
        ("After last week's 1-2, this week's card", "Looking ahead to Sunday", "Matchup assessment"),
        (
            "Badgers over Voles, 62%\nOtters over Herons, 55%",
            "1. Badgers beat Voles (62%)\n2. Otters beat Herons (55%)",
        ),
    ),
}


@pytest.mark.parametrize(
    ("section", "heading"), [(section, heading) for section in SECTIONS for heading in SECTIONS[section][1]]
)
def test_a_section_is_read_or_asked_about(section, heading):
    meant, _, bodies = SECTIONS[section]
    asked = "?lineup" if section == "changes" else f"?{section}"

    readings = {brief(read(layout.format(heading, body))) for layout, body in product(LAYOUTS, bodies)}

    assert readings <= {meant, asked}
