"""Sealed bids: their faults of form, the run, and its card."""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from relay.basics import PlayerId, TeamId
from relay.events import WaiversSettled, WaiversWorkedOut
from relay.facts import Claim, Fate
from relay.moves import Bid
from relay.rules import cards
from relay.rules.room import Room
from relay.state import State, Week
from relay.turn import Events
from relay.words import FATES, counted, paragraphs, section


def faults(state: State, team_id: TeamId, bids: Sequence[Bid]) -> Iterator[str]:
    """What a league site would refuse at entry. Never a word on who holds the player claimed."""
    team, words, minimum = state.teams[team_id], state.words, state.rules.settings.minimum_bid
    room = Room.of(state, team_id)
    for bid in bids:
        claim = f"The bid on {words.name(bid.add)}"
        if bid.amount > team.budget:
            yield f"{claim} is above your budget of ${team.budget}."
        if bid.amount < minimum:
            yield f"{claim} is below the minimum of ${minimum}."
        if bid.drop and bid.drop not in team.roster:
            yield f"{claim} drops {words.name(bid.drop)}, who is not on your roster."
        after = [*(player for player in team.roster if player not in (bid.add, bid.drop)), bid.add]
        if len(team.active) >= room.size and (not bid.drop or bid.drop in team.reserve):
            drop = "drops a player who takes no place" if bid.drop else "names no drop"
            yield f"{claim} {drop}, and your roster has no room."
        elif room.over_limits(after) > room.over_limits(team.roster):
            yield f"{claim} would break the limit on {state.players[bid.add].positions[0]}."
        if bid.unless_won and not any(other is not bid and other.add == bid.unless_won for other in bids):
            yield f"{claim} waits on a claim on {words.name(bid.unless_won)}, which is not in your list."


@dataclass
class Run:
    """One waiver run, worked on copies of the rosters and budgets."""

    bids: Mapping[TeamId, Sequence[Bid]]
    order: Sequence[TeamId]
    rosters: dict[TeamId, list[PlayerId]]
    budgets: dict[TeamId, int]
    owned_at_close: Collection[PlayerId]
    room: Room
    minimum_bid: int

    def __post_init__(self) -> None:
        self.unavailable = {player for roster in self.rosters.values() for player in roster}

    def claims(self) -> tuple[Claim, ...]:
        """Every bid with its fate, in the order taken; fallbacks that were not needed come last."""
        entries = [
            (seat, index) for seat, team in enumerate(self.order) for index in range(len(self.bids[team]))
        ]
        waiting = [entry for entry in entries if self._bid(entry).unless_won]
        queue = sorted(self._place(entry) for entry in entries if entry not in waiting)
        claims: list[Claim] = []
        while queue:
            entry = heapq.heappop(queue)[-1]
            claims.append(claim := self._take(self.order[entry[0]], self._bid(entry)))
            still_in_play = any(e[0] == entry[0] and self._bid(e).add == claim.bid.add for *_, e in queue)
            got_him = claim.fate != "void" and claim.bid.add in self.rosters[claim.team]
            if not still_in_play and not got_him:
                for fallback in self._fallbacks(waiting, entry[0], claim.bid.add):
                    waiting.remove(fallback)
                    heapq.heappush(queue, self._place(fallback))
        for entry in waiting:
            bid = self._bid(entry)
            fate: Fate = "void" if bid.add in self.owned_at_close else "unused"
            claims.append(Claim(team=self.order[entry[0]], bid=bid, fate=fate))
        return tuple(claims)

    def _bid(self, entry: tuple[int, int]) -> Bid:
        return self.bids[self.order[entry[0]]][entry[1]]

    def _place(self, entry: tuple[int, int]) -> tuple[bool, int, tuple[int, int]]:
        # A void claim is void from the deadline, so its fallback joins before any live bid is taken.
        bid = self._bid(entry)
        return bid.add not in self.owned_at_close, -bid.amount, entry

    def _fallbacks(
        self, waiting: list[tuple[int, int]], seat: int, failed: PlayerId
    ) -> list[tuple[int, int]]:
        due = [entry for entry in waiting if entry[0] == seat and self._bid(entry).unless_won == failed]
        return [entry for entry in due if self._bid(entry).add == failed] or due

    def _take(self, team: TeamId, bid: Bid) -> Claim:
        roster = self.rosters[team]
        dropped = bid.drop if bid.drop in roster and bid.drop != bid.add else None
        after = [*(player for player in roster if player not in (dropped, bid.add)), bid.add]
        # A claim on one's own player on injured reserve is how he returns to a full roster.
        returns = bid.add in roster and bid.add in self.room.reserve
        room = replace(self.room, reserve=set(self.room.reserve) - {bid.add})
        failure = None if returns else self._failure(team, bid)
        if room.over_size(after) > self.room.over_size(roster):
            failure = failure or "no room"
        if room.over_limits(after) > self.room.over_limits(roster):
            failure = failure or "over limit"
        if failure:
            return Claim(team=team, bid=bid, fate=failure)
        self.budgets[team] -= 0 if returns else bid.amount
        self.rosters[team], self.room = after, room
        self.unavailable.add(bid.add)
        return Claim(team=team, bid=bid, fate="activated" if returns else "won", dropped=dropped)

    def _failure(self, team: TeamId, bid: Bid) -> Fate | None:
        if bid.add in self.owned_at_close:
            return "void"
        if bid.add in self.unavailable:
            return "gone"
        if bid.amount < self.minimum_bid:
            return "too low"
        return "unaffordable" if bid.amount > self.budgets[team] else None


