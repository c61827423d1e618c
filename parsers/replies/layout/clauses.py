"""Lines into clauses: sentences from prose, and one clause from each row."""

import re
from collections.abc import Iterator
from copy import copy
from itertools import chain

from parsers.replies.language.league import League
from parsers.replies.language.lexicon import Lexicon
from parsers.replies.language.mentions import MentionFinder
from parsers.replies.language.namesakes import narrow_namesakes
from parsers.replies.language.tokens import (
    CLUB,
    MONEY,
    NUMBER,
    OFFER,
    PERCENT,
    PITCH,
    PLAYER,
    SLOT,
    TEAM,
    Field,
    Mood,
    Token,
)
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.columns import Column, settle_rivals
from parsers.replies.layout.fields import field_of, is_label
from parsers.replies.layout.lines import Cell, Line, mend_wraps, split_lines
from parsers.replies.layout.moods import mark_moods, mark_quotations
from parsers.replies.layout.objects import ObjectReader, find_object
from parsers.replies.layout.pitches import PitchFinder
from parsers.replies.layout.tables import TableFinder

LONGEST_CLAUSE = 120
"""In tokens. Work within a clause may be quadratic, so this bound keeps the whole reading linear."""

_LABEL_STARTS = frozenset({",", ";", ".", "-", ":", "(", "→", "/", PLAYER, MONEY, PERCENT, PITCH})
_STOPS = frozenset({*'.!?"', PITCH})
_OF_A_CLAIM: dict[Field | None, Field] = {Field.GET: Field.ADD, Field.GIVE: Field.DROP}
_MONEY_SIGN = re.compile(r"[\s*]*[💵💲💰💸🪙][\s*\ufe0f]*")
_COMMENT = Cue(r": (\S+ ){1,12}?\#(?! NUMBER)")
_NOTE = Cue("note :")
_THIS_WEEK = Cue("(week|wk) NUMBER")


class ClauseFinder:
    def __init__(self, text: str, league: League, lexicon: Lexicon) -> None:
        self._text, self._league = text, league
        self._mentions = MentionFinder(league, lexicon, text)
        self._pitches = PitchFinder(text, self._read)
        self._known: dict[tuple[int, int], Words] = {}
        self._fields: dict[str, Field] = {}

    def clauses(self) -> list[Clause]:
        lines = self._lines()
        found: list[Clause] = []
        reach = 0
        for at, line in enumerate(lines):
            if line.cells:
                found += self._row(line)
            elif line.end > reach:
                tokens, reach = self._pitches.seal(self._read(max(line.start, reach), line.end), lines, at)
                found += self._sentences(tokens, line)
        for place, clause in enumerate(found):
            clause.place = place
            narrow_namesakes(clause.words, self._league)
        return found

    def _read(self, start: int, end: int) -> Words:
        if (start, end) not in self._known:
            self._known[start, end] = Words(self._mentions.read(start, end))
        return self._known[start, end]

    def _field(self, label: Words) -> Field:
        week = label.find(_THIS_WEEK)
        if week and label[week.start + 1].number == self._league.context.week - 1:
            return Field.FORMER
        if label.shape == " instead of " and self._text[label[0].end] == "_":
            # As an object's key it names who sits; over a column, the alternative that was weighed.
            return Field.SIT
        if label.shape not in self._fields:
            self._fields[label.shape] = field_of(label)
        return self._fields[label.shape]

    def _lines(self) -> list[Line]:
        text, start = self._text, 0
        lines: list[Line] = []
        objects = ObjectReader(text, self._read)
        while (opens := find_object(text, start)) is not None:
            lines += split_lines(text, start, opens)
            records, start = objects.lines(opens)
            lines += records
        lines += split_lines(text, start, len(text))
        return mend_wraps(TableFinder(text, self._read).mark(lines), text, self._league.index)

    def _sentences(self, tokens: list[Token], line: Line) -> Iterator[Clause]:
        is_note = False
        mark_quotations(tokens, line.quoted)
        before, comment, after = self._around_comment(tokens)
        for place, sentence in enumerate(
            chain.from_iterable(map(_split_sentences, (before, comment, after)))
        ):
            words, label = Words(sentence), None
            if words.holds(":", "="):
                self._label(sentence)
                self._relabel_claim(sentence, tokens)
                label = next((token.field for token in sentence if token.field), None)
            mark_moods(words)
            is_note = is_note or (
                label is Field.NOTE
                and not _is_postscript(words, line)
                and not words.where(lambda t: not t.field).of(PLAYER, OFFER)
            )
            is_comment = bool(comment) and comment[0].start <= sentence[0].start <= comment[-1].start
            yield Clause(words, line, opens_line=place == 0, is_note=is_note or is_comment)

    def _around_comment(self, tokens: list[Token]) -> tuple[list[Token], list[Token], list[Token]]:
        """Parts `amount: 6  # a bargain` from its comment, and that from a line that was joined on."""
        found = Words(tokens).find(_COMMENT)
        if not found or not self._text.startswith(" ", tokens[found[-1]].end):
            return tokens, [], []
        stop = self._text.find("\n", tokens[found[-1]].end, tokens[-1].end)
        comment = [token for token in tokens[found.stop :] if stop < 0 or token.start < stop]
        return tokens[: found[-1]], comment, tokens[found.stop + len(comment) :]

    def _label(self, sentence: list[Token]) -> None:
        """Gives the tokens after `Drop:` their field, up to the next label."""
        field, start = None, 0
        for place, token in enumerate(sentence):
            if token.key == ":" and _is_scoreline(sentence, place):
                token.field = field
            elif token.key in ":=" and place > start:
                for part in sentence[start:place]:
                    part.field = None
                named = self._field(Words(sentence[start:place]))
                field = named if is_label(Words(sentence[start:place]), named) else None
            elif token.key == ";" or (token.key == "," and field is Field.CONFIDENCE):
                field = None
            else:
                token.field = field
            if token.key in _LABEL_STARTS and not (token.bracketed and _closes_label(sentence, place)):
                start = place + 1

    def _relabel_claim(self, sentence: list[Token], line: list[Token]) -> None:
        """`Incoming` and `Outgoing` are a bid's players, on a line with a sum, a free agent and no team."""
        if sentence[0].key not in ("incoming", "outgoing"):
            return
        words, holder = Words(line[:LONGEST_CLAUSE]), self._league.holder
        is_free = any(t.name.full and holder.keys().isdisjoint(t.name.players) for t in words.of(PLAYER))
        for token in sentence if is_free and MONEY in words and TEAM not in words else ():
            token.field = _OF_A_CLAIM.get(token.field, token.field)

    def _row(self, line: Line) -> Iterator[Clause]:
        """The row's own clause; then one for each cell that is a labelled line or a remark in itself."""
        row: list[Token] = []
        apart: list[Clause] = []
        columns = list(map(self._column, line.cells))
        settle_rivals(columns)
        for cell, column in zip(line.cells, columns, strict=True):
            header, field, value = column.header, column.field, column.value.tokens
            if header.of(SLOT, OFFER, PLAYER, CLUB) and field in (Field.OTHER, Field.START, Field.PLAYER):
                words = Words([*map(copy, header), _mark(":", cell), *value][:LONGEST_CLAUSE])
                mark_quotations(words.tokens)
                mark_moods(words)
                apart.append(Clause(words, line))
            elif field is Field.NOTE or (field is Field.OTHER and _is_remark(value, row)):
                for clause in self._sentences(value, line):
                    clause.is_note, clause.opens_line = True, False
                    apart.append(clause)
            elif field is not Field.FORMER:
                row += self._cell(header, value, field, cell)
        if row:
            yield Clause(Words(row[:LONGEST_CLAUSE]), line, is_row=True)
        yield from apart

    def _column(self, cell: Cell) -> Column:
        header = self._read(*cell.header) if cell.header else Words()
        is_sign = cell.header and _MONEY_SIGN.fullmatch(self._text, *cell.header)
        field = Field.AMOUNT if is_sign else self._field(header)
        value = Words(self._pitches.in_cell(*cell.value)) if field is Field.PITCH else self._read(*cell.value)
        return Column(header, field, value)

    def _cell(self, header: Words, value: list[Token], field: Field, cell: Cell) -> list[Token]:
        value = value[:LONGEST_CLAUSE]
        if len(value) > 3:
            mark_quotations(value)
            mark_moods(Words(value))
        for token in value:
            token.field = field
        # A header's own words count where they say whose side it is, or what a condition is.
        spoken = (
            [*map(copy, header), _mark(":", cell)]
            if (field in _SPOKEN or TEAM in header) and any(t.key != "-" for t in value)
            else []
        )
        for token in spoken:
            token.field, token.mood = None, Mood.MEANT
        return [*spoken, *value, _mark(";", cell)]


