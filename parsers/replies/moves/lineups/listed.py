"""A lineup that is listed whole, and what the reply goes on to say of it."""

from collections import Counter
from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, PLAYER, Mood, Token
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.lineups.blocks import Block
from parsers.replies.moves.lineups.changes import ORDERS, ChangeReader, Changes, Pair
from parsers.replies.moves.lineups.placings import SITS, Placing
from parsers.replies.moves.lineups.placings_prose import prose_placings
from parsers.replies.moves.lineups.seating import UNFILLED, Seat, Seating
from parsers.replies.moves.source import Source, names

_INSTRUCTS = Cue(
    r"""(^ |, |so )(please |let 's |just )?(put|start|play|move|swap|switch|bench|sit|replace|use|make
    | change|go with) (\S+ )?(PLAYER|CLUB|SLOT) | (i|we) (will|am|are) start(ing)? PLAYER
    | (i|we) (will|am|are) (\w+ )?(switch|chang|swapp?|go)\w* (\S+ ){0,3}PLAYER"""
)
_AMENDS = Cue("please | instead | after all | switch\\w* | chang\\w*")
_LATE_CHANGE = Cue(r"(one )?(late|last|final|last - minute|quick) (change|swap|switch|tweak|thing|scratch) :")
_OUT_SO = Cue(r"PLAYER is (ruled )?out (\w+ ){0,3}, so (please )?(use|start|play|put) PLAYER")
_TAKES_SLOT = Cue(
    r"""(gets|takes|starts? at|starts? in|goes to|PLAYER at|PLAYER in|PLAYER is|should be)\
    ( (the|my|that|this))?( (first|second|third|last|other))? SLOT | at SLOT (, )?(i|we) (am|are|will)
    | SLOT should be PLAYER"""
)
_SOME_DAY = Cue(
    "backup | depth | next | option | alternative | reserve | cover | eligible | runner | over | when"
)
_WEIGHED = Cue("^ PLAYER (at|in|as) (the )?SLOT (again )?[:.-]")
_TAKES_BACK = Cue("final | hmm | but")
_THIS_WEEK = Cue("this week | gets | takes | will start | is my | (am|are) (going with|starting)")
_SIDELINED = Cue(
    r"hurt | injur\w+ | out | bye | off | over | than | instead | behind(?! him) | while | without | if | or"
)
_I_WANT = Cue("(i|we) (want|would like) PLAYER")
_MEANWHILE = Cue("while | ;")
_STAND_IN_REACH = 9


def seat_listed(block: Block, source: Source) -> Seating:
    capacity = Counter(source.league.context.slots)
    seats = [Seat(p.slot, p.player, source.span(p.words)) for p in _uncrowded(block, capacity)]
    for slot, count in (capacity - Counter(seat.slot for seat in seats)).items():
        named = [placing for placing in block.placings if placing.slot == slot]
        crowded = Doubt(
            f"You list {len(named)} players at {slot}, which takes {capacity[slot]}. Who starts there?"
        )
        span = source.span(token for placing in named or block.placings for token in placing.words)
        seats += (
            Seat(slot, crowded if len(named) > capacity[slot] else UNFILLED, span) for _ in range(count)
        )
    seating = Seating(seats, source)
    _seat_the_rest(seating, block, source)
    return seating


def _uncrowded(block: Block, capacity: Counter[str]) -> Iterator[Placing]:
    """Of too many players for a slot, one with a line to himself stays if another line holds the choice."""
    lines = [Counter(placing.slot for placing in placings) for placings in block.by_clause.values()]
    alone = Counter(slot for counts in lines for slot, count in counts.items() if count == 1)
    for placings, counts in zip(block.by_clause.values(), lines, strict=True):
        for placing in placings:
            slot = placing.slot
            if block.counts[slot] <= capacity[slot] or (
                placing.labelled and counts[slot] == 1 and alone[slot] < capacity[slot]
            ):
                yield placing


def _seat_the_rest(seating: Seating, block: Block, source: Source) -> None:
    """Prose may name a starter with no word for his slot: `Roe throws`.

    Such players are seated only if they are just as many as the open seats, and each can fill but one kind.
    """
    league = source.league
    free = [seat for seat in seating.seats if seat.player is UNFILLED]
    if not free or sum(placing.labelled for placing in block.placings) > 1:
        return
    first, last = block.clauses[0], block.clauses[-1]
    around = source.clauses[max(0, first.place - 3) : last.place + 3]
    rest: dict[str, Token] = {}
    parts = (
        part
        for c in around
        if first.paragraph <= c.paragraph <= last.paragraph
        for part in c.words.split(_MEANWHILE)
    )
    for part in parts:
        if not (part.has(SITS) or part.has(_SIDELINED)):
            players = ((league.linked(n, league.mine), n) for n in part.of(PLAYER) if n.mood is Mood.MEANT)
            rest |= {p: name for p, name in players if p and p in league.mine and not seating.seat_of(p)}
    slots = {player: {seat.slot for seat in free if league.takes(seat.slot, player)} for player in rest}
    if Counter(slot for fits in slots.values() for slot in fits) == Counter(
        seat.slot for seat in free
    ) and len(rest) == len(free):
        for player, name in rest.items():
            if seat := next((s for s in free if s.player is UNFILLED and {s.slot} == slots[player]), None):
                seat.player, seat.span = player, source.span([name])


