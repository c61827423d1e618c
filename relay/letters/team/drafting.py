"""What a team reads on draft day."""

from collections.abc import Sequence
from datetime import datetime

from relay.basics import PlayerId, TeamId
from relay.channels import team_channel
from relay.letters.letter import Letter
from relay.letters.team import forms, public
from relay.views import TeamView
from relay.words import Words, counted, paragraphs, section


def picks_made(words: Words, picks: Sequence[tuple[int, TeamId, PlayerId]]) -> list[str]:
    return [f"- Pick {number}, {words.teams[team]}: {words.label(player)}" for number, team, player in picks]


def on_the_clock(
    view: TeamView, pick: int, deadline: datetime, since: Sequence[tuple[int, TeamId, PlayerId]]
) -> Letter:
    league = view.league
    left = league.sport.roster_size - len(league.rosters[view.id])
    due = f"Pick {pick} is yours, until {league.words.time(deadline)}. You have {counted(left, 'pick')} left."
    body = paragraphs(
        section("Picks since your last turn", picks_made(league.words, since)),
        f"Your roster is {public.roster(league, view.id)}" if league.rosters[view.id] else None,
        due,
    )
    return Letter(
        team_channel(view.id),
        "draft",
        f"Draft: pick {pick}",
        body,
        forms.owed(view),
        summary=due,
        relayed=True,
    )


def out_of_time(view: TeamView, pick: int, player: PlayerId) -> Letter:
    body = (
        f"Time ran out on pick {pick}, so the league's rule picked {view.league.words.label(player)} for you."
    )
    return Letter(team_channel(view.id), "draft", f"Draft: pick {pick} was made for you", body)
