"""What some words say of one matchup: who wins, how surely, and by what score."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from parsers.replies.language.tokens import NUMBER, PERCENT, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from relay.basics import TeamId

Figure = tuple[float, TeamId | None]
"""A number, and the team that it is written against."""

_BEATS = Cue(
    r"""over | > | def | d | beat(s|ing)? | defeat(s|ing)?
    | (to|will|should) (win|take|edge|top|upset|handle|down) | edg(e|es|ing) | tops? | topping
    | upset(s|ting)? | wins? | past | downs | toppl(e|es|ing) | outlasts? | outscor(e|es|ing)
    | holds? off | takes? (down|out|care) | knocks? off | too (\w+ )?for | better than"""
)
_LOSES = Cue(
    r"""los(e|es|ing) | falls? | falling | < | (beaten|upset|outdone|\w+ed) by | succumbs?
    | drops? (one|it|this) | go(es)? down | comes? up short | bows? | no (match|answer|chance|hope)
    | struggle\w* | not (beat|win|keep up) | underdogs? (to|against) | gets? \w+ed"""
)
_NEUTRAL = Cue(
    """vs | v | versus | against | at | @ | and | or | is | has | are | plays? | faces? | meets?
    | hosts? | visits? | takes on | [/;,:→-] | NUMBER | PERCENT | no | not | but | by | behind"""
)
_WINS_AFTER = Cue(
    r"""((will|should|to|just|narrowly|still|probably) )*(wins? | prevails? | takes? (it|this|that)
    | edges it | (gets?|earns?|grabs?) (\w+ ){0,2}win
    | (stays?|remains?|keeps?) (unbeaten|undefeated|perfect|hot|rolling|winning) | rolls? | cruises?
    | survives? | improves | bounces? back | rebounds | sneaks? | squeaks? | pulls | gets it done
    | holds (on|serve) | comes out | dominates | has (the edge|too much) | by NUMBER)(?! TEAM)
    | is (my|the) (\w+ )?(pick|winner|favou?rite|upset|lock|choice) | 🏆 | ✓"""
)
_WINS_BEFORE = Cue(
    """(take|taking|pick|picking|back|backing|like|favou?r|choose|go with|going with|give me|lean
    | leaning|edge to
    | goes to|advantage|side with|riding|ride with|→|🏆|✓|(winner|pick|w)( is| :| -)?)( the)?"""
)
_MARKED_WINNER = Cue(r"\( (w|win|winner|pick) \)")
_BACKED_AGAINST = Cue(r"(pick|picking|bet|betting|going) against | to beat | l :")
_PAUSE = Cue("[,;:→] | so | but")
_LEADS_TO_FIGURE = Cue(
    """([,:(=;→-] | at | with | a | by | has | have | 's | is | it | win | wins | chance | probability
    | about | in | an | upset | squeaker | only | just | confidence | narrowly | again | then | get | gets)"""
)
_FIGURE_LEADS_TO = Cue(r"(chance |confidence )?(for|on|that|to)( the)?")
_SCORELINE = Cue(r"NUMBER (-|to|:|/|vs) NUMBER")
_SPLIT = Cue(r"(NUMBER|PERCENT) [/-] (NUMBER|PERCENT)")
_SET_OFF = Cue(r"TEAM (,|;|:|\(|-)")
_SURE = Cue(r"(confidence|conf|probability|prob|chance|p)( (of|is|at|:|=))*")
_LOWEST_SCORE = 15
"""Below this, two numbers are a record or a count of games."""


class Sign(IntEnum):
    """How plainly words name the winner. The plainest signs decide, and must agree."""

    HINT = 1
    REMARK = 2
    STATED = 3


@dataclass
class Facts:
    order: list[TeamId] = field(default_factory=list)
    """The teams, as first named."""
    signs: list[tuple[Sign, TeamId]] = field(default_factory=list)
    chances: list[Figure] = field(default_factory=list)
    scores: list[Figure] = field(default_factory=list)
    vague: bool = False

    @property
    def names_winner(self) -> bool:
        return any(sign > Sign.HINT for sign, _ in self.signs)

    def add(self, more: "Facts") -> None:
        self.order = list(dict.fromkeys(self.order + more.order))
        self.signs += more.signs
        self.chances += more.chances if len(self.chances) < 2 else []
        self.scores += more.scores if len(self.scores) < 2 else []
        self.vague |= more.vague

    def winners(self) -> set[TeamId]:
        """One team, unless the words name none or disagree."""
        chances, scores = _by_team(self.chances, self.order), _by_team(self.scores, [])
        if not self.names_winner:
            for figures in (chances if _is_split(self.chances) else {}, scores):
                if len(set(figures.values())) == 2:
                    return {max(figures, key=figures.__getitem__)}
        best = max((sign for sign, _ in self.signs), default=None)
        alone = self.order if len(self.order) == 1 else []
        return {team for sign, team in self.signs if sign is best} or set(alone)

    def confidence(self, winner: TeamId) -> float | None:
        shares = {share for share, _ in self.chances}
        if _is_split(self.chances):
            share = _by_team(self.chances, self.order).get(winner, max(shares))
        else:
            share = shares.pop() if len(shares) == 1 else 0
        return round(share, 4) if 0.5 <= share <= 1 and not self.vague else None

    def score(self, winner: TeamId) -> tuple[float, float] | None:
        """The winner's points first. They are the lower only where the words contradict each other."""
        if len(self.scores) != 2:
            return None
        (one, one_team), (other, other_team) = self.scores
        if one_team and other_team:
            return (one, other) if one_team == winner else (other, one)
        return (one, other) if self.order[:1] == [winner] else (max(one, other), min(one, other))


def _is_split(chances: list[Figure]) -> bool:
    return len(chances) == 2 and abs(chances[0][0] + chances[1][0] - 1) < 0.02


def _by_team(figures: list[Figure], order: list[TeamId]) -> dict[TeamId, float]:
    """Two figures, by the teams that they are written against, or else by the order of the teams."""
    owners = [team for _, team in figures if team]
    teams = owners if len(set(owners)) == 2 else order
    if not len(figures) == len(teams) == 2:
        return {}
    return dict(zip(teams, (figure for figure, _ in figures), strict=True))


class FactReader:
    """`teams` holds the tokens of `words` that name a team of one matchup."""

    def __init__(self, words: Words, teams: dict[Token, TeamId], rival: dict[TeamId, TeamId]) -> None:
        self._words, self._teams, self._rival = words, teams, rival
        self._named = [token for token in teams if not token.bracketed] or list(teams)
        self._related: set[Token] = set()

    def read(self) -> Facts:
        shares = dict(self._shares())
        facts = Facts(order=list(dict.fromkeys(self._teams.values())))
        facts.chances = [(share, self._owner(token)) for token, share in shares.items() if share is not None]
        facts.vague = any(share is None or token.vague for token, share in shares.items())
        facts.scores = self._scores(self._words.where(lambda token: token not in shares))
        is_remark = not (shares or facts.scores) and self._words.count_words() > 3
        plainest = Sign.REMARK if is_remark else Sign.STATED
        signs = [*self._relations(), *self._marks()]
        if not any(sign is Sign.STATED for sign, _ in signs) and not any(team for _, team in facts.scores):
            signs += self._backed(shares)
        facts.signs = [(min(sign, plainest), team) for sign, team in signs]
        return facts

    def _relations(self) -> Iterator[tuple[Sign, TeamId]]:
        """`A beats B`, `A falls to B`, and as a hint any other verb between the two."""
        for first, second in pairwise(self._named):
            between = self._words.between(first, second).level_with(first)
            if self._teams[first] == self._teams[second] or len(between) > 9 or ";" in between:
                continue
            if between.has(_LOSES) or between.has(_BEATS):
                self._related |= {first, second}
                yield Sign.STATED, self._teams[second if between.has(_LOSES) else first]
            elif 0 < between.count_words() <= 4 and not between.has(_NEUTRAL):
                yield Sign.HINT, self._teams[first]

    def _marks(self) -> Iterator[tuple[Sign, TeamId]]:
        words, teams = self._words, self._teams
        labelled = next((token for token in self._named if token.field is Field.WINNER), None)
        for token in teams:
            before, after = words.before(token, 3), words.after(token, 12)
            if token in self._related or token.field is Field.SCORE:
                continue
            said = after.unbracketed()
            if (
                token.field is Field.LOSER
                or said.opens(_LOSES)
                or "✗" in said[:1]
                or before.closes(_BACKED_AGAINST)
            ):
                yield Sign.STATED, self._rival[teams[token]]
            elif (
                token is labelled
                or after.opens(_MARKED_WINNER)
                or before.closes(_WINS_BEFORE)
                or said.opens(_WINS_AFTER)
            ):
                yield Sign.STATED, teams[token]
        if len(self._named) == 3 and words.before(self._named[2], 1).of(":", "-", ";"):
            yield Sign.HINT, teams[self._named[2]]
        elif len(bold := {teams[t] for t in self._named if t.bold}) == 1 < len(set(teams.values())):
            yield Sign.HINT, bold.pop()

    def _backed(self, shares: dict[Token, float | None]) -> Iterator[tuple[Sign, TeamId]]:
        """`..., so Otters, 54%`: the team that the only figure is given to, in a phrase without its rival."""
        if len(shares) != 1 or (next(iter(shares.values())) or 0) < 0.5:
            return
        token = self._beside(next(iter(shares)))
        if (
            token
            and token not in self._related
            and not self._words.of("✓", "✗", "🏆")
            and not self._words.before(token, 2).closes(_BACKED_AGAINST)
            and not any(t.field in (Field.WINNER, Field.MATCHUP) for t in self._teams)
        ):
            phrase = next(part for part in self._words.split(_PAUSE) if token in part.tokens)
            lead = phrase[: phrase.place(token)].level_with(token)
            rivals = [t for t in lead if t in self._teams and t.bracketed == token.bracketed]
            if not rivals and not lead[-2:].of("vs", "v", "versus", "against", "@"):
                yield Sign.STATED, self._teams[token]

    def _shares(self) -> Iterator[tuple[Token, float | None]]:
        """Each chance from 0 to 1, or None for a mark out of ten."""
        words, found = self._words, set[Token]()
        for split in words.find_all(_SPLIT):
            one, joint, other = words[split.start : split.stop]
            is_score = joint.key == "-" and other.key == NUMBER and one.field is not Field.CONFIDENCE
            if one.number + other.number == 100 and not is_score and one.field is not Field.SCORE:
                found |= {one, other}
                yield from ((token, token.number / 100) for token in (one, other))
        for token in words.of(PERCENT, NUMBER):
            is_aside = found and token.bracketed and words.after(token, 1).count_words()
            if (
                token not in found
                and self._is_chance(token)
                and not (is_aside and TEAM not in words.after(token, 2))
            ):
                found.add(token)
                in_hundredths = token.key == PERCENT or token.number > 10
                yield (
                    token,
                    token.number / 100 if in_hundredths else token.number if token.number <= 1 else None,
                )

    def _is_chance(self, token: Token) -> bool:
        before = self._words.before(token, 3)
        goes_on = bool(before) and before[-1].field is token.field and bool(before.of(NUMBER, PERCENT))
        labelled = before.closes(_SURE) or (token.field is Field.CONFIDENCE and not goes_on)
        after = self._words.after(token, 2)
        is_lone = (
            self._words.of(NUMBER, PERCENT) == [token] and 50 <= token.number <= 100 and len(self._teams) == 2
        )
        labelled |= is_lone and before.closes(_SET_OFF) and not after[:1].count_words()
        return token.key == PERCENT or 0 < token.number < 1 or labelled

    def _owner(self, figure: Token) -> TeamId | None:
        token = self._beside(figure)
        return self._teams[token] if token else None

    def _beside(self, figure: Token) -> Token | None:
        """The team that a figure is written against: `Otters 62%`, `62% for Otters`."""
        after = self._words.after(figure, 4)
        follower = next((token for token in after if token in self._teams), None)
        if follower and after[: after.place(follower)].is_just(_FIGURE_LEADS_TO):
            return follower
        for token in reversed(self._words.before(figure, 10).tokens):
            if token in self._teams:
                return token
            if token.bracketed <= figure.bracketed and not Words([token]).is_just(_LEADS_TO_FIGURE):
                break
        return follower if follower and follower is after[0] else None

    def _scores(self, words: Words) -> list[Figure]:
        figures = [token for token in words.of(NUMBER) if token.number >= _LOWEST_SCORE]
        labelled = [token for token in figures if token.field is Field.SCORE]
        figures = labelled or [token for token in figures if token.field is not Field.ORDER]
        for found in words.find_all(_SCORELINE):
            one, joint, other = words[found.start : found.stop]
            if one in figures and other in figures and (labelled or joint.key != "/"):
                left, right = (
                    [self._teams.get(t) for t in side]
                    for side in (words.before(one, 1), words.after(other, 1))
                )
                flanked = left != right and all((*left, *right)) and left and right
                return [
                    (one.number, left[0] if flanked else None),
                    (other.number, right[0] if flanked else None),
                ]
        owned = [(token.number, self._owner(token)) for token in figures]
        owners = {team for _, team in owned}
        if len(owned) == len(owners) == 2 and None not in owners:
            return owned
        return [(number, team if len(owned) == 1 else None) for number, team in owned] if labelled else []
