"""Which player a clause puts in which slot."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, PLAYER, SLOT, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.source import Source, names
from relay.basics import PlayerId

SITS = Cue(
    """sits? | sitting | bench(ed|es|ing)? | pine | press box | scratch(ed)?
    | (is|are|goes|comes|drops) out | out $ | (week|night) off | rests? | left out | leav(e|ing) out
    | reserves? | bn | ir"""
)
_LABEL = Cue(r"SLOT( NUMBER)?( (slots?|spots?|x NUMBER|/ SLOT|pair(ing)?))?( \( (\S+ ){1,7}?\))? [:=→;,-]")
_BARE_LABEL = Cue(r"(^ |(?<=[;,/] ))SLOT( NUMBER)?(?= (the )?(PLAYER|CLUB))")
_LIST_JOINT = frozenset({",", "/", "and", "+", "the", '"', "(", ")", "NUMBER", "SLOT", CLUB, "vs", "@", "✓"})
_EMPTY = Cue(
    r"empty | none | null | nobody | no one | vacant | blank | open | na | no (\w+ )?(SLOT|one|player)"
)
_UNCHANGED = Cue("same | unchanged | no change")
_ALTERNATIVE = Cue("otherwise | else | instead | or | if not | failing that | fallback | backup")
_PIECE = Cue(r", | ; | and | with | while | then | but | : | plus | so")
_PASSED_OVER = Cue(
    """(over|of|than|vs|against|versus|facing|behind|for|from|without|replac(es|ing)|to|like|alongside
    | beside)( the| my)?"""
)
_GIVEN_TO = Cue(
    r"(goes|go|belongs?|given|give it|falls|nod|turn|turning) to | consists? of | (pair|duo|trio|tandem) of"
)
_FILLS = Cue(r"(is|are|goes to|go to|belongs? to|:|=|-)")


@dataclass(frozen=True, slots=True)
class Placing:
    slot: str
    player: PlayerId | Doubt | None
    """None for a slot that is left empty on purpose."""
    words: Words
    labelled: bool
    if_won: Token | None = None
    """Who takes the slot instead, if his claim wins."""


class Placer:
    def __init__(self, source: Source, claimed: set[PlayerId]) -> None:
        self._source, self._league, self._claimed = source, source.league, claimed
        self._slots = source.league.context.slots

    def placings(self, clause: Clause, heading: str | None) -> list[Placing]:
        """`heading` is the slot that a line above names for those below it."""
        words = clause.words
        if clause.line.ticked is False or words[0].key == "✗":
            return []
        if clause.is_row:
            return list(self._row(clause))
        labels = self._labels(words)
        if labels:
            ends = [label.start for label in labels[1:]] + [len(words)]
            pairs = (
                (words[label.start], words[label.stop : end]) for label, end in zip(labels, ends, strict=True)
            )
            return [placing for slot, value in pairs for placing in self._labelled(slot.value, value, slot)]
        if heading and clause.opens_line and words[:2].of(PLAYER, CLUB) and not words.unbracketed().of(SLOT):
            return list(self._labelled(heading, words, words[0]))
        return list(self._prose(clause))

    def link(self, name: Token, slot: str | None = None) -> PlayerId | Doubt:
        return self._league.link(name, self._league.mine, self._claimed, slot=slot)

    def is_ours(self, name: Token) -> bool:
        return self._league.may_be_mine(name) or not self._claimed.isdisjoint(name.name.everyone)

    def is_group(self, slot: Token) -> bool:
        """`Forwards` names a group of players where the league has one `F` slot."""
        return slot.text.lower().endswith("ds") and self._slots.count(slot.value) == 1

    def _tagged(self, slot: str, name: Token, value: Words) -> str:
        """In `WR: Finch, Marsh (FLEX)`, the tag overrules the label."""
        after = value.after(name, 3)
        return after[1].value if after.shape == " ( SLOT ) " and after[1].value in ("FLEX", "UTIL") else slot

    def _labels(self, words: Words) -> list[range]:
        found = {at.start: at for cue in (_BARE_LABEL, _LABEL) for at in words.find_all(cue)}
        labels = [found[start] for start in sorted(found) if not words[start].bracketed]
        # A slot that follows a name, with no colon of its own, is that player's tag.
        labels = [
            at
            for at in labels
            if words[at.stop - 1].key in ":="
            or at.start == 0
            or words[at.start - 1].key in (";", ",", "/", ":", ".")
        ]
        labels = [
            at
            for at in labels
            if words[at.stop - 1].key in ":="
            or at.start == 0
            or words[at.stop : at.stop + 2].of(PLAYER, CLUB)
        ]
        if (
            not labels
            or words[: labels[0].start].of(PLAYER)
            or (words[labels[0].start].mood is Mood.TALK and labels[0].start)
        ):
            return []
        lead = words[: labels[0].start]
        if len(labels) < 3 and lead.count_words() > 1 and lead[-1].is_word:
            return []
        return [
            at for at in labels if words[at.start].value in self._slots and not self.is_group(words[at.start])
        ]

    def _row(self, clause: Clause) -> Iterator[Placing]:
        words = clause.words
        slots = [
            t for t in words.of(SLOT) if not t.bracketed or t.value in self._league.sport.flex
        ] or words.of(SLOT)
        order = (Field.START, Field.SLOT, Field.VERDICT, Field.OTHER, Field.POSITION, Field.ORDER)
        slot = next((token for field in order for token in slots if token.field is field), None)
        if slot is None or not clause.fields.isdisjoint((Field.AMOUNT, Field.GIVE, Field.GET)):
            return
        for field in (Field.START, Field.ADD, Field.PLAYER, Field.OTHER):
            value = words.where(
                lambda token, field=field: token.field in (field, Field.CONDITION) and token is not slot
            )  # type: ignore[misc]
            if value.of(PLAYER, CLUB) or (
                field in clause.fields
                and value.count_words()
                and field is not Field.OTHER
                and slot.field is not field
                and not words.of(PLAYER)
            ):
                yield from self._labelled(slot.value, value, slot)
                return

    def _labelled(self, slot: str, value: Words, label: Token) -> Iterator[Placing]:
        whole = Words([label, *value])
        listed = self._listed(value, slot)
        if conditional := self._conditional(slot, value, listed, whole):
            yield from conditional
        elif listed and value.after(listed[-1], 9).unbracketed().opens(_OR):
            yield Placing(
                slot, Doubt(f"Who starts at {slot}? {self._source.quote(value)} names two."), whole, True
            )
        elif listed:
            yield from (
                Placing(self._tagged(slot, name, value), self.link(name, slot), whole, True)
                for name in listed
            )
        elif not value.where(lambda token: token.key not in ';,."-') or value[:4].has(_EMPTY):
            if value or (label.end < len(self._source.paste.text) and whole[-1].key != SLOT):
                yield Placing(slot, None, whole, True)
        elif value.opens(_UNCHANGED):
            context = self._league.context
            kept = [start.player for start in context.lineup or context.last_lineup if start.slot == slot]
            yield from (Placing(slot, player, whole, True) for player in kept)
        elif any(token.strange for token in value[:3]):
            yield Placing(
                slot, Doubt(f"Which player is {self._source.quote(value[:3])}, at {slot}?"), whole, True
            )

    def _listed(self, value: Words, slot: str) -> list[Token]:
        """The names that follow a label, up to the first word of comment."""
        people = [name for name in names(value) if not name.bracketed] or names(value[:2])
        people = [
            name for name in people if name.key == PLAYER or self._league.takes(slot, name.name.players[0])
        ]
        listed: list[Token] = []
        for place, token in enumerate(value):
            if token in people:
                follower = value.after(token, 12).unbracketed()[:1]
                is_subject = (
                    bool(listed) and follower.count_words() and not follower.of("and", "vs", "if", "at", "or")
                )
                if is_subject or token.mood is Mood.NEGATED or (token.key == CLUB and listed):
                    break
                listed.append(token)
            elif len(listed) == 1 and (retraction := value[place:].find(_RETRACTS)) and retraction.start == 0:
                return [value[place + retraction.stop - 1]]
            elif token.bracketed or token.key in _LIST_JOINT:
                continue
            elif listed or place > 4 or token.strange or value[place:].opens(_EMPTY):
                break
        return listed

    def _conditional(self, slot: str, value: Words, listed: list[Token], whole: Words) -> list[Placing]:
        for condition in conditions(value):
            people = [
                name
                for name in names(value)
                if name.key == PLAYER or self._league.takes(slot, name.name.players[0])
            ]
            own = [name for name in people if self._league.may_be_mine(name)]
            new = [name for name in people if name not in own]
            if condition.hinge in (Hinge.WINS, Hinge.FAILS) and own and new:
                holders = list(
                    dict.fromkeys(
                        [
                            *(name for name in listed if name in own),
                            *own[: not listed or listed[0] in new or listed[-1] in new],
                        ]
                    )
                )
                return [
                    Placing(slot, self.link(name, slot), whole, True, new[0] if name is holders[-1] else None)
                    for name in holders
                ]
            at_once = (
                bool(listed)
                and not value[value.place(listed[-1]) : value.place(condition.words[0])].count_words()
            )
            two = len({self.link(name) for name in own}) > len(listed)
            if condition.hinge is not Hinge.WINS and (
                two
                or (at_once and condition.hinge is Hinge.NEWS and not _in_comment(value, condition.words[0]))
            ):
                doubt = Doubt(
                    f"Who starts at {slot}? A lineup cannot depend on {self._source.quote(condition.words)}."
                )
                sure = [Placing(slot, self.link(name, slot), whole, True) for name in listed[:-1]]
                return [*sure, Placing(slot, doubt, whole, True)]
        return []

    def _prose(self, clause: Clause) -> Iterator[Placing]:
        """Pairs players with slots phrase by phrase. A name without a slot joins the list next to it."""
        words = clause.said
        if found := conditions(words):
            words = words[: words.place(found[0].words[0])]
        terse = (
            clause.opens_line and bool(words[:2].of(PLAYER, CLUB)) and len(names(words.until(_COMMENT))) == 1
        )
        terse = terse and len(words.find_all(_TAGGED)) < 2
        if terse and (slot := self._slot_last(words)):
            if not words.unbracketed().until(_COMMENT).has(SITS) and not words.has(_BENCH_TAG):
                name = names(words)[0]
                plain = words[: words.place(slot)].count_words() <= 1 if slot.key == SLOT else True
                if plain and (self.is_ours(name) or (name.name.full and clause.topic is Topic.LINEUP)):
                    yield Placing(
                        slot.value if slot.key == SLOT else self._own_slot(name),
                        self.link(name, slot.value or None),
                        words,
                        True,
                    )
                    return
        yield from self._phrases(words.unbracketed() if words.unbracketed().of(SLOT) else words)

    def _own_slot(self, name: Token) -> str:
        return next(slot for slot in self._slots if self._league.takes(slot, name.name.players[0]))

    def _slot_last(self, words: Words) -> Token | None:
        """`Vale (FLEX/RB)`, `Vale (RB, DEN) - FLEX`, `Vale at flex`; a defence needs no slot."""
        head = words.until(_REMARK)
        slots = [token for token in head.of(SLOT) if token.value in self._slots]
        flexible = [token for token in slots if token.value in self._league.sport.flex]
        open_slots = [token for token in slots if not token.bracketed]
        if slots:
            return (open_slots or flexible or slots)[0]
        name = names(words)[0]
        is_defence = bool(name.clubs) and name.key == PLAYER and not words.unbracketed().count_words()
        return (
            name
            if is_defence and any(self._league.takes(s, name.name.players[0]) for s in self._slots)
            else None
        )

    def _phrases(self, words: Words) -> Iterator[Placing]:
        waiting: list[Token] = []
        leading: Token | None = None
        last_slot: Token | None = None
        filled, benching = 0, False
        for piece in self._pieces(words):
            people = [
                n for n in names(piece) if (self.is_ours(n) or n.name.doubtful) and self._is_placed(n, piece)
            ]
            slots = [t for t in piece.of(SLOT) if t.value in self._slots and not self.is_group(t)]
            if piece.has(SITS) or (benching and not slots and piece.count_words() <= 1):
                waiting, leading, benching = [], None, True
                continue
            benching, last_slot = False, slots[0] if slots else last_slot
            if not slots and len(people) == 1 and people[0].clubs and people[0].key == PLAYER:
                if any(self._league.takes(slot, people[0].name.players[0]) for slot in self._slots):
                    yield Placing(self._own_slot(people[0]), self.link(people[0]), Words(people), False)
            elif slots and ((not people and not waiting) or (people and slots[0].start < people[0].start)):
                waiting, leading, filled = [], slots[0], len(people)
                yield from (self._placed(name, leading, words) for name in people)
            elif slots:
                room = self._slots.count(slots[0].value) - len(people)
                room *= not people or not piece[1 : piece.place(people[0])].count_words()
                group = [*waiting[max(0, len(waiting) - room) :], *people]
                yield from (
                    self._placed(name, slots[0], words) for name in group if self._fits(name, slots[0])
                )
                waiting, leading = [], None
            elif (
                people
                and leading
                and filled < self._slots.count(leading.value)
                and self._fits(people[0], leading)
                and (not filled or piece.count_words() <= 2)
            ):
                filled += 1
                yield self._placed(people[0], leading, words)
            elif people and last_slot and piece.has(_THE_OTHER):
                yield self._placed(people[0], last_slot, words)
            elif people:
                waiting = [*waiting, *people] if piece.closes(_NAME) else []

    def _pieces(self, words: Words) -> Iterator[Words]:
        """Phrases with at most one slot each."""
        for piece in words.split(_PIECE):
            slots, people = [t for t in piece.of(SLOT) if t.value in self._slots], names(piece)
            if len(slots) > 1 and len(people) > 1:
                firsts = (
                    slots
                    if slots[0].start < people[0].start
                    else [n for n in people if piece.before(n, 2).of(SLOT)]
                )
                cuts = sorted({0, *map(piece.place, firsts), len(piece)})
                yield from (piece[start:end] for start, end in itertools.pairwise(cuts))
            else:
                yield piece

    def _is_placed(self, name: Token, piece: Words) -> bool:
        before = piece.before(name, 3)
        possessive = piece.after(name, 2).opens(_POSSESSIVE)
        return not possessive and (not before.closes(_PASSED_OVER) or before.closes(_GIVEN_TO))

    def _fits(self, name: Token, slot: Token) -> bool:
        return name.key == PLAYER or self._league.takes(slot.value, name.name.players[0])

    def _placed(self, name: Token, slot: Token, words: Words) -> Placing:
        return Placing(slot.value, self.link(name, slot.value), Words([name, slot]), False)


_TAGGED = Cue(r"PLAYER (\(|at|-|:|in|as) (the )?SLOT")
_THE_OTHER = Cue("the (other|second|third) | joins | (alongside|beside|next to) (him|them)")
_RETRACTS = Cue(
    """(→|([,-] )?(no|actually|sorry|wait|make that
    | i mean)( [,-])?( wait ,)?( make that)?) PLAYER(?! (is|has|was|'s|this))"""
)
_OR = Cue("or (PLAYER|CLUB|the)")
_COMMENT = Cue(r"- | : | over | vs | @ | , (?!SLOT)_")
_REMARK = Cue(r"(?<=SLOT )[:-] | (?<=SLOT \) )[:-](?! SLOT( [;:(-]| $))")
_BENCH_TAG = Cue(r"(\(|-|→|,|;) (bench|bn|ir|sit|reserve)( [);,-]| $)")
_NAME = Cue("PLAYER | CLUB")
_POSSESSIVE = Cue(r"'s (\S+ )?(spot|slot|place|job|role|backup|seat|crease|injury|bye)")


def _in_comment(value: Words, opener: Token) -> bool:
    return "-" in value.before(opener, 1)
