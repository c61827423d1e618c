"""Groups placings into the lineups that a reply lists. It may list several: a draft, a rival's, the last."""

from collections import Counter
from dataclasses import dataclass, field

from parsers.replies.language.tokens import MONEY, PLAYER, SLOT
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.placings import Placer, Placing
from parsers.replies.moves.source import Source, names

_SLOT_HEADING = Cue(r"(starting |my |the )?SLOT( NUMBER| \( (x )?(NUMBER|SLOT) \))?( :)?")
_FORMER = Cue("current(ly)? | existing | before")
_REDONE = Cue(
    """final | corrected | revised | updated | recommended | new | optimi[sz]ed | optimal | official
    | fixed | actual"""
)


@dataclass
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
    slots = Counter(source.league.context.slots)
    blocks: list[Block] = []
    heading: str | None = None
    corrected = former = False
    above: Clause | None = None
    for clause in source.clauses:
        introduces = clause.is_heading or clause.words[-1].key == ":"
        corrected |= clause.corrects or (introduces and clause.words.has(_REDONE))
        if introduces and not clause.line.is_header:
            former = clause.words.has(_FORMER) and not clause.words.has(_REDONE)
        if clause.words.is_just(_SLOT_HEADING):
            slot = clause.words.of(SLOT)[0]
            heading = None if placer.is_group(slot) else slot.value
            continue
        if clause.is_heading or (
            clause.line.after_gap and above and blocks and above is blocks[-1].clauses[-1] and heading
        ):
            heading = None
        if (
            heading
            and blocks
            and blocks[-1].counts[heading] >= slots[heading]
            and not clause.is_item
            and above is blocks[-1].clauses[-1]
        ):
            heading = None
        placings = placer.placings(clause, heading) if _may_place(clause) else []
        if (
            placings
            and blocks
            and not placings[0].labelled
            and not _begins_anew(blocks[-1], clause, corrected)
        ):
            seen = {(placing.slot, placing.player) for placing in blocks[-1].placings}
            placings = [placing for placing in placings if (placing.slot, placing.player) not in seen]
        if placings:
            if not blocks or _ends(blocks[-1], placings[0], clause, above, slots):
                blocks.append(Block(clause, corrected, former))
            blocks[-1].add(placings, clause)
            corrected = False
        if not clause.is_note and not (above and above.line is clause.line and not placings):
            above = clause
    if any(len(block.placings) * 2 > slots.total() for block in blocks):
        return blocks
    return _in_order(source, placer) or blocks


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
    )


def _begins_anew(block: Block, clause: Clause, corrected: bool) -> bool:
    return corrected or block.first.topic is not clause.topic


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
    in_prose = not any(earlier.labelled for earlier in block.placings) and not (
        last.is_item and clause.is_item
    )
    if size * 2 >= slots.total():
        return in_prose and placing.labelled and last.paragraph != clause.paragraph
    moved_on = block.first.topic is not clause.topic and last.paragraph != clause.paragraph
    if not in_prose:
        return moved_on and size <= 2
    return placing.labelled or moved_on or (size <= 2 and clause.place - last.place > 3)


def _in_order(source: Source, placer: Placer) -> list[Block]:
    """Names without slots are a lineup when there is one for each slot, and each fits the slot in its place."""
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
