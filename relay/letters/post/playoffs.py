"""Letters of the playoffs."""

from relay import events
from relay.basics import TeamId
from relay.channels import LEAGUE
from relay.letters.letter import Letter
from relay.letters.post.registry import Letters, on, to_all
from relay.letters.team import public
from relay.state import State
from relay.turn import Turn
from relay.viewing import league_view, week_view
from relay.words import paragraphs, points, section


def _totals(state: State, totals: dict[TeamId, float]) -> str:
    # Opponents are neighbours.
    sides = [f"{state.teams[team].name} {points(total)}" for team, total in totals.items()]
    return "\n".join(f"- {one}, {other}" for one, other in zip(sides[::2], sides[1::2], strict=True))


@on(events.RoundDrawn)
def _round_drawn(turn: Turn, event: events.RoundDrawn) -> Letters:
    state = turn.state
    pairs = [list(filter(None, pair)) for pair in zip(event.entrants[::2], event.entrants[1::2], strict=True)]
    draw = (f"- {state.words.versus(pair)}{'' if len(pair) > 1 else ' has a bye'}" for pair in pairs)
    last = section("The last round", [_totals(state, event.totals)]) if event.totals else None
    body = paragraphs(last, section("The draw", draw), public.seeds(league_view(state)))
    yield Letter(LEAGUE, "notice", f"Playoffs, round {event.round + 1}", body)


@on(events.MatchupsSet)
def _matchups_set(turn: Turn, event: events.MatchupsSet) -> Letters:
    state = turn.state
    body = public.matchups(league_view(state), week_view(state.weeks[event.week]))
    yield from to_all(state, f"The matchups of week {event.week} are drawn", body)


@on(events.ChampionCrowned)
def _champion(turn: Turn, event: events.ChampionCrowned) -> Letters:
    title = f"{turn.state.teams[event.team].name} is the champion"
    yield from to_all(turn.state, title, section("The final", [_totals(turn.state, event.totals)]))
