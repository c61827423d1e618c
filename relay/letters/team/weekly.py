"""The letters of the week's calendar: packet, reminder, waiver results and lineups."""

from collections.abc import Sequence

from relay.basics import PlayerId
from relay.calendar import Instant
from relay.channels import team_channel
from relay.facts import OPEN, Claim, Duty
from relay.letters.letter import Letter
from relay.letters.team import forms, public
from relay.views import OfferView, TeamView, WeekView
from relay.words import DEADLINE_NAMES, FATES, paragraphs, section


def packet(view: TeamView, week: WeekView, shared: str, record: Sequence[OfferView]) -> Letter:
    words = view.league.words
    waiting = [offer for offer in record if offer.status == "forwarded" and offer.terms.to == view.id]
    own_part = paragraphs(
        f"You are {view.name}, with ${view.budget} left to bid.",
        f"On your injured reserve: {words.labels(view.reserve)}." if view.reserve else None,
        section(
            "Your trade record", _trade_record(view, [offer for offer in record if offer not in waiting])
        ),
        section(
            "Offers waiting for your answer", (words.forwarded(o.id, o.proposer, o.terms) for o in waiting)
        ),
    )
    return Letter(
        team_channel(view.id),
        "packet",
        f"Week {week.number} packet for {view.name}",
        paragraphs(shared, own_part),
        forms.owed(view),
        summary=f"Paste the attached packet into the model's chat.\n{public.deadlines(words, week)}",
        relayed=True,
        shared=shared,
    )


def _trade_record(view: TeamView, offers: Sequence[OfferView]) -> list[str]:
    """Trades and open offers in full; of the many that came to nothing, only the latest few."""
    words = view.league.words
    ended = [offer for offer in offers if offer.status not in OPEN and offer.status != "executed"]
    older = ended[:-5]
    lines = [f"- {o.id} ({o.status}): {words.terms(o.proposer, o.terms)}" for o in offers if o not in older]
    if older:
        lines.insert(0, "- Earlier: " + ", ".join(f"{offer.id} ({offer.status})" for offer in older))
    return lines


def reminder(view: TeamView, week: WeekView, instant: Instant, owed: Sequence[Duty]) -> Letter:
    words = view.league.words
    body = f"{DEADLINE_NAMES[instant]} {words.time(week.times[instant])}. Still owed: {words.duties(owed)}."
    return Letter(team_channel(view.id), "reminder", f"Reminder for {view.name}", body)


def waiver_results(view: TeamView, week: int, won: Sequence[Claim], own: Sequence[Claim]) -> Letter:
    words = view.league.words
    in_listed_order = sorted(own, key=lambda claim: (view.bids or ()).index(claim.bid))
    body = paragraphs(
        public.winning_bids(words, won),
        section("Your own bids", (f"- {words.bid(c.bid)}: {FATES[c.fate]}" for c in in_listed_order)),
        f"You have ${view.budget} left.",
    )
    return Letter(team_channel(view.id), "waivers", f"Waiver results, week {week}", body, relayed=True)


def lineups(view: TeamView, week: WeekView, shared: str) -> Letter:
    closes = view.league.words.time(week.times["predictions"])
    return Letter(
        team_channel(view.id),
        "lineups",
        f"Lineups, week {week.number}",
        shared,
        forms.owed(view) if week.window_open else "",
        summary=f"Paste the attached lineups into the model's chat. Predictions close {closes}.",
        relayed=True,
        shared=shared,
    )


def reserve(
    view: TeamView, placed: Sequence[PlayerId], activated: Sequence[PlayerId], refused: Sequence[PlayerId]
) -> Letter:
    outcomes = {"Now on injured reserve": placed, "Active again": activated, "Not placed on it": refused}
    lines = [
        f"{outcome}: {view.league.words.labels(players)}." for outcome, players in outcomes.items() if players
    ]
    return Letter(team_channel(view.id), "notice", "Injured reserve", "\n".join(lines), relayed=True)
