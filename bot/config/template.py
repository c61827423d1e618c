"""A new, commented config."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from importlib.resources import files
from string import Template

import yaml

from bot.config.usual_week import USUAL_WEEK
from relay.calendar import next_weekly
from relay.sports import PRESETS

MODELS = (
    "ChatGPT",
    "Claude",
    "Gemini",
    "Grok",
    "DeepSeek",
    "Mistral",
    "Kimi",
    "Qwen",
    "Meta AI",
    "Perplexity",
    "Copilot",
)
USUAL_TEAMS = {**{name.lower().replace(" ", "-"): name for name in MODELS}, "control": "Control"}

_FIRST_TEAM = """\
      {key}:
        name: {name}
        aliases: []               # other names that replies may use for it
        control: {control}
        seat: null                # ties one model's teams across leagues; by default the team's key
        chat_url: null            # the model's chat, linked from the desk
        operators: []             # Discord or Telegram user ids of those who paste for it
        bots: []                  # ids of bots that may write for it
        model: null               # to play by API: {{name: lab/model, provider: slug}}"""


@dataclass(frozen=True)
class Blanks:
    today: date
    sport: str = "nfl"
    platform: str = "web"
    feed: str | None = "feed"
    snapshot: str | None = None
    first_week: int = 1
    last_week: int = 14
    teams: Mapping[str, str] = field(default_factory=lambda: USUAL_TEAMS)
    control: str | None = "control"


def render(blanks: Blanks) -> str:
    week, name = USUAL_WEEK[blanks.sport], PRESETS[blanks.sport].name
    in_chat = blanks.platform != "web"
    return (
        Template(files(__package__).joinpath("template.yaml").read_text("utf-8"))
        .substitute(
            {str(instant): weekly for instant, weekly in week.items()},
            id=name,
            name=f"Model {name.title()} League",
            sport=blanks.sport,
            platform=blanks.platform.ljust(18),
            snapshot=_quoted(blanks.snapshot) if blanks.snapshot else "null",
            feed=f"\n      csv: {_quoted(blanks.feed):<22} # a folder with players.csv and weeks.csv"
            if blanks.feed
            else "null",
            starts=next_weekly(week["packet"], datetime.combine(blanks.today, time.max)).date(),
            first_week=blanks.first_week,
            last_week=blanks.last_week,
            commissioners="[]             # "
            + ("FILL IN: your user id" if in_chat else "Discord or Telegram user ids"),
            server="null                # "
            + ("FILL IN: " if blanks.platform == "discord" else "")
            + "the server's id",
            teams="\n".join(_team(index, key, blanks) for index, key in enumerate(blanks.teams)),
        )
        .replace(" \n", "\n")
    )


def _team(index: int, key: str, blanks: Blanks) -> str:
    name, is_control = _quoted(blanks.teams[key]), key == blanks.control
    if index == 0:
        return _FIRST_TEAM.format(key=_quoted(key), name=name, control=json.dumps(is_control))
    return f"      {_quoted(key)}: {{name: {name}, {'control: true' if is_control else 'operators: []'}}}"


def _quoted(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w ./-]*", text) and yaml.safe_load(text) == text
    return text if is_plain else json.dumps(text, ensure_ascii=False)
