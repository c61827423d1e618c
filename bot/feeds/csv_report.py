"""What was read from a CSV feed, in words, so that a misread file shows before a league depends on it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from parsers.feed_csv import Season
from relay.figures import Figures
from relay.words import counted

_WEEK = "{:>4}  {:>5}  {:>16}  {:>16}  {:>5}  {:>6}  {:>5}  {}"
_PLAYER = "{:<12}  {:<40}  {:>6}  {:>9}  {:>7}  {:>6}  {:>5}  {}"


def overview(season: Season) -> Iterator[str]:
    positions = Counter(position for player in season.players for position in player.positions)
    ranked = sum(rank is not None for rank in season.ranks.values())
    yield f"{counted(len(season.players), 'player')}, {ranked} with a rank."
    yield f"Positions: {', '.join(f'{name} {count}' for name, count in sorted(positions.items()))}."
    yield ""
    yield _WEEK.format(
        "week", "rows", "projected (sum)", "points (sum)", "owned", "status", "games", "first game"
    )
    for week in sorted(season.weeks):
        yield _week_row(season, week)
    yield from (f"Note: {note}" for note in _notes(season))


def week_in_full(season: Season, figures: Figures) -> Iterator[str]:
    yield _PLAYER.format("id", "player", "rank", "projected", "points", "owned", "games", "status")
    for player in sorted(season.players, key=lambda player: figures.seniority(player.id)):
        line = figures.of(player.id)
        numbers = (line.rank, line.projected, line.points, line.owned, line.games)
        shown = ("" if number is None else f"{number:g}" for number in numbers)
        yield _PLAYER.format(player.id, player.label, *shown, line.status or "").rstrip()
    for club, start in sorted(figures.kickoffs.items()):
        yield f"{club} first plays " + (f"{start:%a %Y-%m-%d %H:%M} UTC." if start else "at an unknown time.")


def _week_row(season: Season, week: int) -> str:
    lines, games = season.weeks[week].values(), season.games.get(week, [])
    first = min((game.start for game in games if game.start), default=None)
    return _WEEK.format(
        week,
        len(lines),
        _count_and_sum(line.projected for line in lines),
        _count_and_sum(line.points for line in lines),
        sum(line.owned is not None for line in lines),
        sum(line.status is not None for line in lines),
        len(games),
        f"{first:%a %Y-%m-%d %H:%M} UTC" if first else "",
    ).rstrip()


def _count_and_sum(values: Iterable[float | None]) -> str:
    known = [value for value in values if value is not None]
    return f"{len(known)} ({sum(known):.1f})"


def _notes(season: Season) -> Iterator[str]:
    if not season.weeks:
        yield "weeks.csv has no rows, so no week can be played yet."
    if not season.games:
        yield "No schedule.csv lists games, so `lock: game` locks everyone at `lineups`."
    elif strangers := {player.pro_team for player in season.players} - season.scheduled_clubs - {""}:
        yield f"schedule.csv never names {', '.join(sorted(strangers))}. Spell clubs alike in both files."
    if untimed := sum(game.start is None for games in season.games.values() for game in games):
        yield f"`start_utc` is empty for {counted(untimed, 'game')}. Those clubs lock at `lineups` that week."
    for figures in map(season.figures, sorted(season.weeks)):
        if figures.has_points and (clubs := season.awaited(figures)):
            yield f"Week {figures.week} stays provisional until {', '.join(clubs)} have points."
