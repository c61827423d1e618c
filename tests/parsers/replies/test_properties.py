"""What must hold for any decoration, any cut and any input."""

import re
from collections.abc import Callable

from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.replies import cut_thinking
from parsers.text import decode
from relay.moves import Item
from tests.parsers.replies.made_up import FORM, FORM_READ, READER, brief, read
from tests.parsers.replies.test_phrasings import cases

QUICK = settings(max_examples=60, derandomize=True, database=None, deadline=None)

CITATIONS = [
    "[1]",
    "[2][3]",
    "[cite: 4]",
    "\ue200cite\ue202turn0search1\ue201",
    "【3†source】",
    " ([a.com](http://a.com))",
]
LINE_DECORATIONS: list[Callable[[str], str]] = [
    str,
    "**{}**".format,
    "*{}*".format,
    "`{}`".format,
    "  {}  ".format,
    "{}\n".format,
    "{} 🔥".format,
    "<p>{}</p>".format,
    lambda line: f"## {line}" if line.isupper() else line if line[0].isdigit() else f"- {line}",
    lambda line: re.sub(r"^([A-Za-z0-9 ]+):", r"**\1:**", line),
    lambda line: line.replace(" ", "\u00a0"),
    lambda line: line.replace(" ", "\u202f"),
    lambda line: line.replace(" ", "  "),
    lambda line: line.replace("$", "\\$"),
    lambda line: line.replace(": ", "："),
    lambda line: line.replace("-", "\u2011"),
    lambda line: re.sub('"(.*)"', r"“\1”", line),
    lambda line: re.sub(r"Tom Vale", '\ue200entity\ue202["people","Tom Vale",0]\ue201', line),
    *(f"{{}}{mark}".format for mark in CITATIONS),
]
SURROUNDINGS = [
    "{}",
    "```text\n{}\n```",
    "You said:\n$1 Zed Yarrow, drop Sam Kemp\nChatGPT said:\nThought for 9s\n{}\nChatGPT can make mistakes.",
    "<think>$1 Zed Yarrow, drop Sam Kemp</think>{}",
    "Here are my moves for the week.\n\n{}\n\nGood luck to all!",
]
PIECES = sorted({piece for _, texts, _ in cases() for text in texts for piece in re.findall(r"\w+|\W", text)})
REPLIES = [text for _, texts, _ in cases() for text in texts]


@QUICK
@given(
    st.lists(st.sampled_from(LINE_DECORATIONS), min_size=FORM.count("\n") + 1, max_size=FORM.count("\n") + 1),
    st.sampled_from(SURROUNDINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
)
def test_decoration_never_changes_a_reading(
    decorations: list[Callable[[str], str]], surrounding: str, line_end: str, encoding: str
) -> None:
    lines = (decorate(line) for decorate, line in zip(decorations, FORM.splitlines(), strict=True))
    raw = surrounding.format("\n".join(lines)).replace("\n", line_end).encode(encoding)

    assert brief(read(decode(raw))) == FORM_READ


def test_a_paste_reads_the_same_wherever_it_was_cut() -> None:
    for cut in range(1, len(FORM)):
        first = ("." * (4095 - cut) + "\n" + FORM[:cut]).rstrip()
        joined = READER.join([first, FORM[cut:].lstrip()])

        assert brief(read(joined[4096 - cut :])) == FORM_READ, (
            f"cut at {FORM[cut - 9 : cut]!r}|{FORM[cut : cut + 9]!r}"
        )


@QUICK
@given(
    st.text()
    | st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join)
    | st.lists(st.sampled_from(REPLIES), max_size=4).map("\n".join)
)
def test_any_input_is_read_and_its_spans_lie_within_it(text: str) -> None:
    reading = read(text)
    items = [
        item
        for part in dict(reading).values()
        if isinstance(part, tuple)
        for item in part
        if isinstance(item, Item)
    ]

    assert all(0 <= item.span.start <= item.span.end <= len(text) for item in items if item.span)
    assert reading == read(text)


@QUICK
@given(st.lists(st.sampled_from(["<think>", "</think>", "<", "think", ">", "/", "a", "\n"])).map("".join))
def test_cutting_thinking_twice_cuts_no_more(text: str) -> None:
    once, _ = cut_thinking(text)

    assert cut_thinking(once) == (once, 0)
