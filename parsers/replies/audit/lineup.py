"""What looks like a lineup or a swap and was read as none."""

from collections.abc import Iterator
from itertools import groupby

from parsers.replies.audit.unread import LIGHT_TALK, Unread, players
from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import (
    PLAYER,
    SLOT,
    Field,
    Token,
)
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.lineups.audit import NOT_NOW
from parsers.replies.moves.lineups.stances import Stance, stances
from parsers.replies.moves.source import ask, names
from relay.moves import Question

_IF_WON = Cue(r"if (\w+ ){0,3}(get|win|wins|won|land|obtain|succeeds) | (i|we) (win|land)")
_STARTS_OVER = Cue(r"starts? | replaces | instead of | in for")
_NO_SWAP = Cue("MONEY | no (change|swap) | nothing changes | as (it )?is | unchanged | bench")
_SLOT_LINE = Cue(r"SLOT (\S )?PLAYER( (,|and) PLAYER)* $")
_IN_FOR = Cue("PLAYER (for|replaces|bumps|(would |will )?(starts? over|replace)) PLAYER")
_START_HIM = Cue("(^ |: |please )start PLAYER over PLAYER")
_FIELDS_HIM = Cue(
    "(start|play) him | in place of | (give|make)s? way | same for PLAYER | if (i|we) (land|win|get) him"
)
_AMENDS = Cue("instead | , not PLAYER | make the SLOT | ('s|is) the SLOT")
_FEW_SLOTS = 3
_FEW_CLAUSES = 3


