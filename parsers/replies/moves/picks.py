"""The prediction card of a reply, matchup by matchup."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from parsers.replies.language.league import Doubt
from parsers.replies.language.tokens import NUMBER, PERCENT, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.pick_facts import FactReader, Facts
from parsers.replies.moves.source import Source, ask
from relay.basics import TeamId
from relay.moves import Pick, Question, Span

Score = tuple[float, float]

_SELF = Cue(
    """myself | ourselves | yours truly | (?<!give )(?<!gives )(?<!for )(?<!let )(?<!to )(me|us)
    | (my|our) (own )?(team|squad|side|guys|boys)
    | (i|we)(?= (will |should )?(win|beat|lose|fall|edge|over|squeak|sneak|prevail|take (it|this)))
    | (?<=loses to )(me|us) | (?<=falls to )(me|us)"""
)
_PAUSE = Cue(r", | ; | and | while | but | then")
_FORM = Cue(r"TEAM (over|beats|def|defeats|to beat) (the )?TEAM")
_THEIR_GAME = Cue(r"('s )?(game|matchup|match|one)")
_PUT_OFF = Cue("later | will send | leaving | unchanged | stands? | stays? | follow")
_FOR_ALL = Cue("(all|every|each) (\\w+ ){0,2}(picks?|games?|matchups?) | across the board")
_PICK_FIELDS = frozenset({Field.WINNER, Field.CONFIDENCE, Field.SCORE, Field.LOSER})
_MOVE_TOPICS = (Topic.BIDS, Topic.LINEUP, Topic.TRADES)


@dataclass(eq=False)
class _Draft:
    teams: frozenset[TeamId]
    clause: Clause
    corrects: bool
    facts: Facts = field(default_factory=Facts)
    span: Span | None = None
    formal: bool = False
    """Written as a pick, not as a remark on a matchup."""

    @property
    def is_complete(self) -> bool:
        return bool(self.facts.chances) and (self.facts.names_winner or len(self.facts.chances) > 1)


@dataclass
class PicksRead:
    picks: list[Pick] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


class PickReader:
    def __init__(self, source: Source) -> None:
        self._source, self._league = source, source.league
        matchups = source.league.context.matchups
        self._rival = {one: other for pair in matchups for one, other in (pair, pair[::-1])}
        self._open = {frozenset(q.candidates): q for q in source.open_questions("picks") if q.pending}
        self._only_picks = not any(clause.topic in _MOVE_TOPICS for clause in source.clauses)
        self._drafts: list[_Draft] = []
        self._read = PicksRead()

    def read(self) -> PicksRead:
        corrected = False
        for clause in self._source.clauses:
            corrected |= clause.corrects
            if self._may_hold_picks(clause):
                for words, teams in self._one_matchup_each(clause):
                    self._take(words, teams, clause, corrected)
        by_matchup: dict[frozenset[TeamId], list[_Draft]] = {}
        is_card = sum(bool(draft.facts.chances) for draft in self._drafts) > 1
        for draft in self._drafts:
            if self._is_pick(draft, is_card):
                by_matchup.setdefault(draft.teams, []).append(draft)
        for settled in map(self._settle, by_matchup.values()):
            if isinstance(settled, Pick):
                self._read.picks.append(settled)
            else:
                self._read.questions.append(settled)
        if by_matchup or self._read.questions:
            self._read.questions += (q for teams, q in self._open.items() if teams not in by_matchup)
        return self._read

    def _may_hold_picks(self, clause: Clause) -> bool:
        if clause.taken or clause.topic is Topic.ASIDE:
            return False
        if clause.topic in (Topic.NONE, Topic.PICKS) and not clause.is_note:
            return True
        # Both teams of a matchup and a percentage are a pick under any heading but a reason's.
        teams = set(self._teams(clause.mooted).values()) if PERCENT in clause.mooted else set()
        return any(self._rival[team] in teams for team in teams) and (clause.corrects or not clause.is_talk)

    def _teams(self, words: Words) -> dict[Token, TeamId]:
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

    def _one_matchup_each(self, clause: Clause) -> Iterator[tuple[Words, dict[Token, TeamId]]]:
        words = clause.uttered
        teams = self._teams(words)
        if self._pairs_strangers(words):
            return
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
        if not (found := words.find(_FORM)):
            return False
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
        facts = FactReader(words, teams, self._rival).read()
        if not teams and words.has(_FOR_ALL):
            for earlier in self._drafts[-len(self._rival) :]:
                earlier.facts.chances = earlier.facts.chances or (facts.chances if earlier.formal else [])
            return
        matchup = frozenset({*facts.order, *(self._rival[team] for team in facts.order)})
        if not (matchup or self._drafts) and len(self._open) == 1 and facts.chances:
            matchup = next(iter(self._open))
        if len(teams) == 1 and words.after(next(iter(teams)), 2).opens(_THEIR_GAME):
            # "The Otters game" names a matchup, and no winner.
            facts.order, facts.signs = [], []
        draft = self._continued(matchup, facts, clause)
        if draft is None and matchup:
            self._drafts.append(draft := _Draft(matchup, clause, corrected))
        if draft:
            draft.facts.add(facts)
            draft.span, draft.clause = self._source.span(words, draft.span), clause
            decided = draft.facts.names_winner or len(draft.facts.order) > 1
            draft.formal |= bool(clause.fields & _PICK_FIELDS) and decided
            draft.formal |= clause.opens_line and words[:8].has(_FORM)
            draft.formal |= clause.topic is Topic.PICKS and (clause.is_item or facts.names_winner)

    def _continued(self, matchup: frozenset[TeamId], facts: Facts, clause: Clause) -> _Draft | None:
        """The last draft, if these facts go on with it. Those that only comment on it are cleared."""
        last = self._drafts[-1] if self._drafts else None
        if last is None or (matchup and matchup != last.teams) or clause.is_row:
            return None
        labelled = bool(clause.fields & _PICK_FIELDS)
        near = last.clause.paragraph == clause.paragraph or labelled or not last.facts.chances
        if not near or (
            last.is_complete
            and matchup
            and (clause.corrects or (facts.chances and not _complements(last, facts)))
        ):
            return None
        if last.facts.chances and facts.chances and clause.corrects:
            last.facts.chances = []
        elif last.facts.chances and not matchup:
            facts.chances, facts.vague = [], False
        if last.is_complete and not labelled:
            facts.signs = []
        return last

    def _is_pick(self, draft: _Draft, is_card: bool) -> bool:
        facts = draft.facts
        follows_up = draft.teams in self._open or (bool(self._league.context.picks) and self._only_picks)
        expected = draft.formal or is_card or follows_up
        if facts.chances:
            plain = self._only_picks and (
                len(facts.order) > 1
                or any(team is None for _, team in facts.chances)
                or len(facts.signs) > 1
                or len(self._source.clauses) == 1
            )
            return (
                expected
                or draft.clause.topic is Topic.PICKS
                or (plain and bool(facts.signs or len(facts.order) > 1))
            )
        among_picks = is_card or any(other.formal and other.facts.chances for other in self._drafts[:9])
        words = draft.clause.words
        heads_line = draft.clause.opens_line and TEAM in words[:2] and not words.has(_PUT_OFF)
        hinted = among_picks and (
            (bool(facts.signs) and draft.clause.opens_line)
            or (heads_line and (len(facts.order) > 1 or "over" in words))
        )
        return hinted or (expected and bool(facts.names_winner or facts.scores or facts.vague))

    def _settle(self, drafts: list[_Draft]) -> Pick | Question:
        stated = [draft for draft in drafts if draft.facts.chances] or drafts
        if stated[-1].corrects:
            return self._pick(stated[-1])
        results = [self._pick(draft) for draft in stated]
        if len({(r.winner, r.confidence) for r in results if isinstance(r, Pick)}) > 1:
            return self._ask(stated[0], "You give two different picks for {}. Which stands?")
        return results[0]

    def _pick(self, draft: _Draft) -> Pick | Question:
        facts = draft.facts
        earlier_winner, earlier_score = self._earlier(draft.teams)
        winners = facts.winners() or ({earlier_winner} if earlier_winner else set())
        if len(winners) != 1:
            return self._ask(draft, "Who wins {}, and with what confidence from 50% to 100%?")
        winner = winners.pop()
        score = facts.score(winner) or (
            earlier_score if winner == earlier_winner and len(facts.order) < 2 else None
        )
        if score and score[0] < score[1]:
            return self._ask(draft, "Your score for {} does not fit your winner. Send that pick again.")
        if (confidence := facts.confidence(winner)) is None:
            name = self._league.team_name(winner)
            text = f"How sure are you that {name} wins {{}}? Give a figure from 50% to 100%."
            return self._ask(draft, text, winner, score)
        return Pick(winner=winner, confidence=confidence, score=score, span=draft.span)

    def _earlier(self, teams: frozenset[TeamId]) -> tuple[TeamId | None, Score | None]:
        if teams in self._open:
            note: Any = self._open[teams].pending
            return note["winner"], note["score"] and (note["score"][0], note["score"][1])
        standing = next((pick for pick in self._league.context.picks if pick.winner in teams), None)
        return (standing.winner, standing.score) if standing else (None, None)

    def _ask(
        self, draft: _Draft, text: str, winner: TeamId | None = None, score: Score | None = None
    ) -> Question:
        teams = tuple(sorted(draft.teams))
        doubt = Doubt(text.replace("{}", " vs ".join(map(self._league.team_name, teams))), teams)
        return ask("picks", doubt, draft.span, winner=winner, score=list(score) if score else None)


def _complements(draft: _Draft, facts: Facts) -> bool:
    """`Otters: 62%` and then `Herons: 38%`."""
    shares = [share for share, _ in (*draft.facts.chances, *facts.chances)]
    return len(shares) == 2 and abs(sum(shares) - 1) < 0.02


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


_A_TEAM = Cue(TEAM)
