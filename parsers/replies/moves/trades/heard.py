"""All that is said of one offer, and which of it counts as the answer."""

from dataclasses import dataclass, field

from parsers.replies.language.tokens import OFFER, Token
from parsers.replies.language.words import Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.trades.verdicts import Force, Word


@dataclass(frozen=True, slots=True)
class Said:
    word: Word
    force: Force
    clause: Clause
    direct: bool = True
    """On the line that names the offer."""
    corrects: bool = False


@dataclass
class Heard:
    said: list[Said] = field(default_factory=list)
    drops: list[Token] = field(default_factory=list)
    raised: Clause | None = None
    """Where the offer was brought up as if to be answered."""
    condition: Words | None = None
    altered: Words | None = None
    """Terms that go with an acceptance and are not the offer's."""

    @property
    def is_put_off(self) -> bool:
        """A `later` in another sentence may be about anything, and does not undo a yes or a no."""
        waits = [entry.clause for entry in self.said if entry.word == "wait"]
        is_named = any(OFFER in clause.words for clause in waits) and self.said[-1].clause in waits
        return is_named or (bool(waits) and all(entry.clause in waits for entry in self.said))

    def answers(self) -> list[Said]:
        """The weightiest of what was said, from the last correction on. These must agree."""
        said = [entry for entry in self.said if entry.word != "wait"]
        if any(e.word == "wait" and (e.direct or e.clause is self.said[0].clause) for e in self.said):
            said = [entry for entry in said if entry.force > Force.BARE]
        if any(entry.word == "wait" and OFFER in entry.clause.words for entry in self.said):
            said = [e for e in said if e.force is Force.PLAIN or OFFER in e.clause.words or e.corrects]
        said = said[
            max((at for at, e in enumerate(said) if e.corrects and e.force > Force.BARE), default=0) :
        ]
        # An answer that names its offer closes the argument before it.
        named = [
            at for at, entry in enumerate(said) if entry.force > Force.LOOSE and OFFER in entry.clause.words
        ]
        if named and not any(entry.clause is said[named[0]].clause for entry in said[: named[0]]):
            said = said[named[0] :]
        plain = [entry for entry in said if entry.force is Force.PLAIN]
        if plain:
            # A later answer that names the offer again weighs as much, though it is put less plainly.
            later = said[said.index(plain[-1]) + 1 :]
            plain += (
                e
                for e in later
                if e.force is Force.IDIOM
                and OFFER in e.clause.words
                and not (e.clause is plain[-1].clause or e.clause.is_talk)
            )
        near = [entry for entry in said if entry.direct] or said
        idioms = [entry for entry in near if entry.force is Force.IDIOM]
        loose = [entry for entry in said if entry.force is Force.LOOSE]
        return (
            plain
            or idioms
            or (loose and loose + [e for e in near if e.direct and e.force is Force.BARE])
            or near[:1] + [e for e in near[1:] if e.clause.line is near[0].clause.line and _is_curt(e)]
        )


def _is_curt(entry: Said) -> bool:
    return entry.clause.words.count_words() <= (3 if entry.clause.opens_line else 1)
