"""Changes to a lineup: `Vale in for Odom`, `bench Odom`, `FLEX: Vale`."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.conditions import conditions
from parsers.replies.moves.lineups.placings import Placer, Placing
from parsers.replies.moves.lineups.stances import Stance, stances
from parsers.replies.moves.source import Source, names
from relay.basics import PlayerId

Who = PlayerId | Doubt

ORDERS = Cue(
    """starts? | (^ |(?<=am )|(?<=are )|(?<=be )|(?<=also )|(?<=[:-] ))(starting|benching) | bench | sit
    | swap | replac(es?|ing) | same (with|for) | put | move | (?<!can )play | switch | in for | takes
    | (in|out) [,;:] | (makes|gives) way | in place of | (comes?|go|goes) (in|out)
    | (his|'s) (spot|slot|place) | (week|night) off | bumps PLAYER | gets the SLOT"""
)
_IN_FOR = Cue(
    """in for | instead of | in (place|lieu) of | replac(es|ing) | (will|to|should) replace | over
    | ahead of | in front of | bumps | unseats | relieves | spells | leapfrogs
    | takes?( over for| over from)? $ | gets $ | subs? for
    | (starts?|in|plays) (at SLOT )?for | supplants | displaces | rather than $ | , not $
    | (slot|spot|place|job) (from|held by|of) $ | (SLOT|in|plays|starts|goes) where $"""
)
_OUT_FOR = Cue(
    r"""out for | replaced by | (makes|gives) way (for|to)
    | (benched|scratched|bench|sits|swapped|subbed|pulled) for | in favou?r of | ^ → $ | ^ with $
    | (loses|gives up|yields|cedes) his (\S+ )?(spot|place|slot|job) to
    | (that|his) (spot|place|slot|job) (now )?(belongs|goes|passes) to $"""
)
_ALL_FOR = Cue(
    """((come|go|step|are) )?in for | replace | start (over|for) | (start )?(instead|in place) of
    | are replaced by | make way for"""
)
_EXCHANGE = Cue(
    """same (with|for) | likewise | swap(ping)? | switch(ing)? | flip | exchange
    | trade (places|spots|slots) | ↔"""
)
_HANDED_ON = Cue("(that|his) (spot|place|slot|job) (now )?(belongs|goes|passes) to $")
_OVER_ANOTHER = Cue("(over|of) PLAYER")
_INTO = Cue("in | into")
_HIS_SLOT = Cue(r"'s( (\S+ )?(spot|slot|place)| [.,;]| and| $)")
_STARTS = Cue("start | starting | play | in")
_IN_BEFORE = Cue(
    """(start|starting|play|playing|insert|promote|activate|use|(put|plug|slot|bring|sub|swap|move)(ting
    | ing)?( in)? | in( :)?)( the| my)?"""
)
_IN_AFTER = Cue(
    r"""((is|'s|are|go|goes|comes?|moves?|steps?|slides?|draws?|back) )*in(?! (the (bench|press)|for
    | an?|line|good|form)) | starts(?! to)
    | (will|to|should) start | (gets|getting) the (start|nod|call) | returns | enters | (is|are) promoted"""
)
_OUT_BEFORE = Cue(
    r"""(benched :|bench|benching|sit|sitting|pull|scratch|demote|remove|take out|out( :)?|replace|replacing)\
    ( the| my)?"""
)
_OUT_AFTER = Cue(
    """((is|'s|are|go|goes|comes?|moves?|drops?|heads?|slides?|back) )*(out(?! (for|with))|(to
    | on) the bench) | sits? | leaves? | exits? | departs? | comes? off | makes way
    | (is|are) (benched|scratched|demoted) | (hits?|rides?|takes?) (the|a) (bench|pine|seat)"""
)
_FOR_HIM = Cue(
    r"""(\w+ ){0,2}((takes( over)?|gets|take|in|into|inherits|fills|assumes) his|replaces? him
    | steps (in|up)(?! (at|for))|(?<!way )(?<!room )for him
    | instead(?! of)) | (\w+ ){0,4}(instead of him|in his place)"""
)
_STAYS = Cue(r"stays? | remains? | keeps? | still | holds")
_HE_SITS = Cue("he (sits|('s|is) (benched|out)|goes to the bench)")
_PLAYS_ANYWAY = Cue(r"but (he )?((should|will|is|'s|expected|to|still) )*(plays?|starts?|stays?|go)")
_ORDER_FOLLOWS = Cue(
    r"^ (can|could|would) you( please)?(?= {orders}) | changes? (, )?other than", orders=ORDERS
)
_MUSES = Cue("or | if | last (week|time) (i|we)")
_BENCH_LABEL = Cue("(to )?(the )?(bench|benched|benching|sitting) :")
_AND = Cue("and | but | ;")
_LIST_JOINTS = (" and ", " , ", " , and ")


