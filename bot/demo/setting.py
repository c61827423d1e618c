"""The demo's folder: its feed and its config."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

import yaml
from tzlocal import get_localzone_name

from bot.config.load import Config, load_config
from bot.config.usual_week import USUAL_WEEK
from bot.demo.made_up import write_season
from bot.demo.managers import SCRIPTS
from bot.feeds.csv_folder import CsvFeed
from parsers.feed_csv import Season
from relay.calendar import INSTANTS
from relay.errors import CommishError
from relay.sports import PRESETS
from storage.database import Database

LEAGUE = "demo"
HEADER = "# Written by `commish demo`, and replaced by the next. Its managers are scripts, not models.\n"
MADE_UP_WEEKS = 14
# The first packet's day in the 2025 seasons.
OPENING_DAYS = {"nfl": date(2025, 9, 2), "nhl": date(2025, 10, 4), "nba": date(2025, 10, 18)}
# A live week's instants, in minutes from now: soon enough to see each one pass.
LIVE_MINUTES = (-30, 20, 40, 60, 80)
WEEKS_BEFORE_LIVE = 2


@dataclass(frozen=True)
class Setting:
    config: Config
    season: Season
    seed: int
    weeks: list[int]  # those that the scripts play, the live one included


def prepare(
    out: Path,
    sport: str | None,
    data: Path | None,
    weeks: int | None,
    seed: int,
    live_at: datetime | None = None,
) -> Setting:
    if sport is not None and (sport := sport.lower()) not in PRESETS:
        raise CommishError(f"--sport {sport!r} is not a sport. Use one of {', '.join(PRESETS)}.")
    season = CsvFeed(data).season() if data else None
    sport = _sport_of(season, sport) if season else sport or "nfl"
    if season and not _playable(season):
        raise CommishError(f"{data} has no week with games. Add rows to its weeks.csv.")
    if season and weeks and weeks > len(_playable(season)):
        raise CommishError(
            f"{data} has {len(_playable(season))} weeks with games. Ask for no more than that."
        )
    _clear(out)
    if season is None:
        write_season(out / "feed", sport, max(weeks or 0, MADE_UP_WEEKS), seed)
        season = CsvFeed(out / "feed").season()

    playable = _playable(season)
    played = playable[: weeks or (WEEKS_BEFORE_LIVE + 1 if live_at else None)]
    last = playable[-1] if live_at else played[-1]
    calendar: dict[str, Any] = {
        **(_around(live_at, played[-1] - played[0]) if live_at else _as_in_2025(sport, played[0])),
        "first_week": played[0],
        "last_week": last,
        "breaks": [week for week in range(played[0], last) if week not in playable],
    }
    teams: list[tuple[str, object]] = [(script.id, {"name": script.name}) for script in SCRIPTS]
    teams.append(("control", {"name": "Control", "control": True}))
    Random(f"draft order {seed}").shuffle(teams)
    league = {
        "name": f"Demo {PRESETS[sport].name} league",
        "sport": sport,
        "platform": "web",
        "feed": {"csv": str(data.resolve()) if data else "feed"},
        "calendar": calendar,
        "draft": {"starts": f"{calendar['starts'] - timedelta(days=2)} 12:00", "pick_minutes": 10},
        "playoffs": _playoffs(len(playable if live_at else played)),
        "teams": dict(teams),
    }
    seats = {script.id: {"script": True} for script in SCRIPTS}
    whole = {"database": "commish.db", "seats": seats, "leagues": {LEAGUE: league}}
    text = yaml.safe_dump(whole, sort_keys=False)
    (out / "config.yaml").write_text(HEADER + text, encoding="utf-8")
    return Setting(load_config(out / "config.yaml"), season, seed, played)


def _playable(season: Season) -> list[int]:
    return [
        week
        for week, lines in sorted(season.weeks.items())
        if any(line.games != 0 for line in lines.values())
    ]


def _playoffs(weeks: int) -> dict[str, object] | None:
    for fewest_weeks, teams, round_weeks in ((20, 6, [1, 2, 2]), (10, 6, [1]), (5, 4, [1]), (2, 2, [1])):
        if weeks >= fewest_weeks:
            return {"teams": teams, "round_weeks": round_weeks}
    return None


def _sport_of(season: Season, asked: str | None) -> str:
    positions = {position for player in season.players for position in player.positions}
    found = max(PRESETS, key=lambda sport: len(positions & set(PRESETS[sport].positions)))
    if asked not in (None, found):
        raise CommishError(f"The data's positions are those of {found}, not {asked}. Use --sport {found}.")
    return found


def _as_in_2025(sport: str, first_week: int) -> Mapping[str, object]:
    starts = OPENING_DAYS[sport] + timedelta(weeks=first_week - 1)
    return {
        "timezone": "America/New_York",
        "starts": starts,
        **{str(k): v for k, v in USUAL_WEEK[sport].items()},
    }


def _around(now: datetime, weeks_gone: int) -> Mapping[str, object]:
    moments = [(now + timedelta(minutes=minutes)).astimezone() for minutes in LIVE_MINUTES]
    week = {str(instant): f"{moment:%a %H:%M}" for instant, moment in zip(INSTANTS, moments, strict=True)}
    return {
        "timezone": get_localzone_name() or "UTC",
        "starts": moments[0].date() - timedelta(weeks=weeks_gone),
        **week,
    }


def _clear(out: Path) -> None:
    """Makes room, but removes nothing that a demo did not write."""
    config, database = out / "config.yaml", out / "commish.db"
    try:
        out.mkdir(parents=True, exist_ok=True)
        is_demo = config.is_file() and config.read_bytes().startswith(HEADER.encode())
    except OSError as error:
        raise CommishError(f"--out {out} cannot be used: {error.strerror}. Name another folder.") from None
    if not is_demo and any(path.exists() for path in (config, database, out / "feed", out / "replies")):
        raise CommishError(f"{out} holds a league that is not a demo's. Name another folder with --out.")
    if database.exists():
        Database.open(database, exclusive=True).close()  # Refuses while a live demo runs on it.
    for path in (*out.glob("commish.db*"), *out.glob("replies/*.txt")):
        path.unlink()
    config.write_text(HEADER, encoding="utf-8")
