"""Cuts a clause into the words about each matchup, and says which of them name its teams."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import NUMBER, PERCENT, TEAM, Field, Mood, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.picks.signs import BEATS
from parsers.replies.moves.source import Source, ask
from relay.basics import TeamId
from relay.moves import Question

_SELF = Cue(
    r"""myself | moi | ourselves | yours truly | (?<!give )(?<!gives )(?<!for )(?<!let )(?<!to )(me|us)
    | (my|our) (own )?(team|squad|side|guys|boys|lads|crew|chances|roster)
    | ((?<=back )|(?<=with )|(?<=taking ))my(?= [a-z]+s [.!,]) | ^ my(?= [a-z]+s {beats} (the )?TEAM)
    | (i|we)(?= ((will|shall|should|am|are|expect to|going to|just|narrowly|probably) ){0,3}(win|beat
    | lose|fall|edge|pull|over|squeak|sneak|prevail|take (it|this|down)|winning|beating|losing|get (past
    | by)|outscore|upset)) | (i|we)(?= have (a |about a |only a )PERCENT) | (?<=good for )(me|us)
    | (?<=much for )(me|us)
    | we(?= (?!(\w+ )?(like|pick|expect|think|take the|take TEAM|have|give|back|favou?r|project|see|go
    | lean|predict|trust|taking|picking|going with|backing))(\w+ ){1,4}TEAM) | (?<=loses to )(me|us)
    | (?<=falls to )(me|us) | (?<=lose to )(me|us) | (?<=fall to )(me|us)
    | i(?= [a-z]+ (the )?TEAM (, )?(PERCENT , )?NUMBER (-|to) NUMBER)(?! (like|take|have|pick|see
    | favou?r|expect|project|back|trust)) | i(?= (?!take|hand|have|will|should|to){beats} (the )?TEAM)""",
    beats=BEATS,
)
_PAUSE = Cue(r", | ; | and | while | but | then")
FORM = Cue(r"TEAM (over|beats|def|defeats|to beat) (the )?TEAM")
_FOR_BOTH = Cue(r"(both|each|all)( (at|of them|with))? PERCENT | PERCENT (each|apiece|(for|on) (both|each))")
_FORECAST = Cue(
    r"""should have (enough|too|the|no|more|an?|little|just) | TEAM (to|will|should) (drop|put|throw)
    | (i|we) would (take|pick|go|lean|say|give|put)"""
)
_OTHERWISE = Cue(r"^ (with|without|if) (\S+ ){1,6}(this|it) would be (\S+ ){1,3}PERCENT")
_NOT_PICKED = Cue(r"(not|never) (\w+ ){0,2}pick (the )?TEAM over (the )?TEAM( at PERCENT)?( \.)? $")
_LOOKS_BACK = Cue(r"last | ago | was | were | had | if | originally | initially | nearly | almost | \?")
_SEASON_ODDS = Cue(r"^ (my )?(playoffs?|title|championship) (odds|chances?|probabilit\w+)")
_PICK_COLUMN = re.compile(r"pick|winner|predict|proj|confiden", re.IGNORECASE)
_SIDE_COLUMN = re.compile(
    r"\b(avg|average|ppg|season|record|spread|implied|market|playoffs?|upset (risk|chance|prob\w*))\b",
    re.IGNORECASE,
)
_FAVOURITE = re.compile(r"(\w+ )?(favou?rite|underdog)", re.IGNORECASE)
_A_CHANCE = Cue(PERCENT)
_ABBREVIATED = Cue(r"TEAM (d|SLOT|bt|v) \.")
_POINTS_COLUMN = re.compile(r"\b(proj\w*|expected|exp)\b(?!.*(margin|win|total|diff))", re.IGNORECASE)
_SIDE = re.compile(r"\b(home|away|team[ _]?[ab12])(?![a-z0-9])", re.IGNORECASE)
_A_TEAM = Cue(TEAM)


class PassageFinder:
    def __init__(self, source: Source, rival: dict[TeamId, TeamId]) -> None:
        self._source, self._league, self._rival = source, source.league, rival
        self._cut_short = Words()
        """`Otters d.`, whose stop ends no sentence."""
        self.questions: list[Question] = []
        self.strangers: set[frozenset[TeamId]] = set()
        """The matchups of teams that were paired though they do not meet."""

    def teams(self, words: Words) -> dict[Token, TeamId]:
        """The tokens that name a team. A name that fits two is the one whose rival is named too."""
        named = [
            t
            for t in words
            if t.key == TEAM or (t.teams and not t.bracketed and not self._league.may_be_mine(t))
        ]
        sure = {token.teams[0] for token in named if len(token.teams) == 1}
        fits = {
            t: [team for team in t.teams if len(t.teams) == 1 or self._rival.get(team) in sure] for t in named
        }
        fits |= {
            words[at.start]: [self._league.me]
            for at in words.find_all(_SELF)
            if not words[at.start].bracketed
        }
        return {t: fits[t][0] for t in words if len(fits.get(t, ())) == 1 and fits[t][0] in self._rival}

    def one_matchup_each(self, clause: Clause) -> Iterator[tuple[Words, dict[Token, TeamId]]]:
        words = _forecast(clause)
        if self._cut_short:
            words, self._cut_short = Words([*self._cut_short, *words]), Words()
        if words.closes(_ABBREVIATED):
            self._cut_short = words[:-1]
            return
        if clause.is_row:
            words = self._by_columns(words, clause)
        if words.has(_SEASON_ODDS):
            return
        teams = self.teams(words)
        if self._pairs_strangers(words):
            return
        parts = list(self._parts(words, teams))
        shares = words.of(PERCENT)
        if len(parts) > 1 and shares and all(share in parts[-1][0].tokens for share in shares):
            # The figures come after all the picks: one for each, or one for all.
            if len(shares) == len(parts) and "respectively" in words:
                parts = [
                    (Words([*part.until(_A_CHANCE), share]), named)
                    for (part, named), share in zip(parts, shares, strict=True)
                ]
            elif len(shares) == 1 and words.has(_FOR_BOTH):
                parts = [(Words([*part.without(shares), *shares]), named) for part, named in parts]
        yield from parts

    def _by_columns(self, words: Words, clause: Clause) -> Words:
        """Averages, lines and the favourite stand beside a pick, and are no part of it.

        Other headers say whose chance a figure is, or that it is a projected score.
        """
        text = self._source.paste.text
        headed = [(text[slice(*cell.header)], cell.value) for cell in clause.line.cells if cell.header]
        has_pick = any(_PICK_COLUMN.search(header) for header, _ in headed)
        names_winner = any(
            _PICK_COLUMN.search(header) and token.start in range(*value)
            for header, value in headed
            for token in words.of(TEAM)
        )
        aside = [
            range(*value)
            for header, value in headed
            if (_SIDE_COLUMN.search(header) and not _PICK_COLUMN.search(header))
            or (names_winner and _FAVOURITE.fullmatch(header.strip(" *")))
        ]
        sides = {
            header.strip(' *"').lower(): token
            for header, value in headed
            for token in words.of(TEAM)
            if token.start in range(*value)
        }
        kept: list[Token] = []
        for token in words:
            header = next((header for header, value in headed if token.start in range(*value)), "")
            if token.key != ";" and any(token.start in cell for cell in aside):
                continue
            side = _SIDE.search(header)
            owner = sides.get(side[0].lower()) if side else None
            if owner and has_pick and token.field is Field.CONFIDENCE and token.key in (NUMBER, PERCENT):
                kept += self._split(owner, token)
            elif token.key == NUMBER and token.field is Field.OTHER and _POINTS_COLUMN.search(header):
                kept.append(replace(token, field=Field.SCORE))
            else:
                kept.append(token)
        return Words(kept)

    def _split(self, team: Token, chance: Token) -> Iterator[Token]:
        """Under `Home win %` a figure is that side's chance, whoever is picked; the rest is its rival's."""
        share = chance.number * 100 if chance.key == NUMBER and chance.number <= 1 else chance.number
        rivals = tuple(self._rival[one] for one in team.teams if one in self._rival)
        for teams, figure in ((team.teams, share), (rivals, 100 - share)):
            yield replace(team, teams=teams, field=None, bold=False, start=chance.start, end=chance.end)
            yield replace(chance, key=PERCENT, number=figure)

    def _parts(self, words: Words, teams: dict[Token, TeamId]) -> Iterator[tuple[Words, dict[Token, TeamId]]]:
        start, last, matchup = 0, 0, set[TeamId]()
        for token, team in teams.items():
            place = words.place(token)
            if matchup and team not in matchup:
                if token.bracketed:
                    continue
                cut = _cut(words, start, last, place)
                yield words[start:cut], {t: teams[t] for t in words[start:cut] if teams.get(t) in matchup}
                start = cut
            last, matchup = place, {team, self._rival[team]}
        yield words[start:], {t: teams[t] for t in words[start:] if teams.get(t) in matchup}

    def _pairs_strangers(self, words: Words) -> bool:
        if not (found := words.find(FORM)):
            return False
        one, other = words[found.start], words[found.stop - 1]
        if any(self._rival.get(team) in other.teams for team in one.teams):
            return False
        if PERCENT in words:
            doubt = Doubt(
                f"{one.text} and {other.text} do not play each other this week. Which pick do you mean?"
            )
            self.questions.append(ask("picks", doubt, self._source.span(words)))
            self.strangers |= {frozenset({t, self._rival.get(t, t)}) for t in (*one.teams, *other.teams)}
        return True


def _forecast(clause: Clause) -> Words:
    """`should have enough` and `to drop this one` are talk about a move, but are how a pick is made."""
    words = clause.words
    if words.has(_OTHERWISE) or words.has(_NOT_PICKED):
        return Words()
    if any(token.mood is Mood.TALK for token in words.of(TEAM)) and words.has(_FORECAST):
        return clause.uttered if words.has(_LOOKS_BACK) else words
    return clause.uttered


def _cut(words: Words, start: int, last_team: int, next_team: int) -> int:
    """Where one pick ends and the next begins. Figures keep to the side of the teams they began on."""
    pauses = [last_team + at.start for at in words[last_team:next_team].find_all(_PAUSE)]
    if not pauses:
        return next_team
    figures_lead = PERCENT in words[start:last_team].until(_A_TEAM)
    return (
        next_team
        if words[pauses[-1] : next_team].of(NUMBER, PERCENT)
        and not figures_lead
        and not words[pauses[-1]].is_word
        else pauses[-1]
    )
