"""What a read of the feed brings about, or its failure."""

from relay import commands, events
from relay.errors import RefusedError
from relay.rules import alerts, drift, scoring
from relay.turn import Events, Turn

NO_OWNERSHIP = "feed has no ownership"


def record(turn: Turn, command: commands.RecordFeed) -> Events:
    state, figures = turn.state, command.figures
    if changed := tuple(player for player in command.players if state.players.get(player.id) != player):
        yield events.PlayersUpdated(players=changed)
    yield events.FeedRead(
        week=figures.week,
        purpose=command.purpose,
        fetched_at=command.fetched_at,
        figures=turn.shelf.put(
            (figures if command.purpose == "points" else figures.without_points()).to_bytes()
        ),
        sources={name: turn.shelf.put(raw) for name, raw in command.sources.items()},
        kickoffs=figures.kickoffs,
        gameless=figures.is_gameless,
        site_scores=command.site.scores if command.site else {},
    )
    yield from alerts.clear(turn.state, "feed")
    if state.control and figures.has_projections and not figures.has_ownership:
        text = "The feed has no ownership figures, so the control uses rank in their place."
        yield from alerts.raise_once(turn.state, text, NO_OWNERSHIP)
    elif figures.has_ownership:
        yield from alerts.clear(turn.state, NO_OWNERSHIP)
    week = state.weeks.get(figures.week) if command.purpose == "points" else None
    if week:
        yield from scoring.recheck(turn, week) if week.scored_at else scoring.score(turn, week, True)
    if command.site:
        yield from drift.check(state, command.site)


def ask(turn: Turn, command: commands.AskFeed) -> Events:
    if not turn.state.rules.has_feed:
        raise RefusedError("This league has no feed. Give it one under `feed` in the config.")
    yield events.FeedReadAsked(by=command.by)


def record_failure(turn: Turn, command: commands.RecordFeedFailure) -> Events:
    yield events.FeedFailed(week=command.week, purpose=command.purpose, why=command.why)
    text = f"The feed could not be read for week {command.week}, so the last snapshot stands. {command.why}"
    yield from alerts.raise_once(turn.state, text, "feed")
