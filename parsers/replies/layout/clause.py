"""The unit that moves are read from."""

from dataclasses import dataclass, field

from parsers.replies.language.tokens import Field, Mood, Token
from parsers.replies.language.words import Words
from parsers.replies.layout.lines import Line
from parsers.replies.layout.moods import CORRECTS
from parsers.replies.layout.topics import TALK_TOPICS, Topic


@dataclass(eq=False, slots=True)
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

    said: Words = field(init=False)
    """The words that are meant as they stand."""
    mooted: Words = field(init=False)
    """What is said, and what is said with a hedge."""
    uttered: Words = field(init=False)
    """All but the talk: denials too."""
    corrects: bool = field(init=False)
    fields: frozenset[Field] = field(init=False)

    def __post_init__(self) -> None:
        words = self.words
        moods = {token.mood for token in words.tokens}
        self.uttered = _up_to(Mood.NEGATED, words) if Mood.TALK in moods else words
        self.mooted = _up_to(Mood.HEDGED, words) if Mood.NEGATED in moods else self.uttered
        self.said = _up_to(Mood.MEANT, words) if Mood.HEDGED in moods else self.mooted
        self.corrects = words.has(CORRECTS)
        self.fields = frozenset([token.field for token in words.tokens if token.field])

    @property
    def is_talk(self) -> bool:
        return self.is_note or self.topic in TALK_TOPICS

    @property
    def is_item(self) -> bool:
        """It opens an item of a list, or is a row."""
        return self.is_row or (self.opens_line and self.line.listed)

    def under(self, *fields: Field) -> list[Token]:
        return [token for token in self.words if token.field in fields]


def _up_to(mood: Mood, words: Words) -> Words:
    return Words([token for token in words.tokens if token.mood <= mood])
