"""Changes to a lineup: `Vale in for Odom`, `bench Odom`, `FLEX: Vale`."""

from dataclasses import dataclass, field
from itertools import pairwise

from parsers.replies.language.league import Doubt, League
from parsers.replies.language.tokens import Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.placings import Placer, Placing
from parsers.replies.moves.source import Source, names
from relay.basics import PlayerId
from relay.moves import Span

_AND = Cue("and | but | ;")
_IN_FOR = Cue(
    r"""in for | instead of | in place of | in lieu of | replac(es|ing) | (will|to|should) replace | over | ahead of | bumps
    | takes?( over for| over from)? $ | gets $ | subs? for | (starts?|in|plays) (at SLOT )?for | supplants | displaces | , not $"""
)
_OUT_FOR = Cue(
    r"out for | replaced by | (makes|gives) way (for|to) | (benched|sits) for | in favou?r of | ^ → $ | ^ with $"
)
_EXCHANGE = Cue(r"swap(ping)? | switch(ing)? | flip | exchange | trade (places|spots|slots) | ↔")
_IN_BEFORE = Cue(
    r"(start|starting|play|playing|insert|promote|activate|use|(put|plug|slot|bring|sub|swap|move)(ting|ing)?( in)?|in( :)?)( the| my)?"
)
_IN_AFTER = Cue(
    r"((is|are|go|goes|comes?|moves?|steps?|slides?|back) )*in(?! (the (bench|press)|for)) | starts | (will|to|should) start | gets the (start|nod)"
)
_OUT_BEFORE = Cue(
    r"(bench|benching|sit|sitting|pull|demote|remove|take out|out( :)?|replace|replacing)( the| my)?"
)
_OUT_AFTER = Cue(
    r"((is|are|go|goes|comes?|moves?|drops?|heads?|slides?|back) )*(out(?! (for|with))|to the bench|on the bench) | sits? | (is|are) benched"
)
_STAYS = Cue(r"(and PLAYER )?(stays?|remains?|keeps?|still|holds)")
ORDERS = Cue(
    r"start(ing)? | bench(ing)? | sit | swap | replace | put | move | play | switch | in for | (in|out) [,;:] | takes | replaces | (makes|gives) way | in place of | (comes?|go|goes) (in|out) | starts"
)


@dataclass
class Seat:
    slot: str
    player: PlayerId | Doubt | None
    span: Span | None


@dataclass
class Changes:
    pairs: list[tuple[PlayerId | Doubt, PlayerId | Doubt, Words]] = field(default_factory=list)
    """Who comes in, and for whom."""
    ins: list[tuple[PlayerId | Doubt, Words]] = field(default_factory=list)
    outs: list[PlayerId | Doubt] = field(default_factory=list)
    exchanges: list[tuple[PlayerId | Doubt, PlayerId | Doubt, Words]] = field(default_factory=list)
    placings: list[Placing] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.pairs or self.ins or self.outs or self.exchanges or self.placings)


def gather(changes: Changes, clause: Clause, placer: Placer) -> None:
    if Field.AMOUNT in clause.fields:
        return
    words = clause.said
    if found := conditions(words):
        lead = words[: words.place(found[0].words[0])]
        words = lead if lead.closes(_AND) else Words()
    people = [name for name in names(words) if placer.is_ours(name) or name.name.doubtful]
    paired: set[Token] = set()
    for first, second in pairwise(people):
        between = words[words.place(first) + 1 : words.place(second)].where(
            lambda t: t.key not in ("the", "my", "(", ")") and not (t.bracketed and not t.is_word)
        )
        if first in paired or len(between) > 7:
            continue
        one, other, lead = placer.link(first), placer.link(second), words.before(first, 3)
        if between.has(_OUT_FOR) or (between.shape == " for " and lead.closes(_OUT_BEFORE)):
            changes.pairs.append((other, one, words))
        elif between.has(_IN_FOR) or (between.shape == " for " and lead.closes(_STARTS)):
            changes.pairs.append((one, other, words))
        elif between.shape in (" for ", " ↔ ") or (between.shape == " and " and words.has(_EXCHANGE)):
            changes.exchanges.append((one, other, words))
        else:
            continue
        paired |= {first, second}
    for group in _lists([name for name in people if name not in paired], words):
        _gather_listed(changes, group, words, clause, placer)


def _lists(people: list[Token], words: Words) -> list[list[Token]]:
    """Names that are joined by `and` share the verb before the first or after the last."""
    groups: list[list[Token]] = []
    for name in people:
        if groups and words[words.place(groups[-1][-1]) + 1 : words.place(name)].shape in (
            " and ",
            " , ",
            " , and ",
        ):
            groups[-1].append(name)
        else:
            groups.append([name])
    return groups


