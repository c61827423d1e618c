"""What may be published. A finished week's texts can still speak of an open offer or of the running week."""

from datetime import datetime

from relay.basics import OfferId, ReplyId, TeamId
from relay.rules import hand
from relay.state import State
from relay.study.blobs import Blobs


class Secrecy:
    def __init__(self, state: State, blobs: Blobs) -> None:
        self._state, self._blobs = state, blobs
        self.finished = [week for week in state.weeks.values() if week.scored_at and week.published_at]
        self._numbers = {week.number for week in self.finished}
        self._sealed_since = {team: self._first_secret(team) for team in state.teams}

    def covers(self, week: int | None) -> bool:
        """None is the time before the first week, which is covered once any week is."""
        return bool(self._numbers) if week is None else week in self._numbers

    def shows_offer(self, offer: OfferId) -> bool:
        return offer not in self._state.open_offers

    def shows_text(self, team: TeamId, written_at: datetime) -> bool:
        since = self._sealed_since[team]
        return since is None or written_at < since

    def shows_reply(self, reply: ReplyId) -> bool:
        received = self._state.replies[reply].received
        return self.covers(received.week) and self.shows_text(received.team, received.sent_at)

    def _first_secret(self, team: TeamId) -> datetime | None:
        """From this moment on, anything in the team's channel may repeat something that is still secret."""
        state = self._state
        running = [w for w in state.weeks.values() if "final" not in w.passed or not w.published_at]
        moments = [min(week.opened_at, week.times["packet"]) for week in running]
        for offer in state.open_offers.values():
            if team == offer.proposer:
                moments.append(hand.timed_at(state.replies[offer.reply]) if offer.reply else state.started_at)
            elif team == offer.terms.to and offer.forwarded_at:
                moments.append(offer.forwarded_at.replace(microsecond=0))
        if running or state.next_week:
            moments += self._sent_ahead(team)
        return min(moments, default=None)

    def _sent_ahead(self, team: TeamId) -> list[datetime]:
        """Bids or a lineup that came after the last finished week's deadline may be meant for the next."""
        if not self.finished:
            return []
        last, moments = self.finished[-1], []
        for reply in (self._state.replies[name].received for name in self._state.teams[team].replies):
            if reply.sent_at >= last.times["lineups"]:
                reading = self._blobs.reading(reply.reading)
                if reading.bids or reading.lineup or any(q.section == "bids" for q in reading.questions):
                    moments.append(reply.sent_at)
        return moments
