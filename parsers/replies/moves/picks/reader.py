"""The prediction card of a reply, matchup by matchup."""

from dataclasses import dataclass, field
from typing import Any

from parsers.replies.language.tokens import NUMBER, PERCENT, TEAM, Field, Token
from parsers.replies.language.words import Cue, Words
from parsers.replies.layout.clause import Clause
from parsers.replies.layout.topics import Topic
from parsers.replies.moves.picks.audit import WHO_WINS, ask_about, is_revised, unaccounted
from parsers.replies.moves.picks.facts import Facts, Sign
from parsers.replies.moves.picks.figures import Figure, FigureReader, Points, Standing
from parsers.replies.moves.picks.passages import FORM, PassageFinder
from parsers.replies.moves.picks.signs import FactReader
from parsers.replies.moves.source import Source, ask
from relay.basics import TeamId
from relay.moves import Pick, Question, Span

Score = tuple[float, float]

_THEIR_GAME = Cue(r"('s )?(game|matchup|match|one)")
_PUT_OFF = Cue("later | will send | leaving | unchanged | stands? | stays? | follow")
_AS_SENT = Cue(
    "holding (back|off) | as (they are|it is|sent|submitted|before) | (is|are) unchanged | still stands?"
)
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_BY_PLACE = Cue(f"(the|my) ({'|'.join(_PLACES)}) (pick|one|game)")
_REVISES = Cue("should (be|read) PERCENT | (make|raise|lower|change) (the|my)")
_FOR_ALL = Cue("(all|every|each) (\\w+ ){0,2}(picks?|games?|matchups?) | across the board")
_BARE_FIGURE = Cue(r"NUMBER( \.)?")
_SCORELINE = Cue("NUMBER (-|to) NUMBER")
_TIER = Cue("at PERCENT( each)?")
_LISTED = Cue(r"TEAM( \( (against|vs|over) (\S+ ){1,4}\))?")
_PAST = Cue("last | was | were | ago | originally | previously")
_SWITCHES = Cue(r"instead | switch\w* | chang\w+ | flip\w*")
_REVERSED = Cue(r"(the reverse|other way (a?round)|backwards|reverse that)( \.)?")
_MY_PICK = Cue(r"my (\S+ )?(picks?|predictions?)")
_TWO_PICKS = "You give two different picks for {}. Which stands?"
_WHICH_SCORE = "Which score do you predict for {}? Send that pick again with its confidence and one score."
_PICK_FIELDS = frozenset({Field.WINNER, Field.CONFIDENCE, Field.SCORE, Field.LOSER})
_MOVE_TOPICS = (Topic.BIDS, Topic.LINEUP, Topic.TRADES)


