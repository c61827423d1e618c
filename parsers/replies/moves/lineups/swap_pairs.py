"""Who starts and who sits, in words that are known to order a swap."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, PLAYER, SLOT, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.moods import CORRECTS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.lineups.placings import ordinal
from parsers.replies.moves.lineups.stances import Stance, stances
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Bid, Question, Start, Swap

PLAINLY_STARTS = Cue("start him | he (will )?starts? | (into|in) (the|my) lineup")
_SITS_AFTER = Cue(
    """(over|for|of|replac(e|es|ing)|takes?|gets|bumps?|bench(es|ing)?|sit|from|displaces|supplants|relieves
    | than | pushes|unseats)( the| my)?"""
)
_BESIDE = Cue("alongside | beside | next to | join(s|ing)? | opposite")
_SHIFTS = Cue("(moves?|slides?|shifts?|goes) (\\w+ )?to (the )?SLOT")
_IN_HIS_SLOT = Cue("here | there | (this|that|his|their) (spot|slot|place) | (over|from|replaces|for) him")
_LAST_BID = Cue(
    """him | he | them | they | it | if (that|this) | (the|this|that|my) (claim|bid)
    | if (won|successful|added|acquired)"""
)
_OF_THE_LINEUP = Cue(
    r"start\w* | plays? | line ?up | SLOT | instead | slots? | spot | place | over | replac\w+ | in for"
)
_OF_STARTING = Cue(r"start\w* | plays? | put | line ?up | takes? | slots? | goes in")
_NEAR = 200
"""In characters: how soon after a bid `him` is taken to mean its player."""


class SwapPairs:
    def __init__(self, source: Source, bids: list[Bid], lineup: list[Start]) -> None:
        self._source, self._league, self._bids, self._lineup = source, source.league, bids, lineup
        self._claimed = {bid.add for bid in bids}
        self._starters = {start.player for start in lineup}
        self._last_sit: PlayerId | Doubt | None = None

    def swap(self, name: Token, sit: PlayerId | Doubt, words: Words) -> Swap | Question:
        return self._settled(self._league.link(name, self._claimed), sit, words)

    def _starts_now(self, name: Token) -> bool:
        return not self._starters.isdisjoint(name.name.everyone)

    def _is_claimed(self, name: Token) -> bool:
        if not self._claimed and name.key == PLAYER and not name.name.doubtful:
            # The bids may come in another message.
            return self._league.holder.keys().isdisjoint(name.name.everyone)
        return not self._claimed.isdisjoint(name.name.everyone)

    def _is_held(self, name: Token) -> bool:
        return self._league.may_be_mine(name) and not self._is_claimed(name)

    def _is_newcomer(self, name: Token) -> bool:
        if self._league.may_be_mine(name):
            return self._is_claimed(name) and len(name.name.everyone) == 1
        return name.key == PLAYER or self._is_claimed(name)

    def _swaps(self, action: Words, condition: Words, clause: Clause) -> Iterator[Swap | Question]:
        drops = dropped(action, self._league) if action.has(DROP_WORD) else []
        own = [
            name
            for name in names(action)
            if self._league.may_be_mine(name) and not (self._is_newcomer(name) or _is_partner(name, action))
        ]
        marked = [
            name for name in own if name.field is Field.SIT or action.before(name, 3).closes(_SITS_AFTER)
        ]
        if marked and action.after(marked[-1], 2).shape == " or PLAYER ":
            marked = own if len(marked) == 1 else marked
        sits = marked or [name for name in own if name not in drops]
        if not marked and len(sits) > 1 and not action.has(_SHIFTS):
            sits = [name for name, stance in stances(action) if stance is Stance.OUT and name in sits] or sits
        if not sits and SLOT not in action and (clause.is_note or action.has(_IN_HIS_SLOT)):
            sits = marked = self._placed_above(clause)
        starts = self._named_starts(action, condition, sits) or self._implied_starts(
            condition, clause, bool(sits) or SLOT in action or action.has(PLAINLY_STARTS)
        )
        if not starts or (clause.topic.is_talk and not (marked and self._claimed.issuperset(starts))):
            return
        if len(starts) == len(marked) > 1:
            pairs = list(zip(starts, map(self._link_own, marked), strict=True))
        else:
            pairs = [(start, sit) for start in starts if (sit := self._sit(sits, action, start))]
        if len(pairs) > 1 and not names(condition):
            pairs = [pair for pair in pairs if self._may_replace(*pair)] or pairs
        if not action.has(_OF_THE_LINEUP) and clause.topic is not Topic.LINEUP:
            # `Let Odom go if it wins` is the bid's own drop.
            pairs = [pair for pair in pairs if pair not in [(bid.add, bid.drop) for bid in self._bids]]
        turn = clause.words.find(CORRECTS) if clause.corrects and sits else None
        if turn and clause.words[turn.start].start > sits[0].start:
            pairs = [
                (start, Doubt("You correct a swap in mid-sentence. Whose place does he take?"))
                for start, _ in pairs
            ]
        self._last_sit = pairs[-1][1] if pairs else None
        whole = Words(sorted({*action, *condition}, key=lambda token: token.start))
        yield from (self._settled(start, sit, whole) for start, sit in pairs)

    def _may_replace(self, start: PlayerId | Doubt, sit: PlayerId | Doubt) -> bool:
        slots = [entry.slot for entry in self._lineup if entry.player == sit]
        return not (slots and isinstance(start, str)) or self._league.takes(slots[0], start)

    def _placed_above(self, clause: Clause) -> list[Token]:
        """A note beside a starter speaks of his slot."""
        earlier = self._source.clauses[max(clause.place - 4, 0) : clause.place]
        parents = [c for c in earlier if c.line.indent < clause.line.indent and c.is_item and clause.is_item]
        for above in (parents or earlier)[-1:]:
            starters = [name for name in names(above.words) if self._starts_now(name)]
            if len(starters) == 1 and (
                parents
                or (clause.line is above.line and "placeholder" in above.words)
                or (
                    SLOT in above.words
                    and (clause.line is above.line or "here" in clause.words or "there" in clause.words)
                )
            ):
                return starters
        return []

    def _named_starts(self, action: Words, condition: Words, sits: list[Token]) -> list[PlayerId | Doubt]:
        named = [n for n in names(action) if self._is_newcomer(n) and n.field is not Field.SIT]
        won = [n for n in names(condition) if self._is_newcomer(n) or (self._is_claimed(n) and n not in sits)]
        people = [name for name in named if self._is_claimed(name)] or won or named[:1]
        in_full = {player for name in won if name.name.full for player in name.name.players}
        return list(dict.fromkeys(self._league.link(name, self._claimed, in_full) for name in people))

    def _implied_starts(self, condition: Words, clause: Clause, displaces: bool) -> list[PlayerId | Doubt]:
        """`If 2 wins`, `whichever I win`, `if I get him`."""
        numbers = [int(token.number) for token in condition.of(NUMBER)]
        bids = [bid for number in numbers for bid in self._bids[max(number - 1, 0) : number]]
        sums = {token.number for token in condition.of(MONEY)}
        priced = [bid for bid in self._bids if bid.amount in sums]
        bids = bids or (priced if len(priced) == 1 else [])
        if not bids and condition.of("either", "any", "whichever", "whoever"):
            bids = self._bids
        if bids or not displaces:
            return [bid.add for bid in bids]
        here = self._source.span(clause.words)
        near = [
            b
            for b in self._bids
            if b.span
            and b.span.reply == here.reply
            and b.span.start < here.end
            and here.start - b.span.end < _NEAR
        ]
        means_last = clause.topic is not Topic.LINEUP and (not condition or condition.has(_LAST_BID))
        if len(self._bids) == 1 or (near and means_last):
            return [(near or self._bids)[-1].add]
        return [Doubt(f"Who is to start in {self._source.quote(clause.words)}? Name both players.")]

    def _link_own(self, name: Token) -> PlayerId | Doubt:
        return self._league.link(name, self._starters, self._league.mine)

    def _sit(self, sits: list[Token], action: Words, start: PlayerId | Doubt) -> PlayerId | Doubt | None:
        players = list(dict.fromkeys(map(self._link_own, sits)))
        starting = [player for player in players if player in self._starters]
        if len(players) == 1 or len(starting) == 1:
            return (starting or players)[0]
        slots = {token.value for token in action.of(SLOT)}
        if not slots and "instead" in action and isinstance(start, str):
            slots = {entry.slot for entry in self._lineup if self._league.takes(entry.slot, start)}
        partners = {self._link_own(name) for name in names(action) if _is_partner(name, action)}
        slots = slots or {entry.slot for entry in self._lineup if entry.player in partners}
        holders = [e.player for e in self._lineup if e.slot in slots and e.player not in partners]
        if len(holders) > 1 and len(slots) == 1 and len(holders) in map(ordinal, action.of(SLOT)):
            holders = holders[-1:]
        if (
            isinstance(start, str)
            and start not in self._claimed
            and not (players or action.has(_OF_STARTING))
        ):
            return None
        if start in self._starters or not (players or slots or action.has(PLAINLY_STARTS)):
            return None
        if len(holders) == 1 and not players:
            return holders[0]
        who = self._league.name(start) if isinstance(start, str) else "he"
        return Doubt(f"Whose place does {who} take, if you get him?", tuple(holders))

    def _settled(self, start: PlayerId | Doubt, sit: PlayerId | Doubt, words: Words) -> Swap | Question:
        span = self._source.span(words)
        if isinstance(start, Doubt):
            return ask("lineup", start, span, sit=sit if isinstance(sit, str) else None)
        if isinstance(sit, Doubt):
            return ask("lineup", sit, span, start=start)
        return Swap(start=start, sit=sit, span=span)


def _is_partner(name: Token, action: Words) -> bool:
    return action.before(name, 2).closes(_BESIDE)