def doubt_differences(seating: Seating, other: Block) -> None:
    theirs = {(placing.slot, placing.player) for placing in other.placings}
    for seat in seating.seats:
        if (seat.slot, seat.player) not in theirs and other.counts[seat.slot]:
            seat.player = Doubt(f"You give two lineups, which differ at {seat.slot}. Who starts there?")


class Afterthoughts:
    """After a lineup, a correction changes it, and any other order that contradicts it is a question."""

    def __init__(self, seating: Seating, source: Source, reader: ChangeReader) -> None:
        self.newcomers: list[Pair] = []
        self.moved: set[object] = set()
        self._seating, self._source, self._reader = seating, source, reader

    def apply(self, later: list[Clause], placings: dict[int, list[Placing]]) -> None:
        corrections, correcting = Changes(), None
        amending: list[Clause] = []
        for clause in later:
            correcting = clause if clause.corrects else correcting
            if clause.taken or clause.topic is Topic.ASIDE or MONEY in clause.said or not names(clause.said):
                continue
            placed = placings.get(clause.place, [])
            self._seat_stand_in(clause)
            if _corrects(clause, correcting, bool(placed)):
                self._reader.gather(corrections, clause)
                corrections.placings += placed
                amending.append(clause)
            elif not clause.is_talk or clause.said.has(_INSTRUCTS):
                self._doubt(clause, placed)
        self.newcomers += corrections.remove_newcomers(self._source.league.mine)
        self._reader.balance(corrections, amending, {seat.player for seat in self._seating.seats})
        if corrections.substitutes or corrections.placings:
            before = {seat.player for seat in self._seating.seats}
            self._seating.apply(corrections)
            self.moved = corrections.players | (before - {seat.player for seat in self._seating.seats})
            self._seating.withhold_named(amending, self.moved)

    def check(self, earlier: list[Clause], placings: dict[int, list[Placing]]) -> None:
        """What prose says of the starters before a list must agree with it, unless it was taken back."""
        for clause in reversed(earlier):
            if clause.corrects or clause.words.has(_TAKES_BACK):
                break
            placed = placings.get(clause.place, [])
            if placed and not placed[0].labelled and not clause.taken and clause.said.has(_THIS_WEEK):
                self._doubt(clause, placed)

    def _seat_stand_in(self, clause: Clause) -> None:
        """`If I miss Vale, start Odom`, where Vale was listed: Odom has the slot, and Vale is a swap."""
        league, seating = self._source.league, self._seating
        for condition in conditions(clause.uttered)[:1]:
            waiting = [s for s in seating.seats if isinstance(s.player, str) and s.player not in league.mine]
            named = [s for s in waiting if any(s.player in n.name.everyone for n in names(condition.words))]
            action = clause.said.without(condition.words)
            own = [league.linked(name, league.mine) for name in names(action[:_STAND_IN_REACH])]
            own = [player for player in own if player in league.mine and not seating.seat_of(player)]
            seats = named or (waiting if not names(condition.words) else [])
            if condition.hinge is Hinge.FAILS and len(seats) == len(own) == 1 and own[0] and seats[0].player:
                self.newcomers.append(Pair(seats[0].player, own[0], clause.words))
                seats[0].player = own[0]

    def _doubt(self, clause: Clause, placed: list[Placing]) -> None:
        changes, seating, mine = Changes(), self._seating, self._source.league.mine
        self._reader.gather(changes, clause)
        newcomers = changes.remove_newcomers(mine)
        self.newcomers += (pair for pair in newcomers if seating.seat_of(pair.out) or not clause.is_talk)
        placed = placed or (prose_placings(clause, self._reader.placer) if clause.is_talk else [])
        placed = [] if clause.is_talk and clause.words.has(_WEIGHED) else placed
        disagree = f"Your lineup and {self._source.quote(clause.words)} disagree."
        asserted = clause.said.has(_TAKES_SLOT) and (clause.is_talk or not clause.words.has(_SOME_DAY))
        for placing in placed:
            if (
                (placing.labelled or asserted)
                and placing.player in mine
                and not seating.seat_of(placing.player)
            ):
                seats = [seat for seat in seating.seats if seat.slot == placing.slot]
                doubt = Doubt(f"{disagree} Who starts at {placing.slot}?")
                if len(seats) == 1:
                    seats[0].player = doubt
                elif not changes.pairs:
                    seating.withhold(doubt, clause, seats)
        exchanges = [pair for pair in changes.exchanges if pair.words.holds("swap", "switch")]
        turned = [Pair(out, player, words) for player, out, words in exchanges]
        for player, out, words in (*changes.pairs, *exchanges, *turned):
            seat = seating.seat_of(out)
            if (
                seat
                and player in mine
                and not seating.seat_of(player)
                and (words.has(ORDERS) or words.has(_I_WANT))
            ):
                both = tuple(one for one in (player, out) if isinstance(one, str))
                seat.player = Doubt(f"{disagree} Who starts at {seat.slot}?", both)


def _corrects(clause: Clause, correcting: Clause | None, places: bool) -> bool:
    if clause.said.opens(_LATE_CHANGE) or (clause.said.has(_OUT_SO) and not clause.is_talk):
        return True
    if clause.said.has(_INSTRUCTS) and clause.said.has(_AMENDS):
        return True
    if correcting is None or (clause.topic is Topic.WHY and not clause.said.has(ORDERS)):
        return False
    return clause.paragraph - correcting.paragraph <= (places or correcting.words[-1].key == ":")