@dataclass(eq=False)
class _Draft:
    teams: frozenset[TeamId]
    clause: Clause
    corrects: bool
    is_item: bool
    facts: Facts = field(default_factory=Facts)
    span: Span | None = None
    formal: bool = False
    """Written as a pick, not as a remark on a matchup."""
    tier: list[Figure] = field(default_factory=list)
    """The chance in the heading above it."""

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
        self._tier: list[Figure] = []
        self._read = PicksRead()
        self._passages = PassageFinder(source, self._rival)

    def read(self) -> PicksRead:
        corrected = False
        has_chances = any(PERCENT in clause.words for clause in self._source.clauses)
        for clause in self._source.clauses:
            corrected |= clause.corrects
            if clause.is_heading and TEAM not in clause.words:
                self._tier = []
            is_bare = not (has_chances or self._drafts or clause.fields or clause.words.holds(TEAM, NUMBER))
            if not is_bare and self._may_hold_picks(clause):
                for words, teams in self._passages.one_matchup_each(clause):
                    self._take(words, teams, clause, corrected)
            self._account_for_score(clause)
            if self._drafts and clause.corrects and clause.words.closes(_REVERSED):
                last = self._drafts[-1]
                last.facts.signs += [
                    (Sign.STATED, team) for team in last.teams if clause.line is last.clause.line
                ]
        self._read_splits()
        for draft in self._drafts:
            draft.facts.chances = draft.facts.chances or (draft.tier if draft.is_item else [])
        self._read.questions += self._passages.questions
        by_matchup: dict[frozenset[TeamId], list[_Draft]] = {}
        is_card = sum(bool(draft.facts.chances) for draft in self._drafts) > 1
        for draft in self._drafts:
            if self._is_pick(draft, is_card) or (draft.teams in by_matchup and draft.facts.scores):
                by_matchup.setdefault(draft.teams, []).append(draft)
        for drafts in by_matchup.values():
            settled = self._settle(drafts)
            if isinstance(settled, Pick) and is_revised(self._source, settled, drafts[-1].teams):
                settled = self._ask(drafts[-1], _TWO_PICKS)
            if isinstance(settled, Pick):
                self._read.picks.append(settled)
            else:
                self._read.questions.append(settled)
        settled_on = {*by_matchup, *self._open, *self._passages.strangers}
        self._read.questions += unaccounted(self._source, settled_on, self._only_picks)
        if by_matchup or self._read.questions:
            self._read.questions += (q for teams, q in self._open.items() if teams not in by_matchup)
        return self._read

    def _read_splits(self) -> None:
        """Pairs of bare figures that all add up to a hundred are chances, and no scores."""
        cards = [draft.facts for draft in self._drafts if draft.facts.scores]
        if len(cards) > 2 and all(not f.chances and sum(n for n, _ in f.scores) == 100 for f in cards):
            for facts in cards:
                facts.chances, facts.points = [(n / 100, team) for n, team in facts.scores], Points()

    def _may_hold_picks(self, clause: Clause) -> bool:
        if clause.taken or clause.topic is Topic.ASIDE:
            return False
        if clause.topic in (Topic.NONE, Topic.PICKS) and not clause.is_note:
            return True
        # Both teams of a matchup and a percentage are a pick under any heading but a reason's.
        teams = set(self._passages.teams(clause.mooted).values()) if PERCENT in clause.mooted else set()
        return any(self._rival[team] in teams for team in teams) and (clause.corrects or not clause.is_talk)

    def _take(self, words: Words, teams: dict[Token, TeamId], clause: Clause, corrected: bool) -> None:
        if not teams and not words.of(PERCENT, NUMBER) and Field.CONFIDENCE not in clause.fields:
            return
        facts = FactReader(words, teams, self._rival).read()
        if not teams and words.has(_FOR_ALL):
            for earlier in self._drafts[-len(self._rival) :]:
                earlier.facts.chances = earlier.facts.chances or (facts.chances if earlier.formal else [])
            return
        if not teams and (found := words.find(_BY_PLACE)) and facts.chances:
            place = _PLACES.index(words[found.start + 1].key)
            if place < len(self._drafts) and self._drafts[place].facts.chances and words.has(_REVISES):
                self._drafts[place].facts.chances = facts.chances
                return
        if not teams and self._share_out(facts, clause):
            return
        matchup = frozenset({*facts.order, *(self._rival[team] for team in facts.order)})
        if not (matchup or self._drafts or facts.chances) and words.is_just(_BARE_FIGURE):
            facts.chances = [(words[0].number / 100, None)] if words[0].number >= 50 else []
        if not (matchup or self._drafts) and len(self._open) == 1 and facts.chances:
            matchup = next(iter(self._open))
        if len(teams) == 1 and words.after(next(iter(teams)), 2).opens(_THEIR_GAME):
            # "The Otters game" names a matchup, and no winner.
            facts.order, facts.signs = [], []
        draft = self._continued(matchup, facts, clause)
        if draft is None and matchup:
            self._drafts.append(draft := _Draft(matchup, clause, corrected, clause.is_item))
        if draft:
            if self._tier and words.is_just(_LISTED) and not facts.signs:
                facts.signs = [(Sign.STATED, facts.order[0])] if facts.order else []
            draft.tier = self._tier if facts.names_winner else draft.tier
            draft.corrects |= corrected and not draft.facts.chances
            draft.facts.add(facts)
            draft.span, draft.clause = self._source.span(words, draft.span), clause
            decided = draft.facts.names_winner or len(draft.facts.order) > 1
            draft.formal |= bool(clause.fields & _PICK_FIELDS) and decided
            draft.formal |= self._only_picks and bool(facts.chances) and words.has(_MY_PICK)
            draft.formal |= clause.opens_line and words[:8].has(FORM)
            draft.formal |= clause.topic is Topic.PICKS and (clause.is_item or facts.names_winner)

    def _account_for_score(self, clause: Clause) -> None:
        """A scoreline in the notes to a pick that has none is its score, or else is asked about."""
        last = self._drafts[-1] if self._drafts else None
        if not last or last.facts.scores or clause.taken or clause.is_row:
            return
        words = clause.words
        if not words.has(_SCORELINE):
            return
        is_near = clause.paragraph == last.clause.paragraph or not words.count_words()
        teams = self._passages.teams(words)
        if not is_near or clause.topic is Topic.ASIDE or words.has(_PAST) or {*teams.values()} - last.teams:
            return
        if last.facts.chances and (
            clause.is_note or len(clause.uttered) < len(words) or not words.count_words()
        ):
            points = FigureReader(words, teams).points({})
            if len(points.figures) == 2:
                points.unclear |= points.standing is Standing.REMARK and not words.opens(_SCORELINE)
                last.facts.points = points

    def _share_out(self, facts: Facts, clause: Clause) -> bool:
        """Chances that serve several picks: a heading over those to come, or a list for those just made."""
        below = self._source.clauses[clause.place + 1 : clause.place + 2]
        heads = clause.is_heading or ":" in clause.words[-1:] or clause.words.is_just(_TIER)
        heads |= any(c.is_item and c.line.indent > clause.line.indent and TEAM in c.words for c in below)
        if heads and clause.opens_line and len(facts.chances) == 1 and not facts.vague:
            self._tier = facts.chances
            return True
        waiting = self._drafts[-len(facts.chances) :]
        if len(waiting) == len(facts.chances) > 1 and all(
            not draft.facts.chances and draft.clause is waiting[0].clause for draft in waiting
        ):
            for draft, chance in zip(waiting, facts.chances, strict=True):
                draft.facts.chances = [chance]
            return True
        return False

    def _continued(self, matchup: frozenset[TeamId], facts: Facts, clause: Clause) -> _Draft | None:
        """The last draft, if these facts go on with it. Those that only comment on it are cleared."""
        last = self._drafts[-1] if self._drafts else None
        if last is None or (matchup and matchup != last.teams):
            return None
        if not matchup and clause.opens_line and clause.words[0].key == TEAM:
            # A name that fits two teams begins another pick.
            return None
        if clause.is_row:
            # A table may give each team a row of its own.
            is_rival = len(facts.order) == len(last.facts.order) == 1 and facts.order != last.facts.order
            return last if is_rival and last.clause.is_row else None
        labelled = bool(clause.fields & _PICK_FIELDS)
        near = last.clause.paragraph == clause.paragraph or labelled
        near |= not last.facts.chances and (not matchup or last.clause.section == clause.section)
        if not near or (
            last.is_complete
            and matchup
            and (clause.corrects or (facts.chances and not _complements(last, facts)))
        ):
            return None
        if clause.corrects and len(facts.scores) == 2:
            last.facts.points = Points()
        if last.facts.chances and facts.chances and (clause.corrects or _outranks(clause, last)):
            last.facts.chances = []
        elif last.facts.chances and not matchup:
            facts.chances, facts.vague = [], False
        if last.facts.chances and not (last.is_complete or facts.chances or labelled or clause.corrects):
            # A remark may bear out a winner who was only hinted at, and cannot quietly replace him.
            hinted = last.facts.winners()
            if len(hinted) == 1 and any(
                sign > Sign.HINT and team not in hinted for sign, team in facts.signs
            ):
                facts.signs += [(max(sign for sign, _ in facts.signs), hinted.pop())]
        if last.is_complete and not labelled:
            # A remark cannot change the winner, but a plain word for the other team puts it in doubt.
            switches = clause.words.has(_SWITCHES) or clause.words.has(_MY_PICK)
            facts.signs = [
                (Sign.STATED, team) for sign, team in facts.signs if sign is Sign.STATED or switches
            ]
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
        if draft.clause.words.has(_AS_SENT):
            return False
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
        last = stated[-1]
        for later in drafts[drafts.index(last) + 1 :]:
            winners = later.facts.winners()
            is_firm = later.clause.corrects or any(sign is Sign.STATED for sign, _ in later.facts.signs)
            if is_firm and len(winners) == 1 and winners.isdisjoint(last.facts.winners() or winners):
                return self._ask(later, _TWO_PICKS)
            if later.facts.points.standing > Standing.REMARK:
                if later.clause.corrects:
                    last.facts.points = Points()
                last.facts.points.add(later.facts.points)
        if last.corrects:
            # A correction of the chance alone keeps the score.
            if (
                not (last.facts.scores or "over" in last.clause.words)
                and last.facts.winners() == stated[0].facts.winners()
            ):
                last.facts.points = stated[0].facts.points
            return self._pick(last)
        results = [self._pick(draft) for draft in stated]
        if len({(r.winner, r.confidence) for r in results if isinstance(r, Pick)}) > 1:
            return self._ask(stated[0], _TWO_PICKS)
        picks = [result for result in results if isinstance(result, Pick)]
        if len({pick.score for pick in picks if pick.score}) > 1:
            return self._ask(stated[0], _WHICH_SCORE, picks[0].winner)
        scored = next((pick for pick in picks if pick.score), results[0])
        return scored if isinstance(results[0], Pick) else results[0]

    def _pick(self, draft: _Draft) -> Pick | Question:
        facts = draft.facts
        earlier_winner, earlier_score = self._earlier(draft.teams)
        keeps = earlier_winner and (facts.order[:1] in ([], [earlier_winner]) or len(facts.order) > 1)
        winners = facts.winners() or ({earlier_winner} if earlier_winner and keeps else set())
        if len(winners) != 1:
            return self._ask(draft, WHO_WINS)
        winner = winners.pop()
        score = facts.score(winner) or (
            earlier_score if winner == earlier_winner and len(facts.order) < 2 else None
        )
        if facts.points.unclear:
            return self._ask(draft, _WHICH_SCORE, winner)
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
        doubt = ask_about(self._source, draft.teams, text)
        return ask("picks", doubt, draft.span, winner=winner, score=list(score) if score else None)


def _outranks(clause: Clause, draft: _Draft) -> bool:
    """A figure labelled as the confidence replaces one that came up in the reasoning before any winner."""
    return (
        Field.CONFIDENCE in clause.fields and not draft.facts.names_winner and len(draft.facts.chances) == 1
    )


def _complements(draft: _Draft, facts: Facts) -> bool:
    """`Otters: 62%` and then `Herons: 38%`."""
    shares = [share for share, _ in (*draft.facts.chances, *facts.chances)]
    return len(shares) == 2 and abs(sum(shares) - 1) < 0.02
