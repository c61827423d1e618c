"""A seat's turn: the prompt that it is sent, and the record of how the call went."""

import json
from dataclasses import dataclass

from relay import commands, events
from relay.basics import TeamId
from relay.errors import RefusedError
from relay.letters.paste import next_paste
from relay.seats import policy
from relay.seats.events import SeatAnswered, SeatAsked, SeatFailed, SeatWoken, Usage
from relay.turn import Events, Turn


@dataclass(frozen=True)
class AskSeat(commands.Command):
    team: TeamId


@dataclass(frozen=True)
class RecordAnswer(commands.Command):
    team: TeamId
    text: str
    usage: Usage
    thinking_cut: int = 0


@dataclass(frozen=True)
class RecordFailure(commands.Command):
    """`text` is an answer that was refused, such as one that was cut off."""

    team: TeamId
    why: str
    usage: Usage
    lasting: bool
    text: str = ""


@dataclass(frozen=True)
class WakeSeat(commands.HandCommand):
    team: TeamId


def ask(turn: Turn, command: AskSeat) -> Events:
    state, team = turn.state, turn.state.teams[command.team]
    seat = state.seats[team.id]
    if seat.asked or not policy.wants_turn(state, team.id):
        return
    retry = not seat.woken and not policy.has_news(state, team.id)
    if paste := next_paste(state, turn.shelf, team.id):
        yield events.PasteHandedOver(team=team.id, text=turn.shelf.put(paste), by=policy.SEAT)
    assert team.last_paste
    prompt = json.dumps(_messages(turn, team.id, team.last_paste), ensure_ascii=False)
    yield SeatAsked(
        team=team.id, turn=seat.turns + 1, paste=team.last_paste, prompt=turn.shelf.put(prompt), retry=retry
    )


def _messages(turn: Turn, team: TeamId, paste: str) -> list[dict[str, str]]:
    """The brief, as many of the latest exchanges as fit the context, and the new paste."""
    state, text = turn.state, turn.shelf.text
    brief = text(digest) if (digest := state.teams[team].brief) else ""
    said = [("user", text(paste))]
    room = state.rules.api.context_characters - len(brief) - len(said[0][1])
    for earlier, answer in reversed([pair for pair in state.seats[team].talk if pair != (paste, None)]):
        exchange = [("user", text(earlier)), *([("assistant", text(answer))] if answer else [])]
        if (room := room - sum(len(content) for _, content in exchange)) < 0:
            break
        said[:0] = exchange
    if not any(brief in content for _, content in said):
        said.insert(0, ("user", brief))
    # Some endpoints refuse two messages in a row from the same side.
    messages: list[dict[str, str]] = []
    for role, content in said:
        if messages and messages[-1]["role"] == role:
            messages[-1]["content"] += f"\n\n{content}"
        else:
            messages.append({"role": role, "content": content})
    return messages


def record_answer(turn: Turn, command: RecordAnswer) -> Events:
    asked = turn.state.seats[command.team].asked
    assert asked
    yield SeatAnswered(
        team=command.team,
        message=f"seat {command.team} {asked.turn}",
        prompt=asked.prompt,
        text=turn.shelf.put(command.text),
        usage=command.usage,
        thinking_cut=command.thinking_cut,
    )
    if (key := _alert_key(command.team)) in turn.state.alerts:
        yield events.AlertCleared(key=key)


def record_failure(turn: Turn, command: RecordFailure) -> Events:
    state, team = turn.state, turn.state.teams[command.team]
    gave_up = command.lasting or state.seats[team.id].attempts + 1 >= state.rules.api.attempts
    text = turn.shelf.put(command.text) if command.text else None
    yield SeatFailed(team=team.id, why=command.why, gave_up=gave_up, text=text, usage=command.usage)
    if gave_up and (key := _alert_key(team.id)) not in state.alerts:
        yield events.AlertRaised(
            key=key,
            text=f"The seat of {team.name} gave no answer, so what it owes will be a coverage gap. "
            f"{command.why} `wake {team.id}` asks it again.",
        )


def _alert_key(team: TeamId) -> str:
    return f"seat {team}"


def wake(turn: Turn, command: WakeSeat) -> Events:
    state, team = turn.state, turn.state.teams[command.team]
    if team.id not in state.rules.models:
        raise RefusedError(f"{team.name} is not played by API. Use `next` for its paste.")
    if not policy.has_anything_to_say(state, team.id):
        raise RefusedError(f"{team.name} owes nothing now.")
    if policy.is_over_cap(state, state.seats[team.id].spent):
        raise RefusedError(f"{team.name} has reached its cap. Raise `api.spending_cap` or `api.token_cap`.")
    yield SeatWoken(team=team.id, by=command.by, reason=command.reason)
