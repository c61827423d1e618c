"""What some words say of one matchup: who wins, how surely, and by what score."""

from dataclasses import dataclass, field

from parsers.replies.language.tokens import NUMBER, PERCENT, Field, Token
from parsers.replies.language.words import Cue, Words
from relay.basics import TeamId

_BEATS = Cue(
    r"""over | > | def | d | beat(s|ing)? | defeat(s|ing)? | (to|will|should) (win|take|edge|top|upset|handle|down) | edg(e|es|ing) | tops? | topping
    | upset(s|ting)? | wins? | past | downs | toppl(e|es|ing) | outlasts? | outscor(e|es|ing) | holds? off | takes? (down|out) | knocks? off"""
)
_LOSES = Cue(
    r"""los(e|es|ing) | falls? | falling | < | (beaten|defeated|upset|edged|crushed|outscored|\w+ed) by | succumbs? | drops? (one|it|this)
    | goes down | go down | comes? up short | bows? | no (match|answer|chance|hope) | struggle\w* | not (beat|win|keep up)"""
)
_NEUTRAL = Cue(
    r"vs | v | versus | against | at | @ | and | or | is | has | are | plays? | faces? | meets? | hosts? | visits? | [/;,-] | NUMBER | PERCENT"
)
_WINS_AFTER = Cue(
    r"""((will|should|to|just|narrowly|still|probably) )*(wins?|prevails?|takes? (it|this|that)|(gets?|earns?|grabs?) (\w+ ){0,2}win|(stays?|remains?|keeps?) (unbeaten|undefeated|perfect|hot|rolling|winning)|rolls?|cruises?|survives?|improves|bounces? back|rebounds|sneaks|squeaks|pulls|gets it done|holds (on|serve)|comes out|dominates|has (the edge|too much)|edges it|by NUMBER)
    | is (my|the) (\w+ )?(pick|winner|favou?rite|upset|lock|choice) | 🏆 | ✓"""
)
_WINS_BEFORE = Cue(
    r"""(take|taking|pick|picking|back|backing|like|favou?r|choose|go with|going with|give me|lean|leaning|edge to|goes to|winner|pick is|winner is|advantage|side with|riding|ride with)( the)?
    | (→|🏆|✓|winner -|pick -|winner :|pick :|w :)( the)?"""
)
_PHRASE = Cue("[,;:] | so | but")
_VERSUS = Cue("vs | v | versus | against | @")
_SCORE = Cue(r"NUMBER (-|to|:|/|vs|,|;) NUMBER")
_SPLIT = Cue(r"(NUMBER|PERCENT) [/-] (NUMBER|PERCENT)")
_SURE = Cue(r"(confidence|conf|probability|prob|chance|p)( (of|is|at|:|=))*")
_OUT_OF = Cue(r"NUMBER (/|out of|in) NUMBER")
_LOWEST_SCORE = 15
"""Below this, two numbers are a record or a count of games."""


@dataclass
class Facts:
    order: list[TeamId] = field(default_factory=list)
    """The teams, as first named."""
    winners: list[TeamId] = field(default_factory=list)
    hints: list[TeamId] = field(default_factory=list)
    """Weaker signs of the winner, the best first."""
    chances: list[tuple[float, TeamId | None]] = field(default_factory=list)
    scores: list[tuple[float, TeamId | None]] = field(default_factory=list)
    vague: bool = False
    backed: TeamId | None = None
    """The team that the one chance is given to, in a phrase that names no other."""


def read_facts(words: Words, teams: dict[Token, TeamId], rival: dict[TeamId, TeamId]) -> Facts:
    facts = Facts(order=list(dict.fromkeys(teams.values())))
    _read_winners(facts, words, teams, rival)
    used = _read_chances(facts, words, teams)
    _read_scores(facts, words.where(lambda token: token not in used), teams)
    return facts


def _read_winners(
    facts: Facts, words: Words, teams: dict[Token, TeamId], rival: dict[TeamId, TeamId]
) -> None:
    named = [token for token in teams if not token.bracketed] or list(teams)
    related: set[Token] = set()
    for first, second in zip(named, named[1:], strict=False):
        between = words[words.place(first) + 1 : words.place(second)]
        between = between if first.bracketed else between.unbracketed()
        if teams[first] == teams[second] or len(between) > 9 or ";" in between:
            continue
        if between.has(_LOSES):
            facts.winners.append(teams[second])
        elif between.has(_BEATS):
            facts.winners.append(teams[first])
        elif (
            0 < between.count_words() <= 4
            and not between.has(_NEUTRAL)
            and not between.of("no", "not", "but", "by", "behind")
        ):
            facts.hints.append(teams[first])
        elif between.shape == " → ":
            continue
        related |= {first, second} if between.has(_LOSES) or between.has(_BEATS) else set()
    for token in teams:
        before, after = words.before(token, 3), words.after(token, 12).unbracketed()
        if token in related or token.field is Field.SCORE:
            continue
        if token.field is Field.LOSER or after.opens(_LOSES) or before.closes(_AGAINST):
            facts.winners.append(rival[teams[token]])
        elif (
            (
                token.field is Field.WINNER
                and not any(t.field is Field.WINNER for t in named if t.start < token.start)
            )
            or words.after(token, 3).shape in (" ( w ) ", " ( win ) ", " ( winner ) ")
            or before.closes(_WINS_BEFORE)
            or (after.opens(_WINS_AFTER) and not after[1:2].of("TEAM"))
        ):
            facts.winners.append(teams[token])
    if len(named) == 3 and words.before(named[2], 1).of(":", "-", ";") and not facts.winners:
        facts.hints.append(teams[named[2]])
    bold = {teams[token] for token in named if token.bold}
    if len(bold) == 1 and len(facts.order) == 2:
        facts.hints.append(bold.pop())


