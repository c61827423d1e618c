"""An offer while it is being read, and its settling into a proposal or a question."""

from dataclasses import dataclass, field
from typing import Any

from parsers.replies.language.league import Doubt, League, either
from parsers.replies.language.tokens import MONEY, TEAM, Token
from parsers.replies.layout.clause import Clause
from parsers.replies.moves.source import ask
from parsers.replies.moves.trades.offer_terms import OfferTerms, Piece, Side, side_of
from relay.basics import PlayerId, TeamId
from relay.context import KnownOffer
from relay.moves import Proposal, Question, Span

FORM = "Write it as: Offer to Team: give Player; get Player."


@dataclass(eq=False)
class OfferDraft:
    first: Clause
    last: Clause
    span: Span | None = None
    partner: tuple[TeamId, ...] = ()
    players: list[Piece] = field(default_factory=list)
    sums: list[Piece] = field(default_factory=list)
    drops: list[Token] = field(default_factory=list)
    pitch: str | None = None
    counters: bool = False
    firm: bool = False
    """It is surely meant as an offer, so that a missing part is asked for."""
    doubt: str = ""
    corrects: bool = False

    def add(self, terms: OfferTerms) -> None:
        self.players += terms.players
        self.sums += terms.sums
        self.drops += terms.drops
        if terms.unclear:
            self.doubt = "is not clear"

    def sides(self, league: League) -> set[Side | None]:
        return {piece.side if piece.stated else side_of(piece, league) for piece in self.players}

    def is_whole(self, league: League) -> bool:
        sides = self.sides(league) | {piece.side for piece in self.sums}
        return bool(self.players) and sides >= {Side.GIVE, Side.GET}

    def describes(self, offer: KnownOffer) -> bool:
        """Whether these are just the terms of an offer that is already open."""
        players = {*offer.give, *offer.get}
        named = [players.intersection(piece.token.name.everyone) for piece in self.players]
        has_sum = self.sums or (self.counters and MONEY in self.first.said)
        if not all(named) or (has_sum and not offer.dollars):
            return False
        return set().union(*named) == players or not (self.firm or self.counters or self.pitch)

    def team(self, league: League) -> TeamId | Doubt:
        """The team that is named. Where that leaves several or none, the one that holds the players."""
        named = {team for token in self.first.words.of(TEAM) for team in token.teams}
        if len(self.partner) == 1 and named <= {league.me, *self.partner}:
            return self.partner[0]
        wanted = [piece.token for piece in self.players if side_of(piece, league) is Side.GET]
        fits = [
            team
            for team in ({*self.partner, *named} if self.partner else league.rosters)
            if team != league.me and all(league.rosters[team].intersection(n.name.everyone) for n in wanted)
        ]
        if len(self.partner) == 1 and not (len(fits) == 1 and wanted):
            return self.partner[0]
        if len(fits) == 1 and wanted:
            return fits[0]
        choice = f": {either([league.team_name(team) for team in self.partner])}" if self.partner else ""
        return Doubt(f"Which team is your offer for{choice}?", self.partner)

    def settle(self, league: League, quoted: str) -> Proposal | Question:
        team = self.team(league)
        theirs = league.rosters[team] if isinstance(team, str) else frozenset(league.holder) - league.mine
        sides: dict[Side | None, list[PlayerId | Doubt]] = {Side.GIVE: [], Side.GET: [], None: []}
        for piece in self.players:
            side = self._side(piece, league, theirs)
            sides[side].append(league.link(piece.token, league.mine if side is Side.GIVE else theirs))
        give, get = (list(dict.fromkeys(sides[side])) for side in Side)
        drops = [league.link(name, league.mine) for name in self.drops]
        sums = {(piece.side, piece.token.number) for piece in self.sums if piece.token.number}
        dollars = sum(int(number) * side.value for side, number in sums if side)
        fault = self._fault(league, give, get, dollars, bool(sides[None]), sums)
        doubts = [part for part in (team, *give, *get, *drops) if isinstance(part, Doubt)]
        terms: dict[str, Any] = {
            "to": team if isinstance(team, str) else None,
            **{
                k: [p for p in v if isinstance(p, str)]
                for k, v in (("give", give), ("get", get), ("drops", drops))
            },
            "dollars": dollars,
            "pitch": self.pitch,
        }
        if not (fault or doubts):
            return Proposal.model_validate({**terms, "span": self.span})
        if fault or len(doubts) > 1:
            texts = [
                f"Your offer {quoted} {fault}." if fault else "",
                *(doubt.text for doubt in doubts),
                FORM,
            ]
            return ask("trades", Doubt(" ".join(filter(None, texts))), self.span)
        parts = {"to": [team], "give": give, "get": get, "drops": drops}
        missing = next(part for part, values in parts.items() if doubts[0] in values)
        return ask("trades", doubts[0], self.span, terms=terms, missing=missing)

    def _side(self, piece: Piece, league: League, theirs: frozenset[PlayerId]) -> Side | None:
        """`give X` is reported as written, whoever holds him. Elsewhere the rosters tell the direction."""
        if piece.stated:
            return piece.side
        mine, held = league.may_be_mine(piece.token), not theirs.isdisjoint(piece.token.name.everyone)
        if mine != held:
            return Side.GIVE if mine else Side.GET
        return piece.side if mine else side_of(piece, league)

    def _fault(
        self,
        league: League,
        give: list[PlayerId | Doubt],
        get: list[PlayerId | Doubt],
        dollars: int,
        sideless: bool,
        sums: set[tuple[Side | None, float]],
    ) -> str:
        if self.doubt:
            return self.doubt
        if not ((give or dollars > 0) and (get or dollars < 0)):
            return "does not name the players on both sides"
        if sideless or (get and set(get) <= league.mine and league.mine.isdisjoint(give)):
            return "does not make clear who goes which way"
        if (
            len(sums) > 1
            or any(side is None for side, _ in sums)
            or any(piece.token.vague for piece in self.sums)
        ):
            return "does not make clear how many dollars go which way"
        return ""
