"""A lineup as seats, and changes applied to it. What cannot be applied becomes a question."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import PLAYER, SLOT, Mood
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.lineups.changes import Changes, Who
from parsers.replies.moves.lineups.placings import Placing, ordinal
from parsers.replies.moves.lineups.stances import Stance, stances
from parsers.replies.moves.source import Source, ask
from relay.moves import Question, Span, Start

_HIS_PLACE = Cue(
    r"""PLAYER 's (\S+ )?(spot|slot|place|job|seat)
    | (spot|slot|place) (held by|of|from|that|vacated by) PLAYER"""
)

UNFILLED = Doubt("")
"""In a seat: nobody has been named for it."""


@dataclass
class Seat:
    slot: str
    player: Who | None
    """None for a slot that is empty on purpose."""
    span: Span | None = None


class Seating:
    def __init__(self, seats: Iterable[Seat], source: Source, rest: Doubt | None = UNFILLED) -> None:
        """The league's slots that `seats` leave over hold `rest`."""
        self.seats, self._source, self._league = list(seats), source, source.league
        left = Counter(source.league.context.slots) - Counter(seat.slot for seat in self.seats)
        self.seats += (Seat(slot, rest) for slot in left.elements())
        self.doubts: list[tuple[Doubt, Span | None]] = []

    def seat_of(self, player: Who | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    def holds(self, placing: Placing) -> bool:
        return any(seat.slot == placing.slot and seat.player == placing.player for seat in self.seats)

    def apply(self, changes: Changes) -> None:
        leaving = {*changes.outs, *(pair.out for pair in changes.pairs)} - {
            pair.player for pair in changes.pairs
        }
        placings = [
            placing
            for placing in changes.placings
            if placing.player not in leaving or not (self.holds(placing) or placing.player in changes.outs)
        ]
        placed = {placing.player for placing in placings}
        for pair in changes.exchanges:
            self._exchange(pair.player, pair.out, pair.words)
        for pair in changes.pairs:
            self._substitute(pair.player, pair.out, pair.words, has_slot=pair.player in placed)
        moving = [placing for placing in placings if not self.holds(placing)]
        for player in (*changes.outs, *(placing.player for placing in moving)):
            self._vacate(player)
        for placing in moving:
            self._place(placing, {p.player for p in placings if p.slot == placing.slot})
        for player, words in changes.ins:
            self._bring_in(player, words)

    def withhold(self, doubt: Doubt, clause: Clause, seats: list[Seat]) -> None:
        """Of the seats that a doubtful order may bear on, opens those whose starters are named near it."""
        line = (
            c
            for c in self._source.clauses[max(clause.place - 6, 0) : clause.place + 3]
            if c.line is clause.line
        )
        named = {player for c in line for name in c.words.of(PLAYER) for player in name.name.everyone}
        near = [seat for seat in seats if seat.player in named]
        for seat in near:
            seat.player = doubt
        if not near:
            self.doubts.append((doubt, self._source.span(clause.words)))

    def settle(self) -> tuple[tuple[Start, ...], list[Question]]:
        starts = [
            Start(slot=s.slot, player=s.player, span=s.span) for s in self.seats if isinstance(s.player, str)
        ]
        questions = [
            ask(
                "lineup",
                s.player if s.player.text else Doubt(f"Who starts at {s.slot}?"),
                s.span,
                slot=s.slot,
            )
            for s in self.seats
            if isinstance(s.player, Doubt)
        ]
        return tuple(starts), questions + [ask("lineup", doubt, span) for doubt, span in self.doubts]

    def _vacate(self, player: Who | None) -> None:
        if seat := self.seat_of(player):
            seat.player = UNFILLED

    def _exchange(self, one: Who, other: Who, words: Words) -> None:
        first, second = self.seat_of(one), self.seat_of(other)
        if first and second:
            first.player, second.player = other, one
            first.span = second.span = self._source.span(words)
        elif first:
            self._substitute(other, one, words, has_slot=False)
        else:
            self._substitute(one, other, words, has_slot=False)

    def _substitute(self, player: Who, out: Who, words: Words, has_slot: bool) -> None:
        seat, span = self.seat_of(out), self._source.span(words)
        if seat and has_slot:
            self._vacate(out)
        elif seat:
            self._vacate(player)
            seat.player, seat.span = player, span
        elif isinstance(out, Doubt):
            self.doubts.append((out, span))
        elif not self.seat_of(player) and not has_slot:
            text = (
                f"{self._league.name(out)} is not in your lineup. Which slot does {self._name(player)} take?"
            )
            self.doubts.append((Doubt(text), span))

    def _place(self, placing: Placing, named: set[Who | None]) -> None:
        seats = [seat for seat in self.seats if seat.slot == placing.slot]
        free = [seat for seat in seats if not isinstance(seat.player, str)]
        if not free and len(named) >= len(seats):
            free = [seat for seat in seats if seat.player not in named]
        if not free and len(seats) > 1 and len(seats) in map(ordinal, placing.words.of(SLOT)):
            free = [seat for seat in seats[-1:] if seat.player not in named]
        if not free and len(leaving := self._named_beside(placing.words, seats, named)) == 1:
            free = leaving
        self._fill(free, placing.player, placing.words, f" at {placing.slot}")

    def _named_beside(self, words: Words, seats: list[Seat], staying: set[Who | None]) -> list[Seat]:
        """The seats whose starters are said, in the sentence of these words, to give up their place."""
        clause = next((c for c in self._source.clauses if words[0] in c.words.tokens), None)
        holders = (
            [clause.said[at.start : at.stop].of(PLAYER)[0] for at in clause.said.find_all(_HIS_PLACE)]
            if clause
            else []
        )
        players = {player for name in holders for player in name.name.everyone} - staying
        return [seat for seat in seats if seat.player in players]

    def withhold_named(self, clauses: list[Clause], moved: set[object]) -> None:
        """While a change is in question, a starter who is named with it may be the one to go."""
        if not self.doubts:
            return
        for clause in clauses:
            for name, stance in (
                stances(clause.words, Mood.TALK if "there" in clause.said else Mood.MEANT)
                if PLAYER in clause.words
                else ()
            ):
                seat = next((seat for seat in self.seats if seat.player in name.name.everyone), None)
                if seat and seat.player not in moved and stance not in (Stance.STAYS, Stance.IN):
                    seat.player = UNFILLED

    def _bring_in(self, player: Who, words: Words) -> None:
        if not self.seat_of(player):
            free = [seat for seat in self.seats if not isinstance(seat.player, str)]
            fits = [
                seat for seat in free if isinstance(player, str) and self._league.takes(seat.slot, player)
            ]
            only = [s for s in self.seats if isinstance(player, str) and self._league.takes(s.slot, player)]
            # With one seat that he can fill, as a quarterback has, there is no doubt whom he replaces.
            self._fill(fits or (only if len(only) == 1 else free), player, words, "")

    def _fill(self, free: list[Seat], player: Who | None, words: Words, where: str) -> None:
        span = self._source.span(words)
        if free:
            free[0].player, free[0].span = player, span
        else:
            self.doubts.append((Doubt(f"Whose place{where} does {self._name(player)} take?"), span))

    def _name(self, player: Who | None) -> str:
        return self._league.name(player) if isinstance(player, str) else "the new starter"
