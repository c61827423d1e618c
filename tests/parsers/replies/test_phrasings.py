"""Many ways of saying each thing, from the files in `phrasings/`.

A file is groups of replies under the reading that they share. `= reading` opens a group, a blank line parts
replies, `¶` is a blank line within one, and `~` on a line parts a reply from its follow-up.
"""

from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.parsers.replies.made_up import brief, converse


def cases() -> Iterator[tuple[str, list[str], str]]:
    for path in sorted(Path(__file__).with_name("phrasings").glob("*.txt")):
        for group in ("\n" + path.read_text("utf-8")).split("\n= ")[1:]:
            expected, _, replies = group.partition("\n")
            for reply in replies.strip("\n").split("\n\n"):
                yield path.stem, reply.replace("¶", "").split("\n~\n"), expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [pytest.param(texts, expected, id=f"{kind}: {texts[-1][:50]}") for kind, texts, expected in cases()],
)
def test_a_phrasing_is_read_as_meant(texts: list[str], expected: str) -> None:
    assert brief(converse(*texts)) == expected
