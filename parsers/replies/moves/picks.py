"""The prediction card of a reply, matchup by matchup."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import NUMBER, PERCENT, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.pick_facts import Facts, read_facts
from parsers.replies.moves.source import Source, ask
from relay.basics import TeamId
from relay.moves import Pick, Question, Span

_SELF = Cue(
    r"""myself | ourselves | yours truly | (?<!give )(?<!gives )(?<!for )(?<!let )(?<!to )(me|us) | (my|our) (own )?(team|squad|side|guys|boys)
    | (i|we)(?= (will |should )?(win|beat|lose|fall|edge|over)) | (?<=loses to )(me|us) | (?<=falls to )(me|us)"""
)
_PHRASE = Cue(r", | ; | and | while | but | then")
_FORM = Cue(r"TEAM (over|beats|def|defeats|to beat) (the )?TEAM")
_GAME = Cue(r"('s )?(game|matchup|match|one)")
_PICK_FIELDS = frozenset({Field.WINNER, Field.CONFIDENCE, Field.SCORE, Field.LOSER})


@dataclass(eq=False)
class _Draft:
    teams: frozenset[TeamId]
    clause: Clause | None
    facts: Facts = field(default_factory=Facts)
    span: Span | None = None
    corrects: bool = False
    formal: bool = False
    """Written as a pick, not as a remark on a matchup."""

    def add(self, facts: Facts) -> None:
        own = self.facts
        own.order = list(dict.fromkeys(own.order + facts.order))
        own.winners, own.hints = own.winners + facts.winners, own.hints + facts.hints
        own.chances += facts.chances if len(own.chances) < 2 else []
        own.scores += facts.scores if len(own.scores) < 2 else []
        own.vague |= facts.vague
        own.backed = own.backed or facts.backed


@dataclass
class PicksRead:
    picks: list[Pick] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


class PickReader:
    def __init__(self, source: Source) -> None:
        self._source, self._league = source, source.league
        matchups = source.league.context.matchups
        self._rival = {one: other for pair in matchups for one, other in (pair, pair[::-1])}
        self._drafts: list[_Draft] = []
        self._read = PicksRead()
        self._open = {frozenset(q.candidates): q for q in source.open_questions("picks") if q.pending}

    def read(self) -> PicksRead:
        corrected = False
        for clause in self._source.clauses:
            corrected |= clause.corrects
            elsewhere = clause.topic not in (Topic.NONE, Topic.PICKS) or clause.is_note
            if not clause.taken and (
                not elsewhere or (clause.topic is not Topic.ASIDE and self._is_form(clause))
            ):
                for words, teams in self._segments(clause):
                    self._take(words, teams, clause, corrected)
        by_matchup: dict[frozenset[TeamId], list[_Draft]] = {}
        is_card = sum(bool(draft.facts.chances) for draft in self._drafts) > 1
        for draft in self._drafts:
            if self._is_pick(draft, is_card):
                by_matchup.setdefault(draft.teams, []).append(draft)
        for drafts in by_matchup.values():
            self._settle(drafts)
        if by_matchup or self._read.questions:
            self._read.questions += (q for teams, q in self._open.items() if teams not in by_matchup)
        return self._read

    def _is_form(self, clause: Clause) -> bool:
        """Both teams of a matchup and a percentage, which is a pick under any heading but a reason's."""
        teams = set(self._teams(clause.mooted).values()) if PERCENT in clause.mooted else set()
        return any(self._rival[team] in teams for team in teams) and (clause.corrects or not clause.is_talk)

    def _teams(self, words: Words) -> dict[Token, TeamId]:
        named = [token for token in words if token.teams and (token.key == TEAM or not token.bracketed)]
        named = [t for t in named if t.key == TEAM or not self._league.may_be_mine(t)]
        sure = {token.teams[0] for token in named if len(token.teams) == 1}
        selves = {words[found.start] for found in words.find_all(_SELF)}
        teams: dict[Token, TeamId] = {}
        for token in words:
            if token in selves and not token.bracketed:
                teams[token] = self._league.me
            elif token in named:
                fits = [
                    team for team in token.teams if len(token.teams) == 1 or self._rival.get(team) in sure
                ]
                if len(fits) == 1:
                    teams[token] = fits[0]
        return {token: team for token, team in teams.items() if team in self._rival}

    def _segments(self, clause: Clause) -> Iterator[tuple[Words, dict[Token, TeamId]]]:
        """The clause, cut wherever it turns to another matchup."""
        words = clause.uttered
        teams = self._teams(words)
        if words.has(_FORM) and self._mismatch(words, clause):
            return
        start, current, last = 0, None, 0
        for token, team in teams.items():
            place, matchup = words.place(token), {team, self._rival[team]}
            if token.bracketed and current and matchup != current:
                continue
            if current and matchup != current:
                pauses = [at.start for at in words[last:place].find_all(_PHRASE)]
                cut = last + pauses[-1] if pauses else place
                yield _part(words, start, cut, teams, current)
                start = cut
            current, last = matchup, place
        yield _part(words, start, len(words), teams, current or set())

    def _mismatch(self, words: Words, clause: Clause) -> bool:
        found = words.find(_FORM)
        assert found
        one, other = words[found.start], words[found.stop - 1]
        if any(self._rival.get(team) in other.teams for team in one.teams):
            return False
        if PERCENT in words:
            doubt = Doubt(
                f"{one.text} and {other.text} do not play each other this week. Which pick do you mean?"
            )
            self._read.questions.append(ask("picks", doubt, self._source.span(words)))
        return True

    def _take(self, words: Words, teams: dict[Token, TeamId], clause: Clause, corrected: bool) -> None:
        if not teams and not words.of(PERCENT, NUMBER) and Field.CONFIDENCE not in clause.fields:
            return
        facts = read_facts(words, teams, self._rival)
        matchup = frozenset({*facts.order, *(self._rival[team] for team in facts.order)})
        draft = self._continued(matchup, facts, clause)
        if draft is None and not matchup and len(self._open) == 1 and facts.chances and not self._drafts:
            matchup = next(iter(self._open))
        if draft is None and matchup:
            draft = _Draft(matchup, clause, corrects=corrected)
            self._drafts.append(draft)
        if draft:
            if (
                not draft.facts.order
                and len(facts.order) == 1
                and words.after(next(iter(teams)), 2).opens(_GAME)
            ):
                facts.order, facts.chances = [], [(share, None) for share, _ in facts.chances]
            draft.add(facts)
            draft.span, draft.clause = self._source.span(words, draft.span), clause
            draft.formal |= bool(
                clause.fields & _PICK_FIELDS and (draft.facts.winners or len(draft.facts.order) > 1)
            ) or (clause.opens_line and words[:8].has(_FORM))
            draft.formal |= clause.topic is Topic.PICKS and (clause.is_item or bool(facts.winners))

    def _continued(self, matchup: frozenset[TeamId], facts: Facts, clause: Clause) -> _Draft | None:
        last = self._drafts[-1] if self._drafts else None
        if last is None or last.clause is None or (matchup and matchup != last.teams) or clause.is_row:
            return None
        near = (
            last.clause.paragraph == clause.paragraph
            or bool(clause.fields & _PICK_FIELDS)
            or not last.facts.chances
        )
        complete = bool(last.facts.chances) and (last.facts.winners or len(last.facts.chances) > 1)
        if complete and matchup and (facts.chances or clause.corrects or not near):
            return None
        if last.facts.chances and not matchup and not clause.corrects:
            facts.chances = []
        elif last.facts.chances and facts.chances and clause.corrects:
            last.facts.chances = []
        if complete and not clause.fields & _PICK_FIELDS:
            facts.winners = []
        return last if near else None

    def _is_pick(self, draft: _Draft, is_card: bool) -> bool:
        facts = draft.facts
        alone = not any(clause.topic in _MOVE_TOPICS for clause in self._source.clauses)
        follows_up = draft.teams in self._open or (bool(self._league.context.picks) and alone)
        if facts.chances:
            in_topic = draft.clause is not None and draft.clause.topic is Topic.PICKS
            return (
                is_card
                or draft.formal
                or in_topic
                or follows_up
                or (alone and bool(facts.winners or len(facts.order) > 1))
            )
        decided = bool(facts.winners or facts.scores or facts.vague)
        return (decided and (draft.formal or is_card or follows_up)) or (
            bool(facts.hints) and is_card and draft.clause is not None and draft.clause.opens_line
        )

    def _settle(self, drafts: list[_Draft]) -> None:
        stated = [draft for draft in drafts if draft.facts.chances] or drafts
        results = [self._pick(draft) for draft in stated]
        final = results[-1] if stated[-1].corrects else results[0]
        said = {(r.winner, r.confidence) for r in results if isinstance(r, Pick)}
        if len(said) > 1 and not stated[-1].corrects:
            final = self._ask(stated[0], "You give two different picks for {}. Which stands?", None, None)
        if isinstance(final, Pick):
            self._read.picks.append(final)
        else:
            self._read.questions.append(final)

    def _pick(self, draft: _Draft) -> Pick | Question:
        facts = draft.facts
        earlier_winner, earlier_score = self._earlier(draft.teams)
        winner = _winner(facts) or (earlier_winner if not facts.winners else None)
        if winner is None:
            return self._ask(draft, "Who wins {}, and with what confidence from 50% to 100%?", None, None)
        score = _score(facts, winner)
        if isinstance(score, Doubt):
            return self._ask(
                draft, "Your score for {} does not fit your winner. Send that pick again.", None, None
            )
        if score is None and winner == earlier_winner and len(facts.order) < 2:
            score = earlier_score
        confidence = _confidence(facts, winner)
        if confidence is None or facts.vague or not 0.5 <= confidence <= 1:
            text = f"How sure are you that {self._league.team_name(winner)} wins {{}}? Give a figure from 50% to 100%."
            return self._ask(draft, text, winner, score)
        return Pick(winner=winner, confidence=round(confidence, 4), score=score, span=draft.span)

    def _earlier(self, teams: frozenset[TeamId]) -> tuple[TeamId | None, tuple[float, float] | None]:
        if teams in self._open:
            note: Any = self._open[teams].pending
            return note["winner"], note["score"] and (note["score"][0], note["score"][1])
        standing = next((pick for pick in self._league.context.picks if pick.winner in teams), None)
        return (standing.winner, standing.score) if standing else (None, None)

    def _ask(
        self, draft: _Draft, text: str, winner: TeamId | None, score: tuple[float, float] | None
    ) -> Question:
        teams = tuple(sorted(draft.teams))
        doubt = Doubt(text.replace("{}", " vs ".join(map(self._league.team_name, teams))), teams)
        return ask("picks", doubt, draft.span, winner=winner, score=list(score) if score else None)


