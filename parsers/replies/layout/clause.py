"""The unit that moves are read from."""

from dataclasses import dataclass
from functools import cached_property

from parsers.replies.language.tokens import Field, Mood, Token
from parsers.replies.language.words import Words
from parsers.replies.layout.lines import Line
from parsers.replies.layout.moods import CORRECTS
from parsers.replies.layout.topics import Topic


@dataclass(eq=False)
class Clause:
    """A sentence, or a row with the `field` of each token set from its column."""

    words: Words
    line: Line
    opens_line: bool = True
    is_row: bool = False
    is_note: bool = False
    """A remark beside a move: a comment column, or a line labelled `Reason`."""
    is_heading: bool = False
    topic: Topic = Topic.NONE
    place: int = 0
    section: int = 0
    paragraph: int = 0
    taken: bool = False
    """Set by the reader that has made a move of it, so that no other does."""

    @cached_property
    def said(self) -> Words:
        """The words that are meant as they stand."""
        return self.words.where(lambda token: token.mood is Mood.MEANT)

    @cached_property
    def mooted(self) -> Words:
        """What is said, and what is said with a hedge."""
        return self.words.where(lambda token: token.mood <= Mood.HEDGED)

    @cached_property
    def uttered(self) -> Words:
        """All but the talk: denials too."""
        return self.words.where(lambda token: token.mood is not Mood.TALK)

    @cached_property
    def corrects(self) -> bool:
        return self.words.has(CORRECTS)

    @cached_property
    def fields(self) -> frozenset[Field]:
        return frozenset(token.field for token in self.words if token.field)

    @property
    def is_talk(self) -> bool:
        return self.is_note or self.topic.is_talk

    @property
    def is_item(self) -> bool:
        """It opens an item of a list, or is a row."""
        return self.is_row or (self.opens_line and self.line.listed)

    def under(self, *fields: Field) -> list[Token]:
        return [token for token in self.words if token.field in fields]
