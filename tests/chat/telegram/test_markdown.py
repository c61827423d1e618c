import pytest
from hypothesis import given
from hypothesis import strategies as st
from telegram import MessageEntity

from bot.chat.telegram.markdown import restore
from bot.chat.telegram.text import clipped, fits, inert, units


def over(text, part, kind, **more):
    return MessageEntity(kind, units(text[: text.index(part)]), units(part), **more)


@pytest.mark.parametrize(
    ("text", "marked", "restored"),
    [
        ("🏈🏈 $12 Oakes $3 Fenn", {"$12 Oakes": "strikethrough"}, "🏈🏈 ~~$12 Oakes~~ $3 Fenn"),
        ("one \n\ntwo\nthree", {"one \n\ntwo": "strikethrough"}, "~~one~~ \n\n~~two~~\nthree"),
        ("bid 𝟙2 now", {"bid 𝟙2 now": "bold", "𝟙2": "italic"}, "**bid *𝟙2* now**"),
        ("theirs\nalso\nmine", {"theirs\nalso": "blockquote"}, "> theirs\n> also\nmine"),
        ("theirs\nmine", {"theirs\n": "expandable_blockquote"}, "> theirs\nmine"),
        ("see theirs mine", {"theirs": "blockquote"}, "see \n> theirs\n mine"),
        ("a\nb c", {"a\nb c": "blockquote", "a\nb": "strikethrough"}, "> ~~a~~\n> ~~b~~ c"),
        ("say T1 twice", {"T1": "code"}, "say `T1` twice"),
        ("Moves:\nQB: Oakes\nDone", {"QB: Oakes": "pre"}, "Moves:\n```\nQB: Oakes\n```\nDone"),
        ("Liam Oakes", {"Liam": "spoiler", "Oakes": "underline"}, "Liam Oakes"),
    ],
)
def test_entities_become_markdown_again(text, marked, restored):
    assert restore(text, [over(text, part, kind) for part, kind in marked.items()]) == restored


def test_a_code_block_keeps_its_language():
    assert restore("{}", [over("{}", "{}", "pre", language="json")]) == "```json\n{}\n```"


def test_a_cut_leaves_code_open_but_never_a_strikethrough():
    assert restore("Basil", [over("Basil", "Basil", "pre")], cut_after=True) == "```\nBasil"
    assert restore("Tarrant", [over("Tarrant", "Tarrant", "pre")], cut_before=True) == "Tarrant\n```"
    assert restore("no", [over("no", "no", "strikethrough")], cut_before=True, cut_after=True) == "~~no~~"


KINDS = st.sampled_from(["bold", "italic", "code", "pre", "strikethrough", "blockquote", "url"])


@given(st.text("ab \n🏈"), st.lists(st.builds(MessageEntity, KINDS, st.integers(0, 20), st.integers(0, 20))))
def test_restoring_only_adds_marks(text, entities):
    def letters(written):
        return [letter for letter in written if letter in "ab🏈"]

    assert letters(restore(text, entities)) == letters(text)


def test_names_and_commands_are_marked_but_not_slots_or_addresses():
    text = "🏈 @casey says /approve@a_bot, RB/WR, a@b.org"
    assert inert(text) == [over(text, "@casey", "code"), over(text, "/approve@a_bot", "code")]


@pytest.mark.parametrize("text", ["🏈" * 600, "x" * 1025, "@a " * 101])
def test_a_clipped_text_fits(text):
    assert not fits(text, 1024)
    assert fits(clipped(text, 1024), 1024)
