"""One spelling for the many ways in which a name is typed."""

import re
import unicodedata

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})

# Letters that Unicode does not split into a base and an accent, and marks that come and go.
_PLAIN = str.maketrans(
    {"ø": "o", "đ": "d", "ł": "l", "ß": "ss", "æ": "ae", "ı": "i", "ð": "d"} | dict.fromkeys("'’ʼ‘.", "")
)


def fold(word: str) -> str:
    """Lower case, without accents, apostrophes or full stops."""
    word = word.lower()
    if word.isascii() and word.isalnum():
        return word
    letters = unicodedata.normalize("NFKD", word.translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def name_words(name: str) -> list[str]:
    """The folded words of a name. A hyphen parts words as a space does."""
    return re.findall(r"[^\W_]+", fold(name))


def plain_words(text: str) -> frozenset[str]:
    """A word list that is written as running text."""
    return frozenset(text.split())