_AGAINST = Cue(r"(pick|picking|bet|betting|going) against | to beat")


def _read_chances(facts: Facts, words: Words, teams: dict[Token, TeamId]) -> set[Token]:
    """Returns the figures that it used, so that they are not read as scores too."""
    used: set[Token] = set()
    for found in words.find_all(_SPLIT):
        one, other = words[found.start], words[found.stop - 1]
        is_score = one.field is Field.SCORE or (
            words[found.start + 1].key == "-" and other.key == NUMBER and one.field is not Field.CONFIDENCE
        )
        if one.number + other.number == 100 and not is_score:
            facts.chances += [(one.number / 100, None), (other.number / 100, None)]
            used |= {one, other}
    for token in words.of(PERCENT, NUMBER):
        if (
            facts.chances
            and token.bracketed
            and words.after(token, 1).count_words()
            and not words.after(token, 2).of("TEAM")
        ):
            continue
        before = words.before(token, 3)
        labelled = before.closes(_SURE) or (
            token.field is Field.CONFIDENCE
            and not (before and before[-1].field is token.field and before.of(NUMBER, PERCENT))
        )
        if token in used or not (token.key == PERCENT or 0 < token.number < 1 or labelled):
            continue
        used.add(token)
        share = token.number / 100 if token.key == PERCENT or token.number > 1 else token.number
        if token.key == NUMBER and 1 < token.number <= 10:
            facts.vague = True
        else:
            facts.chances.append((share, _attached(token, words, teams)))
            facts.vague |= token.vague
            phrase = next(part for part in words.split(_PHRASE) if token in part.tokens)
            if len(named := {teams[t] for t in phrase if t in teams}) == 1 and not phrase.has(_VERSUS):
                facts.backed = facts.backed or named.pop()
    return used


def _attached(figure: Token, words: Words, teams: dict[Token, TeamId]) -> TeamId | None:
    """The team that a figure is written against: `Otters 62%`, `62% for Otters`."""
    after = words.after(figure, 4)
    follower = next((token for token in after if token in teams), None)
    if follower and after[: after.place(follower)].shape in (
        " for ",
        " for the ",
        " on ",
        " that ",
        " chance for ",
    ):
        return teams[follower]
    before = words.before(figure, 10).where(
        lambda token: token.bracketed <= figure.bracketed or token in teams
    )
    for token in reversed(before.tokens):
        if token in teams:
            return teams[token]
        if token.key not in (
            ":",
            "(",
            "at",
            "=",
            "with",
            "a",
            "has",
            "have",
            "'s",
            "win",
            "chance",
            "probability",
            "about",
        ):
            break
    return teams[follower] if follower is not None and follower is after[0] else None


def _read_scores(facts: Facts, words: Words, teams: dict[Token, TeamId]) -> None:
    figures = [token for token in words.of(NUMBER) if token.number >= _LOWEST_SCORE]
    labelled = [token for token in figures if token.field is Field.SCORE]
    figures = labelled or [token for token in figures if token.field is not Field.ORDER]
    for found in words.find_all(_SCORE):
        one, other = words[found.start], words[found.stop - 1]
        if (
            one in figures
            and other in figures
            and words[found.start + 1].key not in ",;" + ("" if labelled else "")
        ):
            flanked = words.before(one, 1).tokens[-1:] + words.after(other, 1).tokens[:1]
            sides = [teams.get(token) for token in flanked]
            known = sides if len(sides) == 2 and all(sides) and sides[0] != sides[1] else [None, None]
            facts.scores = list(zip((one.number, other.number), known, strict=True))
            return
    attached = [(token.number, _attached(token, words, teams)) for token in figures]
    owners = {team for _, team in attached}
    if len(attached) == 2 and None not in owners and len(owners) == 2:
        facts.scores = attached
    elif labelled:
        facts.scores = [(number, team if len(attached) == 1 else None) for number, team in attached]