class UnreadLineup(Unread):
    def questions(self) -> Iterator[Question]:
        yield from self._lineup()
        yield from self._buried_lineup()
        yield from self._promotions()
        yield from self._newcomers()
        yield from self._correction()

    def _correction(self) -> Iterator[Question]:
        """A short follow-up that corrects something, names a bench player and made no move."""
        league, reading, clauses = self._league, self._reading, self._source.clauses
        is_idle = reading.lineup is None and reading.bids is None and not any(c.taken for c in clauses)
        if not (league.context.lineup and is_idle and len(clauses) <= _FEW_CLAUSES) or reading.swaps:
            return
        if any(c.corrects or c.words.has(_AMENDS) for c in clauses):
            known = {start.player for start in league.context.lineup}
            known |= {bid.drop for bid in league.context.bids or () if bid.drop}
            for clause in self._open:
                for name in clause.mooted.of(PLAYER):
                    if league.may_be_mine(name) and known.isdisjoint(name.name.everyone):
                        doubt = Doubt(f"Does {name.text} start? If so, say in whose place.")
                        yield ask("lineup", doubt, self._source.span(clause.words))

    def _newcomers(self) -> Iterator[Question]:
        """An order to start a player whom the team neither holds nor is known to bid on."""
        league, swapped = self._league, {swap.start for swap in self._reading.swaps}
        for clause in self._open if self._reading.lineup is None else ():
            if found := clause.said.find(_START_HIM):
                new, old = clause.said[found[-3]], clause.said[found[-1]]
                if league.may_be_mine(old) and not (league.may_be_mine(new) or swapped & players([new])):
                    text = f"Does {new.text} start over {old.text}, if you get him? If so, say just that."
                    yield ask("lineup", Doubt(text), self._source.span(clause.words))

    def _buried_lineup(self) -> Iterator[Question]:
        clauses = self._source.clauses if self._reading.lineup is None else ()
        lines = [c.said for c in clauses if c.topic in LIGHT_TALK and c.said.opens(_SLOT_LINE)]
        own = [words for words in lines if all(map(self._league.may_be_mine, words.of(PLAYER)))]
        if len(own) * 2 > len(self._league.context.slots):
            doubt = Doubt("Your lineup could not be read. Send one line for each slot, as in SLOT: Player.")
            yield ask("lineup", doubt, self._source.span(own[0]))

    def _promotions(self) -> Iterator[Question]:
        """No lineup was read, yet a slot is named with a bench player who is no part of another move."""
        league, reading = self._league, self._reading
        spoken_for = {start.player for start in league.context.lineup or league.context.last_lineup}
        spoken_for |= {bid.drop for bid in reading.bids or () if bid.drop}
        for clause in self._open if reading.lineup is None and spoken_for else ():
            if (
                clause.taken
                or clause.topic is Topic.TRADES
                or SLOT not in clause.said
                or conditions(clause.words)
            ):
                continue
            for name, stance in stances(clause.words):
                player = league.linked(name, league.mine)
                if stance is Stance.IN and player in league.mine and player not in spoken_for:
                    doubt = Doubt(f"Does {name.text} start? If so, say in whose place.")
                    yield ask("lineup", doubt, self._source.span(clause.words))

    def _lineup(self) -> Iterator[Question]:
        """A player who is bid on, set beside a starter for the case that he is won."""
        reading, context = self._reading, self._league.context
        bids = reading.bids or context.bids or ()
        starters = {start.player for start in reading.lineup or context.lineup or context.last_lineup}
        waiting = {bid.add for bid in bids} - starters - {swap.start for swap in reading.swaps}
        named_to_start, starters = starters, starters - {bid.drop for bid in bids}
        for words in self._passages() if waiting else ():
            named = players(names(words))
            pairs = ((players([words[at.start]]), players([words[at[-1]]])) for at in words.find_all(_IN_FOR))
            is_paired = any(new & waiting and old & starters for new, old in pairs)
            if named & waiting and (is_paired or words.has(_IF_WON)) and not words.has(_NO_SWAP):
                is_fielded = is_paired or (words.has(_STARTS_OVER) and bool(named & starters))
                if is_fielded or any(t.field is Field.START and waiting & players([t]) for t in words):
                    start = min(named & waiting)
                    doubt = Doubt(f"Whose place does {self._league.name(start)} take, if you get him?")
                    yield ask("lineup", doubt, self._source.span(words), start=start)
        for clause in self._open if waiting else ():
            listed = waiting & players(clause.under(Field.START, Field.IF_WON))
            if (
                clause.topic in (Topic.LINEUP, Topic.NONE)
                and clause.uttered.has(_FIELDS_HIM)
                and not clause.words.has(NOT_NOW)
            ):
                named = players(names(clause.uttered))
                listed |= (
                    waiting & named
                    if named & (named_to_start if clause.topic is Topic.LINEUP else starters)
                    else set()
                )
            if listed and not (clause.is_row or clause.words.has(_NO_SWAP)):
                doubt = Doubt(f"Whose place does {self._league.name(min(listed))} take, if you get him?")
                yield ask("lineup", doubt, self._source.span(clause.words), start=min(listed))
        for clause in self._open if self._reading.lineup is None else ():
            if clause.line.is_header and len({slot.value for slot in clause.words.of(SLOT)}) > _FEW_SLOTS:
                doubt = Doubt(
                    "Your lineup could not be read. Send one line for each slot, as in SLOT: Player."
                )
                yield ask("lineup", doubt, self._source.span(clause.words))

    def _passages(self) -> Iterator[Words]:
        """Each sentence, and each question or header with the line that answers it."""
        clauses = [c for c in self._source.clauses if c.topic not in (Topic.ASIDE, Topic.WHY, Topic.TRADES)]
        lead: list[Token] = []
        for _, group in groupby(clauses, key=lambda clause: id(clause.line)):
            line = list(group)
            tokens = [token for clause in line for token in clause.words]
            if line[0].line.cells or lead:
                answer = line if line[0].line.cells else line[: 1 + (line[0].words.count_words() == 1)]
                yield Words([*lead, *(token for clause in answer for token in clause.words)])
            else:
                yield from (clause.mooted if clause.topic is Topic.LINEUP else clause.said for clause in line)
            if line[0].line.is_header or tokens[-1].key == "?":
                lead = tokens
            elif not line[0].line.cells:
                lead = []
