"""What looks like a bid and was read as none."""

from collections.abc import Iterator

from parsers.replies.audit.unread import LIGHT_TALK, Unread, is_open
from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import (
    MONEY,
    PLAYER,
    Token,
)
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.moods import COMMITS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.amounts import amounts
from parsers.replies.moves.bids.audit import PASSED_OVER
from parsers.replies.moves.bids.signs import is_struck, is_told_as_withdrawn
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Question, Reading

_PAYS = Cue(r"(bid|bidding|pay|spend|claim|claiming)( \w+)?")
_IN_EXCHANGE = Cue(r"PLAYER (in (the )?place of|instead of|to replace) PLAYER")
_WANTS = Cue(r"(i|we) (\w+ )?(want|claim|add|need|like)")
_BREAKS_OFF = Cue(r"MONEY (for|on) | PLAYER (\S+ ){1,12}(as (high|much) as|up to|(bid|pay|spend)( of)?)")
_PUT_ON = Cue(r"(^ |then |also |and )MONEY on PLAYER")
_PRICED = Cue(r"PLAYER ((comes|in|,) )*(for|at) MONEY( [.,;]| $)")
_IF = Cue("if")
_AT_A_PRICE = Cue(r"PLAYER (\S+ )?(MONEY|NUMBER) | (MONEY|NUMBER) (\S+ )?PLAYER")


class UnreadBids(Unread):
    def __init__(self, source: Source, reading: Reading, weighed: set[Token]) -> None:
        """`weighed` holds the sums of bids that were read, whether or not they stood in the end."""
        super().__init__(source, reading)
        self._weighed = weighed

    def questions(self) -> Iterator[Question]:
        yield from self._bids()
        yield from self._whole_bids()
        yield from self._drops()
        yield from self._fallbacks()
        yield from self._buried_bids()
        yield from self._cut_off_bid()

    def _ask(self, words: Words) -> Question:
        text = f"If {self._source.quote(words)} is a bid, write it as: $12 Player, drop Player."
        return ask("bids", Doubt(text), self._source.span(words))

    def _bids(self) -> Iterator[Question]:
        """A free agent who is in no bid, with a sum to pay or a player to make way."""
        bids = self._reading.bids or self._league.context.bids or ()
        claimed, sums = {bid.add for bid in bids}, {bid.amount for bid in bids}
        for paragraph in () if self._reading.no_bids else self._paragraphs():
            is_named = False
            for clause in paragraph:
                said = clause.said
                is_named = is_named or any(
                    self._is_free(n) and claimed.isdisjoint(n.name.players) for n in said.of(PLAYER)
                )
                if not is_named or clause.taken or is_told_as_withdrawn(clause):
                    continue
                figures = amounts(said, in_bids=False) if MONEY in said else []
                pays = any(t.number not in sums and said.before(t, 2).closes(_PAYS) for t in figures)
                if pays or self._is_exchange(said, claimed):
                    yield self._ask(said)

    def _whole_bids(self) -> Iterator[Question]:
        """A sum, a free agent who is in no bid, and one of the team's players who is to go."""
        league = self._league
        claimed = {bid.add for bid in self._reading.bids or league.context.bids or ()}
        free: list[Token] = []
        for clause in (
            c for c in self._source.clauses if is_open(c) or (c.is_item and c.topic is Topic.REMARKS)
        ):
            words = clause.mooted
            free = [] if clause.opens_line else free
            free += (n for n in words.of(PLAYER) if self._is_free(n) and claimed.isdisjoint(n.name.players))
            if clause.taken or clause.corrects or MONEY not in words or clause.is_row or is_struck(clause):
                continue
            said = clause.said
            put_on = any(said[at[-1]] in free for at in said.find_all(_PUT_ON))
            put_on |= any(said[at.start] in free for at in said.find_all(_PRICED))
            is_whole = dropped(words, league) or (put_on and not clause.words.has(PASSED_OVER))
            is_whole = is_whole or (words[0].key == MONEY and any(map(league.may_be_mine, words.of(PLAYER))))
            if (
                free
                and self._weighed.isdisjoint(words.of(MONEY))
                and is_whole
                and (clause.is_talk or not clause.is_item)
            ):
                yield self._ask(words)

    def _drops(self) -> Iterator[Question]:
        """A player who is let go, in a sentence with a free agent, and neither is in any move."""
        league, bids = self._league, self._reading.bids or self._league.context.bids or ()
        used = {player for bid in bids for player in (bid.add, bid.drop)}
        for clause in self._open:
            words = clause.mooted
            free = [n for n in words.of(PLAYER) if self._is_free(n) and used.isdisjoint(n.name.players)]
            if free and not (clause.taken or clause.is_row or clause.corrects or MONEY in clause.words):
                for name in dropped(clause.said, league):
                    if league.may_be_mine(name) and used.isdisjoint(name.name.everyone):
                        doubt = Doubt(
                            f"Do you bid for {free[0].text}? If so, write: $12 Player, drop Player."
                        )
                        yield ask("bids", doubt, self._source.span(words))

    def _fallbacks(self) -> Iterator[Question]:
        """A free agent and a figure, for the case that a bid fails, and no bid for him."""
        claimed = {bid.add for bid in self._reading.bids or ()}
        for clause in self._open if claimed else ():
            words = clause.words if clause.said.opens(_IF) else clause.mooted
            if clause.taken or not words.has(_AT_A_PRICE) or not self._weighed.isdisjoint(words):
                continue
            free = [n for n in words.of(PLAYER) if self._is_free(n) and claimed.isdisjoint(n.name.players)]
            if free and any(found.hinge is Hinge.FAILS for found in conditions(words)):
                yield self._ask(words)

    def _buried_bids(self) -> Iterator[Question]:
        """A reply with no word on bids, but for whole ones under a heading that was taken for talk."""
        for clause in self._source.clauses if self._reading.bids is None else ():
            said = clause.said
            if not clause.topic.is_talk or clause.taken or MONEY not in said:
                continue
            is_listed = (
                clause.line.number == 1
                and said.count_words() < 4
                and any(map(self._league.may_be_mine, names(said)))
            )
            if is_listed or (clause.topic in LIGHT_TALK and said.has(COMMITS) and said.has(DROP_WORD)):
                yield self._ask(said)

    def _cut_off_bid(self) -> Iterator[Question]:
        for clause in filter(self._source.ends_reply, self._source.clauses[-4:]):
            if (
                clause.topic in (Topic.BIDS, Topic.NONE)
                and not clause.taken
                and clause.words.closes(_BREAKS_OFF)
            ):
                doubt = Doubt(f"Your bid {self._source.quote(clause.words[-8:])} is cut off. Send it again.")
                yield ask("bids", doubt, self._source.span(clause.words))

    def _is_exchange(self, said: Words, claimed: set[PlayerId]) -> bool:
        found = said.find(_IN_EXCHANGE)
        if not found or not said[: found.start].closes(_WANTS):
            return False
        new, old = said[found.start], said[found[-1]]
        return self._is_free(new) and claimed.isdisjoint(new.name.players) and self._league.may_be_mine(old)

    def _is_free(self, name: Token) -> bool:
        return not name.name.doubtful and not any(p in self._league.holder for p in name.name.players)
