import pytest

from bot.chat.discord.rendering import LONGEST_MESSAGE, render

FOOTER = "-# 0123456789"


@pytest.mark.parametrize(
    "text", ["**bold** _a_ ||b|| <@1> # c", "`a` and ``b``", "| a | b |\n|---|---|", "`"]
)
def test_a_short_text_stands_untouched_in_a_code_block(text):
    rendered = render(text, "summary", "a.txt", FOOTER)
    assert rendered.content == f"```\n{text}\n```\n{FOOTER}"
    assert rendered.files() == []


@pytest.mark.parametrize("text", ["x" * 2100, "x" * 1979, "🏈" * 1000, "a ``` **escape**"], ids=len)
@pytest.mark.parametrize("short", ["", "a ``` b", "🏈" * 3000], ids=["none", "fenced", "long"])
def test_any_other_goes_whole_as_a_file_under_a_summary_that_fits(text, short):
    rendered = render(text, short, "a.txt", FOOTER)
    [file] = rendered.files()
    assert (file.filename, file.fp.read().decode()) == ("a.txt", text)
    assert len(rendered.content.encode("utf-16-le")) <= 2 * LONGEST_MESSAGE
    assert rendered.content.count("```") == 2
    assert rendered.content.endswith(FOOTER)


def test_the_longest_inline_text_fills_the_message():
    assert len(render("x" * 1978, "", "a.txt", FOOTER).content) == LONGEST_MESSAGE
