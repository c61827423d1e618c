"""Accounts for the players whom the lineup's readers passed over, so that no order is dropped in silence."""

from collections.abc import Iterable, Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, OFFER, PLAYER, SLOT, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Hinge, conditions
from parsers.replies.moves.lineups.placings import ordinal
from parsers.replies.moves.lineups.stances import Stance, stances
from parsers.replies.moves.source import Source, ask, names
from relay.basics import PlayerId
from relay.moves import Bid, Question, Start, Swap

_ON_A_CLAIM = Cue(
    """if | assuming | provided | should | unless | until | upon | pending | once | when | conditional(ly)?
    | contingen\\w+ | otherwise
    | in (that|which) case | clears | win(ning)? | won | success\\w* | awarded | acquir\\w+ | arriv\\w+
    | after (waivers|the claim)"""
)
_FIELDED = Cue(
    r"""start(s|ing)? | plays? | line ?up
    | (in|into|at|to|→|takes?|gets?|is|'s|be|becomes) ((the
    | my) ((first|second|third|last|other|new|starting) )?)?SLOT
    | (this|that|the|his|'s) (SLOT )?(spot|slot|place|job) | upgrade to | over | ahead of | instead
    | SLOT (is|becomes|goes to) (his|him|PLAYER) | him in there | in for | takes over | replaces"""
)
NOT_NOW = Cue(
    r"""even (if|when|with) | next (week|month|season) | later | eventually | future | going forward | season
    | playoffs? | roster spot | insurance | handcuff | stash\w* | depth | behind | regardless | either way
    | (he|PLAYER) (\w+ )?(stays|sits|waits|remains|(goes|starts|begins) (on|to) (the|my) bench) this week
    | let me know | want me to | no line ?up changes? | win or lose | starts? (at SLOT )?for CLUB
    | week NUMBER | byes? | (backs?|SLOT) up | backup (for|to)
    | line ?up (as (it )?is|alone|unchanged)"""
)
_HOLDS = Cue(r"start(s|ing)? | plays? | holds? | keeps? | stays? | remains? | SLOT | stick(ing)? with")
_HIM = Cue(r"he | him | in (that|which) case | if so | \( (would|will|to|starts)")
_WOULD_START = Cue(
    r"""(he|who|\(|and) ((would|will|to|then|immediately|also) )*(starts?|plays?|(go|slot|slide|step)(e?s)?\
    ( straight| right| directly)? (in|into)) (\S+ ){0,2}(SLOT|(over|of|for) PLAYER)"""
)
_DENIED = Cue(r"(not|never) (\S+ ){0,3}(start|play|line ?up|over|chang|replac|bump|bench|sit|tak)\w*")
_ARRIVES = Cue(r"(until|till) (\S+ ){0,3}PLAYER")
_REMARK = Cue("had | has | was | is | looked | looks | scored | must | needs")
_COMMANDS = Cue("(please )?(replace|swap|switch|change|substitute|put|move|set|make)")
_SITTING = Cue(r"bench\w* | sit\w* | scratch | pull")
_RATHER = Cue("would (rather|prefer)")
_SET_OFF = Cue(", | so | but | then | →")
_UNSURE = Cue("might | may | could | maybe | perhaps | possibly")
_ORDER_TOPICS = (Topic.LINEUP, Topic.NONE)


