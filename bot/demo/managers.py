"""Scripted managers of differing skill. None is a model, and none sees points before they are scored."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from random import Random
from statistics import NormalDist, fmean

from bot.demo import habits
from parsers.feed_csv import Season
from relay.basics import Matchup, Player, PlayerId
from relay.control.choices import fill_slots
from relay.moves import Answer, Bid, Pick, Proposal, Ranked, Reading, Reason, Start, Swap
from relay.rules.eligibility import Coverage
from relay.views import TeamView, WeekView
from relay.words import Words

PITCHES = (
    "This evens out both of our rosters.",
    "A fresh start would suit each of them.",
    "I need the depth more than you do, and you get the higher ceiling.",
    None,
)


@dataclass(frozen=True)
class Script:
    """`noise` blurs its view of the projections; `form` is the weight it gives to recent points."""

    id: str
    habit: type[habits.Form]
    noise: float
    form: float = 0.0
    follows_news: bool = True
    forgets: float = 0.0
    boldness: float = 1.0

    @property
    def name(self) -> str:
        return f"{self.id.title()} Script"


SCRIPTS = (
    Script("sharp", habits.Markdown, 0.03, form=0.3),
    Script("steady", habits.Form, 0.05),
    Script("streaky", habits.Sentences, 0.1, form=0.7),
    Script("tidy", habits.Tables, 0.1, form=0.15),
    Script("bold", habits.Markdown, 0.2, boldness=2.5),
    Script("timid", habits.Form, 0.2, boldness=0.3),
    Script("chatty", habits.Sentences, 0.25, form=0.2),
    Script("sleepy", habits.Form, 0.15, forgets=0.3),
    Script("hasty", habits.Tables, 0.3, follows_news=False),
    Script("dreamy", habits.Markdown, 0.45, forgets=0.1),
    Script("wild", habits.Sentences, 0.7, follows_news=False, boldness=2),
)


QUEUE_LENGTH = 4


def draft_queue(script: Script, view: TeamView, season: Season, seed: int) -> str | None:
    """The best few by its own view of the ranks, of those who leave it able to fill a lineup."""
    league, players = view.league, view.league.words.players
    roster = [players[player] for player in league.rosters[view.id]]
    random = Random(f"{seed} {script.id} draft {len(roster)}")
    if random.random() < script.forgets:
        return None
    taken = {player for held in league.rosters.values() for player in held}
    ranks = {
        p: (rank or len(players)) * random.lognormvariate(0, script.noise) for p, rank in season.ranks.items()
    }
    coverage, picks_after = Coverage.of(league.sport), league.sport.roster_size - len(roster) - 1
    shortfall = cache(
        lambda positions: coverage.shortfall([*roster, Player(id="", name="", positions=positions)])
    )
    left = (players[player] for player in sorted(ranks, key=ranks.__getitem__) if player not in taken)
    wanted = islice((player for player in left if shortfall(player.positions) <= picks_after), QUEUE_LENGTH)
    moves = Reading(ranking=tuple(Ranked(player=player.id) for player in wanted))
    return script.habit(_told_apart(league.words), ()).write(moves) or None


def _told_apart(words: Words) -> Words:
    """Namesakes get their position and pro team, as a careful writer would give them."""
    names = Counter(player.name for player in words.players.values())
    renamed = {
        key: p.model_copy(update={"name": p.label}) for key, p in words.players.items() if names[p.name] > 1
    }
    return replace(words, players={**words.players, **renamed})


class Manager:
    """One script's mind for one round of one week."""

    def __init__(self, script: Script, view: TeamView, week: WeekView, season: Season, seed: int) -> None:
        self._script, self._view, self._week, self._league = script, view, week, view.league
        self._players, self._roster = view.league.words.players, view.league.rosters[view.id]
        self._values = _opinions(
            script, season, week.number, view, Random(f"{seed} {script.id} {week.number}")
        )
        self._ranks = season.ranks
        self._words = _told_apart(view.league.words)
        self._random = Random(f"{seed} {script.id} {week.number} {week.window_open}")

    def reply(self) -> str | None:
        """An answer to all that the team owes, or None when the script forgets to write."""
        if self._random.random() < self._script.forgets:
            return None
        return self._script.habit(self._words, self._week.matchups).write(self.moves()) or None

    def moves(self) -> Reading:
        owed = {duty.kind for duty in self._view.owes}
        bids = self._bids() if "bids" in owed else None
        lineup = self._lineup(self._roster) if "lineup" in owed else None
        return Reading(
            bids=bids,
            no_bids=bids == (),
            lineup=lineup,
            swaps=self._swaps(bids or (), lineup or ()),
            offers=self._offers() if "offer" in owed else (),
            answers=self._answers(),
            picks=tuple(map(self._pick, self._week.matchups)) if "pick" in owed else (),
            reasons=self._reasons(lineup or ()),
        )

    def _best_first(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        return sorted(players, key=lambda player: -self._values.get(player, 0))

    def _lineup(self, roster: Iterable[PlayerId]) -> tuple[Start, ...]:
        return fill_slots(self._league.sport, [self._players[player] for player in self._best_first(roster)])

    def _total(self, players: Iterable[PlayerId | None]) -> float:
        return sum(self._values.get(player, 0) for player in players if player)

    def _strength(self, roster: Iterable[PlayerId]) -> float:
        return self._total(start.player for start in self._lineup(roster))

    def _bids(self) -> tuple[Bid, ...]:
        held = {player for roster in self._league.rosters.values() for player in roster}
        starters = {start.player for start in self._lineup(self._roster)}
        # By rank, so that a star is not cut for one week without a game.
        bench = (player for player in self._roster if player not in starters)
        spare = max(bench, key=lambda player: self._ranks.get(player) or math.inf, default=None)
        kept, before = [player for player in self._roster if player != spare], self._strength(self._roster)
        free = self._best_first(player for player in self._players if player not in held)
        best_of_each = {self._players[player].positions: player for player in reversed(free)}
        gains = {player: self._strength([*kept, player]) - before for player in best_of_each.values()}
        wanted = [
            player for player in sorted(gains, key=lambda p: -gains[p]) if gains[player] > 0.01 * before
        ]
        bids: list[Bid] = []
        for player in wanted[:2]:
            amount = min(
                self._view.budget, round(150 * self._script.boldness * gains[player] / max(before, 1))
            )
            bids.append(Bid(add=player, drop=spare, amount=amount, unless_won=bids[0].add if bids else None))
        return tuple(bids)

    def _swaps(self, bids: Iterable[Bid], lineup: tuple[Start, ...]) -> tuple[Swap, ...]:
        swaps = []
        for bid in bids:
            fitting = [s.player for s in lineup if self._league.sport.takes(s.slot, self._players[bid.add])]
            if fitting and self._total([weakest := self._best_first(fitting)[-1]]) < self._total([bid.add]):
                swaps.append(Swap(start=bid.add, sit=weakest))
        return tuple(swaps)

    def _offers(self) -> tuple[Proposal, ...]:
        rival = self._random.choice([team for team in self._league.rosters if team != self._view.id])
        pairs = [
            (own, theirs)
            for own in self._roster
            for theirs in self._league.rosters[rival]
            if self._players[own].positions == self._players[theirs].positions
            and self._total([theirs]) > self._total([own]) > 0
        ]
        # The smallest gain, as the likeliest to be accepted.
        pairs.sort(key=lambda pair: self._total(pair[1:]) - self._total(pair[:1]))
        pitch = self._random.choice(PITCHES)
        return tuple(Proposal(to=rival, give=(own,), get=(theirs,), pitch=pitch) for own, theirs in pairs[:1])

    def _answers(self) -> tuple[Answer, ...]:
        return tuple(
            Answer(
                offer=offer.id,
                answer="accept"
                if self._total(offer.terms.give) > 1.05 * self._total(offer.terms.get)
                else "decline",
            )
            for offer in self._view.offers
            if offer.status == "forwarded" and offer.terms.to == self._view.id
        )

    def _pick(self, matchup: Matchup) -> Pick:
        totals = {team: self._total(self._week.lineups[team]) for team in matchup}
        winner, loser = sorted(matchup, key=lambda team: -totals[team])
        margin = (totals[winner] - totals[loser]) * self._script.boldness
        confidence = min(0.95, max(0.51, round(NormalDist(sigma=self._league.sport.sigma).cdf(margin), 2)))
        high, low = round(totals[winner]), round(totals[loser])
        return Pick(winner=winner, confidence=confidence, score=(high, low) if high > low else None)

    def _reasons(self, lineup: tuple[Start, ...]) -> tuple[Reason, ...]:
        name, starters = self._words.name, {start.player for start in lineup}
        for benched in self._best_first(player for player in self._roster if player not in starters):
            fitting = [s.player for s in lineup if self._league.sport.takes(s.slot, self._players[benched])]
            if fitting:
                return (
                    Reason(
                        text=f"{name(self._best_first(fitting)[-1])} over {name(benched)}: the safer week."
                    ),
                )
        return ()


def _opinions(
    script: Script, season: Season, week: int, view: TeamView, random: Random
) -> dict[PlayerId, float]:
    league = view.league
    scored = max((earlier.number for earlier in league.earlier if earlier.scores), default=0)
    past = [season.weeks[number] for number in range(scored - 2, scored + 1) if number in season.weeks]
    opinions = {}
    for player, line in season.weeks.get(week, {}).items():
        value = (line.expected if script.follows_news else line.projected) or 0
        recent = [old.points for lines in past if (old := lines.get(player)) and old.points]
        if recent and line.expected != 0:
            value += script.form * (fmean(recent) - value)
        opinions[player] = value * random.lognormvariate(-(script.noise**2) / 2, script.noise)
    return opinions
