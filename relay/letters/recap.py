"""The short recap of a scored week, for the league channel and its observers. Public facts only."""

from relay.channels import LEAGUE
from relay.letters.letter import Letter
from relay.letters.team import public
from relay.views import LeagueView, WeekView
from relay.words import listed, paragraphs, points


def recap(league: LeagueView, week: WeekView) -> Letter:
    words, scores = league.words, week.scores
    best = max(scores.values(), default=0)
    lines = [f"Top score: {listed(words.teams[t] for t in scores if scores[t] == best)}, {points(best)}."]
    if league.control and league.control in scores:
        ahead = sum(score > scores[league.control] for score in scores.values())
        lines.append(
            f"{ahead} of {len(scores) - 1} teams outscored the control, {words.teams[league.control]}."
        )
    body = paragraphs(public.results(words, week), " ".join(lines), public.standings(league))
    return Letter(LEAGUE, "recap", f"{league.name}: week {week.number} is final", body)
