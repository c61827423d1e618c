"""The numbers of a pick: which are chances, which are its score, and which are about something else."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations, pairwise

from parsers.replies.language.tokens import NUMBER, PERCENT, PLAYER, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from relay.basics import TeamId

Figure = tuple[float, TeamId | None]
"""A number, and the team that it is written against."""

_LEADS_TO_FIGURE = Cue(
    """([,:(=;→~-] | at | with | a | by | has | have | 's | is | it | win | wins | chance | probability
    | about | in | an | upset | squeaker | only | just | confidence | narrowly | again | then | get | gets)"""
)
_LEADS_TO_POINTS = Cue(
    r"""{figure} | for | to | will | should | are | puts? | up | scor(e|es|ing) | posts? | project\w* | proj
    | around | roughly | lands? | finish(es)? | manages? | reach(es)? | hits? | on | near | pts | points""",
    figure=_LEADS_TO_FIGURE,
)
_FIGURE_LEADS_TO = Cue(r"(chance |confidence |points |pts )?(for|on|that|to)( the)?")
_JOINT = Cue(r"((pts|points) )?(-|to|:|/|x|vs|v|versus)( (~|about|around|roughly))?")
_SPLIT = Cue(r"(NUMBER|PERCENT) [/-] (NUMBER|PERCENT)")
_SET_OFF = Cue(r"TEAM (,|;|:|\(|-)")
SURE = Cue(r"(confidence|conf|probability|prob|chance|p)( (of|is|at|:|=))*")
_MAKE_IT = Cue("make (it|that)")
_OF_WINNING = Cue(r"confiden\w+ | conf | probability | prob | chances? | sure | odds | pick | wins?")
_A_RATE = Cue(
    r"""(of (?!(the )?(time|sim\w*|runs|winning|beating|TEAM))|(\w+ )?(share|rate|usage|rostered|owned|snaps?
    | shooting|save|completion|accuracy|more|less|fewer|higher|lower|better|worse)|from (three|the)
    | (chance )?(to|of) (make|making|reach|reaching|miss|missing|play|playing)|healthy)\S*"""
)
_A_SOURCE = Cue(r"model | raw | unadjusted | baseline")
_SIMULATED = Cue(r"sims? | simulations? | trials")
_ANOTHERS = Cue(r"market | vegas | consensus | books? | implied | projections? | others | last | elo")
_SCORE_WORD = Cue(
    r"scores? | scoreline | final | project\w* | proj | predict\w* | call it | (have|see) it | i see"
)
_OTHER_MEASURE = Cue(
    r"""averag\w+ | avg | ppg | per (game|week) | a (game|week) | season | records? | total | o / u | so far
    | last (time|meeting|week|year|NUMBER) | previous\w* | (in|since) week | won | lost | scored | went
    | coming off | fresh off | ended | blew | managed | posted | dropped
    | outscored | (games|starts|yards|minutes|shots|saves) | range | ceiling | floor | pf | elo"""
)
_NOT_POINTS = Cue(r"games | starts | yards | minutes | shots | saves | ppg | (points |pts )?(per|a) \w+")
_MARGIN = Cue(r"by( about| around| roughly| ~)? | (margin|spread|edge|gap)( of| is| :)?( [~+-])? | week | \+")
_BREAK = Cue(r"[;,(] | \) | but | so | this (time|week)")
_LOWEST_SCORE = 15
"""Below this, two numbers are a record or a count of games."""


class Standing(IntEnum):
    """How plainly figures are the pick's own. The plainest count, and must agree."""

    REMARK = 0
    BESIDE = 1
    OWN = 2
    """Labelled as the score, or in one sentence with the chance."""


@dataclass
class Points:
    figures: list[Figure] = field(default_factory=list)
    standing: Standing = Standing.REMARK
    unclear: bool = False
    """There are two scores, or two numbers that may or may not be one."""

    def add(self, more: "Points") -> None:
        if len(self.figures) == len(more.figures) == 1:
            self.figures, self.standing = self.figures + more.figures, max(self.standing, more.standing)
        elif len(self.figures) < 2 and not more.figures:
            self.unclear |= more.unclear
        elif len(self.figures) < 2 or (len(more.figures) > 1 and more.standing > self.standing):
            self.figures, self.standing, self.unclear = more.figures, more.standing, more.unclear
        elif len(more.figures) > 1 and more.standing is self.standing:
            self.unclear |= {n for n, _ in self.figures} != {n for n, _ in more.figures}


class FigureReader:
    def __init__(self, words: Words, teams: dict[Token, TeamId]) -> None:
        self._words, self._teams = words, teams

    def shares(self) -> Iterator[tuple[Token, float | None]]:
        """Each chance from 0 to 1, or None for a mark out of ten."""
        words, found = self._words, set[Token]()
        for split in words.find_all(_SPLIT):
            one, joint, other = words[split.start : split.stop]
            is_score = joint.key == "-" and other.key == NUMBER and one.field is not Field.CONFIDENCE
            is_score |= one.field is Field.SCORE
            if one.number + other.number == 100 and not is_score and not self._is_players(one):
                found |= {one, other}
                yield from ((token, token.number / 100) for token in (one, other))
        for token in words.of(PERCENT, NUMBER):
            if token not in found and self._is_chance(token) and not (found and self._is_aside(token)):
                found.add(token)
                if token.key == PERCENT or token.number > 10:
                    yield token, token.number / 100
                else:
                    yield token, token.number if token.number <= 1 else None

    def _is_aside(self, token: Token) -> bool:
        after = self._words.after(token, 2)
        before = self._words.before(token, 3)
        worded = after[:1].count_words() > 0 or (before.has(_A_SOURCE) and TEAM not in before)
        return (token.bracketed and worded and TEAM not in after) or self._phrase(token).has(_ANOTHERS)

    def _is_chance(self, token: Token) -> bool:
        words = self._words
        before, after = words.before(token, 3), words.after(token, 4)
        goes_on = bool(before) and before[-1].field is token.field and bool(before.of(NUMBER, PERCENT))
        if token.key == PERCENT and before.closes(_MAKE_IT):
            return True
        if before.closes(SURE) or (token.field is Field.CONFIDENCE and not goes_on):
            return True
        if (
            token.key == NUMBER
            and token.field is Field.SCORE
            and any(t.field is Field.CONFIDENCE for t in words)
        ):
            return False
        if token.key == PERCENT or (0 < token.number < 1 and PERCENT not in words):
            is_former = "from" in before[-1:] and "to" in after[:1] and PERCENT in after
            is_rate = after.opens(_A_RATE) and not words.has(_SIMULATED)
            is_rate |= token.number == 100 and after[:1].count_words() > 0 and len(words.of(PERCENT)) > 1
            is_input = token.field is Field.OTHER and any(
                other.field is Field.CONFIDENCE for other in words.of(PERCENT)
            )
            return not (is_input or is_former or is_rate or self._is_players(token))
        is_tagged = words.has(_SCORELINE) and before.closes(_AFTER_SCORE) and after[:1].count_words() == 0
        is_tagged &= not after.opens(_SCORELINE_ENDS)
        if is_tagged and len(words.of(NUMBER, PERCENT)) == 3 and self._teams:
            return 50 <= token.number <= 100
        # A bare figure set off after the teams, with at most a scoreline besides.
        set_off = {2: before.closes(_SET_OFF), 3: TEAM in before[-1:] or before.closes(_SET_OFF)}
        if not (50 <= token.number <= 100 and set_off.get(len(self._teams))):
            return False
        rest = words.without([token])
        others = rest.of(NUMBER, PERCENT)
        apart = not others or (bool(after[:1].of(";", ",")) and len(others) == 2 and rest.has(_SCORELINE))
        return apart and not after[:1].count_words()

    def _is_players(self, token: Token) -> bool:
        """`Roe is 50% to play`."""
        words = self._words
        return (
            not self._teams
            and PLAYER in words
            and PLAYER in self._phrase(token)
            and not words.has(_OF_WINNING)
        )

    def _phrase(self, token: Token) -> Words:
        words = self._words
        before, after = words.before(token, 10), words.after(token, 6)
        start = max((found.stop for found in before.find_all(_BREAK)), default=0)
        return Words([*before[start:], token, *after.until(_BREAK)])

    def owner(self, figure: Token, leads: Cue = _LEADS_TO_FIGURE) -> TeamId | None:
        token = self.beside(figure, leads)
        return self._teams[token] if token else None

    def beside(self, figure: Token, leads: Cue = _LEADS_TO_FIGURE) -> Token | None:
        """The team that a figure is written against: `Otters 62%`, `62% for Otters`."""
        after = self._words.after(figure, 4)
        follower = next((token for token in after if token in self._teams), None)
        if follower and after[: after.place(follower)].is_just(_FIGURE_LEADS_TO):
            has_own = self._words.after(follower, 2).opens(_OWN_FIGURE) and figure.key == NUMBER
            if not has_own:
                return follower
        for token in reversed(self._words.before(figure, 10).tokens):
            if token in self._teams:
                return token
            is_passed = leads is _LEADS_TO_POINTS and token.key == PERCENT
            if token.bracketed <= figure.bracketed and not (is_passed or Words([token]).is_just(leads)):
                break
        return follower if follower and follower is after[0] else None

    def points(self, shares: dict[Token, float | None]) -> Points:
        """Every score-sized number is the score, is said to be something else, or makes the score unclear."""
        words = self._words.without([*shares, *self._spreads()])
        sized = [token for token in words.of(NUMBER) if token.number >= _LOWEST_SCORE]
        labelled = [token for token in sized if token.field is Field.SCORE]
        figures = labelled or [token for token in sized if not self._measures_else(token)]
        is_own = shares or words.count_words() < 3 or words.has(_SCORE_WORD)
        if not figures or (not labelled and not is_own and all(map(self._is_players, figures))):
            return Points()
        if words.has(_RUN_TOGETHER):
            return Points(unclear=True)
        standing = Standing.OWN if labelled or shares else Standing.BESIDE if is_own else Standing.REMARK
        pairs = [
            pair
            for pair in pairwise(figures)
            if words.between(*pair).is_just(_JOINT) and (labelled or _are_alike(*pair))
        ]
        if pairs and not labelled and all(_is_range(words, *pair) for pair in pairs):
            return Points()
        pairs = [pair for pair in pairs if labelled or not _is_range(words, *pair)]
        if pairs:
            distinct = {frozenset(token.number for token in pair) for pair in pairs}
            return Points(self._flanked(words, *pairs[0]), standing, len(distinct) > 1)
        owned = [(token.number, self.owner(token, _LEADS_TO_POINTS)) for token in figures]
        owners = {team for _, team in owned}
        if len(owned) == len(owners) == 2 and None not in owners:
            return Points(owned, standing)
        turns = [token for token in words if token in self._teams or token in figures]
        sides = [self._teams.get(token) for token in turns]
        alternate = len(sides) == 4 and turns[1::2] == figures and sides[0] != sides[2]
        if is_own and alternate and _are_alike(*figures):
            return Points([(figures[0].number, sides[0]), (figures[1].number, sides[2])], standing)
        if len(owned) == 1:
            is_bare = None not in owners and words.count_words() < 2
            is_half = bool(shares) and words.after(figures[0], 2).opens(_HALF_A_SCORE)
            return Points(owned, standing) if labelled or is_bare else Points(unclear=is_half)
        if len(owned) == 2 and (labelled or words.before(figures[0], 3).has(_SCORE_WORD)):
            return Points([(number, None) for number, _ in owned], standing)
        are_joined = any(words.between(*pair).is_just(_JOINT) for pair in pairwise(figures))
        are_alike = any(_are_alike(*pair) for pair in combinations(figures[:6], 2))
        return Points(unclear=bool(is_own) and (are_alike or are_joined))

    def _spreads(self) -> Iterator[Token]:
        """The `± 20` of `118 ± 20`, whose sign may have left no token."""
        for found in self._words.find_all(_GIVE_OR_TAKE):
            figure, *spread = self._words[found.start : found.stop]
            if spread[-1].number < figure.number / 2.5:
                yield from spread

    def _measures_else(self, token: Token) -> bool:
        words = self._words
        if token.field is Field.ORDER or words.after(token, 3).opens(_NOT_POINTS):
            return True
        if words.before(token, 3).closes(_MARGIN) and not words.after(token, 3).opens(_SCORELINE_ENDS):
            return True
        if words.before(token, 4).closes(_AFTER_THE_CHANCE) and not token.bracketed:
            return words.after(token, 4).has(_AT_ONCE_ELSE)
        phrase = self._phrase(token)
        return phrase.has(_OTHER_MEASURE) and not phrase.has(_SCORE_WORD) and PERCENT not in phrase

    def _flanked(self, words: Words, one: Token, other: Token) -> list[Figure]:
        """`Otters 118-109 Herons` gives each figure a team."""
        left, right = (
            next((self._teams.get(token) for token in side), None)
            for side in (words.before(one, 1), words.after(other, 1))
        )
        flanked = left and right and left != right
        return [(one.number, left if flanked else None), (other.number, right if flanked else None)]


_SCORELINE = Cue(r"NUMBER (-|to|:) NUMBER")
_AFTER_THE_CHANCE = Cue("PERCENT ,( NUMBER -)?")
_AT_ONCE_ELSE = Cue(r"^ (- NUMBER )?((on|in) )?{other}", other=_OTHER_MEASURE)
_SCORELINE_ENDS = Cue(r"((points|pts) )?(-|to|:) NUMBER")
_HALF_A_SCORE = Cue("to (something|whatever|NUMBER|\\?) | (to|-) $")
_GIVE_OR_TAKE = Cue(r"NUMBER (\+ (/ )?- )?NUMBER")
_FOLLOWS_SCORE = Cue(r"points | pts | for | win | final | in | with | and | is | or | at | over | as | on")
_RUN_TOGETHER = Cue(r"NUMBER x\d+")
_AFTER_SCORE = Cue(r"NUMBER [(;,]")
_OWN_FIGURE = Cue(r"('s )?NUMBER")


def _is_range(words: Words, one: Token, other: Token) -> bool:
    """`by 15-20 points`, `20-25 touches`: a rising margin or count, or odds, as in `a 60-40 game`."""
    after = words.after(other, 1)
    counts = after.count_words() > 0 and not after.is_just(_FOLLOWS_SCORE) and "to" not in after
    if one.number + other.number == 100 and counts:
        return True
    return one.number < other.number and (counts or "by" in words.before(one, 1))


def _are_alike(one: Token, other: Token) -> bool:
    return max(one.number, other.number) < 2.5 * min(one.number, other.number)
