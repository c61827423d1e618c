"""What the reader is told of the league when it reads one team's reply.

It holds nothing that the team may not know, because the reader's questions go back to the team.
"""

from dataclasses import dataclass

from relay.basics import Matchup, OfferId, PlayerId, ReplyId, TeamId
from relay.moves import Bid, Pick, Question, Start, Swap

# Every post of the bot stands between these two lines, so that it is known when quoted back.
POST_OPENS = "[Commish]"
POST_CLOSES = "[End of Commish post]"


@dataclass(frozen=True, slots=True)
class KnownTeam:
    id: TeamId
    name: str
    aliases: tuple[str, ...]
    roster: tuple[PlayerId, ...]


@dataclass(frozen=True, slots=True)
class KnownOffer:
    """An open offer that the team made or was forwarded. `give` and `get` are the proposer's view."""

    id: OfferId
    proposer: TeamId
    to: TeamId
    give: tuple[PlayerId, ...]
    get: tuple[PlayerId, ...]
    dollars: int = 0
    pitch: str | None = None
    awaits_answer: bool = False
    drops_owed: int = 0


@dataclass(frozen=True, slots=True)
class ReplyContext:
    team: TeamId
    teams: tuple[KnownTeam, ...]
    slots: tuple[str, ...]
    week: int
    matchups: tuple[Matchup, ...] = ()
    offers: tuple[KnownOffer, ...] = ()
    last_lineup: tuple[Start, ...] = ()
    reply: ReplyId = ""
    drafting: bool = False

    # What stands from the team's earlier replies this week, for follow-ups.
    bids: tuple[Bid, ...] | None = None
    lineup: tuple[Start, ...] | None = None
    swaps: tuple[Swap, ...] = ()
    picks: tuple[Pick, ...] = ()
    questions: tuple[Question, ...] = ()

    # Rivals' pitches and the bot's latest posts to this team: never moves, however they are quoted.
    pitches: tuple[str, ...] = ()
    posts: tuple[str, ...] = ()
