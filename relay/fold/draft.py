"""Applies the events of the draft."""

from datetime import datetime

from relay import events
from relay.fold.registry import applies
from relay.state import State


@applies(events.DraftOpened)
def _opened(state: State, event: events.DraftOpened, at: datetime) -> None:
    state.draft.opened = True


@applies(events.QueueSet)
def _queue_set(state: State, event: events.QueueSet, at: datetime) -> None:
    state.draft.queues.setdefault(event.team, []).append(event)


@applies(events.TeamOnClock)
def _on_clock(state: State, event: events.TeamOnClock, at: datetime) -> None:
    state.draft.clock = event
    state.draft.told[event.team] = event.pick - 1


@applies(events.PlayerDrafted)
def _drafted(state: State, event: events.PlayerDrafted, at: datetime) -> None:
    state.teams[event.team].roster.append(event.player)
    state.draft.picks.append(event)
    state.draft.clock = None


@applies(events.PickUndone)
def _undone(state: State, event: events.PickUndone, at: datetime) -> None:
    draft = state.draft
    draft.queues.pop(draft.picks[event.pick - 1].team, None)
    while len(draft.picks) >= event.pick:
        undone = draft.picks.pop()
        state.teams[undone.team].roster.remove(undone.player)
    draft.told = {team: min(told, len(draft.picks)) for team, told in draft.told.items()}
    draft.clock, draft.ended = None, False


@applies(events.DraftEnded)
def _ended(state: State, event: events.DraftEnded, at: datetime) -> None:
    state.draft.ended = True
