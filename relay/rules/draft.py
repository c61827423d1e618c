"""The snake draft: by rank all at once, or in chat with queues and a pick clock."""

from collections.abc import Iterable
from datetime import timedelta

from relay import commands, events
from relay.basics import PlayerId, TeamId
from relay.errors import CommishError, RefusedError
from relay.facts import DraftedHow, Remark
from relay.moves import Reading
from relay.rules.eligibility import Coverage
from relay.rules.room import Room
from relay.state import State
from relay.turn import Events, Turn
from relay.words import listed


def team_at(state: State, pick: int) -> TeamId:
    seats = list(state.teams)
    round_index, place = divmod(pick - 1, len(seats))
    return seats[-1 - place if round_index % 2 else place]


def first_that_fits(state: State, team: TeamId, wanted: Iterable[PlayerId]) -> PlayerId | None:
    """The first player left who breaks no limit and still lets the team fill a legal lineup."""
    held, coverage, room = state.teams[team].roster, Coverage.of(state.rules.sport), Room.of(state, team)
    roster = [state.players[player] for player in held]
    picks_after = state.rules.sport.roster_size - len(roster) - 1
    taken = {player for rival in state.teams.values() for player in rival.roster}
    fits: dict[tuple[str, ...], bool] = {}
    for player in (state.players[player] for player in wanted if player not in taken):
        if player.positions not in fits:
            within_limits = not room.over_limits([*held, player.id])
            fits[player.positions] = within_limits and coverage.shortfall([*roster, player]) <= picks_after
        if fits[player.positions]:
            return player.id
    return None


class Board:
    """Makes picks. The ranks are fetched only when a pick needs them."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._state = turn, turn.state
        self._figures = turn.state.snapshot_before(turn.state.founding.calendar.weeks[0], turn.now)
        self._first_packet = turn.state.times(turn.state.season_weeks[0])["packet"]
        self._ranked: list[PlayerId] = []

    def run(self, to_the_end: bool = False) -> Events:
        """Pick until a team must be asked. The first packet ends the draft, and asks nobody."""
        state, draft = self._state, self._state.draft
        while (pick := len(draft.picks) + 1) <= len(state.teams) * state.rules.sport.roster_size:
            team = state.teams[team_at(state, pick)]
            queue = state.standing(draft.queues.get(team.id, ()))
            if queue and (player := first_that_fits(state, team.id, queue.players)):
                yield events.PlayerDrafted(
                    team=team.id,
                    player=player,
                    pick=pick,
                    how="own",
                    reply=queue.reply,
                    figures=self._figures,
                )
            elif state.rules.draft is None:
                yield self.by_rank("rank")
            elif team.control or to_the_end:
                yield self.by_rank("control" if team.control else "clock")
            else:
                # With the packet overdue, queues that were sent before it may still be in the inbox.
                if draft.clock is None and self._turn.now < self._first_packet:
                    deadline = self._turn.now + timedelta(minutes=state.rules.draft.pick_minutes)
                    deadline = min(deadline, self._first_packet)
                    since = draft.told.get(team.id, 0)
                    yield events.TeamOnClock(team=team.id, pick=pick, deadline=deadline, since=since)
                return
        yield events.DraftEnded()

    def by_rank(self, how: DraftedHow) -> events.PlayerDrafted:
        """The control's pick, for whichever team is next."""
        state, pick = self._state, len(self._state.draft.picks) + 1
        assert self._figures, "a league with a draft starts with a read of its feed"
        self._ranked = self._ranked or sorted(
            state.players, key=self._turn.shelf.figures(self._figures).seniority
        )
        team = team_at(state, pick)
        player = first_that_fits(state, team, self._ranked)
        if player is None and state.rules.draft:
            # Rivals have taken all who would fit, and a draft in progress cannot be given up.
            player = next((player for player in self._ranked if state.holder(player) is None), None)
        if player is None:
            raise CommishError(
                f"The draft runs out at pick {pick}: no player left lets {state.teams[team].name} fill its "
                "slots. Add players to the feed, check `sport` and `roster.limits`, or use fewer slots."
            )
        return events.PlayerDrafted(team=team, player=player, pick=pick, how=how, figures=self._figures)


def advance(turn: Turn) -> Events:
    state = turn.state
    if state.drafting and state.draft.opened and not state.paused_since:
        yield from Board(turn).run()


def take_queue(
    state: State, received: events.ReplyReceived, reading: Reading, remarks: list[Remark]
) -> Events:
    """One pick is a queue of one. A new queue replaces the last, and ends before any name that is unclear."""
    words = state.words
    unclear = min((q.span.start if q.span else 0 for q in reading.questions), default=None)
    clear = [r.player for r in reading.ranking if unclear is None or (r.span and r.span.start < unclear)]
    if clear or reading.questions:
        yield events.QueueSet(
            team=received.team, reply=received.reply, sent_at=received.sent_at, players=tuple(clear)
        )

    def note(kind: str, text: str) -> None:
        remarks.append(Remark.model_validate({"section": None, "kind": kind, "text": text}))

    usable = [player for player in clear if first_that_fits(state, received.team, [player])]
    if usable:
        note("done", f"Your queue is now: {'; '.join(map(words.label, usable))}.")
    # Passing over is no fault while the queue still has someone to take.
    kind = "done" if usable else "fault"
    if gone := [player for player in clear if state.holder(player)]:
        note(kind, f"Drafted already: {listed(map(words.name, gone))}.")
    if unfit := [player for player in clear if player not in usable and player not in gone]:
        note(kind, f"Passed over, to keep your roster legal: {listed(map(words.name, unfit))}.")
    for question in reading.questions:
        note("fault", f"{question.text} Your queue ends before that name, so send the list again.")


def undo(turn: Turn, command: commands.UndoPick) -> Events:
    """Later picks go too, as each was made on what was left. The team is asked afresh."""
    state, picks = turn.state, turn.state.draft.picks
    if state.rules.draft is None or state.weeks:
        raise RefusedError(
            "A pick can be undone only in a draft in chat, before the first packet. Use `correct`."
        )
    if not 1 <= command.pick <= len(picks):
        raise RefusedError(f"There is no pick {command.pick}. So far {len(picks)} have been made.")
    if picks[command.pick - 1].how == "control":
        raise RefusedError(f"Pick {command.pick} is the control's, which would make it again.")
    yield events.PickUndone(pick=command.pick, by=command.by, reason=command.reason)
