"""The trade moves of a reply: withdrawals, answers, new offers and drops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from relay.basics import OfferId, PlayerId, ReplyId, TeamId
from relay.events import OfferMade, TradeDropsNamed
from relay.facts import Remark
from relay.moves import Answer, Proposal, Reading, Withdrawal
from relay.rules import trades
from relay.state import Offer, State
from relay.turn import Events
from relay.words import counted, listed


@dataclass
class Dealer:
    """Takes one reply's trade moves, and notes in `remarks` what the receipt should say of each."""

    state: State
    team: TeamId
    week: int
    reply: ReplyId
    sent_at: datetime
    remarks: list[Remark]

    def take(self, reading: Reading) -> Events:
        for withdrawal in reading.withdrawals:
            yield from self._withdraw(withdrawal)
        for answer in reading.answers:
            yield from self._answer(answer)
        for proposal in reading.offers:
            yield from self._propose(proposal)
        for named in reading.drops:
            offer = self._known(named.offer)
            if offer and offer.id in self.state.open_offers:
                yield from self._name_drops(offer, named.players)
                self._ask_for_drops(offer)
            else:
                self._note("refused", f"{named.offer} is not an open offer of yours.")

    def _note(self, kind: Literal["done", "fault", "refused"], text: str) -> None:
        self.remarks.append(Remark(section="trades", kind=kind, text=text))

    def _known(self, number: OfferId) -> Offer | None:
        offer = self.state.offers.get(number)
        if offer is None or not offer.known_to(self.team):
            return None
        # Some platforms stamp whole seconds.
        forwarded = offer.forwarded_at and offer.forwarded_at.replace(microsecond=0)
        return None if offer.proposer != self.team and forwarded and self.sent_at < forwarded else offer

    def _withdraw(self, withdrawal: Withdrawal) -> Events:
        offer = self._known(withdrawal.offer)
        if offer is None or offer.proposer != self.team:
            self._note("refused", f"{withdrawal.offer} is not an offer that you made.")
        elif offer.status in ("queued", "forwarded"):
            yield from trades.move(self.state, offer, "withdrawn", self.reply)
            self._note("done", f"{offer.id} is withdrawn.")
        elif offer.status == "withdrawn":
            self._note("done", f"{offer.id} was withdrawn already.")
        else:
            self._note("refused", f"{offer.id} is {offer.status} and can no longer be withdrawn.")

    def _answer(self, answer: Answer) -> Events:
        offer, accepts = self._known(answer.offer), answer.answer == "accept"
        if offer is None or offer.terms.to != self.team:
            # The same words for an unknown number, an offer still queued and a rival's offer.
            self._note("refused", f"No offer {answer.offer} is waiting for your answer.")
            return
        if offer.status == "forwarded":
            yield from trades.move(self.state, offer, "accepted" if accepts else "declined", self.reply)
            outcome = "accepted, subject to the commissioner" if accepts else "declined"
            self._note(
                "done", f"{offer.id} is {outcome}: {self.state.words.terms(offer.proposer, offer.terms)}."
            )
        elif offer.status in (("accepted", "approved", "executed") if accepts else ("declined",)):
            self._note("done", f"{offer.id} was {offer.status} already.")
        else:
            self._note("refused", f"{offer.id} is {offer.status} and can no longer be answered.")
        if accepts and offer.id in self.state.open_offers:
            yield from self._name_drops(offer, answer.drops)

    def _propose(self, proposal: Proposal) -> Events:
        state, words = self.state, self.state.words
        if faults := list(self._faults(proposal)):
            self._note("refused", f"The offer to {words.teams[proposal.to]} is refused: {listed(faults)}.")
            return
        if offer := self._open_twin(proposal):
            changed = proposal.pitch and proposal.pitch != offer.terms.pitch
            self._note(
                "done",
                f"{offer.id} is open on these terms already{', with its first pitch' * bool(changed)}.",
            )
        else:
            number = f"T{state.last_offer_number + 1}"
            yield OfferMade(
                week=self.week,
                team=self.team,
                reply=self.reply,
                sent_at=self.sent_at,
                offer=number,
                terms=proposal,
            )
            offer = state.offers[number]
            yield from trades.open_offer_card(state, offer)
            pitch = "with your pitch" if proposal.pitch else "with no pitch"
            self._note(
                "done", f"{number} awaits the commissioner, {pitch}: {words.terms(self.team, proposal)}."
            )
        yield from self._name_drops(offer, proposal.drops)
        self._ask_for_drops(offer)

    def _faults(self, proposal: Proposal) -> Iterator[str]:
        state, name = self.state, self.state.words.name
        own, other = state.teams[self.team], state.teams[proposal.to]
        if own is other:
            yield "a team cannot trade with itself"
            return
        if not proposal.give and not proposal.get:
            yield "it names no player"
        if len({*proposal.give, *proposal.get}) < len(proposal.give) + len(proposal.get):
            yield "it names a player twice"
        yield from (f"{name(p)} is not on your roster" for p in proposal.give if p not in own.roster)
        yield from (
            f"{name(p)} is not on {other.name}'s roster" for p in proposal.get if p not in other.roster
        )
        if proposal.dollars and not state.rules.settings.trade_dollars:
            yield "this league does not trade dollars"
        elif proposal.dollars > own.budget:
            yield f"${proposal.dollars} is above your budget of ${own.budget}"

    def _open_twin(self, proposal: Proposal) -> Offer | None:
        def essence(terms: Proposal) -> object:
            return terms.to, set(terms.give), set(terms.get), terms.dollars

        own = (offer for offer in self.state.open_offers.values() if offer.proposer == self.team)
        return next((offer for offer in own if essence(offer.terms) == essence(proposal)), None)

    def _name_drops(self, offer: Offer, players: Sequence[PlayerId]) -> Events:
        state, words = self.state, self.state.words
        allowed = trades.droppable(state, offer, self.team)
        for player in players:
            if player not in allowed:
                self._note("fault", f"{words.name(player)} is not yours to drop for {offer.id}.")
        if valid := tuple(player for player in players if player in allowed):
            if offer.status == "approved" and trades.drops(state, offer, self.team):
                self._note("refused", f"{offer.id} is approved, so its drops can no longer be changed.")
                return
            yield TradeDropsNamed(offer=offer.id, team=self.team, reply=self.reply, players=valid)
            if released := trades.drops(state, offer, self.team):
                self._note("done", f"If {offer.id} is executed you drop {words.labels(released)}.")
            else:
                self._note(
                    "done", f"{offer.id} needs no drop now; {words.labels(valid)} goes only if it does."
                )

    def _ask_for_drops(self, offer: Offer) -> None:
        # Once an offer is accepted, `trades.keep_current` does the asking.
        if offer.status != "accepted" and (owed := trades.drops_owed(self.state, offer, self.team)):
            self._note(
                "fault",
                f"{offer.id} leaves no room on your roster. Name {counted(owed, 'player')} to release, "
                f'as "{offer.id}: drop Player".',
            )
