import pytest

from parsers.replies import Reader
from relay.sports import PRESETS
from tests.parsers.replies.made_up import CONTEXT, PLAYERS, read

READER = Reader(PRESETS["nfl"].model_copy(update={"injured_reserve": 2}), PLAYERS)
LINEUP = "LINEUP\nQB: Roe\nRB: Odom\nRB: Pruitt\nWR: Finch\nFLEX: Marsh\nDST: Broncos\n"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("IR: Ian Sayle", ["Sayle"]),
        ("- **Injured reserve:** Sayle (RB), Kemp - both behind Odom anyway", ["Sayle", "Kemp"]),
        ("Please put Ian Sayle on IR.", ["Sayle"]),
        ("Sayle goes to injured reserve.", ["Sayle"]),
        ("Sayle is on IR in real life, so I am thin.", []),
        ("I will not put Sayle on IR yet.", []),
        ("I might put Sayle on IR next week.", []),
    ],
)
def test_a_naming_is_read_beside_the_lineup_and_talk_is_not(text, named):
    reading = READER.read(LINEUP + text, CONTEXT)
    assert ([start.player for start in reading.reserve], len(reading.lineup), reading.questions) == (
        named,
        6,
        (),
    )


def test_a_league_without_injured_reserve_takes_the_line_as_a_note():
    assert read(LINEUP + "IR: Ian Sayle").reserve == ()


def test_a_sign_off_is_no_reason():
    reasons = read("WHY\nOdom over Sayle: more carries.\n\nLet me know if anything is unclear.").reasons
    assert [reason.rejected for reason in reasons] == ["Sayle"]
