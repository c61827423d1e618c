"""A player put in a slot, and what the readers of labels and of prose both need in order to put him there."""

from dataclasses import dataclass

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import PLAYER, SLOT, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.source import Source
from relay.basics import PlayerId

SITS = Cue(
    """sits? | sitting | bench(ed|es|ing)? | pine | press box | scratch(ed)?
    | (is|are|goes|comes|drops) out(?! wide) | out $ | (week|night) off | rests? | left out
    | leav(e|ing) out | reserves? | bn | ir"""
)
_MOVES_FROM = Cue("(moves?|slides?|shifts?|goes|switch(es)?) from")


def ordinal(slot: Token) -> int:
    """2 for `RB2`, and 0 for a slot with no number."""
    return int(slot.text[-1]) if slot.text[-1] in "123456789" else 0


@dataclass(frozen=True, slots=True)
class Placing:
    slot: str
    player: PlayerId | Doubt | None
    """None for a slot that is left empty on purpose."""
    words: Words
    labelled: bool = True
    if_won: Token | None = None
    """Who takes the slot instead, if his claim wins."""


class Placer:
    def __init__(self, source: Source, claimed: set[PlayerId]) -> None:
        self.source, self.league, self._claimed = source, source.league, claimed
        self.slots = source.league.context.slots

    def link(self, name: Token, slot: str | None = None) -> PlayerId | Doubt:
        return self.league.link(name, self.league.mine, self._claimed, slot=slot)

    def is_ours(self, name: Token) -> bool:
        return self.league.may_be_mine(name) or not self._claimed.isdisjoint(name.name.everyone)

    def waits_on_claim(self, placing: Placing, clause: Clause) -> bool:
        """`Vale takes the flex if I get him` is a swap, where the slot has a starter already."""
        is_claimed = placing.player in self._claimed and placing.player not in self.league.mine
        return is_claimed and clause.words[0].key == PLAYER and bool(conditions(clause.words))

    def may_fill(self, name: Token, slot: str) -> bool:
        """A player is reported wherever he is put, but a club stands for its defence only in that slot."""
        return name.key == PLAYER or self.league.takes(slot, name.name.players[0])

    def slots_in(self, words: Words) -> list[Token]:
        """`Forwards` names a group of players, and no slot, where the league has one `F`."""
        return [
            token
            for token in words.of(SLOT)
            if self.slots.count(token.value) > token.text.lower().endswith("ds")
            and not words.before(token, 2).closes(_MOVES_FROM)
        ]
