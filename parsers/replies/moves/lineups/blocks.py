"""Groups placings into the lineups that a reply lists. It may list several: a draft, a rival's, the last."""

from collections import Counter
from dataclasses import dataclass, field, replace

from parsers.replies.language.tokens import MONEY, PLAYER, SLOT, Field
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.lineups.placings import Placer, Placing
from parsers.replies.moves.lineups.placings_labelled import LabelReader
from parsers.replies.moves.lineups.placings_prose import prose_placings
from parsers.replies.moves.source import Source, names

_SLOT_HEADING = Cue(r"(starting |my |the |slot : |position : )?SLOT( NUMBER| \( (x )?(NUMBER|SLOT) \))?( :)?")
_GROUP_LABEL = Cue("SLOT :")
_PLAYER_LABEL = Cue("(player|starter|name) :")
_GLOSSED = Cue(r"([a-z]+ ){1,2}\( SLOT \) :")
_SLOT_LAST = Cue("PLAYER [-→] SLOT")
_LONGEST = 40
_LONGEST_ENTRY = 3
_FORMER = Cue("current(ly)? | existing | before")
_REDONE = Cue(
    """final | corrected | revised | updated | recommended | new | optimi[sz]ed | optimal | official
    | fixed | actual"""
)


@dataclass(eq=False)
class Block:
    first: Clause
    corrects: bool
    """A correction or a word such as `final` stands between it and the block before."""
    is_former: bool
    placings: list[Placing] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    by_clause: dict[int, list[Placing]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, placings: list[Placing], clause: Clause) -> None:
        self.placings += placings
        self.clauses.append(clause)
        self.by_clause.setdefault(clause.place, []).extend(placings)
        self.counts.update(placing.slot for placing in placings)


def find_blocks(source: Source, placer: Placer) -> list[Block]:
    finder = _BlockFinder(placer)
    for clause in source.clauses:
        finder.take(clause)
    if any(len(block.placings) * 2 > len(placer.slots) for block in finder.blocks):
        return finder.blocks
    return _in_order(source, placer) or finder.blocks


class _BlockFinder:
    def __init__(self, placer: Placer) -> None:
        self.blocks: list[Block] = []
        self._placer, self._labels, self._slots = placer, LabelReader(placer), Counter(placer.slots)
        self._heading: str | None = None
        """The slot that a line above names for those below it."""
        self._above: Clause | None = None
        self._corrected = self._former = False

    def take(self, clause: Clause) -> None:
        words = clause.words
        introduces = clause.is_heading or words[-1].key == ":"
        self._corrected |= clause.corrects or (introduces and words.has(_REDONE))
        if introduces and not clause.line.is_header:
            self._former = words.has(_FORMER) and not words.has(_REDONE)
        if words.is_just(_SLOT_HEADING) and not clause.line.cells:
            self._heading = next((slot.value for slot in self._placer.slots_in(words)), None)
            return
        if clause.is_heading or self._heading_is_spent(clause):
            self._heading = None
        if placings := self._new(self._placings(clause), clause):
            if not self.blocks or _ends(self.blocks[-1], placings[0], clause, self._above, self._slots):
                self.blocks.append(Block(clause, self._corrected, self._former))
            self.blocks[-1].add(placings, clause)
            self._corrected = False
        if placings or (clause.opens_line and not clause.is_note):
            self._above = clause

    def _heading_is_spent(self, clause: Clause) -> bool:
        if not (self._heading and self.blocks and self._above is self.blocks[-1].clauses[-1]):
            return False
        is_full = self.blocks[-1].counts[self._heading] >= self._slots[self._heading]
        return is_full and (clause.line.after_gap or not clause.is_item)

    def _placings(self, clause: Clause) -> list[Placing]:
        words = clause.words
        if not _may_place(clause) or clause.line.ticked is False or words[0].key == "✗":
            return []
        if clause.line.bullet == "-" and self._is_struck(clause):
            return []
        if clause.is_row:
            return self._labels.row(clause)
        if SLOT not in words and not self._heading and not any(name.clubs for name in names(words)):
            return []
        if words.opens(_GLOSSED):
            words = Words(
                [replace(words.of(SLOT)[0], bracketed=False), *words[words.place(words.of(":")[0]) :]]
            )
        elif clause.is_item and words.closes(_SLOT_LAST) and words.holds("otherwise", "else"):
            return list(self._labels.value(words[-1].value, words[:-2], words[-1]))
        if (labelled := self._labels.labelled(words)) is not None:
            return labelled
        if (
            self._heading
            and clause.opens_line
            and not self._is_nested_note(clause)
            and names(words[: 3 if words.opens(_PLAYER_LABEL) else 2])
            and SLOT not in words.unbracketed()
        ):
            return list(self._labels.value(self._heading, words, words[0]))
        counts = self.blocks[-1].counts if self.blocks else Counter()
        return [
            placing
            for placing in prose_placings(clause, self._placer)
            if counts[placing.slot] < self._slots[placing.slot]
            or not self._placer.waits_on_claim(placing, clause)
        ]

    def _is_nested_note(self, clause: Clause) -> bool:
        """A line under a starter that speaks of a claim."""
        return bool(
            self.blocks
            and clause.line.indent > self.blocks[-1].clauses[-1].line.indent
            and conditions(clause.words)
        )

    def _is_struck(self, clause: Clause) -> bool:
        """In a diff, a `-` line gives way to the `+` line for the same slot below it."""
        below = self._placer.source.clauses[clause.place + 1 : clause.place + 2]
        slot = [token.value for token in clause.words.of(SLOT)[:1]]
        return any(c.line.bullet == "+" and [t.value for t in c.words.of(SLOT)[:1]] == slot for c in below)

    def _new(self, placings: list[Placing], clause: Clause) -> list[Placing]:
        """Without what prose only says again."""
        block = self.blocks[-1] if self.blocks and placings and not placings[0].labelled else None
        if block is None or self._corrected or block.first.topic is not clause.topic:
            return placings
        seen = {(placing.slot, placing.player) for placing in block.placings[-_LONGEST:]}
        return [placing for placing in placings if (placing.slot, placing.player) not in seen]


