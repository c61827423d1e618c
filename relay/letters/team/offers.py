"""What a team hears of an offer that it made or was sent."""

from relay.channels import team_channel
from relay.facts import OfferStatus
from relay.letters.letter import Letter
from relay.views import OfferView, TeamView
from relay.words import counted

NEWS: dict[OfferStatus, str] = {
    "queued": "awaits the commissioner again",
    "forwarded": "has been forwarded",
    "accepted": "is accepted, and needs the commissioner's approval",
    "rejected": "was not forwarded: the commissioner rejected it",
    "declined": "is declined",
    "withdrawn": "is withdrawn",
    "vetoed": "was vetoed by the commissioner",
    "expired": "has expired",
    # No more than this, since the cause may be a rival's trade that is not public yet.
    "void": "is void: it can no longer be carried out",
    "executed": "is executed",
}


def forwarded(view: TeamView, offer: OfferView) -> Letter:
    words = view.league.words
    body = words.forwarded(offer.id, offer.proposer, offer.terms)
    if offer.drops_owed:
        body += f"\nTo accept, also name {counted(offer.drops_owed, 'player')} to drop."
    title = f"Offer {offer.id} from {words.teams[offer.proposer]}"
    form = f'Answer "{offer.id}: accept" or "{offer.id}: decline", or make a counter-offer.'
    return Letter(team_channel(view.id), "offer", title, body, form, relayed=True)


def news(view: TeamView, offer: OfferView, what: str, more: str = "", relayed: bool = True) -> Letter:
    body = f"{offer.id} {what}. Its terms: {view.league.words.terms(offer.proposer, offer.terms)}. {more}"
    return Letter(team_channel(view.id), "trade", f"News of {offer.id}", body.strip(), relayed=relayed)


def drops_needed(view: TeamView, offer: OfferView) -> Letter:
    ask = f'Name {counted(offer.drops_owed, "player")} to release, as "{offer.id}: drop Player".'
    return news(view, offer, "leaves no room on your roster, and waits until you make some", ask)