def work_out(
    state: State, week: Week, instead: Mapping[TeamId, Sequence[Bid]] | None = None
) -> tuple[Claim, ...]:
    """With `instead`, the run as it would go had those teams sent those bids."""
    lists = {team: state.standing(entries.bids) for team, entries in week.entries.items()}
    return Run(
        bids={**{team: placed.bids if placed else () for team, placed in lists.items()}, **(instead or {})},
        order=week.waiver_order,
        rosters={team.id: list(team.roster) for team in state.teams.values()},
        budgets={team.id: team.budget for team in state.teams.values()},
        owned_at_close=week.owned_at_close,
        room=Room.of(state),
        minimum_bid=state.rules.settings.minimum_bid,
    ).claims()


def is_final(week: Week) -> bool:
    """Whether bids can no longer bear on the week. A week without bids has no run to settle."""
    return week.waivers_settled or week.published_at is not None


def keep_run_current(state: State, week: Week) -> Events:
    """Card the run, and card it afresh whenever anything has changed its outcome."""
    if "bids" not in week.passed or is_final(week):
        return
    claims = work_out(state, week)
    if claims != week.claims:
        yield from cards.close_card(state, "waivers", str(week.number), "the run was worked out again")
        yield WaiversWorkedOut(week=week.number, claims=claims)
        if claims:
            yield from open_card(state, week)


def open_card(state: State, week: Week) -> Events:
    words = state.words

    def line(claim: Claim) -> str:
        bid = claim.bid.model_copy(update={"drop": claim.dropped}) if claim.fate == "won" else claim.bid
        return f"- {words.teams[claim.team]}: {words.bid(bid)}"

    won = [claim for claim in week.claims if claim.fate == "won"]
    lost = [claim for claim in week.claims if claim.fate != "won"]
    doubts = sum(card.opened.kind == "doubt" for card in state.waiting.values())
    text = paragraphs(
        f"Decide {counted(doubts, 'doubt card')} first: approval makes this run final." if doubts else None,
        section("Winning bids", map(line, won)) or "No bid wins.",
        section("Other bids", (f"{line(claim)}: {FATES[claim.fate]}" for claim in lost)),
        "Equal bids go to: " + ", ".join(words.teams[team] for team in week.waiver_order) + ".",
    )
    title = f"Waiver run, week {week.number}: {len(won)} of {counted(len(week.claims), 'bid')} would win"
    yield from cards.open_card(state, "waivers", str(week.number), title, text)


def settle(week: Week) -> Events:
    yield WaiversSettled(week=week.number, claims=week.claims)
