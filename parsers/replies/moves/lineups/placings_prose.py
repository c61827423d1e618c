"""Placings with no label: `Odom (RB)`, `Odom and Sayle are my backs`, `at flex, Dunlop`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import CLUB, PLAYER, SLOT, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.drops import DROP_WORD
from parsers.replies.moves.lineups.placings import SITS, Placer, Placing, ordinal
from parsers.replies.moves.source import names

_PHRASE = Cue(r", | ; | (?<!between PLAYER )and | with | while | then | but | : | plus | so")
_PASSED_OVER = Cue(
    """(over|of|than|vs|against|versus|facing|behind|for|from|without|replac(es|ing)|to|like|alongside
    | beside)( the| my)?"""
)
_GIVEN_TO = Cue(
    r"""(goes|go|ball|(slot|position|spot|place)|changes|switches|belongs?|given|give it|falls|nod|turn
    | turning) to | consists? of | SLOT to
    | (pair|duo|trio|tandem) of"""
)
_POSSESSIVE = Cue(r"'s (\S+ )?(spot|slot|place|job|role|backup|seat|crease|injury|bye)")
_A_CLAIM = Cue(r"PLAYER \( (\S+ ){1,6}\) [,-] {drop}", drop=DROP_WORD)
_ALL_TAGGED = Cue(r"(PLAYER \( SLOT \) [,;-] )+PLAYER \( SLOT \)( \.)?")
_WAS = Cue(r"was | (had|held|vacated)( [.,]| $)")
_TORN = Cue("torn | (either|between) PLAYER | PLAYER or PLAYER | toss up | undecided")
_THE_OTHER = Cue("the (other|second|third) | joins | (alongside|beside|next to) (him|them)")
_TAGGED = Cue(r"PLAYER (\(|at|-|:|in|as) (the )?SLOT")
_COMMENT = Cue(r"- | : | over | vs | @ | , (?!SLOT|PLAYER → SLOT|PLAYER - SLOT)_")
_AFTER_THE_SLOT = Cue(r"(?<=SLOT )[:-] | (?<=SLOT \) )[:-](?! SLOT( [;:(-]| $))")
_BENCH_TAG = Cue(r"(\(|-|→|,|;) (bench|bn|ir|sit|reserve)( [);,-]| $)")


def prose_placings(clause: Clause, placer: Placer) -> list[Placing]:
    words = clause.said
    if words.opens(_A_CLAIM):
        return []
    if found := conditions(words):
        words = words[: words.place(found[0].words[0])]
    if clause.opens_line and (entry := _entry(words, clause, placer)):
        return [entry]
    sentence = _Sentence(placer)
    phrases = _phrases(words.unbracketed() if placer.slots_in(words.unbracketed()) else words, placer)
    placings = [placing for phrase in phrases for placing in sentence.take(phrase)]
    return (
        [replace(placing, labelled=True) for placing in placings] if words.is_just(_ALL_TAGGED) else placings
    )


def _entry(words: Words, clause: Clause, placer: Placer) -> Placing | None:
    """One name and then his slot: `Vale (FLEX/RB)`, `Vale (RB, DEN) - FLEX`. A defence needs no slot."""
    people = names(words.until(_COMMENT))
    if len(people) != 1 or people[0] not in words[:2].tokens or len(words.find_all(_TAGGED)) > 1:
        return None
    name, slots = people[0], placer.slots_in(words.until(_AFTER_THE_SLOT))
    slots.sort(
        key=lambda slot: (slot.bracketed, slot.bracketed and slot.value not in placer.league.sport.flex)
    )
    if slots:
        slot = slots[0].value if words[: words.place(slots[0])].count_words() <= 1 else None
    else:
        slot = None if words.unbracketed().count_words() else _defence_slot(name, placer)
    sits = words.unbracketed().until(_COMMENT).has(SITS) or words.has(_BENCH_TAG)
    is_meant = placer.is_ours(name) or (name.name.full and clause.topic is Topic.LINEUP)
    return Placing(slot, placer.link(name, slot), words) if slot and is_meant and not sits else None


def _defence_slot(name: Token, placer: Placer) -> str | None:
    slots = placer.slots if name.clubs and name.key == PLAYER else ()
    return next((slot for slot in slots if placer.league.takes(slot, name.name.players[0])), None)


def _phrases(words: Words, placer: Placer) -> Iterator[Words]:
    """Phrases with at most one slot each."""
    for phrase in words.split(_PHRASE):
        slots, people = placer.slots_in(phrase), names(phrase)
        if len(slots) > 1 and len(people) > 1:
            slot_first = slots[0].start < people[0].start
            firsts = slots if slot_first else [name for name in people if SLOT in phrase.before(name, 3)]
            cuts = sorted({0, *map(phrase.place, firsts), len(phrase)})
            yield from (phrase[start:end] for start, end in pairwise(cuts))
        else:
            yield phrase


class _Sentence:
    """Pairs players with slots phrase by phrase. A name without a slot joins the list next to it."""

    def __init__(self, placer: Placer) -> None:
        self._placer = placer
        self._waiting: list[Token] = []
        """Names whose slot may be in the next phrase."""
        self._slot: Token | None = None
        self._room = 0
        """How many more names may follow the last slot."""
        self._benching = False

    def take(self, phrase: Words) -> list[Placing]:
        people, slots = self._people(phrase), self._placer.slots_in(phrase)
        self._benching = phrase.has(SITS) or (self._benching and not slots and phrase.count_words() <= 1)
        if self._benching or (slots and 0 < self._placer.slots.count(slots[0].value) < ordinal(slots[0]) - 1):
            self._waiting, self._room = [], 0
        elif slots:
            return self._with_slot(slots[0], people, phrase)
        elif people:
            return self._without_slot(people, phrase)
        return []

    def _people(self, phrase: Words) -> list[Token]:
        def is_placed(name: Token) -> bool:
            before = phrase.before(name, 3)
            passed_over = before.closes(_PASSED_OVER) and not before.closes(_GIVEN_TO)
            is_past = "was" in before[-1:] or phrase.after(name, 2).opens(_WAS)
            return not (passed_over or is_past or phrase.after(name, 3).opens(_POSSESSIVE))

        people = [n for n in names(phrase) if (self._placer.is_ours(n) or n.name.doubtful) and is_placed(n)]
        return [name for name in people if "aka" not in phrase.after(name, 1)]

    def _with_slot(self, slot: Token, people: list[Token], phrase: Words) -> list[Placing]:
        room = max(self._placer.slots.count(slot.value) - len(people), 0)
        leads = slot.start < people[0].start if people else not self._waiting
        goes_on_list = not leads and not (people and phrase[1 : phrase.place(people[0])].count_words())
        joining = self._waiting[-room:] if goes_on_list and room else []
        has_stranger = len(phrase.of(PLAYER)) > 0 == len(people) and phrase.of(PLAYER)[0].start < slot.start
        self._waiting, self._slot, self._room = [], slot, room if leads and not has_stranger else 0
        if people and phrase.has(_TORN):
            doubt = Doubt(f"Who starts at {slot.value}? {self._placer.source.quote(phrase)} does not decide.")
            return [Placing(slot.value, doubt, phrase, labelled=False)]
        return [self._placing(n, slot) for n in (*joining, *people) if self._placer.may_fill(n, slot.value)]

    def _without_slot(self, people: list[Token], phrase: Words) -> list[Placing]:
        name, slot = people[0], self._slot
        if len(people) == 1 and (own_slot := _defence_slot(name, self._placer)):
            return [Placing(own_slot, self._placer.link(name), Words(people), labelled=False)]
        if slot and any(self._placer.league.takes(slot.value, p) for p in name.name.everyone):
            is_first = self._room == self._placer.slots.count(slot.value)
            if phrase.has(_THE_OTHER) or (self._room and (is_first or phrase.count_words() <= 2)):
                self._room = max(self._room - 1, 0)
                return [self._placing(name, slot)]
        self._waiting = (
            [*self._waiting, *people] if phrase[-1] is people[-1] or phrase[-1].key == CLUB else []
        )
        return []

    def _placing(self, name: Token, slot: Token) -> Placing:
        return Placing(slot.value, self._placer.link(name, slot.value), Words([name, slot]), labelled=False)
