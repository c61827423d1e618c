"""Figures: numbers in words, dollars, percentages and offers' numbers."""

import re

from parsers.replies.language.tokens import MONEY, NUMBER, OFFER, PERCENT, Token, merge
from parsers.replies.language.words import Cue, Words

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL = {word: n for n, word in enumerate(f"{_UNITS} sixteen seventeen eighteen nineteen".split())}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80}
_SPELT = _SMALL | _TENS | {"ninety": 90, "hundred": 100}
_NOTES = {"fiver": 5, "tenner": 10}
_OFFER = re.compile(r"t\d{1,6}")

_FIGURE = Cue(
    f"NUMBER | ({'|'.join(_TENS)}|ninety)( ({'|'.join(list(_SMALL)[1:10])}))? | (one )?hundred | "
    + "|".join(_SMALL)
)
_UNIT = Cue(
    r"""((faab|waiver|budget|whole|measly|us|of (my|our|their|your)) )?(dollars?|bucks?|usd|clams|credits)
    | faab | fab"""
)
_MONEY = Cue(
    r"""\$ NUMBER( {unit})? | (usd|us \$) NUMBER | {figure} {unit} | NUMBER \$(?! NUMBER)
    | (a|a single|a lone|a whole|a solitary) (dollar|buck) | fiver | tenner""",
    figure=_FIGURE,
    unit=_UNIT,
)
_SPELT_BID = Cue(
    """(?<!week )(?<!the )(?!NUMBER|one){figure}(?= on PLAYER)
    | ((?<=PLAYER for )|(?<=PLAYER , for )|(?<=PLAYER at )|(?<=make PLAYER )|(?<=lowered to )
    | (?<=raised to ))(?!NUMBER|one){figure}(?= ([,.;]|and|with|$))""",
    figure=_FIGURE,
)
_PERCENT = Cue("{figure} (%|percent|per cent|pct)", figure=_FIGURE)
_OFFER_NUMBER = Cue(r"t (- |# )?NUMBER | (trade|offer|proposal) (# |no |number |id )NUMBER")
_RANGE = Cue(r"(MONEY|NUMBER) (-|to|or|/|~) (maybe )?(MONEY|NUMBER) | between (MONEY|NUMBER) and MONEY")
_PERCENT_RANGE = Cue("(NUMBER|PERCENT) (-|to) PERCENT")
_LOOSE = Cue(
    r"""~ | about | around | roughly | approx | approximately | up to | at least | at most | maybe
    | all but | everything (but|except) | as (much|high) as
    | no more than | under | somewhere near | between \w+ and"""
)
_A_SHARE_OF = Cue("PERCENT of")
_RAISED = Cue(r"(bump|rais|mov|push|bring|tak|nudg)\w* (\S+ ){0,4}up to")
_OPEN_ENDED = Cue(
    r"""or (so|more|less|thereabouts|higher) | ish
    | ((more|higher) than|over|above) (who\w*|the (next|second|top)|any\w+)"""
)
_FIGURE_WORDS = frozenset({NUMBER, "dollar", "buck", *_SPELT, *_NOTES})


def spelt_number(tokens: list[Token]) -> float | None:
    """The figure among these tokens, in digits or in words."""
    figures = [t.number if t.key == NUMBER else (_SPELT | _NOTES).get(t.key) for t in tokens]
    known = [figure for figure in figures if figure is not None]
    return (100 if known == [1, 100] else sum(known)) if known else None


def read_figures(tokens: list[Token], text: str) -> list[Token]:
    keys = [token.key for token in tokens]
    for token in tokens if _OFFER.search(" ".join(keys)) else ():
        if _OFFER.fullmatch(token.key):
            token.key, token.value, token.is_word = OFFER, f"T{int(token.key[1:])}", False
    if _FIGURE_WORDS.isdisjoint(keys):
        return tokens
    words = Words(tokens)
    for kind, cue in ((OFFER, _OFFER_NUMBER), (PERCENT, _PERCENT), (MONEY, _MONEY)):
        words = _merge_all(words, kind, cue, text)
    if MONEY in words or PERCENT in words:
        _mark_vague(words)
    return words.tokens


def read_spelt_bids(tokens: list[Token], text: str) -> list[Token]:
    """`Nine dollars on Vale, and two on Wexford`: among bids, the unit goes without saying."""
    keys = {token.key for token in tokens}
    if keys.isdisjoint(_SPELT) or keys.isdisjoint((MONEY, "way", "bid", "drop", "dropping", "cut")):
        return tokens
    return _merge_all(Words(tokens), MONEY, _SPELT_BID, text).tokens


def _merge_all(words: Words, kind: str, cue: Cue, text: str) -> Words:
    tokens = list(words.tokens)
    for found in reversed(figures := words.find_all(cue)):
        parts = tokens[found.start : found.stop]
        figure, merged = spelt_number(parts), merge(parts, kind, text)
        merged.number = 1 if figure is None else figure
        merged.value = f"T{merged.number:.0f}" if kind == OFFER else ""
        merged.vague = kind == MONEY and merged.number != int(merged.number)
        tokens[found.start : found.stop] = [merged]
    return Words(tokens) if figures else words


def _mark_vague(words: Words) -> None:
    for found in (*words.find_all(_RANGE), *words.find_all(_PERCENT_RANGE)):
        *_, low, joint, high = (words[place] for place in found if words[place].key != "maybe")
        if _is_range(low, joint, high) and "from" not in words.before(low, 1):
            low.vague = high.vague = True
    for token in words.of(MONEY):
        after = words.after(token, 3)
        floor = (
            len(after) > 0
            and after[0].key == "+"
            and after[0].start == token.end
            and "PLAYER" not in after[:2]
        )
        before = words.before(token, 7)
        is_loose = before.closes(_LOOSE) and not before.closes(_RAISED)
        is_loose |= before.closes(_A_SHARE_OF) and MONEY not in words.without([token])
        token.vague |= floor or after.opens(_OPEN_ENDED) or is_loose


def _is_range(low: Token, joint: Token, high: Token) -> bool:
    tight = joint.start == low.end and joint.end == high.start
    if joint.key == "-" and not tight and low.key != high.key:
        return False
    if high.key == PERCENT:
        is_split = low.number + high.number == 100
        return 0 < high.number - low.number <= 15 and not is_split and (tight or joint.is_word)
    return high.number > low.number or joint.key == "or"
