"""What the control would have done in each team's place.

Each method is called on the state as it was when the control itself would have acted, and reads only a
snapshot from before that moment. So neither results nor rewritten projections can reach a shadow.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Generic, TypeVar

from relay import events
from relay.basics import Digest, Matchup, OfferId, PlayerId, TeamId
from relay.calendar import Instant
from relay.control import seat
from relay.control.choices import Control
from relay.facts import Claim, Lineup
from relay.moves import Bid, Pick
from relay.rules import draft, lineups, waivers
from relay.state import Offer, State, Week
from relay.study.blobs import Blobs

T = TypeVar("T")


@dataclass(frozen=True)
class Shadow(Generic[T]):
    snapshot: Digest
    choice: T


class Shadows:
    """A shadow is missing where there were no projections, as the control then makes no move."""

    def __init__(self, state: State, blobs: Blobs) -> None:
        self._state, self._blobs = state, blobs
        self._ranked: dict[tuple[Digest, int], list[PlayerId]] = {}
        self._answered: Counter[tuple[int, TeamId, TeamId]] = Counter()
        self.draft: dict[int, Shadow[PlayerId]] = {}
        self.bids: dict[tuple[int, TeamId], Shadow[tuple[Bid, ...]]] = {}
        self.claims: dict[tuple[int, TeamId], list[Claim]] = {}
        self.lineups: dict[tuple[int, TeamId], Shadow[Lineup]] = {}
        self.cards: dict[int, Shadow[dict[Matchup, Pick]]] = {}
        self.answers: dict[OfferId, Shadow[bool]] = {}

    def take_draft_pick(self, picked: events.PlayerDrafted) -> None:
        state = self._state
        self.draft.pop(picked.pick, None)
        if picked.figures is None or picked.how not in ("own", "control"):
            return
        key = picked.figures, state.players_version
        if key not in self._ranked:
            self._ranked[key] = sorted(state.players, key=self._blobs.figures(picked.figures).seniority)
        left = (player for player in self._ranked[key] if state.holder(player) is None)
        if player := draft.first_that_fits(state, picked.team, self._ranked[key]) or next(left, None):
            self.draft[picked.pick] = Shadow(picked.figures, player)

    def take_bids(self, week: Week) -> None:
        if found := self._before(week, "bids"):
            for team in self._state.teams.values():
                bids = seat.choose_bids(self._state, found.choice, team)
                self.bids[week.number, team.id] = Shadow(found.snapshot, bids)

    def take_claims(self, week: Week) -> None:
        """Plays the run again for each team, with the shadow's bids in place of its own."""
        for team in self._state.teams:
            if shadow := self.bids.get((week.number, team)):
                run = waivers.work_out(self._state, week, {team: shadow.choice}) if shadow.choice else ()
                self.claims[week.number, team] = [claim for claim in run if claim.team == team]

    def take_lineups(self, week: Week) -> None:
        state = self._state
        if found := self._before(week, "lineups"):
            for team in state.teams.values():
                starts = seat.choose_lineup(state, week, found.choice, team)
                lineup = lineups.settle(week.sport, state.players, team.active, starts)
                self.lineups[week.number, team.id] = Shadow(found.snapshot, lineup)

    def take_card(self, week: Week) -> None:
        if week.published_at and (found := self._before(week, "predictions")):
            picks = {matchup: found.choice.pick(matchup, week.published) for matchup in week.matchups}
            self.cards[week.number] = Shadow(found.snapshot, picks)

    def take_answer(self, offer: Offer, week: Week, sent_at: datetime) -> None:
        state, team = self._state, self._state.teams[offer.terms.to]
        asked = week.number, team.id, offer.proposer
        # An answer that was taken back and given again is still one offer weighed.
        self._answered[asked] += self.answers.pop(offer.id, None) is None
        if found := self._at(week, sent_at):
            weighs = self._answered[asked] <= state.rules.settings.control_offers_weighed
            accepts = found.choice.accepts(
                team.roster, offer.terms.get, offer.terms.give, offer.pays(team.id)
            )
            self.answers[offer.id] = Shadow(found.snapshot, weighs and accepts)

    def _before(self, week: Week, deadline: Instant) -> Shadow[Control] | None:
        return self._at(week, week.times[deadline] - seat.LAST_MOMENT)

    def _at(self, week: Week, moment: datetime) -> Shadow[Control] | None:
        snapshot = self._state.snapshot_before(week.number, moment)
        if snapshot is None or not (figures := self._blobs.figures(snapshot)).has_projections:
            return None
        return Shadow(snapshot, Control(week.sport, self._state.players, figures))
