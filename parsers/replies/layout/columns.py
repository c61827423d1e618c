"""Two columns of a row may hold the same kind of value: `Max bid` and `My bid`, `Draft` and `Final`."""

from dataclasses import dataclass

from parsers.replies.language.tokens import MONEY, PLAYER, SLOT, Field
from parsers.replies.language.words import Cue, Words

_DECIDED = Cue(r"(my|our|final|actual)( \w+)? | choice | to")
_ON_THE_SIDE = Cue(
    r"max | maximum | min | minimum | expert | initial | first | pct | % | alt | alternate | backup | last"
)
_OF_NO_PLAYER = (Field.OTHER, Field.WINNER, Field.SCORE, Field.PARTNER)


@dataclass(slots=True)
class Column:
    header: Words
    field: Field
    value: Words


def settle_rivals(row: list[Column]) -> None:
    """Where the headers tell which of them stands, the others become former values."""
    if len(row) < 3:
        return
    _settle([c for c in row if c.field is Field.AMOUNT or (c.field is Field.OTHER and MONEY in c.value)])
    _settle([c for c in row if c.field is Field.DROP])
    _settle([c for c in row if c.field is Field.WINNER])
    if row[0].value.shape == f" {SLOT} ":
        options = [c for c in row if c.field in _OF_NO_PLAYER and PLAYER in c.value]
        decided = [c for c in options if c.header.is_just(_DECIDED)]
        for column in options if len(decided) == 1 else ():
            column.field = Field.START if column is decided[0] else Field.FORMER


def _settle(rivals: list[Column]) -> None:
    if len(rivals) < 2:
        return
    decided = [c for c in rivals if c.header.is_just(_DECIDED) and c.field is not Field.OTHER]
    plain = [c for c in rivals if c.field is not Field.OTHER and not c.header.has(_ON_THE_SIDE)]
    standing = decided or plain
    if len(standing) == 1 and (MONEY in standing[0].value or not any(MONEY in c.value for c in rivals)):
        for column in rivals:
            column.field = column.field if column is standing[0] else Field.FORMER
