"""The parts of a bid that one clause holds: amount, player, drop and condition."""

from dataclasses import dataclass, field
from itertools import pairwise

from parsers.replies.language.league import League
from parsers.replies.language.tokens import CLUB, NUMBER, PLAYER, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.bids.amounts import A_NAME, amounts, is_rival, is_singled_out, priced
from parsers.replies.moves.conditions import Condition, Hinge, conditions, fallback_mark
from parsers.replies.moves.drops import DROP_WORD, departs, dropped, may_be_hurt
from parsers.replies.moves.source import names

BID_VERB = Cue(
    """bids? | bidding | claim(s|ing)? | add(ing)? | pick(ing)? up | pickup | sign(ing)? | grab(bing)?
    | snag(ging)? | spend(ing)? | put(ting)? | throw(ing)? | toss(ing)? | scoop(ing)? | stash(ing)?
    | stream(ing)? | target(ing)? | (i|we) (also |will |would )?(want|like|take|go|try|need|pay|offer)
    | (am|are) paying | go(ing)? (after|for|get) | try | give me | gimme | bring(ing)? in
    | (first|second|third|top) choice | priority | flier | flyer | acquir(e|ing) | get me | buy(ing)?"""
)
_NOT_THE_ADD = Cue(
    """(over|than|behind|(?<!would )(?<! i )(?<!also )(?<!still )(?<!really )like|of|vs|@|against|fac(es|ing)
    | beside | alongside|from|without|not | next to|cover(s|ing)?( for)?|handcuffs?( to| for)?
    | insurance( for| on)?|backs? up
    | backup (to|for)|replac(e|es|ing)|replacement for|while|with|outbids? me (for|on))( the| my)?"""
)
_IS_THE_ADD = Cue(
    r"""(replac|swapp?)(e|ing)? PLAYER with | same (idea|thing|move) with | respect of | (go|going|start
    | starting|instead) with( the)?
    | (add|claim|pickup|acquisition) of( the)?"""
)
_EXCHANGED = Cue(
    """(for|replacing|replaces|(to|will) replace|in place of|in for|costs (me )?MONEY and|→|↔|-|/
    | ←)( the| my)?"""
)
_HIS_PLACE = Cue(r"'s (roster )?(spot|place)")
_LINEUP_TALK = Cue(
    "start(s|ing)? | lineup | bench(ing)? | cover | insurance | handcuff | backup | fill in | bye"
)
_SAME_DROP = Cue(
    r"""same (\w+ )?(drop|cut|spot|berth|boot|axe|plank|seat|victim|guy|release|casualty|guy out|player out)
    | (drop|cut)(ping)? (: )?(the )?same | ditto"""
)
NO_DROP = Cue(
    """(no|without( a)?|not need (a|to)) (corresponding )?(drop|cut|release)
    | (drop|cut)(ping)? (: )?(none|nobody|no one|null|na|nothing)
    | (open|free|empty) (roster )?(spot|slot|place)"""
)
_IN_COMMENT = Cue(r"[(-] (?!but)[a-z]+( [a-z]+)?")
_PAUSE = Cue(", | ; | and | then | plus")
_OPEN_ENDED = Cue("or (whatever|more|higher|less|best|as)")
_OR_ELSE = Cue("PLAYER (or|/)")
_GOES_ON = Cue(r"(, )?(or|and|/|\+)( the)? (PLAYER|CLUB)")


@dataclass
class Terms:
    words: Words
    amount: Token | None = None
    add: Token | None = None
    drops: list[Token] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    same_drop: bool = False
    unread_drop: bool = False
    """A drop is spoken of, or one of the team's players is named, and it is not clear who goes."""
    two_adds: bool = False
    two_amounts: bool = False

    @property
    def hedged(self) -> bool:
        return any(token and token.mood is Mood.HEDGED for token in (self.amount, self.add))


