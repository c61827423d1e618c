"""The files of an imported league: its snapshot, and a config with the rules that it came with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from pathlib import Path
from textwrap import wrap
from typing import Self

import yaml
from pydantic import ValidationError

from bot.config import founding
from bot.config.load import Config
from bot.config.usual_week import USUAL_WEEK
from bot.files import explain, write_new
from relay.basics import TeamId
from relay.calendar import Calendar, next_weekly
from relay.errors import CommishError
from relay.exporting import Export
from relay.settings import Rules
from relay.sports import PRESETS

USUAL_LAST_WEEK = 14
HEADER = "Written by `commish import`. config.example.yaml explains every key; `commish doctor` checks them."


@dataclass(frozen=True)
class Imported:
    """`feed` is the config's key of that name. `notes` say what the commissioner should look at."""

    snapshot: Export
    rules: Rules
    feed: Mapping[str, object] | None = None
    espn_ids: Mapping[TeamId, int] = field(default_factory=dict)
    notes: Sequence[str] = ()

    def with_control(self, wanted: str) -> Self:
        """`wanted` is a team's id or name, or its id on ESPN."""
        teams = self.snapshot.teams
        named = [
            team.id
            for team in teams
            if wanted.casefold()
            in (team.id.casefold(), team.name.casefold(), str(self.espn_ids.get(team.id, team.id)))
        ]
        if len(named) != 1:
            raise CommishError(
                f"--control {wanted!r} names no one team. Use one of {', '.join(t.id for t in teams)}."
            )
        marked = tuple(team.model_copy(update={"control": team.id == named[0]}) for team in teams)
        return replace(self, snapshot=self.snapshot.model_copy(update={"teams": marked}))

    def write(self, config: Path) -> Path:
        """Writes the config, and the snapshot beside it, whose path it returns."""
        snapshot = config.with_name(f"{config.stem}-snapshot.json")
        key = self.rules.sport.name
        keys = {"database": f"{config.stem}.db", "leagues": {key: self._entry(snapshot.name)}}
        try:
            written = Config.model_validate(keys, context={"folder": config.parent})
        except ValidationError as error:
            raise CommishError(f"This league cannot be run here:\n{explain(error, Config)}") from None
        founding.first_rules(written.leagues[key], self.snapshot)
        # A log that is there already would be replayed, and the snapshot never read.
        if isinstance(written.database, Path) and written.database.exists():
            raise CommishError(f"{written.database} exists already. Name another file with --config.")
        comments = [f"# {line}\n" for note in (HEADER, *self.notes) for line in wrap(note, 108)]
        text = yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
        league = self.snapshot.model_copy(update={"rules": None})
        write_new({config: "".join([*comments, "\n", text]), snapshot: league.to_json()})
        return snapshot

    def _entry(self, snapshot: str) -> dict[str, object]:
        rules, sport = self.rules, self.rules.sport
        entry = {
            "name": rules.name,
            "sport": sport.id,
            "platform": "web",
            "snapshot": snapshot,
            "feed": self.feed,
            "calendar": _calendar_keys(rules.calendar),
            "roster": {
                "flex": {slot: list(takes) for slot, takes in sport.flex.items()},
                "injured_reserve": sport.injured_reserve,
                "limits": sport.limits,
            },
            "scoring": sport.scoring,
            "sigma": sport.sigma,
            "rules": rules.settings.model_dump(mode="json"),
            "playoffs": rules.playoffs and rules.playoffs.model_dump(mode="json"),
            "observers": rules.observers,
            "teams": {
                team.id: {"name": team.name, "control": team.control}
                | ({"espn_id": self.espn_ids[team.id]} if self.espn_ids else {})
                for team in self.snapshot.teams
            },
        }
        return {key: value for key, value in entry.items() if value is not None}


def _calendar_keys(calendar: Calendar) -> dict[str, object]:
    def local(moment: datetime) -> str:
        return (moment.astimezone(calendar.zone) if moment.tzinfo else moment).isoformat(" ")

    return calendar.model_dump(mode="json") | {
        "overrides": {
            week: {instant: local(moment) for instant, moment in times.items()}
            for week, times in calendar.overrides.items()
        },
        "trade_deadline": calendar.trade_deadline and local(calendar.trade_deadline),
    }


def from_snapshot(snapshot: Export, now: datetime, last_week: int | None = None) -> Imported:
    """`last_week` is for a snapshot that brings no rules."""
    if snapshot.rules is None:
        rules = _usual_rules(snapshot, now, last_week or USUAL_LAST_WEEK)
        return Imported(snapshot, rules, notes=["The snapshot has no rules, so these are the usual ones."])
    rules, notes = snapshot.rules, []
    if rules.playoffs and sum(rules.playoffs.lengths) > len(rules.calendar.weeks):
        raise CommishError(
            "This league's playoffs have begun, and a snapshot holds no bracket. Copy its database instead."
        )
    late = now - rules.calendar.times(rules.calendar.weeks[0])["bids"]
    if late >= timedelta():
        weeks = (late + timedelta(hours=1)).days // 7 + 1  # the hour is for a change of the clocks
        rules = rules.model_copy(update={"calendar": _postponed(rules.calendar, timedelta(weeks=weeks))})
        notes.append(
            f"Bids for week {snapshot.week} have closed by the snapshot's calendar, so the season now starts "
            f"on {rules.calendar.starts}. Its weeks no longer fall on the days of their real games."
        )
    return Imported(snapshot, rules, notes=notes)


def _usual_rules(snapshot: Export, now: datetime, last_week: int) -> Rules:
    sport = founding.sport_of(snapshot)
    week = USUAL_WEEK[sport.id]
    keys = {
        **{str(instant): weekly for instant, weekly in week.items()},
        "timezone": "America/New_York",
        "starts": next_weekly(week["packet"], datetime.combine(now.date(), time.max)).date(),
        "first_week": snapshot.week,
        "last_week": max(snapshot.week, max(snapshot.schedule, default=last_week)),
    }
    try:
        calendar = Calendar.model_validate(keys)
    except ValidationError as error:
        raise CommishError(f"The snapshot's weeks need mending:\n{explain(error, Calendar)}") from None
    reserve = max(len(team.reserve) for team in snapshot.teams)
    return Rules(
        name=f"Model {PRESETS[sport.id].name.title()} League",
        sport=sport.model_copy(update={"injured_reserve": reserve}),
        calendar=calendar,
    )


def _postponed(calendar: Calendar, delay: timedelta) -> Calendar:
    def later(moment: datetime) -> datetime:
        return (moment.astimezone(calendar.zone) if moment.tzinfo else moment) + delay

    return calendar.model_copy(
        update={
            "starts": calendar.starts + delay,
            "overrides": {
                week: {instant: later(moment) for instant, moment in times.items()}
                for week, times in calendar.overrides.items()
            },
            "trade_deadline": calendar.trade_deadline and later(calendar.trade_deadline),
        }
    )
