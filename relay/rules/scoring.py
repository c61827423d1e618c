"""Scoring a week from the feed's points, and noticing when the feed changes its mind."""

import math

from relay.basics import TeamId
from relay.events import FeedRead, ScoresRechecked, WeekProvisional, WeekScored
from relay.facts import Correction
from relay.rules import corrections, drift
from relay.state import Week
from relay.turn import Events, Turn


def totals(turn: Turn, week: Week, read: FeedRead) -> dict[TeamId, float] | None:
    """None while the week's points are not in."""
    figures, by_site = turn.shelf.figures(read.figures), turn.state.rules.site_scores
    if not (read.site_scores if by_site else figures.has_points):
        return None
    summed = {
        team: round(math.fsum(figures.of(player).points or 0 for player in lineup if player), 2)
        for team, lineup in week.lineups.items()
    }
    return summed | read.site_scores if by_site else summed


def score(turn: Turn, week: Week, points_are_new: bool) -> Events:
    """Score the week if it can be; otherwise leave it provisional, and say so once."""
    if "final" not in week.passed or week.scored_at:
        return
    reads = turn.state.feed_history(week.number, "points").reads
    playing = {team for matchup in week.matchups for team in matchup}
    if reads and week.published_at and points_are_new and (scores := totals(turn, week, reads[-1])):
        figures = turn.shelf.figures(reads[-1].figures)
        blank = {
            team: tuple(player for player in lineup if player and figures.of(player).points is None)
            for team, lineup in week.lineups.items()
            if not turn.state.rules.site_scores
        }
        yield WeekScored(
            week=week.number,
            scores=scores,
            figures=reads[-1].figures,
            without_points={team: players for team, players in blank.items() if players},
        )
        yield from drift.check_scores(turn.state, week, reads[-1].site_scores)
    elif playing and week.corrected >= playing:
        yield WeekScored(week=week.number, scores=dict(week.scores), figures=None)
    elif not week.provisional:
        yield WeekProvisional(week=week.number, why=_why_not_scored(turn, week))


def _why_not_scored(turn: Turn, week: Week) -> str:
    if week.published_at is None:
        return "Its lineups wait for a waiver run. Decide that card and the week is scored."
    if turn.state.rules.has_feed:
        return "The feed has no points for it yet, and will be asked again."
    return "The league has no feed. Enter the scores with `correct`."


def recheck(turn: Turn, week: Week) -> Events:
    """A later read of a scored week raises a `correction` card if the feed has changed a score."""
    read = turn.state.feed_history(week.number, "points").reads[-1]
    yield from drift.check_scores(turn.state, week, read.site_scores)
    scores = totals(turn, week, read)
    if not scores or scores == week.feed_scores:
        return
    moved = {team for team, total in scores.items() if total != week.feed_scores.get(team)}
    yield from corrections.withdraw_feed_cards(turn.state, week)
    yield ScoresRechecked(week=week.number, scores=scores, figures=read.figures)
    # A score that the commissioner has set is left alone, unless the feed has just changed that one.
    changed = {
        team: total
        for team, total in scores.items()
        if total != week.scores.get(team) and (team in moved or team not in week.corrected)
    }
    if changed:
        correction = Correction(week=week.number, scores=changed, reason="the feed changed its points")
        yield from corrections.propose(turn.state, correction, about=corrections.from_feed(week))