def read_terms(clause: Clause, league: League) -> list[Terms]:
    """One set of terms for each bid in the clause, or a single partial set."""
    found = [
        c for c in conditions(clause.words) if c.words[0].mood is not Mood.TALK or c.words.of("case", "?")
    ]
    found = [
        c
        for c in found
        if c.hinge is Hinge.FAILS or not clause.words.before(c.words[0], 3).closes(_IN_COMMENT)
    ]
    hidden = {token for condition in found for token in condition.words}
    words = clause.words.where(lambda t: t.mood <= Mood.HEDGED or t in hidden) if hidden else clause.mooted
    parts = _one_bid_each(words, hidden, clause.topic is Topic.BIDS, league) if not clause.is_row else [words]
    terms = [_terms(part, [c for c in found if c.words[0] in part.tokens], clause, league) for part in parts]
    terms = _respectively(terms, words, league)
    *others, last = terms
    if others and not any(other.drops for other in others):
        # The drops come together at the end: one for each bid, or one for all.
        if len(last.drops) == len(terms):
            for each, drop in zip(terms, list(last.drops), strict=True):
                each.drops = [drop]
        elif last.words.of("both", "each", "all", "either"):
            for other in others:
                other.drops = last.drops
    return terms


def _respectively(terms: list[Terms], words: Words, league: League) -> list[Terms]:
    """`$12 and $5 on Vale and Wexford`: a run of amounts goes with a run of names of the same length."""
    if not (words.has(_RUN_OF_NAMES) and words.has(_RUN_OF_SUMS)):
        return terms
    figures, drops = amounts(words, True), dropped(words, league)
    adds = [name for name in names(words) if name not in drops and not league.may_be_mine(name)]
    if len(figures) == 1 and words.has(_EACH):
        figures *= len(adds)
    if len(figures) != len(adds) or len(drops) not in (0, len(adds)) or any(t.conditions for t in terms):
        return terms
    paired = [Terms(words, amount, add) for amount, add in zip(figures, adds, strict=True)]
    paired[-1].drops = drops
    return paired or terms


_ONLY_A_BID = Cue(r"bid NUMBER \.")
_EACH = Cue("MONEY (each|apiece)")
_RUN_OF_SUMS = Cue("MONEY (, )?and MONEY | {each}", each=_EACH)
_RUN_OF_NAMES = Cue("PLAYER (, )?and PLAYER")


def _terms(part: Words, found: list[Condition], clause: Clause, league: League) -> Terms:
    mark = None if found else fallback_mark(part)
    terms = Terms(part, conditions=[mark] if mark else found)
    hidden = {token for condition in terms.conditions for token in condition.words}
    words = part.without(hidden)
    figures = amounts(words, clause.topic is Topic.BIDS)
    if not clause.opens_line and words.is_just(_ONLY_A_BID):
        figures = words.of(NUMBER)
    terms.amount = next((token for token in figures if not token.bracketed), figures[0] if figures else None)
    terms.drops = dropped(words, league)
    terms.add = _add(words, terms.amount, terms.drops, league)
    if terms.amount and not terms.add and words.after(terms.amount, 3).has(_PRONOUN):
        earlier = clause.words[: clause.words.place(terms.amount)].of(PLAYER)
        terms.add = next((name for name in reversed(earlier) if not league.may_be_mine(name)), None)
    if (
        terms.amount
        and terms.add
        and league.may_be_mine(terms.add)
        and terms.add not in words.after(terms.amount, 2).tokens
    ):
        terms.add = next(
            (name for name in words.of(PLAYER) if not league.may_be_mine(name) and name not in terms.drops),
            terms.add,
        )
    if terms.amount and words.after(terms.amount, 2).opens(_OPEN_ENDED):
        terms.two_amounts = True
    if terms.add and len(figures) > 1:
        terms.amount = priced(terms.add, figures, words) or terms.amount
    if terms.add and not figures:
        terms.amount = _lone_number(words, terms, clause, league)
    elif terms.add and len(figures) > 1:
        terms.amount = figures[-1] if clause.corrects else terms.amount
        terms.two_amounts = any(
            is_rival(other, words) for other in figures if other.number != figures[0].number
        ) or not (clause.corrects or clause.is_row or is_singled_out(terms.add, figures, words))
    terms.same_drop = words.has(_SAME_DROP) or any(t.key == "same" for t in clause.under(Field.DROP))
    if terms.add and terms.add in words.tokens:
        after = words.after(terms.add, 12).unbracketed()
        others = [
            name for name in names(after[:4]) if name not in terms.drops and not league.may_be_mine(name)
        ]
        terms.two_adds = after.opens(_GOES_ON) and any(other.name != terms.add.name for other in others)
        before = words.before(terms.add, 2)
        if before.is_just(_OR_ELSE) and not league.may_be_mine(before[0]):
            terms.two_adds = True
    if (clause.opens_line or figures) and (hurt := [n for n in terms.drops if may_be_hurt(n, words)]):
        terms.drops = [name for name in terms.drops if name not in hurt]
        terms.unread_drop = not (terms.drops or clause.words.has(NO_DROP))
    elif not (terms.drops or terms.same_drop or clause.words.has(NO_DROP)):
        _infer_drop(terms, words, league, is_listed=clause.topic is Topic.BIDS and clause.is_item)
    return terms


