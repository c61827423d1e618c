"""The playoffs: a fixed bracket with byes for the top seeds, rounds of one week or more, and a champion."""

import math
from collections.abc import Sequence

from relay import standings
from relay.basics import Matchup
from relay.events import ChampionCrowned, MatchupsSet, RoundDrawn
from relay.state import State
from relay.turn import Events


def round_of(state: State, week: int) -> int | None:
    return next((number for number, weeks in enumerate(state.rules.playoff_rounds) if week in weeks), None)


def matchups(state: State, number: int) -> tuple[Matchup, ...]:
    """Empty until the round is drawn, which with overlapping weeks is after its packet."""
    entrants = state.bracket[number].entrants if number in state.bracket else ()
    return tuple(
        (one, other) for one, other in zip(entrants[::2], entrants[1::2], strict=True) if one and other
    )


def keep_current(state: State) -> Events:
    """Draw each round once it is known. A corrected score redraws it until its lineups are published."""
    rounds = state.rules.playoff_rounds
    for number, weeks in enumerate(rounds):
        first = state.weeks.get(weeks[0])
        if not (number in state.bracket and first and first.published_at):
            drawn = _seeded(state, weeks[0]) if number == 0 else _after(state, number - 1)
            if drawn is None:
                return
            if number not in state.bracket or drawn.entrants != state.bracket[number].entrants:
                yield drawn
        for week in (state.weeks[week] for week in weeks if week in state.weeks):
            if week.playoff_round == number and week.matchups != matchups(state, number):
                yield MatchupsSet(week=week.number, matchups=matchups(state, number))
    last = _after(state, len(rounds) - 1) if rounds else None
    if last and (winner := last.entrants[0]) and winner != state.champion:
        yield ChampionCrowned(team=winner, totals=last.totals)


def _seeded(state: State, first_week: int) -> RoundDrawn | None:
    assert state.rules.playoffs
    regular = [week for week in state.season_weeks if week < first_week]
    if state.drafting or not _are_scored(state, regular):
        return None
    seeds = standings.table(state)[: state.rules.playoffs.teams]
    places = [0]
    while len(places) < len(seeds):
        # Each seed meets the one that makes their places add up alike, so the best two meet last.
        places = [place for seed in places for place in (seed, 2 * len(places) - 1 - seed)]
    return RoundDrawn(
        round=0, seeds=seeds, entrants=tuple(seeds[p] if p < len(seeds) else None for p in places)
    )


def _after(state: State, number: int) -> RoundDrawn | None:
    """The winners of a round, by total points. A tie goes to the better seed."""
    weeks, played = state.rules.playoff_rounds[number], state.bracket[number]
    if not _are_scored(state, weeks):
        return None
    totals = {
        team: round(math.fsum(state.weeks[week].scores.get(team, 0) for week in weeks), 2)
        for matchup in matchups(state, number)
        for team in matchup
    }
    winners = tuple(
        max(filter(None, pair), key=lambda team: (totals.get(team, 0), -played.seeds.index(team)))
        for pair in zip(played.entrants[::2], played.entrants[1::2], strict=True)
    )
    return RoundDrawn(round=number + 1, seeds=played.seeds, entrants=winners, totals=totals)


def _are_scored(state: State, weeks: Sequence[int]) -> bool:
    return all(week in state.weeks and state.weeks[week].scored_at for week in weeks)