def _may_place(clause: Clause) -> bool:
    if clause.taken or clause.is_note or not clause.words.of(SLOT, PLAYER, "CLUB"):
        return False
    if MONEY in clause.said or clause.topic is Topic.ASIDE:
        return False
    crowded = not clause.is_talk and len(clause.said.of(SLOT)) > 1 < len(names(clause.said))
    return (
        clause.topic in (Topic.NONE, Topic.LINEUP)
        or clause.corrects
        or crowded
        or (clause.is_row and not clause.is_talk)
        or (clause.is_row and clause.topic is Topic.REMARKS and Field.SLOT in clause.fields)
    )


def _ends(block: Block, placing: Placing, clause: Clause, above: Clause | None, slots: Counter[str]) -> bool:
    last, size = block.clauses[-1], len(block.placings)
    if _is_stray(block, placing, clause, slots):
        return True
    if block.counts[placing.slot] < slots[placing.slot]:
        return False
    # One name too many for a slot is a fault in this lineup while the list runs on, and else a new one.
    if size < slots.total():
        return last.paragraph != clause.paragraph and (
            placing.labelled or clause.corrects or above is not last
        )
    adjoins = above is last and not clause.line.after_gap and placing.labelled
    return not adjoins or placing.slot == block.placings[0].slot


def _is_stray(block: Block, placing: Placing, clause: Clause, slots: Counter[str]) -> bool:
    """Whether the block so far was only a remark or two, made before the lineup begins."""
    last, size = block.clauses[-1], len(block.placings)
    in_prose = not any(earlier.labelled for earlier in block.placings[:_LONGEST]) and not (
        (last.is_item and clause.is_item) or last.words.opens(_GROUP_LABEL)
    )
    if last.opens_line and clause.place == last.place + 1 and not clause.line.after_gap:
        in_prose &= last.words.count_words() > _LONGEST_ENTRY
    if size * 2 >= slots.total():
        return in_prose and placing.labelled and last.paragraph != clause.paragraph
    moved_on = block.first.topic is not clause.topic and last.paragraph != clause.paragraph
    if not in_prose:
        return moved_on and size <= 2
    return placing.labelled or moved_on or (size <= 2 and clause.place - last.place > 3)


def _in_order(source: Source, placer: Placer) -> list[Block]:
    """Names without slots are a lineup if there is one for each slot, and each fits in his turn."""
    league, slots = source.league, source.league.context.slots
    topic = Topic.LINEUP if any(c.topic is Topic.LINEUP for c in source.clauses) else Topic.NONE
    clauses = [
        c
        for c in source.clauses
        if not c.is_note
        and c.topic is topic
        and c.said.unbracketed().count_words() <= 6
        and MONEY not in c.words
    ]
    clauses = [c for c in clauses if len(names(c.said)) == len(slots)][:1] or clauses
    listed = [(name, clause) for clause in clauses for name in names(clause.said.unbracketed())]
    if len(listed) != len(slots):
        return []
    block = Block(listed[0][1], corrects=False, is_former=False)
    for slot, (name, clause) in zip(slots, listed, strict=True):
        player = placer.link(name, slot)
        if isinstance(player, str) and not league.takes(slot, player):
            return []
        block.add([Placing(slot, player, Words([name]), True)], clause)
    return [block]
