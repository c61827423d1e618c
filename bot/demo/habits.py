"""How a scripted manager writes: the same moves in the plain form, markdown, tables or sentences."""

from collections.abc import Iterator, Sequence

from relay.basics import Matchup
from relay.moves import Bid, Pick, Proposal, Reading
from relay.words import Words, listed, paragraphs, points, section


class Form:
    """Fills in the reply form as it was sent."""

    def __init__(self, words: Words, matchups: Sequence[Matchup]) -> None:
        self.name, self.teams = words.name, words.teams
        self.rivals = {team: rival for pair in matchups for team, rival in (pair, pair[::-1])}

    def write(self, moves: Reading) -> str:
        return paragraphs(
            section(
                self.heading("Draft"), (f"{n}. {self.name(r.player)}" for n, r in enumerate(moves.ranking, 1))
            ),
            section(self.heading("Bids"), ["No bids this week."] if moves.no_bids else self.bids(moves)),
            section(self.heading("Lineup"), self.lineup(moves)),
            section(self.heading("Trades"), self.trades(moves)),
            section(self.heading("Predictions"), map(self.pick, moves.picks)),
            section(self.heading("Why"), (reason.text for reason in moves.reasons)),
        )

    def heading(self, title: str) -> str:
        return title.upper()

    def bids(self, moves: Reading) -> Iterator[str]:
        for number, bid in enumerate(moves.bids or (), start=1):
            yield f"{number}. {'If 1 fails: ' if bid.unless_won else ''}{self.bid(bid)}"

    def bid(self, bid: Bid) -> str:
        return f"${bid.amount} {self.name(bid.add)}{self.drop(bid, ', drop ')}"

    def drop(self, bid: Bid, lead: str) -> str:
        return f"{lead}{self.name(bid.drop)}" if bid.drop else ""

    def lineup(self, moves: Reading) -> Iterator[str]:
        yield from self.starters(moves)
        yield from (f"If I get {self.name(s.start)}, start him over {self.name(s.sit)}" for s in moves.swaps)

    def starters(self, moves: Reading) -> Iterator[str]:
        return (f"{start.slot}: {self.name(start.player)}" for start in moves.lineup or ())

    def trades(self, moves: Reading) -> Iterator[str]:
        yield from (f"{answer.offer}: {answer.answer}" for answer in moves.answers)
        for offer in moves.offers:
            yield self.offer(offer)
            if offer.pitch:
                yield f'Pitch: "{offer.pitch}"'

    def offer(self, offer: Proposal) -> str:
        give, get = (", ".join(map(self.name, side)) for side in (offer.give, offer.get))
        return f"Offer to {self.teams[offer.to]}: give {give}; get {get}"

    def sides(self, pick: Pick, verb: str) -> str:
        return f"{self.teams[pick.winner]} {verb} {self.teams[self.rivals[pick.winner]]}"

    def pick(self, pick: Pick) -> str:
        score = f", {points(pick.score[0])}-{points(pick.score[1])}" if pick.score else ""
        return f"{self.sides(pick, 'over')}, {pick.confidence:.0%}{score}"


class Markdown(Form):
    """Bold, bullets, and a friendly opening and sign-off."""

    def write(self, moves: Reading) -> str:
        body = super().write(moves)
        return body and paragraphs("Here is my plan! 🎯", body, "Let me know if anything is unclear.")

    def heading(self, title: str) -> str:
        return f"### {title}"

    def bid(self, bid: Bid) -> str:
        return f"**{self.name(bid.add)}** — ${bid.amount}" + (
            f" (drop {self.name(bid.drop)})" if bid.drop else ""
        )

    def starters(self, moves: Reading) -> Iterator[str]:
        return (f"- **{start.slot}:** {self.name(start.player)}" for start in moves.lineup or ())


class Tables(Form):
    """A table wherever one fits."""

    def heading(self, title: str) -> str:
        return f"**{title}**\n"

    def bids(self, moves: Reading) -> Iterator[str]:
        if moves.bids:
            yield from ("| # | Add | Bid | Drop | Condition |", "|---|---|---|---|---|")
        for number, bid in enumerate(moves.bids or (), start=1):
            condition = "Only if claim 1 fails" if bid.unless_won else ""
            yield f"| {number} | {self.name(bid.add)} | ${bid.amount} | {self.drop(bid, '')} | {condition} |"

    def starters(self, moves: Reading) -> Iterator[str]:
        if moves.lineup:
            yield from ("| Slot | Player |", "|---|---|")
            yield from (f"| {start.slot} | {self.name(start.player)} |" for start in moves.lineup)
            yield ""


class Sentences(Form):
    """Says its bids, offers and picks in words."""

    def bids(self, moves: Reading) -> Iterator[str]:
        for bid in moves.bids or ():
            lead = f"If I miss {self.name(bid.unless_won)}, I'll bid" if bid.unless_won else "I'm bidding"
            yield f"{lead} ${bid.amount} on {self.name(bid.add)}{self.drop(bid, ', dropping ')}."

    def offer(self, offer: Proposal) -> str:
        give, get = (listed(map(self.name, side)) for side in (offer.give, offer.get))
        return f"I'm offering {give} to {self.teams[offer.to]} in exchange for {get}."

    def pick(self, pick: Pick) -> str:
        return f"I have {self.sides(pick, 'beating')}, at {pick.confidence:.0%}."
