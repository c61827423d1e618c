"""What looks like a heading, with or without its markup."""

from parsers.replies.language.tokens import CLUB, MONEY, PERCENT, PITCH, PLAYER, SLOT, TEAM
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause

_PART = Cue(r"(part|section|step|week) _ :")
_LONGEST_TAG = 5


def is_heading(clauses: list[Clause]) -> bool:
    first = clauses[0]
    if first.line.hashes or first.line.is_header:
        return True
    if len(clauses) > 1 or first.is_row or first.line.cells:
        return False
    plain = first.words.unbracketed() or first.words
    if first.words[0].text == "(" and plain is first.words and len(plain) > _LONGEST_TAG:
        return False
    if (
        plain.of(PLAYER, MONEY, PERCENT, PITCH)
        or first.fields
        or any(club.name.players for club in plain.of(CLUB) if SLOT in plain or plain.count_words() == 0)
    ):
        return False
    if ":" in plain[:-1] and not stands_out(plain) and not plain.opens(_PART):
        return False
    return len(plain) <= 9 and (first.words[-1].key not in ".!" or (len(plain) <= 3 and stands_out(plain)))


def runs_in(clauses: list[Clause]) -> bool:
    """A bold title, with its full stop, at the head of a paragraph."""
    words, line = clauses[0].words, clauses[0].line
    is_title = len(words) <= 6 and words[-1].key == "." and not words.holds(PLAYER, TEAM, SLOT)
    return line.after_gap and not line.listed and is_title and all(token.bold for token in words[:-1])


def is_lone_title(heading: Clause) -> bool:
    """A copied page loses its markup, and leaves a few words on a line after a gap."""
    words = heading.words
    return heading.line.after_gap and 1 < len(words) == words.count_words() <= 5 and words[0].capitalised


def stands_out(words: Words) -> bool:
    plain = [token for token in words.unbracketed() if token.is_word] or words.tokens
    return all(token.bold for token in plain) or all(token.text.isupper() for token in plain)