def _lone_number(words: Words, terms: Terms, clause: Clause, league: League) -> Token | None:
    """`Vale, 12, drop Odom`: with no dollar sign, the one figure in a line that is otherwise a whole bid."""
    numbers = [token for token in words.of(NUMBER) if token.field is None]
    about_bids = clause.topic is Topic.BIDS or bool(words.of("bid", "bids", "claim"))
    if (
        len(numbers) != 1
        or not about_bids
        or (numbers[0].bracketed and not (terms.add and terms.add.bracketed))
    ):
        return None
    before, after = words.before(numbers[0], 2), words.after(numbers[0], 2)
    apart = bool(before) and before.closes(_BEFORE_LONE) and (not after or after.opens(_AFTER_LONE))
    apart |= words.unbracketed().is_just(_TERSE) or (before.closes(A_NAME) and after.opens(_THEN_DROP))
    return (
        numbers[0]
        if apart and (before.of(PLAYER, CLUB) or any(map(league.may_be_mine, names(words))))
        else None
    )


_BEFORE_LONE = Cue(r'(PLAYER|CLUB|\)|") (for|at|[,;:/=→-]) | bid')
_AFTER_LONE = Cue(r"[,.;/→] | - (?!NUMBER)_ | PLAYER | drop\w* | cut\w* | and")
_TERSE = Cue("PLAYER NUMBER [/→,;] PLAYER")
_THEN_DROP = Cue("[,;/-] {drop}", drop=DROP_WORD)
_PRONOUN = Cue("(on|for) (him|them)")


def _candidates(words: Words, drops: list[Token]) -> list[Token]:
    return [
        name
        for name in names(words)
        if name not in drops
        and name.field not in (Field.DROP, Field.SIT, Field.TAG)
        and (not words.before(name, 4).closes(_NOT_THE_ADD) or words.before(name, 4).closes(_IS_THE_ADD))
    ]


def _add(words: Words, amount: Token | None, drops: list[Token], league: League) -> Token | None:
    anchor = words.place(amount) if amount else 0

    def unlikeliness(name: Token) -> tuple[bool, bool, bool, bool, int]:
        place = words.place(name)
        follows_amount = (
            amount is not None and words[anchor + 1 : place].shape in _LEADS_TO_ADD and place > anchor
        )
        is_marked = name.field is Field.ADD or (follows_amount and name.key == PLAYER)
        mine = league.may_be_mine(name) and len(name.name.everyone) == 1
        if mine and place == anchor + 1 and anchor and words[anchor - 1].key in (PLAYER, "SLOT", "CLUB"):
            is_marked = name.field is Field.ADD
        return not is_marked, name.bracketed, mine, name.key != PLAYER, abs(place - anchor)

    best = min(_candidates(words, drops), key=unlikeliness, default=None)
    if best and league.may_be_mine(best) and not amount:
        return None
    return best


_LEADS_TO_ADD = ("  ", " on ", " on the ")