class Audit:
    def __init__(self, source: Source, bids: list[Bid], lineup: list[Start]) -> None:
        self._source, self._league, self._bids, self._lineup = source, source.league, bids, lineup
        self._starters = {start.player for start in lineup}
        self._drops = {bid.drop for bid in bids}

    def bench(self, clauses: Iterable[Clause], known: set[object], is_listed: bool) -> Iterator[Question]:
        """A bench player who is named for no clear reason, or a starter who is told to sit, to no effect."""
        league = self._league
        for clause in clauses:
            words = clause.words
            if clause.taken or clause.is_talk or clause.is_row or PLAYER not in words:
                continue
            if not words.has(_SITTING) and all(self._starters_in(Words([n])) for n in words.of(PLAYER)):
                continue
            if MONEY in words or OFFER in words or words.has(NOT_NOW) or conditions(words):
                continue
            for name, stance in stances(words, Mood.HEDGED if words.has(_RATHER) else Mood.MEANT):
                player = league.linked(name, league.mine)
                if player not in league.mine or player in known or player in self._drops:
                    continue
                if player in self._starters:
                    unread, how = _is_benched(name, words), "If not, say who does."
                else:
                    is_open = stance is Stance.UNKNOWN or (
                        stance is Stance.PASSED_OVER and "for" in words.before(name, 1)
                    )
                    unread = stance is Stance.IN or (
                        is_open and self._is_unexplained(name, clause, is_listed)
                    )
                    how = "If so, say in whose place."
                if unread:
                    yield ask("lineup", Doubt(f"Does {name.text} start? {how}"), self._source.span(words))
                    return

    def _is_unexplained(self, name: Token, clause: Clause, is_listed: bool) -> bool:
        words = clause.words
        if name.bracketed or words.after(name, 2).opens(_REMARK):
            return False
        beside_starter = bool(self._starters_in(words.unbracketed()))
        if (clause.corrects and beside_starter) or words.opens(_COMMANDS):
            return True
        if is_listed:
            return beside_starter and words[0].key == SLOT and words.before(name, 1).closes(_SET_OFF)
        return clause.topic is Topic.LINEUP and (beside_starter or len(names(words)) == 1)

    def claims(self, settled: set[object]) -> Iterator[Swap | Question]:
        """A player who is bid on, named beside a starter or a slot, ends in a swap or a question."""
        waiting = {bid.add for bid in self._bids} - self._starters - settled
        for clause in self._source.clauses if waiting else ():
            if clause.topic in (Topic.ASIDE, Topic.TRADES) or clause.is_row:
                continue
            for item in list(self._listed_below(clause, waiting)) or self._claim(clause, waiting):
                waiting.discard(item.start if isinstance(item, Swap) else str(item.pending["start"]))
                yield item

    def _listed_below(self, clause: Clause, waiting: set[PlayerId]) -> Iterator[Swap | Question]:
        """`If I win Vale:`, and then `FLEX: Vale` on a line of its own."""
        if clause.words[-1].key != ":" or not any(c.hinge is Hinge.WINS for c in conditions(clause.words)):
            return
        below = [c.words for c in self._source.clauses[clause.place + 1 : clause.place + 4]]
        benched = [p for words in below if words.opens(_SITTING) for p in self._starters_in(words)]
        for words in below:
            if words[0].key == SLOT and len(claimed := self._claimed_in(words, waiting)) == 1:
                holders = [start.player for start in self._lineup if start.slot == words[0].value]
                sits = [player for player in holders if player in benched] or holders
                yield self._settle(claimed[0], sits, words, len(sits) == 1 and set(benched) <= set(sits))

    def _settle(self, start: PlayerId, sits: list[PlayerId], words: Words, is_clear: bool) -> Swap | Question:
        span = self._source.span(words)
        if is_clear:
            return Swap(start=start, sit=sits[0], span=span)
        text = f"Whose place does {self._league.name(start)} take, if you get him?"
        return ask("lineup", Doubt(text, tuple(sits)), span, start=start)

    def _claim(self, clause: Clause, waiting: set[PlayerId]) -> Iterator[Swap | Question]:
        words = clause.uttered
        lead = Words() if self._claimed_in(words, waiting) else self._source.sentence_before(clause)
        if lead and not words.has(_HIM):
            return
        claimed = self._claimed_in(lead or words, waiting)
        if len(claimed) != 1 or clause.is_heading or words.has(NOT_NOW) or not words:
            return
        start = claimed[0]
        in_a_bid = MONEY in words or MONEY in lead
        if order := words.find(_WOULD_START):
            words = words[order.start :] if in_a_bid else words
        elif in_a_bid or not (words.has(_ON_A_CLAIM) or lead.has(_ON_A_CLAIM) or self._leans(words, start)):
            return
        hinges = conditions(words)
        action = words.without(token for condition in hinges for token in condition.words)
        if len(self._starters_in(words)) > len(self._starters_in(action)) and len(action) < 2:
            # With no comma, the condition has run on over the order: `Win Vale and Odom sits`.
            action, hinges = words, [c for c in hinges if c.words[0].key != "win"]
        if hinges and all(
            c.hinge is Hinge.OTHER and not self._claimed_in(c.words, waiting) and names(c.words)
            for c in hinges
        ):
            return
        if action.has(_DENIED) or any(c.hinge is Hinge.NEWS for c in hinges):
            return
        if clause.is_talk and not (hinges and hinges[0].hinge is not Hinge.FAILS and action.has(_FIELDED)):
            return
        fails = any(c.hinge is Hinge.FAILS for c in hinges) or action.has(_ARRIVES)
        sits, is_clear = self._displaced(action, clause, start, fails)
        if sits:
            is_sure = len(sits) == 1 and not (clause.topic.is_talk or action.has(_UNSURE))
            yield self._settle(start, sits, words, is_clear and is_sure)

    def _displaced(
        self, action: Words, clause: Clause, start: PlayerId, fails: bool
    ) -> tuple[list[PlayerId], bool]:
        """Who may sit for `start`, and whether the words leave no doubt that one does."""
        sits = self._holders(action, clause)
        leaning = {n: s for n, s in stances(action, Mood.HEDGED) if self._starters_in(Words([n]))}
        leans = set(leaning.values())
        if leans == {Stance.OUT, Stance.STAYS}:
            sits = self._starters_in(Words(name for name in leaning if leaning[name] is Stance.OUT))
        if fails:
            is_clear = bool(leans) and (action.has(_HOLDS) or Stance.OUT in leans)
        elif Stance.STAYS in leans and not (action.has(_WOULD_START) or self._leans(action, start)):
            return [], False
        else:
            is_clear = Stance.OUT in leans or (leans <= {Stance.PASSED_OVER} and action.has(_FIELDED))
        if not (is_clear or leans or (action.has(_FIELDED) and not fails)):
            return [], False
        alone = all(self._starters_in(Words([n])) or start in n.name.everyone for n in action.of(PLAYER))
        return sits, is_clear and alone

    def _leans(self, words: Words, player: PlayerId) -> bool:
        """He leans in, or a starter beside him leans out."""
        return any(
            (stance is Stance.IN and player in name.name.everyone)
            or (stance is Stance.OUT and not self._starters.isdisjoint(name.name.everyone))
            for name, stance in stances(words, Mood.HEDGED)
        )

    def _claimed_in(self, words: Words, waiting: set[PlayerId]) -> list[PlayerId]:
        return list({player for name in names(words) for player in name.name.everyone if player in waiting})

    def _holders(self, action: Words, clause: Clause) -> list[PlayerId]:
        """The starters whom the words point at: by name, by slot, by a footnote or by the line above."""
        if named := self._starters_in(action):
            return [player for player in named if player not in self._drops]
        if slots := {token.value for token in action.of(SLOT)}:
            holders = [start.player for start in self._lineup if start.slot in slots]
            is_last = len(slots) == 1 and len(holders) in map(ordinal, action.of(SLOT))
            return holders[-1:] if is_last else holders
        if not action.has(_FIELDED) or clause.topic not in _ORDER_TOPICS:
            return []
        above = self._source.clauses[max(clause.place - 1, 0)]
        if ((clause.is_item and not above.is_item) or not clause.opens_line) and SLOT in above.words:
            return self._starters_in(above.words)
        return [s.player for s in self._lineup if action.of("spot", "slot", "start", "starts", "lineup")]

    def _starters_in(self, words: Words) -> list[PlayerId]:
        players = (self._league.linked(name, self._starters) for name in names(words))
        return list(dict.fromkeys(p for p in players if p and p in self._starters))


_BENCH_HIM = Cue(r"(^ |[,;:] |please |and |so |(i|we) (am|are|will) )(bench(ing)?|sit(ting)?|scratch|pull)")
_IS_BENCHED = Cue(r"(sits|is benched|will sit|(goes|moves) to the bench)( this week)?( [.,;]| $)")


def _is_benched(name: Token, said: Words) -> bool:
    return said[: said.place(name)].closes(_BENCH_HIM) or said.after(name, 9).opens(_IS_BENCHED)
