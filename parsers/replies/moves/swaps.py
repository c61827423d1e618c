"""`If I get Vale, start him over Odom`, and the conditions that a lineup cannot have."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, NUMBER, OFFER, PLAYER, SLOT, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.moods import CORRECTS
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Condition, Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD, dropped
from parsers.replies.moves.followups import chosen, short_answers
from parsers.replies.moves.lineup_stances import Stance, stances
from parsers.replies.moves.placings import Placing, ordinal
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Bid, Question, Start, Swap

_STARTS = Cue(
    r"""start(s|ed|ing)? | plays?
    | (go|goes|comes?|steps?|slots?|slides?|moves?|subs?|is|'s) (straight |right )?(in|into) | in for
    | PLAYER (in|for PLAYER) | CLUB for (the )?CLUB | replac(e|es|ing)
    | takes? (over|PLAYER|CLUB|the|this|that|his|their|SLOT) | bumps? | swap(s|ped)? | put | plug
    | insert | slot | sub | use | bench(es)? | sits? | over | instead | displaces | lineup | supplants
    | gets (the|PLAYER) | pushes | unseats | inherits | draws in
    | (his|the|'s|in) (\S+ )?(place|spot|seat|job) | (makes?|gives?) (way|room) | yields | steps aside
    | cedes | pine | press box | relieves | in which case PLAYER
    | (he|they) (is|are|'s|becomes?) (the|my) SLOT | (should|will) get PLAYER | substitut\w+
    | (ahead|in front) of | occup(y|ies)"""
)
_PLAINLY_STARTS = Cue("start him | he (will )?starts? | (into|in) (the|my) lineup")
_SITS_AFTER = Cue(
    """(over|for|of|replac(e|es|ing)|takes?|gets|bumps?|bench(es|ing)?|sit|from|displaces|supplants|relieves
    | than | pushes|unseats)( the| my)?"""
)
_NOT_THIS_WEEK = Cue(
    r"""he (\w+ )?(stays|sits|waits|remains|(goes|starts) (on|to) (the|my) bench) | next week | later
    | no line ?up changes? | eventually | in future | going forward | rest of (the )?season | roster spot
    | on (the|my) roster $ | (leave|keep) (the|my) line ?up (as|alone|unchanged)"""
)
_STAYS = Cue("stays? | keeps? | remains? | still | behind | regardless | anyway | SLOT up | insur\\w+")
_BESIDE = Cue("alongside | beside | next to | join(s|ing)? | opposite")
_MAY_START = Cue("(might|may|could|maybe|perhaps) (\\w+ )?(start|play|replace)s?")
_SHIFTS = Cue("(moves?|slides?|shifts?|goes) (\\w+ )?to (the )?SLOT")
_EMPTIES = Cue(r"leave (\S+ ){1,3}(empty|blank|open) | ^ (, )?(then )?(bench|sit) (him|PLAYER)")
_NEXT_SWAP = Cue(r"(and|;|,) (if|should)")
_LIKEWISE = Cue("(the )?same (goes |applies |swap |deal )?(for|with|if) | likewise | ditto")
_SAME_AGAIN = Cue(
    r"[,:→-] ((do )?(the )?same( (applies|goes|swap|thing|deal|again))?|likewise|ditto)( \.)? $"
)
_IN_HIS_SLOT = Cue("here | there | (this|that|his|their) (spot|slot|place) | (over|from|replaces|for) him")
_LAST_BID = Cue(
    """him | he | them | they | it | if (that|this) | (the|this|that|my) (claim|bid)
    | if (won|successful|added|acquired)"""
)
_OF_THE_LINEUP = Cue(
    r"start\w* | plays? | line ?up | SLOT | instead | slots? | spot | place | over | replac\w+ | in for"
)
_AND_IF = Cue("(and |what )?if")
_GET_HIM = Cue(r"(and )?((i|we) )?(get|win|land) PLAYER \?")
_STAYS_OUT = Cue("no | ✗ | bench(ed)? | false | stash | - | none | na")
_STAYS_PUT = Cue(
    r"(, )?PLAYER (\w+ )?(stays|keeps|sits|waits|remains|rides|(goes|starts) (on|to) (the|my) bench)"
)
_OVER = Cue("over : PLAYER")
_STARTS_RATHER = Cue("(starts?|plays?) rather than PLAYER")
_WAIVERS = Cue("waivers? | claims? | bids?")
_THEN = Cue("(then )?he")
_OF_STARTING = Cue(r"start\w* | plays? | put | line ?up | takes? | slots? | goes in")
_NEAR = 200
"""In characters: how soon after a bid `him` is taken to mean its player."""


class SwapReader:
    def __init__(self, source: Source, bids: list[Bid], lineup: list[Start]) -> None:
        self._source, self._league, self._bids, self._lineup = source, source.league, bids, lineup
        self._claimed = {bid.add for bid in bids}
        self._starters = {start.player for start in lineup}
        self._last_sit: PlayerId | Doubt | None = None

    def read(self, clause: Clause) -> Iterator[Swap | Question]:
        words, fields = clause.words, clause.fields
        below = self._source.clauses[clause.place + 1 : clause.place + 2]
        if clause.topic is Topic.ASIDE or clause.line.is_header:
            return
        if words[-1].key == "?":
            yield from self._answered_below(words, below)
        elif (
            below
            and (below[0].fields == {Field.SIT} or below[0].words.opens(_OVER))
            and self._is_half_a_record(clause)
        ):
            both = Words([*words, *below[0].words.where(lambda token: token.key != ":")])
            yield from self._swaps(both, both, clause)
        elif clause.is_row and Words(clause.under(Field.IF_WON)).opens(_STAYS_OUT):
            return
        elif Field.IF_WON in fields or (
            clause.is_row
            and {Field.START, Field.SIT} <= fields
            and SLOT not in words
            and not (len(names(words)) == 2 and all(self._is_held(name) for name in names(words)))
        ):
            yield from self._swaps(words, words, clause)
        elif clause.is_row and {Field.SIT, Field.DROP} <= fields and "start" in words:
            yield from self._swaps(words.where(lambda token: token.field is not Field.DROP), Words(), clause)
        elif self._last_sit and self._is_the_same_again(clause.said):
            yield from (
                self.swap(name, self._last_sit, words)
                for name in names(clause.said)
                if self._is_claimed(name)
            )
        else:
            for part in _one_condition_each(clause.uttered):
                for condition in conditions(part)[:1]:
                    yield from self._conditional(part, condition, clause)

    def _is_the_same_again(self, said: Words) -> bool:
        is_same = said.opens(_LIKEWISE) or said.has(_SAME_AGAIN)
        return is_same and not any(
            self._starts_now(name) and self._last_sit not in name.name.everyone for name in names(said)
        )

    def _is_half_a_record(self, clause: Clause) -> bool:
        """`if_i_get: Vale` or `start: Vale`, with who sits on the next line."""
        return clause.fields in ({Field.IF_WON}, {Field.START}) and any(
            map(self._is_claimed, names(clause.words))
        )

    def _answered_below(self, question: Words, below: list[Clause]) -> Iterator[Swap | Question]:
        """`And if Vale arrives? Then he plays and Odom sits.`"""
        if not (below and below[0].words.opens(_THEN)):
            return
        if question.is_just(_GET_HIM) and below[0].said.has(_STARTS):
            yield from self._swaps(below[0].uttered, question, below[0])
        if not question.opens(_AND_IF):
            return
        for condition in conditions(question[:-1])[:1]:
            if condition.hinge is Hinge.WINS and below[0].said.has(_STARTS):
                yield from self._swaps(below[0].uttered, condition.words, below[0])

    def answered(self) -> Iterator[Swap]:
        """The swaps that lacked one of their two players, completed by a short answer."""
        asked = [
            q for q in self._source.open_questions("lineup") if q.pending.get("start") or q.pending.get("sit")
        ]
        for clause in short_answers(self._source, Topic.LINEUP) if len(asked) == 1 else ():
            doubt, known = Doubt(asked[0].text, asked[0].candidates), asked[0].pending
            if len(names(clause.said)) < 2 and (
                player := chosen(clause.said, doubt, self._league, anyone=True)
            ):
                start, sit = str(known.get("start") or player), str(known.get("sit") or player)
                if start not in self._starters and sit in self._league.mine:
                    yield Swap(start=start, sit=sit, span=self._source.span(clause.words))
                    return

    def beside(self, placing: Placing) -> Iterator[Swap | Question]:
        """Each player who is bid on, and is written in a starter's slot for the case that he is won."""
        if placing.if_won and placing.player:
            others = (n for n in names(placing.words) if n is not placing.if_won and self._is_claimed(n))
            for name in (placing.if_won, *(n for n in others if not self._league.may_be_mine(n))):
                yield self.swap(name, placing.player, placing.words)

    def swap(self, name: Token, sit: PlayerId | Doubt, words: Words) -> Swap | Question:
        return self._settled(self._league.link(name, self._claimed), sit, words)

    def _conditional(self, part: Words, condition: Condition, clause: Clause) -> Iterator[Swap | Question]:
        action = part.without(condition.words).where(lambda token: token.mood is Mood.MEANT)
        if found := part.find(_STARTS_RATHER):
            action = Words([*action, *part[found.start : found.stop].without(action)])
        is_kept = condition.hinge is not Hinge.FAILS and action.opens(_STAYS_PUT)
        if action.has(_NOT_THIS_WEEK) or (is_kept and not self._is_displaced(action)):
            return
        if question := self._refuse_reshuffle(part, condition, action, clause):
            yield question
        elif not self._hangs_on_a_claim(condition, action, clause):
            yield from self._refuse_news(part, condition, action, clause)
        elif action.has(_STARTS):
            yield from self._swaps(action, condition.words, clause)
        elif not (clause.is_talk or action.has(_STAYS)):
            yield from self._audit(action, condition.words, clause.topic is Topic.LINEUP and _is_terse(part))

    def _is_displaced(self, action: Words) -> bool:
        """`Odom sits`, as against a newcomer who sits or a starter who stays."""
        return self._starts_now(action.of(PLAYER)[0]) and (len(names(action)) > 1 or not action.has(_STAYS))

    def _refuse_reshuffle(
        self, part: Words, condition: Condition, action: Words, clause: Clause
    ) -> Question | None:
        """A swap starts the player who is won, for certain. A claim can bring in nobody else."""
        if clause.is_talk or clause.taken or not any(map(self._is_claimed, names(condition.words))):
            return None
        others = [
            name
            for name, stance in stances(action)
            if stance is Stance.IN and self._league.may_be_mine(name) and not self._starts_now(name)
        ]
        if others and not any(map(self._is_claimed, (*others, *names(action)))):
            text = (
                f"Only the player you win can come in on {self._source.quote(condition.words)}. Who starts?"
            )
        elif part.has(_MAY_START) and any(map(self._starts_now, names(part))):
            text = f"Is {self._source.quote(part)} an order? If so, say it without the doubt."
        else:
            return None
        return ask("lineup", Doubt(text), self._source.span(part))

    def _hangs_on_a_claim(self, condition: Condition, action: Words, clause: Clause) -> bool:
        """Whatever is said of a player who is bid on means winning him, unless it is failure or news."""
        if condition.hinge is Hinge.FAILS:
            return any(map(self._is_claimed, names(action))) and MONEY not in action
        of_a_claim = any(map(self._is_claimed, names(condition.words)))
        of_a_claim |= condition.words.has(_WAIVERS) and any(map(self._is_claimed, names(action)))
        if "depending" in condition.words and not of_a_claim:
            return False
        if clause.topic is Topic.TRADES or (clause.taken and not of_a_claim) or OFFER in action:
            return condition.hinge is Hinge.WINS and (
                of_a_claim or action.has(_PLAINLY_STARTS) or "start" in action
            )
        return condition.hinge is Hinge.WINS or (
            condition.hinge is Hinge.OTHER and of_a_claim and MONEY not in action
        )

    def _refuse_news(
        self, part: Words, condition: Condition, action: Words, clause: Clause
    ) -> Iterator[Question]:
        own = [name for name in names(part) if self._league.may_be_mine(name)]
        changes = any(not self._starts_now(name) for name in own) and (len(own) > 1 or SLOT in action)
        is_news = condition.hinge is Hinge.NEWS or (
            condition.hinge is Hinge.OTHER and clause.topic is Topic.LINEUP
        )
        acts = action.has(_STARTS) or (
            clause.topic in (Topic.LINEUP, Topic.NONE)
            and any(not self._starts_now(name) for name in own if name in action.tokens)
        )
        empties = bool(own) and action.has(_EMPTIES)
        if (empties or (changes and acts)) and is_news and not clause.topic.is_talk and not clause.taken:
            text = f"A lineup cannot depend on {self._source.quote(condition.words)}. Say who starts."
            yield ask("lineup", Doubt(text), self._source.span(part))

    def _audit(self, action: Words, condition: Words, is_headed: bool) -> Iterator[Swap | Question]:
        """Something is to happen to a starter if a claim wins. Unless he leans out, it is asked about."""
        claims = [name for name in names(condition) if self._is_claimed(name)]
        drops = {bid.drop for bid in self._bids}
        sits = [
            name for name in names(action) if self._starts_now(name) and drops.isdisjoint(name.name.everyone)
        ]
        outs = [name for name, stance in stances(action) if stance is Stance.OUT and name in sits]
        if claims and len(sits) == len(outs) == 1:
            yield from (
                self.swap(name, self._link_own(sits[0]), Words([*condition, *action])) for name in claims
            )
        elif (
            claims
            and not sits
            and is_headed
            and not action.has(DROP_WORD)
            and not self._starts_now(claims[0])
        ):
            yield self.swap(
                claims[0],
                Doubt(f"Whose place does {claims[0].text} take, if you get him?"),
                action or condition,
            )
        elif claims and len(sits) == 1:
            swap = f"{claims[0].text} start over {sits[0].text}"
            text = f"Does {swap}, if you get him? If so, say it in those words."
            yield ask("lineup", Doubt(text), self._source.span([*condition, *action]))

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
            condition, clause, bool(sits) or SLOT in action or action.has(_PLAINLY_STARTS)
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
        if start in self._starters or not (players or slots or action.has(_PLAINLY_STARTS)):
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


def _one_condition_each(words: Words) -> list[Words]:
    parts = words.split(_NEXT_SWAP)
    if len(parts) > 1 and not conditions(parts[0]):
        return [Words([*parts[0], *parts[1]]), *parts[2:]]
    return parts


def _is_terse(part: Words) -> bool:
    """A condition with a word or two after it, which no reason or remark would be."""
    return part[-1].key != ":" and part.count_words() <= 6 and not part.holds(SLOT, "no", "nothing", "not")
