"""Reads JSON and its look-alikes into lines, forgiving comments, single quotes and a cut-off end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from parsers.replies.language.tokens import CLUB, OFFER, PLAYER, SLOT, TEAM, Field
from parsers.replies.layout.fields import field_of
from parsers.replies.layout.lines import Cell, Line, Range
from parsers.replies.layout.tables import Read
from parsers.replies.layout.topics import Topic, topic_of

_OPENING = re.compile(r"""(?:\[\s{0,40})?\{\s{0,200}["'“][^"'”\n]{1,60}["'”][ ]?:""")
_PIECE = re.compile(
    r"""(?P<comment>(?:\#|//)[ ][^\n]*)
    | (?P<string>"(?:[^"\\\n]|\\.)*"?|“[^”\n]*”?|'(?:[^'\\\n]|\\.|'(?=\w))*'?)
    | (?P<mark>[{}\[\]:,])
    | (?P<bare>[^\s{}\[\]:,"][^\n{}\[\]:,"]*)""",
    re.VERBOSE,
)
_DEEPEST = 12
_NAME_KEYS = (Field.PLAYER, Field.POSITION, Field.TAG)
_INLINE = (Field.ADD, Field.DROP, Field.PLAYER, Field.GIVE, Field.GET, Field.SCORE, Field.CONFIDENCE)


@dataclass(slots=True)
class _Node:
    key: Range | None
    span: Range
    children: list["_Node"] | None = None
    closed: bool = True
    keyed: bool = field(default=False)


def find_object(text: str, start: int) -> int | None:
    brace = text.find("{", start)
    opening = _OPENING.search(text, max(start, brace - 41)) if brace >= 0 else None
    return opening.start() if opening else None


class ObjectReader:
    def __init__(self, text: str, read: Read) -> None:
        self._text, self._read = text, read

    def lines(self, start: int) -> tuple[list[Line], int]:
        """The object that opens at `start` as lines, and where it ends."""
        root = self._parse(start)
        lines = list(self._flatten(root, 0))
        if lines:
            lines[0].after_gap = True
            lines[-1].cut_off = not root.closed
        return lines, root.span[1]

    def _parse(self, start: int) -> _Node:
        stack: list[_Node] = [_Node(None, (start, start), [])]
        key: Range | None = None
        end = start
        for piece in _PIECE.finditer(self._text, start):
            siblings = stack[-1].children
            assert siblings is not None
            if piece["bare"] and "\n\n" in self._text[end : piece.start()]:
                break
            end = piece.end()
            if piece[0] in "{[" and len(stack) < _DEEPEST:
                stack.append(_Node(key, piece.span(), [], closed=False, keyed=piece[0] == "{"))
                siblings.append(stack[-1])
                key = None
            elif piece[0] in "}]":
                node = stack.pop()
                node.span, node.closed = (node.span[0], end), True
                if len(stack) == 1:
                    break
            elif piece[0] == ":" and siblings and siblings[-1].key is None:
                key = siblings.pop().span
            elif piece["string"] or piece["bare"]:
                siblings.append(_Node(key, _unquoted(piece)))
                key = None
        for node in stack:
            node.span = (node.span[0], end)
        assert stack[0].children
        return stack[0].children[0]

    def _flatten(self, node: _Node, depth: int) -> Iterator[Line]:
        """A record's plain values make one row; what nests below it follows, more deeply indented."""
        assert node.children is not None
        cells: list[Cell] = []
        rest: list[Line] = []
        for child in node.children:
            if child.children is not None and not self._is_inline(child) and not _is_tuple(child):
                if child.key:
                    rest.append(Line(*child.key, indent=depth, is_header=True))
                rest += self._flatten(child, depth + bool(child.key))
            elif child.key is None:
                rest.append(Line(*child.span, indent=depth, bullet="-"))
            elif child.children == [] and topic_of(self._read(*child.key)):
                rest.append(Line(child.key[0], child.span[1], indent=depth))
            elif self._read(*child.key).of(SLOT, OFFER, PLAYER, CLUB):
                rest.append(Line(child.key[0], child.span[1], indent=depth, cells=self._cells(child)))
            else:
                cells += self._cells(child)
        if cells:
            yield Line(node.span[0], node.span[1], indent=depth, cells=cells)
        yield from rest

    def _is_inline(self, node: _Node) -> bool:
        if node.key is None or node.children is None:
            return False
        key = self._read(*node.key)
        plain = not node.keyed and all(child.children is None for child in node.children)
        if plain and any(self._read(*child.span)[:1].holds("if") for child in node.children):
            return False
        is_side = plain and field_of(key) in (Field.GIVE, Field.GET) and TEAM not in self._read(*node.span)
        if topic_of(key) not in (None, Topic.BENCH) and node.children and not is_side:
            return False
        return plain or SLOT in key or field_of(key) in _INLINE

    def _cells(self, node: _Node, header: Range | None = None) -> list[Cell]:
        header = header or node.key
        if not node.children:
            return [Cell(header, node.span)]
        if node.keyed and header and field_of(self._read(*header)) in (Field.SCORE, Field.CONFIDENCE):
            return [Cell(header, ((child.key or child.span)[0], child.span[1])) for child in node.children]
        named = [
            c for c in node.children if not c.key or field_of(self._read(*c.key)) in (*_NAME_KEYS, *_INLINE)
        ]
        extra = [Cell(c.key, c.span) for c in node.children if c.key and self._is_amount(c.key)]
        return [cell for child in named for cell in self._cells(child, header)] + extra

    def _is_amount(self, key: Range) -> bool:
        return field_of(self._read(*key)) is Field.AMOUNT


def _is_tuple(node: _Node) -> bool:
    return (
        node.key is None and not node.keyed and all(child.children is None for child in node.children or ())
    )


def _unquoted(piece: re.Match[str]) -> Range:
    start, end = piece.span()
    if piece["bare"]:
        return start, end
    return start + 1, end - (len(piece[0]) > 1 and piece[0][-1] in "\"'”")
