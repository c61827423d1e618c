"""Letters of draft day."""

from relay import events
from relay.basics import TeamId
from relay.channels import LEAGUE
from relay.letters.letter import Letter
from relay.letters.post.registry import Letters, on, to_all
from relay.letters.team import drafting
from relay.state import State
from relay.turn import Turn
from relay.viewing import team_view


def _picks(state: State, after: int) -> list[tuple[int, TeamId, str]]:
    return [(made.pick, made.team, made.player) for made in state.draft.picks[after:]]


@on(events.TeamOnClock)
def _on_the_clock(turn: Turn, event: events.TeamOnClock) -> Letters:
    view = team_view(turn.state, event.team)
    yield drafting.on_the_clock(view, event.pick, event.deadline, _picks(turn.state, event.since))


@on(events.PlayerDrafted)
def _drafted(turn: Turn, event: events.PlayerDrafted) -> Letters:
    state = turn.state
    if event.how == "clock":
        yield drafting.out_of_time(team_view(state, event.team), event.pick, event.player)
    number, rest = divmod(event.pick, len(state.teams))
    if rest == 0 and event.how != "rank":
        lines = drafting.picks_made(state.words, _picks(state, event.pick - len(state.teams)))
        yield Letter(LEAGUE, "draft", f"Draft, round {number}", "\n".join(lines))


@on(events.PickUndone)
def _undone(turn: Turn, event: events.PickUndone) -> Letters:
    body = (
        f"The commissioner has undone pick {event.pick} and all after it. Those players can be drafted again."
    )
    yield from to_all(turn.state, "Draft: picks undone", body)