def _infer_drop(terms: Terms, words: Words, league: League, is_listed: bool) -> None:
    """With no word for it, one of the team's own players is the drop only where nothing else can be meant."""
    pair = _ONE_REPLACES_ANOTHER if is_listed else _ONE_FOR_ANOTHER
    if not (terms.add and (terms.amount or words.unbracketed().is_just(pair))):
        terms.unread_drop = Field.DROP in {t.field for t in words if t.strange}
        return
    for name in names(words):
        if name is terms.add or not league.may_be_mine(name) or words.has(_LINEUP_TALK):
            continue
        before, after = words.before(name, 4), words.after(name, 12).unbracketed()
        ends = not (after and after[0].is_word) and "'s" not in after[:1]
        alone = ends and not (before and before[-1].is_word) and name.key == PLAYER
        exchanged = before.closes(_EXCHANGED) and (ends or after.opens(_PRICED_NEXT))
        makes_way = after.opens(_FOR_HIM) and terms.add in after[:3].tokens
        replaced = before.closes(_REPLACES) and after.opens(_WITH_HIM) and terms.add in after[:2].tokens
        leaves = name.key == PLAYER and departs(name, words)
        if alone or leaves or exchanged or makes_way or replaced or after.opens(_HIS_PLACE):
            terms.drops.append(name)
        elif name.key == PLAYER and not (
            name.bracketed or after.opens(_DESCRIBED) or before.closes(_COMPARED)
        ):
            terms.unread_drop = True
    terms.unread_drop = not terms.drops and (terms.unread_drop or _drops_someone(words))


_REPLACES = Cue("(replac|upgrad|swapp?|switch|exchang)(e|ing)?( out| from)?")
_WITH_HIM = Cue("(with|to|for) (PLAYER|CLUB)")
_ONE_FOR_ANOTHER = Cue(r"PLAYER (in )?for PLAYER( \.)?")
_ONE_REPLACES_ANOTHER = Cue(r"PLAYER ((in )?for|(will |to )?replaces?) PLAYER( \.)?")
_FOR_HIM = Cue("for | → | ↔")
_COMPARED = Cue("(over|than|behind|like|alongside|beside|next to|with|while|on|to)( the| my)?")
_PRICED_NEXT = Cue("(at|for|with a) MONEY | on (the|my) roster | (\\w+ly|just) $")
_DESCRIBED = Cue("is | has | was | 's | had | looks | needs | stays | remains | keeps | and")


def _drops_someone(words: Words) -> bool:
    for found in words.find_all(DROP_WORD):
        after = words[found.stop : found.stop + 3].where(lambda token: token.key not in ":=")
        if not after.opens(_SPENT) and not (
            after.opens(_BLANK) or (not after and ":" in words[found.stop :])
        ):
            return True
    return any(token.field is Field.DROP and token.is_word and token.key not in _NOBODY for token in words)


_SPENT = Cue("MONEY | a MONEY | off | in")
_BLANK = Cue("; | -")
_NOBODY = ("none", "null", "na", "nobody", "no", "one", "needed", "same")


def _one_bid_each(words: Words, hidden: set[Token], in_bids: bool, league: League) -> list[Words]:
    """Cuts a sentence that holds several bids, so that each drop and condition stays with its own."""
    open_words = words.without(hidden)
    figures = amounts(open_words, in_bids)
    if len(figures) < 2:
        return [words]
    drops = dropped(open_words, league)
    adds = [
        name for name in _candidates(open_words, drops) if not name.bracketed and not league.may_be_mine(name)
    ]
    adds = adds if len(adds) >= len(figures) else _candidates(open_words, drops)
    cores = _cores([words.place(token) for token in figures], [words.place(token) for token in adds])
    drop_first = bool(drops and cores) and words.place(drops[0]) < cores[0].start
    cuts = [_cut(words, left.stop, right.start, hidden, drop_first) for left, right in pairwise(cores)]
    return [words[start:end] for start, end in pairwise([0, *cuts, len(words)])]


def _cores(figures: list[int], adds: list[int]) -> list[range]:
    """Each amount with the name next to it, taken from the left."""
    marks = sorted([(place, True) for place in figures] + [(place, False) for place in adds])
    cores: list[range] = []
    for (first, first_is_figure), (second, second_is_figure) in pairwise(marks):
        if first_is_figure != second_is_figure and not (cores and first < cores[-1].stop):
            cores.append(range(first, second + 1))
    return cores


def _cut(words: Words, start: int, end: int, hidden: set[Token], drop_first: bool) -> int:
    gap = words[start:end]
    pauses = [found.start for found in gap.find_all(_PAUSE) if not gap[found.start].bracketed]
    strong = [place for place in pauses if gap[place].key == ";"]
    opener = next((p for p, token in enumerate(gap) if token in hidden and not token.bracketed), None)
    if strong:
        return start + strong[-1]
    if opener is not None:
        return start + opener
    if mark := fallback_mark(gap):
        return start + gap.place(mark.words[0])
    return start + (pauses[0] if drop_first else pauses[-1]) if pauses else end
