"""Text into tokens. A token's `key` is its folded word, its mark, or the kind of thing that it names."""

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from parsers.names import Name, fold
from relay.basics import TeamId

# Kinds are upper case and words are not, so that a cue can name both.
PLAYER, CLUB, TEAM, SLOT, OFFER, PITCH = "PLAYER", "CLUB", "TEAM", "SLOT", "OFFER", "PITCH"
NUMBER, MONEY, PERCENT = "NUMBER", "MONEY", "PERCENT"


class Field(Enum):
    """What a column's header, an object's key or a line's label says that its value is."""

    ADD = auto()
    DROP = auto()
    AMOUNT = auto()
    CONDITION = auto()
    PLAYER = auto()
    SLOT = auto()
    POSITION = auto()
    START = auto()
    SIT = auto()
    IF_WON = auto()
    GIVE = auto()
    GET = auto()
    PARTNER = auto()
    PITCH = auto()
    VERDICT = auto()
    WINNER = auto()
    LOSER = auto()
    CONFIDENCE = auto()
    SCORE = auto()
    MATCHUP = auto()
    ORDER = auto()
    TAG = auto()
    NOTE = auto()
    FORMER = auto()
    OTHER = auto()


class Mood(IntEnum):
    MEANT = 0
    HEDGED = 1
    NEGATED = 2
    TALK = 3


@dataclass(slots=True, eq=False)
class Token:
    key: str
    text: str
    start: int
    end: int
    is_word: bool = False
    bold: bool = False
    bracketed: bool = False
    mood: Mood = Mood.MEANT
    field: Field | None = None
    name: Name = Name()  # noqa: RUF009 (frozen)
    teams: tuple[TeamId, ...] = ()
    clubs: tuple[str, ...] = ()
    value: str = ""
    """The slot or offer that the token names, or the words of a pitch."""
    number: float = 0
    vague: bool = False
    """An amount that is not one whole figure: a range, a floor, or cents."""
    strange: bool = False
    """A capitalised word that names nothing known."""

    @property
    def capitalised(self) -> bool:
        return self.text[0].isupper()


_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""\ ?(?:(?P<plain>[A-Za-z]{{2,}}+(?![^\ ,:;*)\n]))
    | (?P<bold>\*\*|__)
    | (?P<number>\d{{1,2}},\d{{3}}(?:\.\d)?(?!,?\d)|\d{{2,3}},\d(?![\d,])|0,\d\d(?![\d,])
        | \d{{1,9}}(?:\.\d{{1,9}})? | (?<![\w.)])\.\d{{1,3}})(?!\d|(?:ers|st|nd|rd|th)\b)
    | (?P<word>(?:[A-Za-z]\.){{2,4}}(?![a-z])|(?i:vs|mr|def|approx|wk|pts|prob|est|no(?=\.\ ?\d))\.
        | (?i:d\ ?/\ ?st|def/st|w/r/t|n/a|w/o)\b|{_LETTER}+(?:['’ʼ]{_LETTER}+)*)
    | (?P<joint>(?<=[^\W\d])[-‐‑](?=[^\W\d]))
    | (?P<mark>[-=]{{1,3}}>|<[-=]{{1,2}}>?|\.{{2,}}|-{{2,}}|[^\s*_`]))""",
    re.VERBOSE,
)
_MARKS = {
    mark: key
    for key, marks in {
        "-": "‐‑‒–—―…·•▸►",
        "→": "→➡➜➔⇒⟶➝⇨▶↳👉",
        "↔": "↔⇄⇆⟷",
        '"': '"“”«»「」„',
        "(": "([{",
        ")": ")]}",
        ";": ";|│",
        "✓": "✅✔✓☑👍",
        "✗": "❌✗✘✖🚫⛔👎❎",
        "+": "+➕",
        "and": "&",
        "drop": "✂🗑➖",
    }.items()
    for mark in marks
} | {mark: mark for mark in ".,:!?$%/#@=<>~←🏆"}
_CONTRACTIONS = {"m": "am", "ll": "will", "d": "would", "ve": "have", "re": "are", "s": "'s"}
_IRREGULAR = {"wont": "will", "cant": "can", "cannot": "can", "shant": "shall", "dont": "do"}
_APOSTROPHE = re.compile(r"['’ʼ](?=\w+$)")


def tokenize(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    bold, depth = False, 0
    for match in _TOKEN.finditer(text, start, end):
        kind = match.lastgroup or ""
        written, stop = match[kind], match.end()
        begin = stop - len(written)
        if kind == "plain" and (word := written.lower()) not in _IRREGULAR:
            tokens.append(Token(word, written, begin, stop, True, bold, depth > 0))
        elif kind == "mark":
            if key := _mark(written):
                depth += key == "("
                tokens.append(Token(key, written, begin, stop, False, bold, depth > 0))
                depth -= key == ")" and depth > 0
        elif kind == "bold":
            bold = not bold
        elif kind == "number":
            tokens.append(
                Token(NUMBER, written, begin, stop, False, bold, depth > 0, number=_number(written))
            )
        elif kind != "joint":
            for part in _word_parts(written, begin):
                tokens.append(Token(*part, part[0].islower() and part[0] != "'s", bold, depth > 0))
    return tokens


def _mark(written: str) -> str | None:
    if len(written) == 1:
        return "-" if written == "-" else _MARKS.get(written)
    if written[0] == "<":
        return "↔" if written[-1] == ">" else "←"
    return "→" if written[-1] == ">" else "-"


def _number(written: str) -> float:
    whole, _, fraction = written.partition(",")
    return float(whole + fraction if len(fraction) >= 3 else written.replace(",", "."))


def _word_parts(written: str, start: int) -> list[tuple[str, str, int, int]]:
    """A word, with a contraction or a possessive spelt out as a word of its own."""
    if written.isalpha() and written.isascii() and written.lower() not in _IRREGULAR:
        return [(written.lower(), written, start, start + len(written))]
    end, key = start + len(written), fold(written).replace("/", "").replace(" ", "") or "?"
    stem, ending = [*_APOSTROPHE.split(written), ""][:2]
    if key in _IRREGULAR or (ending.lower() == "t" and stem[-1] in "nN"):
        return [(_IRREGULAR.get(key, key[:-2]) or "?", written, start, end), ("not", "not", end, end)]
    if spelt := _CONTRACTIONS.get(ending.lower()):
        cut = start + len(stem)
        return [(fold(stem) or "?", stem, start, cut), (spelt, written[len(stem) :], cut, end)]
    return [(key, written, start, end)]


def merge(tokens: list[Token], key: str, text: str) -> Token:
    """One token of kind `key` in the place of several."""
    first, last = tokens[0], tokens[-1]
    return Token(key, text[first.start : last.end], first.start, last.end, False, first.bold, first.bracketed)