def _gather_listed(
    changes: Changes, group: list[Token], words: Words, clause: Clause, placer: Placer
) -> None:
    before, after = words.before(group[0], 3), words.after(group[-1], 12).unbracketed()
    if (
        len(group) > 1
        and after[:1].count_words()
        and (before.closes(_OUT_BEFORE) or before.closes(_IN_BEFORE))
    ):
        for part in (group[:-1], group[-1:]):
            _gather_listed(changes, part, words, clause, placer)
        return
    players = [placer.link(name) for name in group]
    sign = clause.line.bullet if len(words) == 1 and clause.line.bullet in placer.signs else ""
    if after.opens(_STAYS):
        return
    if after.opens(_FOR_HIM) and (spoken_of := _antecedent(group[-1], clause, placer)):
        changes.pairs.append((players[-1], placer.link(spoken_of), words))
    elif (
        group[0].field in (Field.DROP, Field.SIT)
        or after.opens(_OUT_AFTER)
        or before.closes(_OUT_BEFORE)
        or sign == "-"
    ):
        changes.outs += players
    elif (
        group[0].field in (Field.ADD, Field.START)
        or after.opens(_IN_AFTER)
        or before.closes(_IN_BEFORE)
        or sign == "+"
    ):
        changes.ins += ((player, words) for player in players)


def _antecedent(name: Token, clause: Clause, placer: Placer) -> Token | None:
    """Who `him` is: the last of the team's players to be named before, in this sentence or the one above."""
    earlier = [*placer.before(clause), *clause.words[: clause.words.place(name)]]
    return next((token for token in reversed(names(Words(earlier))) if placer.is_ours(token)), None)


_FOR_HIM = Cue(
    r"(\w+ ){0,2}((takes|gets|take|in|into) his|replaces? him|steps (in|up)(?! (at|for))|for him|instead(?! of))"
)
_STARTS = Cue("start | starting | play | in")


class Seating:
    """A lineup that changes are applied to. What cannot be applied is kept in `doubts`."""

    def __init__(self, seats: list[Seat], source: Source) -> None:
        self.seats, self._source = seats, source
        self._league: League = source.league
        self.doubts: list[tuple[Doubt, Span | None]] = []

    def apply(self, changes: Changes) -> None:
        leaving = {*changes.outs, *(out for _, out, _ in changes.pairs)}
        coming = {player for player, _, _ in changes.pairs}
        placings = [p for p in changes.placings if p.player not in leaving or (p.player in coming)]
        placed = {placing.player for placing in placings}
        for one, other, words in changes.exchanges:
            self._exchange(one, other, words)
        for player, out, words in changes.pairs:
            self._substitute(player, out, words, stays_out=player in placed)
        for out in changes.outs:
            if out not in placed:
                self._vacate(out)
        moving = [
            p for p in placings if not any(s.slot == p.slot and s.player == p.player for s in self.seats)
        ]
        for placing in moving:
            self._vacate(placing.player)
        for placing in moving:
            self._place(placing, {p.player for p in placings if p.slot == placing.slot})
        for player, words in changes.ins:
            self._bring_in(player, words)

    def _seat_of(self, player: PlayerId | Doubt | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player == player), None)

    def _vacate(self, player: PlayerId | Doubt | None) -> None:
        if seat := self._seat_of(player):
            seat.player = Doubt("")

    def _exchange(self, one: PlayerId | Doubt, other: PlayerId | Doubt, words: Words) -> None:
        first, second = self._seat_of(one), self._seat_of(other)
        if first and second:
            first.player, second.player = other, one
            first.span = second.span = self._source.span(words)
        else:
            self._substitute(*((other, one) if first else (one, other)), words, stays_out=False)

    def _substitute(
        self, player: PlayerId | Doubt, out: PlayerId | Doubt, words: Words, stays_out: bool
    ) -> None:
        seat, span = self._seat_of(out), self._source.span(words)
        if seat and stays_out:
            self._vacate(out)
        elif seat:
            self._vacate(player)
            seat.player, seat.span = player, span
        elif isinstance(out, Doubt):
            self.doubts.append((out, span))
        elif not self._seat_of(player) and not stays_out:
            text = (
                f"{self._league.name(out)} is not in your lineup. Which slot does {self._who(player)} take?"
            )
            self.doubts.append((Doubt(text), span))

    def _place(self, placing: Placing, named: set[PlayerId | Doubt | None]) -> None:
        seats = [seat for seat in self.seats if seat.slot == placing.slot]
        free = [seat for seat in seats if not isinstance(seat.player, str)]
        if not free and len(named) >= len(seats):
            free = [seat for seat in seats if seat.player not in named]
        span = self._source.span(placing.words)
        if free:
            free[0].player, free[0].span = placing.player, span
        else:
            self.doubts.append(
                (Doubt(f"Whose place at {placing.slot} does {self._who(placing.player)} take?"), span)
            )

    def _bring_in(self, player: PlayerId | Doubt, words: Words) -> None:
        if self._seat_of(player):
            return
        free = [seat for seat in self.seats if not isinstance(seat.player, str)]
        fits = [s for s in free if isinstance(player, str) and self._league.takes(s.slot, player)] or free
        if fits:
            fits[0].player, fits[0].span = player, self._source.span(words)
        else:
            self.doubts.append(
                (Doubt(f"Whose place does {self._who(player)} take?"), self._source.span(words))
            )

    def _who(self, player: PlayerId | Doubt | None) -> str:
        return self._league.name(player) if isinstance(player, str) else "the new starter"
