"""Phrases that letters, cards and refusals share, so that a thing is always said the same way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from relay.basics import Player, PlayerId, TeamId
from relay.calendar import Instant, local_words
from relay.facts import Duty, Fate
from relay.moves import Bid, Proposal

DEADLINE_NAMES: dict[Instant, str] = {
    "packet": "The packet goes out",
    "bids": "Bids close",
    "lineups": "Lineups close",
    "predictions": "Predictions close",
    "final": "The week ends",
}

FATES: dict[Fate, str] = {
    "won": "won",
    "void": "void",
    "gone": "failed, the player was gone",
    "unaffordable": "failed, the budget did not cover it",
    "too low": "failed, below the minimum bid",
    "no room": "failed, no room on the roster",
    "over limit": "failed, it would break a position limit",
    "unused": "not needed",
    "activated": "back from injured reserve, at no cost",
}


def listed(items: Iterable[str], empty: str = "nothing") -> str:
    *first, last = list(items) or [empty]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def points(score: float) -> str:
    return f"{score:.2f}".rstrip("0").rstrip(".")


def duration(length: timedelta) -> str:
    hours, minutes = divmod(max(0, int(length.total_seconds() // 60)), 60)
    if hours >= 24:
        return f"{hours // 24} d {hours % 24} h"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def quoted(text: str) -> str:
    """Every line is marked, so that no line of a rival's can pass for the bot's."""
    return "\n".join(f"> {line}" for line in text.splitlines())


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


def section(heading: str, lines: Iterable[str]) -> str:
    """Empty without lines, so that `paragraphs` leaves it out."""
    body = "\n".join(lines)
    return f"{heading}\n{body}" if body else ""


@dataclass(frozen=True)
class Words:
    """Turns ids and instants into what a reader knows them by."""

    players: Mapping[PlayerId, Player]
    teams: Mapping[TeamId, str]
    zone: ZoneInfo

    def name(self, player: PlayerId) -> str:
        return self.players[player].name

    def label(self, player: PlayerId) -> str:
        return self.players[player].label

    def labels(self, players: Iterable[PlayerId]) -> str:
        return listed(map(self.label, players))

    def time(self, moment: datetime) -> str:
        return local_words(moment, self.zone)

    def versus(self, matchup: Iterable[TeamId]) -> str:
        return " vs ".join(self.teams[team] for team in matchup)

    def bid(self, bid: Bid) -> str:
        drop = f", dropping {self.name(bid.drop)}" if bid.drop else ""
        fallback = f", only if the claim on {self.name(bid.unless_won)} fails" if bid.unless_won else ""
        return f"${bid.amount} for {self.label(bid.add)}{drop}{fallback}"

    def terms(self, proposer: TeamId, terms: Proposal) -> str:
        def side(team: TeamId, players: Iterable[PlayerId], dollars: int) -> str:
            goods = [*map(self.label, players), *([f"${dollars}"] if dollars > 0 else [])]
            return f"{self.teams[team]} sends {listed(goods)}"

        return f"{side(proposer, terms.give, terms.dollars)}; {side(terms.to, terms.get, -terms.dollars)}"

    def duties(self, duties: Iterable[Duty]) -> str:
        duties = list(duties)
        plain = {
            "bids": "a word on bids",
            "lineup": "a lineup",
            "offer": "a trade offer",
            "draft": "a draft pick",
        }
        phrases = [plain[duty.kind] for duty in duties if duty.kind in plain]
        if answers := [duty.about[0] for duty in duties if duty.kind == "answer"]:
            phrases.append(f"an answer to {listed(answers)}")
        if matchups := [self.versus(duty.about) for duty in duties if duty.kind == "pick"]:
            phrases.append(f"a pick for {listed(matchups)}")
        if fixtures := [duty.about[0] for duty in duties if duty.kind == "forecast"]:
            phrases.append(f"a card for {listed(fixtures)}")
        return "; ".join(phrases) or "nothing"

    def forwarded(self, offer: str, proposer: TeamId, terms: Proposal) -> str:
        """All that the other team gets of an offer. Its card shows these same words."""
        lines = [f"{offer}: {self.terms(proposer, terms)}."]
        if terms.pitch:
            lines += [f"{self.teams[proposer]}'s own words, not the league's:", quoted(terms.pitch)]
        return "\n".join(lines)