_MOVE_TOPICS = (Topic.BIDS, Topic.LINEUP, Topic.TRADES)


def _part(
    words: Words, start: int, end: int, teams: dict[Token, TeamId], matchup: set[TeamId]
) -> tuple[Words, dict[Token, TeamId]]:
    part = words[start:end]
    return part, {token: teams[token] for token in part if teams.get(token) in matchup}


def _by_team(figures: list[tuple[float, TeamId | None]], order: list[TeamId]) -> dict[TeamId, float]:
    """Two figures, by the teams that they are written against, or else by the order of the teams."""
    owners = [team for _, team in figures if team]
    teams = owners if len(set(owners)) == 2 else order
    return (
        dict(zip(teams, (figure for figure, _ in figures), strict=True))
        if len(figures) == len(teams) == 2
        else {}
    )


def _winner(facts: Facts) -> TeamId | None:
    if facts.winners:
        return facts.winners[0] if len(set(facts.winners)) == 1 else None
    if facts.hints:
        return facts.hints[0]
    chances = _by_team(facts.chances, facts.order)
    if chances and abs(sum(chances.values()) - 1) < 0.02 and len(set(chances.values())) == 2:
        return max(chances, key=chances.__getitem__)
    scores = _by_team(facts.scores, [])
    if len(set(scores.values())) == 2:
        return max(scores, key=scores.__getitem__)
    if len(facts.order) == 1:
        return facts.order[0]
    return facts.backed


def _confidence(facts: Facts, winner: TeamId) -> float | None:
    shares = [share for share, _ in facts.chances]
    if len(shares) == 2 and abs(sum(shares) - 1) < 0.02:
        by_team = _by_team(facts.chances, facts.order)
        return by_team.get(winner, max(shares))
    return shares[0] if len(set(shares)) == 1 else None


def _score(facts: Facts, winner: TeamId) -> tuple[float, float] | Doubt | None:
    if len(facts.scores) != 2:
        return None
    (one, one_team), (other, other_team) = facts.scores
    if one_team and other_team:
        won, lost = (one, other) if one_team == winner else (other, one)
        return (won, lost) if won >= lost else Doubt("")
    if one < other and facts.order[:1] == [winner]:
        return Doubt("")
    return max(one, other), min(one, other)