def ordered(clause: Clause) -> Words:
    """What is said, with the orders that only look like a question or a denial."""
    words = clause.words
    found = words.find(_ORDER_FOLLOWS)
    return words[found.stop :] if found and not words.has(_MUSES) else clause.said


class Pair(NamedTuple):
    player: Who
    out: Who
    words: Words


@dataclass
class Changes:
    pairs: list[Pair] = field(default_factory=list)
    exchanges: list[Pair] = field(default_factory=list)
    """Pairs whose words leave open who comes in, so that the lineup itself must tell."""
    ins: list[tuple[Who, Words]] = field(default_factory=list)
    outs: list[Who] = field(default_factory=list)
    placings: list[Placing] = field(default_factory=list)

    @property
    def substitutes(self) -> bool:
        return bool(self.pairs or self.exchanges or (self.ins and self.outs))

    @property
    def players(self) -> set[object]:
        paired = (player for pair in (*self.pairs, *self.exchanges) for player in pair[:2])
        return {*paired, *self.outs, *(p for p, _ in self.ins), *(p.player for p in self.placings)}

    def remove_newcomers(self, roster: frozenset[PlayerId]) -> list[Pair]:
        """Takes out, and returns, the changes that start a player who is not held yet over one who is."""
        turned = [Pair(out, player, words) for player, out, words in self.exchanges]
        listed = [Pair(player, out, words) for (player, words), out in zip(self.ins, self.outs, strict=False)]
        every = (*self.pairs, *self.exchanges, *turned, *listed)
        found = [p for p in every if isinstance(p.player, str) and p.player not in roster and p.out in roster]
        newcomers, displaced = {pair.player for pair in found}, {pair.out for pair in found}
        self.pairs = [pair for pair in self.pairs if pair.player not in newcomers]
        self.exchanges = [pair for pair in self.exchanges if newcomers.isdisjoint(pair[:2])]
        self.ins = [entry for entry in self.ins if entry[0] not in newcomers]
        self.outs = [player for player in self.outs if player not in displaced]
        self.placings = [placing for placing in self.placings if placing.player not in newcomers]
        return found


