"""The lineup of a reply: listed whole, or made by changes from one that stands."""

from dataclasses import dataclass, field

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, OFFER, PLAYER
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.followups import chosen, put_forward, short_answers
from parsers.replies.moves.lineups.audit import Audit
from parsers.replies.moves.lineups.base import LINEUP_WORD, keeps_last_week
from parsers.replies.moves.lineups.blocks import Block, find_blocks
from parsers.replies.moves.lineups.changes import ORDERS, ChangeReader, Changes, Pair, ordered
from parsers.replies.moves.lineups.listed import Afterthoughts, doubt_differences, seat_listed
from parsers.replies.moves.lineups.placings import SITS, Placer, Placing
from parsers.replies.moves.lineups.seating import UNFILLED, Seat, Seating
from parsers.replies.moves.lineups.swaps import SwapReader
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Bid, Question, Start, Swap

_AT_SLOT = Cue("(at|in|to|as|for) (the |my )?SLOT | SLOT (is|should be)")
_DIRECTS = Cue(
    r"""(^ |[,;:-] |(so|and|please|also|then|let 's|will|am|are|to|me) )(start|play|put|mov|switch|bench
    | sit|swap)\w* | (PLAYER|CLUB|\)) (\w+ ){0,2}(starts?|plays?|moves?|takes?|gets?|goes|comes)
    | PLAYER in [,;:]"""
)
_THE_REST = Cue(
    r"""except(ion)?
    | (one|two|three|only|single) (\w+ )?(change|swap|tweak|substitution|alteration|adjustment)s?
    | (everyone|everybody|everything|all) (else|other) | the (rest|other|remaining) | not listed
    | no (other|further) changes? | nothing else | others (as|stay|are|remain) | untouched
    | otherwise (\S+ ){0,2}(same|unchanged)
    | keep their (places|spots|slots|jobs) | unchanged | stays? (put|where) | carry over"""
)
_INTO_LINEUP = Cue(
    r"""except(ion)? | but | changes? | tweak | gets | earns? | promot\w+ | nod | start | starts | in
    | into | SLOT"""
)
_EXCEPTS = Cue(
    r"""except | apart from
    | (one|two|three|single) (\w+ )?(change|swap|tweak|substitution|edit|adjustment)s?
    | these (changes|replacements|swaps|substitutions)"""
)
_ALL_BUT = Cue("every(one|body) (else )?(starts|plays) (except|but)")
_IN_WEEK = Cue("(in|for|from) week NUMBER")
_NOW = Cue("this week | now")
_STAYS_OUT = Cue(
    r"over | than | behind | ahead | stays? | waits? | out | hurt | injur\w+ | is | has | was | had"
)
_OTHER_BUSINESS = Cue("drop | cut | bid | trade | offer | bench | sit | OFFER")


@dataclass
class LineupRead:
    lineup: tuple[Start, ...] | None = None
    swaps: tuple[Swap, ...] = ()
    questions: list[Question] = field(default_factory=list)