_SPOKEN = (
    Field.GIVE,
    Field.GET,
    Field.PARTNER,
    Field.AMOUNT,
    Field.VERDICT,
    Field.CONDITION,
    Field.IF_WON,
    Field.SIT,
)


def _is_postscript(words: Words, line: Line) -> bool:
    """A bare `Note:` that is nested under nothing may hold an order."""
    return (
        words.opens(_NOTE) and words[0].start == line.start and not (line.listed or line.indent or line.cells)
    )


def _mark(key: str, cell: Cell) -> Token:
    return Token(key, key, cell.value[0], cell.value[0])


def _is_scoreline(sentence: list[Token], colon: int) -> bool:
    return (
        colon > 0
        and [token.key for token in sentence[colon - 1 : colon + 2 : 2]] == [NUMBER, NUMBER]
        and sentence[colon - 1].number > 20
    )


def _closes_label(sentence: list[Token], place: int) -> bool:
    """Whether this bracket belongs to a label, as in `Reasoning (private):`."""
    rest = sentence[place : place + 8]
    after = next((token for token in rest if not token.bracketed), None)
    return after is not None and after.key == ":"


def _is_remark(value: list[Token], row: list[Token]) -> bool:
    """A cell of no known kind is a remark when it is wordy, or names a player beside the row's own."""
    if value and value[0].key in (
        "add",
        "bid",
        "claim",
        "drop",
        "give",
        "get",
        "send",
        "offer",
        "start",
        MONEY,
    ):
        return False
    names = any(token.key in (PLAYER, CLUB) for token in value)
    return sum(token.is_word for token in value) > 4 or (names and any(t.key in (PLAYER, TEAM) for t in row))


def _split_sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    if not tokens:
        return
    start = 0
    for place in [*(at for at, token in enumerate(tokens[:-1]) if token.key in _STOPS), len(tokens) - 1]:
        while place - start >= LONGEST_CLAUSE:
            yield tokens[start : start + LONGEST_CLAUSE]
            start += LONGEST_CLAUSE
        token = tokens[place]
        follower = tokens[place + 1] if place + 1 < len(tokens) else None
        ends = token.key in _STOPS and token.key != '"' and not token.bracketed
        if follower and (follower.key in ".!?" or (follower.key == '"' and follower.start == token.end)):
            ends = False
        if token.key == "." and place == start + 1 and tokens[start].key == NUMBER:
            ends = False
        if token.key == '"' and place > start and tokens[place - 1].key in ".!?":
            ends = tokens[place - 1].end == token.start
        if ends or follower is None:
            yield tokens[start : place + 1]
            start = place + 1
