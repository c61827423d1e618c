"""`If I get Vale, start him over Odom`, and the conditions that a lineup cannot have."""

from collections.abc import Iterator

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import MONEY, OFFER, PLAYER, SLOT, Field, Mood
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.conditions import Condition, Hinge, conditions
from parsers.replies.moves.drops import DROP_WORD
from parsers.replies.moves.followups import chosen, short_answers
from parsers.replies.moves.lineups.placings import Placing
from parsers.replies.moves.lineups.stances import Stance, stances
from parsers.replies.moves.lineups.swap_pairs import PLAINLY_STARTS, SwapPairs
from parsers.replies.moves.source import ask, names
from relay.moves import Question, Swap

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
_NOT_THIS_WEEK = Cue(
    r"""he (\w+ )?(stays|sits|waits|remains|(goes|starts) (on|to) (the|my) bench) | next week | later
    | no line ?up changes? | eventually | in future | going forward | rest of (the )?season | roster spot
    | on (the|my) roster $ | (leave|keep) (the|my) line ?up (as|alone|unchanged)"""
)
_STAYS = Cue("stays? | keeps? | remains? | still | behind | regardless | anyway | SLOT up | insur\\w+")
_MAY_START = Cue("(might|may|could|maybe|perhaps) (\\w+ )?(start|play|replace)s?")
_EMPTIES = Cue(r"leave (\S+ ){1,3}(empty|blank|open) | ^ (, )?(then )?(bench|sit) (him|PLAYER)")
_NEXT_SWAP = Cue(r"(and|;|,) (if|should)")
_LIKEWISE = Cue("(and )?(the )?same (goes |applies |swap |deal )?(for|with|if) | likewise | ditto")
_SAME_AGAIN = Cue(
    r"[,:→-] ((do )?(the )?same( (applies|goes|swap|thing|deal|again))?|likewise|ditto)( \.)? $"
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
_AND_THE_SAME = Cue("[,;] (and )?((the )?same (goes |applies )?for|likewise|ditto) PLAYER")
_AND_MORE = Cue(
    r"""(get|win|land) (both( PLAYER and PLAYER)? , start PLAYER over PLAYER( \.)? $|PLAYER and (OFFER
    | (he|PLAYER) (is|'s|gets) (\w+ )?(active|inactive|healthy|cleared|available|confirmed|out ,)))"""
)
_THEN = Cue("(then )?he")


class SwapReader(SwapPairs):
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
            again = clause.uttered.find(_AND_THE_SAME)
            for part in _one_condition_each(clause.uttered.until(_AND_THE_SAME)):
                for condition in conditions(part)[:1]:
                    yield from self._conditional(part, condition, clause)
            if again and self._last_sit and self._is_claimed(name := clause.uttered[again[-1]]):
                yield self.swap(name, self._last_sit, words)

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
        elif action.has(_STARTS) and _needs_more(part) and not clause.is_talk:
            text = f"A swap can wait only on winning one player. Send {self._source.quote(part)} that way."
            yield ask("lineup", Doubt(text), self._source.span(part))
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
                of_a_claim or action.has(PLAINLY_STARTS) or "start" in action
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


def _one_condition_each(words: Words) -> list[Words]:
    parts = words.split(_NEXT_SWAP)
    if len(parts) > 1 and not conditions(parts[0]):
        return [Words([*parts[0], *parts[1]]), *parts[2:]]
    return parts


def _needs_more(part: Words) -> bool:
    """Whether a swap hangs on news, a trade or a second claim as well."""
    found = conditions(part)
    is_news = any(other.hinge is Hinge.NEWS and other.words[0].mood is Mood.MEANT for other in found[1:])
    return is_news or part.has(_AND_MORE)


def _is_terse(part: Words) -> bool:
    """A condition with a word or two after it, which no reason or remark would be."""
    return part[-1].key != ":" and part.count_words() <= 6 and not part.holds(SLOT, "no", "nothing", "not")