class LineupReader:
    def __init__(self, source: Source, bids: list[Bid]) -> None:
        self._source, self._league, self._context, self._bids = (
            source,
            source.league,
            source.league.context,
            bids,
        )
        self._placer = Placer(source, {bid.add for bid in bids})
        self._changes = ChangeReader(source, self._placer)
        self._blocks = find_blocks(source, self._placer)
        self._as_last_week = any(keeps_last_week(c, self._context.lineup is not None) for c in source.clauses)
        self._is_headed = any(clause.topic is Topic.LINEUP for clause in source.clauses)
        self._newcomers: list[Pair] = []
        self._moved: set[object] = set()
        self._is_idle = False
        """Words that passed for changes changed nothing, and no lineup was asked for."""

    def read(self) -> LineupRead:
        whole = self._whole()
        is_listed = bool(whole) and not (
            self._as_last_week and len(whole[-1].placings) < len(self._context.slots)
        )
        seating = self._listed(whole) if is_listed else self._changed()
        lineup, questions = seating.settle() if seating else (None, self._audit())
        if self._is_idle:
            lineup = None
        starters = lineup or self._context.lineup or self._context.last_lineup
        found = self._swaps(whole[-1:] or self._blocks, list(starters))
        found = self._without_idle(found, {start.player for start in starters})
        found = [self._unless_corrected(item) if isinstance(item, Swap) else item for item in found]
        audit = Audit(self._source, self._bids, list(starters))
        if not any(isinstance(item, Question) for item in found):
            found += audit.claims({item.start for item in found if isinstance(item, Swap)})
        if starters and not questions and not any(isinstance(item, Question) for item in found):
            known = self._moved | {item.sit for item in found if isinstance(item, Swap)}
            found += audit.bench(self._audited(whole[-1] if is_listed else None), known, is_listed)
        swaps = [item for item in found if isinstance(item, Swap)]
        questions += (item for item in found if isinstance(item, Question))
        if lineup is not None and not is_listed and not self._as_last_week:
            swaps[:0] = (
                swap for swap in self._context.swaps if any(swap.sit == start.player for start in lineup)
            )
        if lineup is None and (swaps or questions):
            questions += (q for q in self._source.open_questions("lineup") if "slot" in q.pending)
        first = {(swap.start, swap.sit): swap for swap in reversed(swaps)}
        return LineupRead(
            lineup, tuple(swap for swap in swaps if first[swap.start, swap.sit] is swap), questions
        )

    def _without_idle(self, found: list[Swap | Question], starters: set[PlayerId]) -> list[Swap | Question]:
        """One who does not start cannot make way. He is the bid's drop, or a remark beside a true swap."""
        swaps = [item for item in found if isinstance(item, Swap)]
        drops = {(bid.add, bid.drop) for bid in self._bids}
        sound = {swap.start for swap in swaps if swap.sit in starters}
        idle = [s for s in swaps if s.sit not in starters and ((s.start, s.sit) in drops or s.start in sound)]
        return [item for item in found if item not in idle] if starters else found

    def _unless_corrected(self, swap: Swap) -> Swap | Question:
        """A later correction that speaks of winning the same player, and that made no swap."""
        for clause in (c for c in self._source.clauses if c.corrects and conditions(c.words)):
            span = self._source.span(clause.words)
            is_later = swap.span is not None and span.start >= swap.span.end
            if is_later and any(swap.start in name.name.everyone for name in clause.words.of(PLAYER)):
                doubt = Doubt(f"Whose place does {self._league.name(swap.start)} take, if you get him?")
                return ask("lineup", doubt, span, start=swap.start)
        return swap

    def _audited(self, final: Block | None) -> list[Clause]:
        """Where an order about the lineup may stand. What comes before a list is settled by the list."""
        if final is None:
            clauses = (c for c in self._source.clauses if self._may_change(c) and not c.said.has(_ALL_BUT))
            return [c for c in clauses if c.topic in (Topic.LINEUP, Topic.NONE) or self._as_last_week]
        later = self._source.clauses[final.first.place :]
        return [c for c in later if c.topic in (Topic.LINEUP, Topic.NONE) or c.corrects]

    def _whole(self) -> list[Block]:
        """The blocks that are meant as this team's whole lineup."""
        long = [block for block in self._blocks if len(block.placings) * 2 > len(self._context.slots)]
        ours = [
            b for b in long if sum(p.player in self._league.mine for p in b.placings) * 2 >= len(b.placings)
        ]
        ours = ours or [
            block for block in long if block.first.topic is Topic.LINEUP or len(self._blocks) == 1
        ]
        ours = [block for block in ours if not block.is_former] or ours
        headed = [block for block in ours if block.first.topic is Topic.LINEUP]
        if headed and len(headed[-1].placings) == len(self._context.slots):
            # Part of a lineup under another heading is a comparison or a summary.
            ours = [
                b for b in ours if b in headed or b.corrects or len(b.placings) >= len(self._context.slots)
            ]
        return ours

    def _listed(self, whole: list[Block]) -> Seating:
        final = whole[-1]
        seating = seat_listed(final, self._source)
        if len(whole) > 1 and not final.corrects:
            doubt_differences(seating, whole[-2])
        after = Afterthoughts(seating, self._source, self._changes)
        placings = {place: found for block in self._blocks for place, found in block.by_clause.items()}
        after.apply(self._source.clauses[final.clauses[-1].place + 1 :], placings)
        if final.placings[0].labelled:
            after.check(self._source.clauses[: final.first.place], placings)
        self._newcomers, self._moved = after.newcomers, after.moved
        return seating

    def _changed(self) -> Seating | None:
        seating = self._base()
        answered = not self._as_last_week and self._answer(seating)
        changes = Changes()
        clauses = list(filter(self._may_change, self._source.clauses))
        for clause in clauses:
            self._changes.gather(changes, clause)
        for block in self._blocks:
            if self._as_last_week or changes.substitutes or _is_an_order(block):
                changes.placings += (
                    placing
                    for clause in block.clauses
                    for placing in block.by_clause[clause.place]
                    if not (clause.taken or self._placer.waits_on_claim(placing, clause))
                )
        self._newcomers = changes.remove_newcomers(self._league.mine)
        self._changes.balance(changes, clauses, {seat.player for seat in seating.seats})
        if not (self._as_last_week or answered or changes.substitutes or changes.placings):
            return None
        is_asked_for = self._as_last_week or answered or changes.substitutes or self._is_headed
        if not is_asked_for and all(self._is_remark(placing, seating) for placing in changes.placings):
            return None
        self._moved = changes.players
        amends = (
            changes.substitutes
            or (len(changes.placings) <= sum(bool(seating.seat_of(player)) for player in changes.outs))
            or any(c.corrects or c.words.has(_THE_REST) for c in self._source.clauses)
        )
        if self._context.lineup is None and not (self._as_last_week or amends):
            # A few slots with no word on the rest are half a lineup, not changes to last week's.
            seating = Seating((), self._source)
        before = {seat.player for seat in seating.seats}
        seating.apply(changes)
        self._moved |= before - {seat.player for seat in seating.seats}
        is_same = before == {seat.player for seat in seating.seats} and not changes.exchanges
        is_named = (
            self._as_last_week or answered or self._is_headed or any(p.labelled for p in changes.placings)
        )
        self._is_idle = is_same and not is_named and all(map(self._stood, changes.placings))
        self._doubt_unplaced(seating, changes)
        if is_same and not (changes.exchanges or self._newcomers or seating.doubts):
            self._doubt_exceptions(seating, clauses)
        seating.withhold_named(clauses, self._moved)
        return seating

    def _doubt_exceptions(self, seating: Seating, clauses: list[Clause]) -> None:
        """The reply makes an exception to last week's lineup, and nothing has changed."""
        for clause in clauses:
            found = clause.words.find(_EXCEPTS)
            rest = clause.words[found.stop :] if found and not conditions(clause.words) else Words()
            if rest.shape == " : " or any(map(self._league.may_be_mine, rest.of(PLAYER))):
                doubt = Doubt("No change to your lineup was read. Write each as: Start A over B.")
                seating.doubts.append((doubt, self._source.span(clause.words)))
                return

    def _is_remark(self, placing: Placing, seating: Seating) -> bool:
        """On who starts already, on a slot that a player cannot fill, or on the position of one bid on."""
        if isinstance(placing.player, str) and not (
            placing.labelled or self._league.takes(placing.slot, placing.player)
        ):
            return True
        is_tag = placing.words[0].key == PLAYER and placing.player not in self._league.mine
        return (seating.holds(placing) and not placing.labelled) or (
            is_tag and isinstance(placing.player, str)
        )

    def _stood(self, placing: Placing) -> bool:
        standing = self._context.lineup or self._context.last_lineup
        return any((start.slot, start.player) == (placing.slot, placing.player) for start in standing)

    def _doubt_unplaced(self, seating: Seating, changes: Changes) -> None:
        """A bench player who is named among the changes, and is neither brought in nor left out."""
        dealt_with: set[object] = {
            *changes.outs,
            *(player for pair in (*changes.pairs, *changes.exchanges) for player in pair[:2]),
        }
        dealt_with |= {pair.out for pair in self._newcomers} | {bid.drop for bid in self._bids}
        dealt_with |= {start.player for start in self._context.lineup or self._context.last_lineup}
        for clause in filter(self._may_change, self._source.clauses) if not seating.doubts else ():
            words = clause.said.until(_ALL_BUT)
            if words.has(_INTO_LINEUP) and not (
                words.has(SITS) or words.has(_STAYS_OUT) or conditions(clause.words)
            ):
                for name in words.of(PLAYER):
                    player = self._league.linked(name, self._league.mine)
                    if (
                        player in self._league.mine
                        and player not in dealt_with
                        and not seating.seat_of(player)
                    ):
                        doubt = Doubt(f"Does {name.text} start? If so, say in whose place.")
                        seating.doubts.append((doubt, self._source.span(words)))
                        return

    def _base(self) -> Seating:
        standing = self._context.lineup
        if standing is None or self._as_last_week:
            return Seating((Seat(s.slot, s.player, s.span) for s in self._context.last_lineup), self._source)
        seats = [Seat(start.slot, start.player, start.span) for start in standing]
        for question in self._source.open_questions("lineup"):
            if isinstance(slot := question.pending.get("slot"), str):
                seats.append(Seat(slot, Doubt(question.text, question.candidates), question.span))
        return Seating(seats, self._source, rest=None if seats else UNFILLED)

    def _may_change(self, clause: Clause) -> bool:
        if clause.taken or MONEY in clause.said or clause.is_talk or self._looks_ahead(clause.words):
            return False
        if OFFER in clause.words and not clause.words.has(ORDERS):
            return False
        if clause.topic is Topic.NONE:
            return (self._as_last_week or ordered(clause).has(ORDERS)) and not self._is_a_bid(clause)
        return clause.topic is Topic.LINEUP or clause.said.has(LINEUP_WORD)

    def _is_a_bid(self, clause: Clause) -> bool:
        """An item of a list of bids, which may lack its amount."""
        spans = [bid.span for bid in self._bids if bid.span] if clause.is_item else []
        return bool(spans) and self._source.span(clause.words) in spans

    def _looks_ahead(self, words: Words) -> bool:
        weeks = [words[found.stop - 1].number for found in words.find_all(_IN_WEEK)]
        return bool(weeks) and min(weeks) > self._context.week and not words.has(_NOW)

    def _answer(self, seating: Seating) -> bool:
        """Fills the seats that were asked about from a short answer."""
        asked = [seat for seat in seating.seats if isinstance(seat.player, Doubt) and seat.player.text]
        for clause in short_answers(self._source, Topic.LINEUP) if asked else ():
            words = clause.said.where(lambda token: token.key != PLAYER or self._placer.is_ours(token))
            for seat in asked if MONEY not in words and len(names(words)) <= 2 else ():
                if isinstance(seat.player, Doubt) and (
                    player := self._named_for(seat.player, words, len(asked) == 1)
                ):
                    seat.player, seat.span, clause.taken = player, self._source.span(clause.words), True
                    break
        return any(isinstance(seat.player, str) for seat in asked)

    def _named_for(self, doubt: Doubt, words: Words, is_only: bool) -> PlayerId | None:
        own = put_forward(words) if is_only and not words.has(_OTHER_BUSINESS) else []
        return chosen(words, doubt, self._league) or (
            self._league.linked(own[0], self._league.mine) if len(own) == 1 else None
        )

    def _audit(self) -> list[Question]:
        """Several of the team's players under a lineup heading or beside slots that make no lineup."""
        placed = {
            clause.paragraph for block in self._blocks if len(block.placings) > 1 for clause in block.clauses
        }
        clauses = [
            c
            for c in self._source.clauses
            if c.topic is Topic.LINEUP or (c.paragraph in placed and not c.is_talk)
        ]
        own = [
            n
            for c in clauses
            if not (c.taken or c.is_note)
            for n in names(c.said)
            if self._league.may_be_mine(n)
        ]
        if len({name.name for name in own}) * 2 <= len(self._context.slots):
            return []
        doubt = Doubt("Your lineup could not be read. Send one line for each slot, as in SLOT: Player.")
        return [ask("lineup", doubt, self._source.span(own))]

    def _swaps(self, blocks: list[Block], lineup: list[Start]) -> list[Swap | Question]:
        reader = SwapReader(self._source, self._bids, lineup)
        add_drops = {(bid.add, bid.drop) for bid in self._bids}
        headed = {
            t for c in self._source.clauses if c.topic is Topic.LINEUP and self._newcomers for t in c.said
        }
        found: list[Swap | Question] = [
            Swap(start=str(start), sit=str(sit), span=self._source.span(words))
            for start, sit, words in self._newcomers
            if (start, sit) not in add_drops or words.of("start", "starts", "lineup") or words[0] in headed
        ]
        found += reader.answered()
        settled: set[int] = set()
        for place, placings in (entry for block in blocks for entry in block.by_clause.items()):
            found += (swap for placing in placings for swap in reader.beside(placing))
            if any(p.labelled and (p.if_won or isinstance(p.player, Doubt)) for p in placings):
                settled.add(place)
        found += (
            item
            for clause in self._source.clauses
            if clause.place not in settled
            for item in reader.read(clause)
        )
        return sorted(found, key=lambda item: item.span.start if item.span else 0)


def _is_an_order(block: Block) -> bool:
    """Whether a few placings are meant to be entered, and are not a remark on who plays where."""
    if block.first.topic is Topic.LINEUP or block.placings[0].labelled:
        return True
    if all(OFFER in clause.words for clause in block.clauses):
        return False
    return any(c.said.has(_DIRECTS) or (c.corrects and c.said.has(_AT_SLOT)) for c in block.clauses)
