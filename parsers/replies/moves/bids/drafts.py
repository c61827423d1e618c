"""A bid while it is being read, and the list that such bids make."""

from dataclasses import dataclass, field
from typing import Any, Self

from parsers.replies.language.league import Doubt, League
from parsers.replies.language.tokens import CLUB, NUMBER, PERCENT, PLAYER, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.source import ask
from relay.basics import PlayerId
from relay.moves import Bid, Question, Span

RECENT = 60
"""How many bids back a reference may reach. The bound keeps a reading linear."""

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERED = Cue(r"(bid|claim|priority|number|no|#|rung|option|choice) (# )?NUMBER")
_LETTERS = ("A", "B", "C", "D")
_LETTERED = Cue(
    r"""^ ([abcd]|SLOT)(?= (fail|los)\w+)
    | (if|unless) (claim |bid |plan |option )?([abcd]|SLOT)(?= (is|also|does|\w+s|$))
    | (claim|bid) ([abcd]|SLOT)(?= fail) | \( ([abcd]|SLOT)(?= \)) | (failing|to|for) ([abcd]|SLOT)(?= $)"""
)
_FOREMOST = Cue("(the|my) (top|main|primary) (one|bid|claim|target|choice)(?! is)")
_PRICED = Cue("(the|my) MONEY (bid|claim|one|to)(?! (on|for))")
_ORDINAL = Cue(f"(the|my|that) ({'|'.join(_ORDINALS)}|last)")


@dataclass(eq=False)
class BidDraft:
    span: Span | None = None
    add: PlayerId | Doubt | None = None
    amount: int | Doubt | None = None
    drop: PlayerId | Doubt | None = None
    unless: "BidDraft | PlayerId | Doubt | None" = None
    doubt: Doubt | None = None
    """About the bid as a whole."""
    written: str = ""
    number: int | None = None
    firm: bool = True
    """It is surely meant as a bid, so that a missing part is asked for."""
    clause: Clause | None = None
    """The last clause that added to it; None for a bid from an earlier reply."""
    first: Clause | None = None
    read: list[Token] = field(default_factory=list)
    """The tokens that gave it its player and amount."""
    is_item: bool = False
    indent: int = 0

    @classmethod
    def of(cls, bid: Bid, league: League) -> Self:
        return cls(bid.span, bid.add, bid.amount, bid.drop, bid.unless_won, written=league.name(bid.add))

    @classmethod
    def resumed(cls, question: Question) -> tuple[int, int | None, Self]:
        """A bid that was asked about: its place, the place of the bid that it waits for, and itself."""
        note: Any = question.pending
        doubts: dict[str, Any] = {
            part: Doubt(text, tuple(note["candidates"][part])) for part, text in note["doubts"].items()
        }
        return (
            note["place"],
            note["follows"],
            cls(question.span, written=note["written"], **note["known"], **doubts),
        )

    @property
    def is_open(self) -> bool:
        return any(isinstance(part, Doubt) for part in (self.add, self.amount, self.drop, self.doubt))

    def may_be(self, name: Token) -> bool:
        players = self.add.candidates if isinstance(self.add, Doubt) else (self.add,)
        return not name.name.doubtful and any(player in name.name.everyone for player in players)

    def parts(self) -> dict[str, PlayerId | int | Doubt | None]:
        unless = self.unless
        if isinstance(unless, BidDraft):
            unless = unless.add if isinstance(unless.add, str) else Doubt("")
        return {
            "add": self.add or Doubt(f"Which player is the bid {self.written} for?"),
            "amount": Doubt(f"How much do you bid for {self.written}?")
            if self.amount is None
            else self.amount,
            "drop": self.drop,
            "unless": unless,
            "doubt": self.doubt,
        }

    def settle(self, places: dict["BidDraft", int]) -> Bid | Question:
        """The bid, or a question that keeps all that is known of it."""
        parts = self.parts()
        known = {part: value for part, value in parts.items() if not isinstance(value, Doubt)}
        doubts = {part: value for part, value in parts.items() if isinstance(value, Doubt)}
        if not doubts:
            return Bid.model_validate({**known, "unless_won": known["unless"], "span": self.span})
        text = " ".join(doubt.text for doubt in doubts.values() if doubt.text)
        text = text or f"Your fallback bid for {self.written} waits for the bid that it depends on."
        return ask(
            "bids",
            Doubt(text, next(iter(doubts.values())).candidates),
            self.span,
            place=places[self],
            follows=places.get(self.unless) if isinstance(self.unless, BidDraft) else None,
            written=self.written,
            known=dict(known),
            doubts={part: doubt.text for part, doubt in doubts.items()},
            candidates={part: list(doubt.candidates) for part, doubt in doubts.items()},
        )


def read_amount(token: Token, who: str, one_of_two: bool = False) -> int | Doubt:
    if one_of_two or token.vague or token.key == PERCENT or token.number != int(token.number):
        return Doubt(f"How much exactly do you bid for {who}? Give one whole-dollar amount.")
    return int(token.number)


def referred(words: Words, drafts: list[BidDraft], bare_numbers: bool = False) -> list[BidDraft]:
    """The bids that these words point at: by player, by number or by place."""
    recent = drafts[-RECENT:]
    found = [d for name in words.of(PLAYER, CLUB) for d in [d for d in recent if d.may_be(name)][-1:]]
    figures = words.of(NUMBER) if bare_numbers else [words[at.stop - 1] for at in words.find_all(_NUMBERED)]
    numbers = [int(token.number) for token in figures]
    letters = (words[at[-1]].text.upper() for at in words.find_all(_LETTERED)) if bare_numbers else ()
    numbers += (ord(letter) - ord("A") + 1 for letter in letters if letter in _LETTERS)
    for at in words.find_all(_ORDINAL):
        word = words[at.stop - 1].key
        numbers.append(_ORDINALS.index(word) + 1 if word in _ORDINALS else len(drafts))
    numbers += [1] if words.has(_FOREMOST) and not found else []
    for number in numbers:
        marked = [draft for draft in recent if draft.number == number]
        found += marked[-1:] or drafts[max(number - 1, 0) : number]
    if not found and (priced := words.find(_PRICED)):
        fits = [draft for draft in recent if draft.amount == words[priced.start + 1].number]
        found = fits if len(fits) == 1 else []
    return list(dict.fromkeys(found))