class ChangeReader:
    def __init__(self, source: Source, placer: Placer) -> None:
        self._source, self.placer = source, placer
        self._is_diff = any(clause.line.bullet == "+" for clause in source.clauses)

    def gather(self, changes: Changes, clause: Clause) -> None:
        words = ordered(clause) if Field.AMOUNT not in clause.fields else Words()
        if found := conditions(words):
            lead = words[: words.place(found[0].words[0])]
            words = lead if lead.closes(_AND) and found[0].words[0].key != "only" else Words()
        people = [name for name in names(words) if self.placer.is_ours(name) or name.name.doubtful]
        paired: set[Token] = set()
        for ones, others in pairwise(_lists(people, words)):
            # `Sayle and Dunlop replace Pruitt and Marsh` pairs off in order.
            if len(ones) == len(others) > 1 and words.between(ones[-1], others[0]).is_just(_ALL_FOR):
                turned = words.between(ones[-1], others[0]).of("by", "way")
                for one, other in zip(*((others, ones) if turned else (ones, others)), strict=True):
                    changes.pairs.append(Pair(self.placer.link(one), self.placer.link(other), words))
                paired |= {*ones, *others}
        for first, second in pairwise(people):
            if first not in paired and self._pair(changes, first, second, words):
                paired |= {first, second}
        for group in _lists([name for name in people if name not in paired], words):
            self._list(changes, group, words, clause)

    def balance(self, changes: Changes, clauses: list[Clause], starters: set[object]) -> None:
        """Adds the players who only lean in or out, if as many then come in as go out."""
        known, mine = changes.players, self._source.league.mine
        ins: dict[Who, Words] = {}
        outs: dict[Who, Words] = {}
        for clause in clauses:
            for name, leaning in () if conditions(clause.words) else stances(clause.words):
                player = self.placer.link(name)
                if not isinstance(player, str) or player not in mine or player in known:
                    continue
                stance = Stance.OUT if leaning is Stance.UNKNOWN and self._sits_next(clause) else leaning
                if player in starters and clause.words.after(name, 12).has(_PLAYS_ANYWAY):
                    continue
                if stance is Stance.PASSED_OVER and clause.words in ins.values():
                    stance = Stance.OUT
                if stance is (Stance.OUT if player in starters else Stance.IN):
                    (outs if player in starters else ins)[player] = clause.words
        for clause in self._source.clauses if ins or changes.ins or changes.placings else ():
            if clause.words.opens(_BENCH_LABEL):
                benched = map(self.placer.link, names(clause.words.unbracketed()))
                outs |= {
                    player: clause.words for player in benched if player in starters and player not in known
                }
        paired = {pair.player for pair in changes.pairs}
        named = {*(player for player, _ in changes.ins), *(placing.player for placing in changes.placings)}
        coming = len(named - starters - paired) + len(ins)
        if coming and coming == sum(player in starters for player in changes.outs) + len(outs):
            changes.ins += ins.items()
            changes.outs += outs

    def _sits_next(self, clause: Clause) -> bool:
        """`Odom fumbled twice. He is benched.`"""
        following = self._source.clauses[clause.place + 1 : clause.place + 2]
        return len(names(clause.words)) == 1 and any(c.said.opens(_HE_SITS) for c in following)

    def _pair(self, changes: Changes, first: Token, second: Token, words: Words) -> bool:
        between = words.between(first, second).where(
            lambda t: t.key not in ("the", "my") and (t.is_word or not t.bracketed)
        )
        one, other, lead = self.placer.link(first), self.placer.link(second), words.before(first, 3)
        if between.unbracketed().has(_OVER_ANOTHER):
            return False
        if len(between) > 7 and not between.has(_HANDED_ON):
            return False
        if (first.field, second.field) == (Field.ADD, Field.DROP):
            changes.pairs.append(Pair(one, other, words))
        elif (
            (first.field, second.field) == (Field.DROP, Field.ADD)
            or between.has(_OUT_FOR)
            or (between.shape == " for " and lead.closes(_OUT_BEFORE))
        ):
            changes.pairs.append(Pair(other, one, words))
        elif (
            (between.shape == " to " and "prefer" in lead)
            or between.has(_IN_FOR)
            or (between.closes(_INTO) and words.after(second, 3).opens(_HIS_SLOT))
            or (between.shape == " for " and lead.closes(_STARTS))
        ):
            changes.pairs.append(Pair(one, other, words))
        elif between.shape in (" for ", " ↔ ") or (between.shape == " and " and words.has(_EXCHANGE)):
            changes.exchanges.append(Pair(one, other, words))
        else:
            return False
        return True

    def _list(self, changes: Changes, group: list[Token], words: Words, clause: Clause) -> None:
        """Names that are joined by `and` share the verb before the first or after the last."""
        before, after = words.before(group[0], 3), words.after(group[-1], 12).unbracketed()
        players = [self.placer.link(name) for name in group]
        sign = clause.line.bullet if self._is_diff and len(words) - len(words.of("SLOT", ":")) == 1 else ""
        goes_out, comes_in = (
            before.closes(_OUT_BEFORE) or sign == "-",
            before.closes(_IN_BEFORE) or sign == "+",
        )
        if len(group) > 1 and after[:1].count_words() and (goes_out or comes_in):
            self._list(changes, group[:-1], words, clause)
            self._list(changes, group[-1:], words, clause)
        elif after.opens(_FOR_HIM) and (spoken_of := self._antecedent(group[-1], clause)):
            changes.pairs.append(Pair(players[-1], self.placer.link(spoken_of), words))
        elif after.opens(_STAYS):
            return
        elif goes_out or group[0].field in (Field.DROP, Field.SIT) or after.opens(_OUT_AFTER):
            changes.outs += players
        elif comes_in or group[0].field in (Field.ADD, Field.START) or after.opens(_IN_AFTER):
            changes.ins += ((player, words) for player in players)

    def _antecedent(self, name: Token, clause: Clause) -> Token | None:
        """Who `him` is: the team's player who was last named, in this sentence or the one above."""
        earlier = Words([*self._source.sentence_before(clause), *clause.words[: clause.words.place(name)]])
        return next((token for token in reversed(names(earlier)) if self.placer.is_ours(token)), None)


def _lists(people: list[Token], words: Words) -> list[list[Token]]:
    groups: list[list[Token]] = []
    for name in people:
        if groups and words.between(groups[-1][-1], name).shape in _LIST_JOINTS:
            groups[-1].append(name)
        else:
            groups.append([name])
    return groups
