"""`If I get Vale, start him over Odom`, and the conditions that a lineup cannot have."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, PLAYER, SLOT, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Condition, Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Bid, Question, Start, Swap

_STARTS = Cue(
    r"""start(s|ed|ing)? | plays? | (go|goes|comes?|steps?|slots?|slides?|moves?|subs?|is|'s) (straight |right )?(in|into)
    | in for | PLAYER (in|for PLAYER) | replac(e|es|ing) | takes? (over|PLAYER|CLUB|the|this|that|his|SLOT) | bumps? | swap(s|ped)? | put | plug | insert
    | slot | sub | use | bench(es)? | sits? | over | instead | in place | displaces | supplants | gets (the|PLAYER) | lineup
    | pushes | unseats | inherits | draws in"""
)
_SIT_BEFORE = Cue(
    r"(over|for|of|replac(e|es|ing)|takes?|gets|bumps?|bench(es|ing)?|sit|from|displaces|supplants|pushes|unseats)( the| my)?"
)
_LIKEWISE = Cue("(the )?same (goes |applies |swap |deal )?(for|with|if) | likewise | ditto")
_THE_LAST = Cue(
    "him | he | them | they | it | (the|this|that|my) (claim|bid) | if (won|successful|added|acquired)"
)
_NEXT_SWAP = Cue(r"(and|;|,) (if|should)")
_AFTERWARDS = Cue(
    r"he (\w+ )?(stays|sits|waits|remains|(goes|starts) (on|to) (the|my) bench) | next week | later | eventually | in future | going forward | rest of (the )?season | roster spot"
)


class SwapReader:
    def __init__(self, source: Source, bids: list[Bid], claimed: set[PlayerId]) -> None:
        self._source, self._league, self._bids, self._claimed = source, source.league, bids, claimed
        self._last: PlayerId | Doubt | None = None

    def is_conditional(self, clause: Clause) -> bool:
        return Field.IF_WON in clause.fields or (
            clause.is_row and {Field.START, Field.SIT} <= clause.fields and not clause.words.of(SLOT)
        )

    def read(self, clause: Clause, lineup: list[Start]) -> Iterator[Swap | Question]:
        if clause.topic is Topic.ASIDE or clause.words[-1].key == "?":
            return
        if self.is_conditional(clause):
            yield from self._swap(clause.words, clause.words, clause, lineup)
            return
        if clause.is_row and {Field.SIT, Field.DROP} <= clause.fields and "start" in clause.words:
            yield from self._swap(
                clause.words.where(lambda t: t.field is not Field.DROP), Words(), clause, lineup
            )
        if self._last and clause.said.opens(_LIKEWISE):
            for name in filter(self._is_claimed, names(clause.said)):
                yield self.made(name, self._last, clause.words)
        for part in self._parts(clause.uttered):
            for condition in conditions(part)[:1]:
                yield from self._conditional(part, condition, clause, lineup)

    def made(self, name: Token, sit: PlayerId | Doubt, words: Words) -> Swap | Question:
        return self._settled(self._league.link(name, self._claimed), sit, words)

    def _parts(self, words: Words) -> list[Words]:
        parts = words.split(_NEXT_SWAP)
        if len(parts) > 1 and not conditions(parts[0]):
            return [Words([*parts[0], *parts[1]]), *parts[2:]]
        return parts

    def _conditional(
        self, part: Words, condition: Condition, clause: Clause, lineup: list[Start]
    ) -> Iterator[Swap | Question]:
        action = part.where(lambda token: token not in condition.words.tokens and token.mood is Mood.MEANT)
        if part.has(_AFTERWARDS):
            return
        if not action.has(_STARTS):
            yield from self._audit(action, condition, clause, lineup)
            return
        newcomers = [name for name in names(action) if self._is_claimed(name)]
        if condition.hinge is Hinge.WINS or (
            condition.hinge is Hinge.FAILS and newcomers and MONEY not in action
        ):
            yield from self._swap(action, condition.words, clause, lineup)
        elif condition.hinge is not Hinge.FAILS and not clause.topic.is_talk:
            own = [name for name in names(part) if self._league.may_be_mine(name)]
            starters = {start.player for start in lineup}
            benched = [name for name in own if starters.isdisjoint(name.name.everyone)]
            if (
                benched
                and (len(own) > 1 or SLOT in action)
                and (condition.hinge is Hinge.NEWS or clause.topic is Topic.LINEUP)
            ):
                text = f"A lineup cannot depend on {self._source.quote(condition.words)}. Say who starts."
                yield ask("lineup", Doubt(text), self._source.span(part))

    def _audit(
        self, action: Words, condition: Condition, clause: Clause, lineup: list[Start]
    ) -> Iterator[Question]:
        """Something is to happen to a starter if a claim wins, in words that are not known."""
        claims = [name for name in names(condition.words) if self._is_claimed(name)]
        starters = {start.player for start in lineup} - {bid.drop for bid in self._bids}
        sits = [name for name in names(action) if not starters.isdisjoint(name.name.everyone)]
        if condition.hinge is Hinge.WINS and claims and len(sits) == 1 and not clause.is_talk:
            text = f"Does {claims[0].text} start over {sits[0].text}, if you get him? If so, say it in those words."
            yield ask("lineup", Doubt(text), self._source.span(clause.words))

    def _is_claimed(self, name: Token) -> bool:
        return not self._claimed.isdisjoint(name.name.everyone)

    def _is_new(self, name: Token) -> bool:
        if self._is_claimed(name) and not (len(name.name.everyone) > 1 and self._league.may_be_mine(name)):
            return True
        return name.key == PLAYER and not self._league.may_be_mine(name)

    def _swap(
        self, action: Words, condition: Words, clause: Clause, lineup: list[Start]
    ) -> Iterator[Swap | Question]:
        whole = Words(sorted({*action, *condition}, key=lambda token: token.start))
        drops = dropped(action, self._league) if action.has(DROP_WORD) else []
        own = [name for name in names(action) if self._league.may_be_mine(name) and not self._is_new(name)]
        marked = [
            name for name in own if name.field is Field.SIT or action.before(name, 3).closes(_SIT_BEFORE)
        ]
        sits = marked or [name for name in own if name not in drops]
        starts = self._starts(action, condition, clause, sits)
        if not starts or (clause.topic.is_talk and not marked):
            return
        starters = [start.player for start in lineup]
        if len(starts) > 1 and len(marked) == len(starts):
            pairs = [
                (start, self._league.link(name, starters, self._league.mine))
                for start, name in zip(starts, marked, strict=True)
            ]
        else:
            sit = self._sit(sits, action, lineup, starts[0])
            pairs = [(start, sit) for start in starts if sit]
        self._last = pairs[-1][1] if pairs else None
        clause.taken |= bool(pairs) and MONEY not in clause.words
        yield from (self._settled(start, sit, whole) for start, sit in pairs)

    def _starts(
        self, action: Words, condition: Words, clause: Clause, sits: list[Token]
    ) -> list[PlayerId | Doubt]:
        named = [n for n in names(action) if self._is_new(n) and n not in sits and n.field is not Field.SIT]
        claims = [n for n in names(condition) if self._is_new(n) or (self._is_claimed(n) and n not in sits)]
        people = [name for name in named if self._is_claimed(name)] or claims or named[:1]
        if people:
            return list(dict.fromkeys(self._league.link(name, self._claimed) for name in people))
        numbers = [int(token.number) for token in condition.of(NUMBER)]
        if numbered := [bid.add for number in numbers for bid in self._bids[max(number - 1, 0) : number]]:
            return list(numbered)
        if condition.of("either", "any", "whichever", "whoever") and self._bids:
            return [bid.add for bid in self._bids]
        if not sits and not action.of(SLOT):
            return []
        here = self._source.span(clause.words)
        earlier = [b for b in self._bids if b.span and b.span.reply == here.reply and b.span.start < here.end]
        near = [bid for bid in earlier if bid.span and here.start - bid.span.end < 200]
        if len(self._bids) == 1 or (
            near and clause.topic is not Topic.LINEUP and (not condition or condition.has(_THE_LAST))
        ):
            return [(near or self._bids)[-1].add]
        return [Doubt(f"Who is to start in {self._source.quote(clause.words)}? Name both players.")]

    def _sit(
        self, sits: list[Token], action: Words, lineup: list[Start], start: PlayerId | Doubt
    ) -> PlayerId | Doubt | None:
        starters = [entry.player for entry in lineup]
        players = list(dict.fromkeys(self._league.link(name, starters, self._league.mine) for name in sits))
        in_lineup = [player for player in players if player in starters]
        if len(players) == 1 or len(in_lineup) == 1:
            return (in_lineup or players)[0]
        slots = {token.value for token in action.of(SLOT)}
        if not slots and "instead" in action and isinstance(start, str):
            slots = {entry.slot for entry in lineup if self._league.takes(entry.slot, start)}
        holders = [entry.player for entry in lineup if entry.slot in slots]
        if len(holders) == 1 and not players:
            return holders[0]
        if start in starters or not (players or slots or action.has(_PLAINLY_STARTS)):
            return None
        who = self._league.name(start) if isinstance(start, str) else "he"
        return Doubt(f"Whose place does {who} take, if you get him?", tuple(holders))

    def _settled(self, start: PlayerId | Doubt, sit: PlayerId | Doubt, words: Words) -> Swap | Question:
        span = self._source.span(words)
        if isinstance(start, Doubt):
            return ask("lineup", start, span, sit=sit if isinstance(sit, str) else None)
        if isinstance(sit, Doubt):
            return ask("lineup", sit, span, start=start)
        return Swap(start=start, sit=sit, span=span)


_PLAINLY_STARTS = Cue("start him | he (will )?starts? | (into|in) (the|my) lineup")
