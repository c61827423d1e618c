"""A played rehearsal as the JSON object that `commish rehearse --json` prints."""

from collections.abc import Iterable
from typing import Any

from bot.chat.builtin import Line
from relay.channels import LEAGUE, QUEUE, team_channel
from relay.state import State
from relay.summary import summary

SHOWN = ("rosters", "budgets", "lineups", "picks", "offers", "scores")


def outcome(state: State, lines: Iterable[Line]) -> dict[str, Any]:
    names = {LEAGUE: "league", **{team_channel(team): team for team in state.teams}, QUEUE: "commissioner"}
    channels: dict[str, list[dict[str, str]]] = {name: [] for name in names.values()}
    for line in lines:
        if line.author is None:
            at = line.at.astimezone(state.rules.calendar.zone).isoformat()
            channels[names[line.channel]].append({"at": at, "text": line.text})
    whole = summary(state)
    return {**{key: whole[key] for key in SHOWN}, "channels": channels}
