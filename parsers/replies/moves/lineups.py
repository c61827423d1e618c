"""The lineup of a reply: listed whole, or made from one that stands by changes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import Mood
from parsers.replies.language.words import Cue
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.followups import chosen, short_answers
from parsers.replies.moves.lineup_blocks import Block, find_blocks
from parsers.replies.moves.lineup_changes import ORDERS, Changes, Seat, Seating, gather
from parsers.replies.moves.placings import Placer, Placing
from parsers.replies.moves.source import Source, ask, names
from parsers.replies.moves.swaps import SwapReader
from relay.basics import PlayerId
from relay.moves import Bid, Question, Start, Swap

_TEAM = Cue(r"(starting )?(line ?up|starters|nine|eleven|squad|group|team|crew)")
_LAST_WEEK = Cue(r"(last (week|time)|week NUMBER|previous( week)?|prior week)( 's)?")
_AS_LAST_WEEK = Cue(
    r"""(same|unchanged|identical|no changes?|changes?|keep(ing)?|repeat|re ?use|carry|carries|roll|run|running|stick(ing)?|stays?|copy)
      (\S+ ){0,6}{last} | {last} {team} (\S+ ){0,2}(again|stands|stays|carries|unchanged|except|but|with)
    | (as|like) (in |(it|they) (was|were) |per )?{last} | (from|versus|vs|to) {last} {team} | carries over | run(ning)? it back | (?<!in the )same {team} | {team} ((is|are|stays?|remains?|will|be|:|-|the) )*(unchanged|same|identical) | no (line ?up changes|changes to (my|the) {team})""",
    team=_TEAM,
    last=_LAST_WEEK,
)
_ABOUT_LINEUP = Cue(
    r"{team} | slots? | start(s|ing)? | run(ning)? it back | ^ same as {last} | in for",
    team=_TEAM,
    last=_LAST_WEEK,
)
_AS_SENT = Cue(
    r"already | as (sent|submitted|you have)| (earlier|previous|last) message | not affected | i sent"
)


@dataclass
class LineupRead:
    lineup: tuple[Start, ...] | None = None
    swaps: tuple[Swap, ...] = ()
    questions: list[Question] = field(default_factory=list)


class LineupReader:
    def __init__(self, source: Source, bids: list[Bid], claimed: set[PlayerId]) -> None:
        self._source, self._league, self._context = source, source.league, source.league.context
        self._placer = Placer(source, claimed)
        self._swaps = SwapReader(source, bids, claimed)
        self._questions: list[Question] = []
        self._implied: list[Swap] = []
        self._add_drops = {(bid.add, bid.drop) for bid in bids}

    def read(self) -> LineupRead:
        blocks = find_blocks(self._source, self._placer)
        whole = self._whole(blocks)
        seating, kept = self._listed(whole, blocks) if whole else self._changed(blocks)
        lineup = self._settle(seating) if seating else None
        base = lineup or self._context.lineup or self._context.last_lineup
        swaps = self._read_swaps(whole[-1:] or blocks, list(base))
        if lineup is not None and kept:
            starters = {start.player for start in lineup}
            swaps = [*(swap for swap in self._context.swaps if swap.sit in starters), *swaps]
        unique = {(swap.start, swap.sit): swap for swap in reversed(swaps)}
        if lineup is None and (swaps or self._questions):
            self._questions += [q for q in self._source.open_questions("lineup") if "slot" in q.pending]
        return LineupRead(lineup, tuple(s for s in swaps if unique[s.start, s.sit] is s), self._questions)

    def _whole(self, blocks: list[Block]) -> list[Block]:
        """The blocks that are meant as this team's whole lineup."""
        size = len(self._context.slots)
        long = [block for block in blocks if len(block.placings) * 2 > size]
        ours = [
            b for b in long if sum(p.player in self._league.mine for p in b.placings) * 2 >= len(b.placings)
        ]
        ours = ours or [block for block in long if block.first.topic is Topic.LINEUP or len(blocks) == 1]
        return [block for block in ours if not block.is_former] or ours

    def _listed(self, whole: list[Block], blocks: list[Block]) -> tuple[Seating, bool]:
        final = whole[-1]
        seating = Seating(self._seats(final), self._source)
        if len(whole) > 1 and not final.corrects:
            self._doubt_differences(seating, whole[-2])
        kept = len(final.placings) < len(seating.seats) and self._base_named() is not None
        if kept:
            return self._changed(blocks)
        later = self._source.clauses[self._source.clauses.index(final.clauses[-1]) + 1 :]
        self._correct(seating, later, blocks[blocks.index(final) + 1 :])
        return seating, False

    def _seats(self, block: Block) -> list[Seat]:
        capacity = Counter(self._context.slots)
        seats: list[Seat] = []
        for placing in block.placings:
            if block.counts[placing.slot] <= capacity[placing.slot]:
                seats.append(Seat(placing.slot, placing.player, self._source.span(placing.words)))
        for slot, count in (capacity - Counter(seat.slot for seat in seats)).items():
            named = [p for p in block.placings if p.slot == slot]
            text = f"You list {len(named)} players at {slot}, which takes {capacity[slot]}. Who starts there?"
            span = self._source.span(token for p in named or block.placings for token in p.words)
            seats += [
                Seat(slot, Doubt(text if len(named) > capacity[slot] else ""), span) for _ in range(count)
            ]
        return seats

    def _doubt_differences(self, seating: Seating, other: Block) -> None:
        theirs = {(placing.slot, placing.player) for placing in other.placings}
        for seat in seating.seats:
            if (seat.slot, seat.player) not in theirs and other.counts[seat.slot]:
                seat.player = Doubt(f"You give two lineups, which differ at {seat.slot}. Who starts there?")

    def _correct(self, seating: Seating, later: list[Clause], blocks: list[Block]) -> None:
        """After a lineup, a correction changes it. A plain order that contradicts it is a question."""
        placings = {
            id(c): [p for p in b.placings if p.words[0] in c.words.tokens]
            for b in blocks[:20]
            for c in b.clauses
        }
        changes, correcting = Changes(), None
        for clause in later:
            correcting = clause if clause.corrects else correcting
            if clause.taken or clause.topic is Topic.ASIDE or not names(clause.said):
                continue
            placed = placings.get(id(clause), [])
            if correcting and clause.paragraph - correcting.paragraph <= bool(
                placed or correcting.words[-1].key == ":"
            ):
                if clause.topic is not Topic.WHY or clause.said.has(ORDERS):
                    gather(changes, clause, self._placer)
                    changes.placings += placed
            elif not clause.is_talk:
                self._doubt_contradiction(seating, clause, placed)
        if changes.pairs or changes.exchanges or changes.placings or (changes.ins and changes.outs):
            seating.apply(changes)

    def _doubt_contradiction(self, seating: Seating, clause: Clause, placed: list[Placing]) -> None:
        changes = Changes()
        gather(changes, clause, self._placer)
        self._set_aside_swaps(changes)
        starters = {seat.player: seat for seat in seating.seats}
        for placing in placed:
            seats = [seat for seat in seating.seats if seat.slot == placing.slot]
            asserted = placing.labelled or (clause.said.has(_TAKES_SLOT) and not clause.words.has(_SOME_DAY))
            if asserted and placing.player in self._league.mine and placing.player not in starters:
                doubt = Doubt(
                    f"Your lineup and {self._source.quote(clause.words)} disagree. Who starts at {placing.slot}?"
                )
                if len(seats) == 1:
                    seats[0].player = doubt
                elif not changes.pairs:
                    seating.doubts.append((doubt, self._source.span(clause.words)))
        for player, out, words in changes.pairs:
            if (
                player in self._league.mine
                and player not in starters
                and out in starters
                and words.has(ORDERS)
            ):
                text = f"Your lineup and {self._source.quote(words)} disagree. Who starts at {starters[out].slot}?"
                starters[out].player = Doubt(text, tuple(p for p in (player, out) if isinstance(p, str)))

    def _set_aside_swaps(self, changes: Changes) -> None:
        """To start a player who is only bid on, over one who is held, is a swap."""
        mine = self._league.mine
        exchanged = [(b, a, w) if a in mine else (a, b, w) for a, b, w in changes.exchanges]
        listed = [(start, sit, words) for (start, words), sit in zip(changes.ins, changes.outs, strict=False)]
        for start, sit, words in (*changes.pairs, *exchanged, *listed):
            if isinstance(start, str) and isinstance(sit, str) and start not in mine and sit in mine:
                if (start, sit) not in self._add_drops or words.of("start", "starts", "lineup"):
                    self._implied.append(Swap(start=start, sit=sit, span=self._source.span(words)))
                changes.pairs = [pair for pair in changes.pairs if pair[0] != start]
                changes.ins = [entry for entry in changes.ins if entry[0] != start]
                changes.outs = [player for player in changes.outs if player != sit]
                changes.exchanges = [pair for pair in changes.exchanges if start not in pair[:2]]
                changes.placings = [placing for placing in changes.placings if placing.player != start]

    def _base_named(self) -> tuple[Start, ...] | None:
        """The lineup that the reply says it keeps."""
        for clause in self._source.clauses:
            words = clause.words
            if clause.topic is Topic.LINEUP and self._context.lineup is None and words.has(_NO_CHANGE):
                return self._context.last_lineup
            about = clause.topic is Topic.LINEUP or words.has(_ABOUT_LINEUP)
            if about and not clause.is_talk and words.has(_AS_LAST_WEEK) and words[-1].key != "?":
                found = words.find(_AS_LAST_WEEK)
                assert found
                if words[found.start].mood is Mood.HEDGED or words.has(_MUSED):
                    continue
                if words.has(_AS_SENT) or words[: found.start].of("if", "considered", "could"):
                    continue
                if (
                    words.has(_LAST_WEEK)
                    or "back" in words
                    or (self._context.lineup is None and (clause.topic is Topic.LINEUP or words.has(_TEAM)))
                ):
                    return self._context.last_lineup
        return None

    def _changed(self, blocks: list[Block]) -> tuple[Seating | None, bool]:
        named = self._base_named()
        standing = self._context.lineup
        base = named if named is not None else self._context.last_lineup if standing is None else standing
        seating = Seating(self._base_seats(base, asked=named is None), self._source)
        answered = named is None and self._answer(seating)
        changes = Changes()
        for clause in self._source.clauses:
            if self._may_change(clause, named is not None):
                gather(changes, clause, self._placer)
        self._set_aside_swaps(changes)
        ordered = bool(changes.pairs or changes.exchanges or (changes.ins and changes.outs))
        for block in blocks:
            if (
                block.first.topic is Topic.LINEUP
                or named is not None
                or ordered
                or block.placings[0].labelled
                or any(c.said.has(ORDERS) or (c.corrects and c.said.has(_AT_SLOT)) for c in block.clauses)
            ):
                changes.placings += [
                    p
                    for c in block.clauses
                    if not c.taken
                    for p in block.placings
                    if p.words[0] in c.words.tokens
                ]
        changes.placings = [
            p for p in changes.placings if all(p.player != swap.start for swap in self._implied)
        ]
        if not (named is not None or answered or ordered or changes.placings):
            self._audit(blocks)
            return None, False
        if (
            named is None
            and standing is None
            and not ordered
            and not any(c.corrects or c.words.has(_THE_REST) for c in self._source.clauses)
        ):
            # A few slots with no word on the rest are half a lineup, not changes to last week's.
            seating = Seating(self._base_seats((), asked=False), self._source)
        seating.apply(changes)
        return seating, named is None

    def _may_change(self, clause: Clause, keeps_base: bool) -> bool:
        if clause.taken or clause.is_talk or "MONEY" in clause.said:
            return False
        if clause.topic not in (Topic.NONE, Topic.LINEUP):
            return clause.said.has(_TEAM)
        return keeps_base or clause.topic is Topic.LINEUP or clause.said.has(ORDERS)

    def _base_seats(self, base: Iterable[Start], asked: bool) -> list[Seat]:
        seats = [Seat(start.slot, start.player, start.span) for start in base]
        for question in self._source.open_questions("lineup") if asked else ():
            if isinstance(slot := question.pending.get("slot"), str):
                seats.append(Seat(slot, Doubt(question.text, question.candidates), question.span))
        missing = Counter(self._context.slots) - Counter(seat.slot for seat in seats)
        empty = None if seats and asked and self._context.lineup is not None else Doubt("")
        return seats + [Seat(slot, empty, None) for slot in missing.elements()]

    def _answer(self, seating: Seating) -> bool:
        asked = [seat for seat in seating.seats if isinstance(seat.player, Doubt) and seat.player.text]
        answered = False
        for clause in short_answers(self._source, Topic.LINEUP) if asked else ():
            if "MONEY" in clause.said or len(names(clause.said)) > 2:
                continue
            for seat in asked:
                if isinstance(seat.player, Doubt):
                    words = clause.said.where(
                        lambda token: token.key != "PLAYER" or self._placer.is_ours(token)
                    )
                    player = chosen(words, seat.player, self._league)
                    if (
                        not player
                        and len(own := names(words)) == 1
                        and len(asked) == 1
                        and not clause.said.has(_OTHER_BUSINESS)
                    ):
                        player = self._league.linked(own[0], self._league.mine)
                    if player:
                        seat.player, seat.span = player, self._source.span(clause.words)
                        clause.taken = answered = True
                        break
        return answered

    def _audit(self, blocks: list[Block]) -> None:
        """Several of the team's players under a lineup heading or beside slots, and no lineup made of them."""
        placed = {clause.paragraph for block in blocks if len(block.placings) > 1 for clause in block.clauses}
        clauses = [
            c
            for c in self._source.clauses
            if c.topic is Topic.LINEUP or (c.paragraph in placed and not c.is_talk)
        ]
        clauses = [clause for clause in clauses if not clause.taken and not clause.is_note]
        own = [name for clause in clauses for name in names(clause.said) if self._league.may_be_mine(name)]
        if len({name.name for name in own}) * 2 > len(self._context.slots):
            doubt = Doubt(
                "Your lineup could not be read. Send one line for each slot, as in "
                f"{self._context.slots[0]}: Player."
            )
            self._questions.append(ask("lineup", doubt, self._source.span(own)))

    def _settle(self, seating: Seating) -> tuple[Start, ...]:
        for seat in seating.seats:
            if isinstance(seat.player, Doubt):
                doubt = seat.player if seat.player.text else Doubt(f"Who starts at {seat.slot}?")
                self._questions.append(ask("lineup", doubt, seat.span, slot=seat.slot))
        self._questions += (ask("lineup", doubt, span) for doubt, span in seating.doubts)
        return tuple(
            Start(slot=s.slot, player=s.player, span=s.span)
            for s in seating.seats
            if isinstance(s.player, str)
        )

    def _read_swaps(self, blocks: list[Block], lineup: list[Start]) -> list[Swap]:
        found: list[Swap | Question] = [*self._implied]
        inline: set[int] = set()
        for block in blocks:
            for placing in block.placings:
                if placing.if_won and placing.player:
                    found.append(self._swaps.made(placing.if_won, placing.player, placing.words))
                if placing.labelled and (placing.if_won or isinstance(placing.player, Doubt)):
                    inline.add(id(placing.words[-1]))
        for clause in self._source.clauses:
            if inline.isdisjoint(map(id, clause.words)):
                found += self._swaps.read(clause, lineup)
        self._questions += (item for item in found if isinstance(item, Question))
        return sorted(
            (item for item in found if isinstance(item, Swap)), key=lambda s: s.span.start if s.span else 0
        )


_OTHER_BUSINESS = Cue("drop | cut | bid | trade | offer | bench | sit | OFFER")
_AT_SLOT = Cue("(at|in|to|as|for) (the |my )?SLOT | SLOT (is|should be)")
_TAKES_SLOT = Cue("(gets|takes|starts? at|starts? in|goes to|PLAYER at|PLAYER in) (the |my )?SLOT")
_SOME_DAY = Cue(
    "backup | depth | next | option | alternative | reserve | cover | eligible | runner | over | when"
)
_NO_CHANGE = Cue(r"^ (no changes?|unchanged|same)( (this week|here))?( \.| $)")
_THE_REST = Cue(
    r"except(ion)? | (one|two|three|only|single) (\w+ )?(change|swap|tweak|substitution)s? | (everyone|everything|all) (else|other) | the (rest|other)"
)
_MUSED = Cue("thought | tempted | almost | nearly | (not|never) (be )?(keep|run|us|repeat|the same)\\w*")
